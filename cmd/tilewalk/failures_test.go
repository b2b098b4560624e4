//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	shortFloor = "3 1\no.*\n"
	oldResult  = "the result of an earlier run\n"
)

// A trial runs the program in a folder that holds an old route.json.
type trial struct {
	*testing.T
	cmd    *exec.Cmd
	stderr strings.Builder
}

func newTrial(t *testing.T, script string) *trial {
	tr := &trial{T: t, cmd: exec.CommandContext(t.Context(), "sh", "-c", script)}
	tr.cmd.Dir, tr.cmd.Stdin, tr.cmd.Stderr = t.TempDir(), strings.NewReader(shortFloor), &tr.stderr
	tr.must(os.WriteFile(filepath.Join(tr.cmd.Dir, "route.json"), []byte(oldResult), 0o640))
	return tr
}

func (tr *trial) must(err error) {
	tr.Helper()
	if err != nil {
		tr.Fatal(err)
	}
}

// expect checks how the run ended, and that route.json begins with saved.
func (tr *trial) expect(err error, status int, message, saved string) {
	tr.Helper()
	stderr := tr.stderr.String()
	if exitCode(err) != status || !strings.Contains(stderr, message) || message == "" && stderr != "" {
		tr.Errorf("ended with %v and %q, want status %d and %q", err, stderr, status, message)
	}
	got, err := os.ReadFile(filepath.Join(tr.cmd.Dir, "route.json"))
	tr.must(err)
	if !strings.HasPrefix(string(got), saved) || !strings.HasSuffix(string(got), "\n") {
		tr.Errorf("route.json holds %.100q, want %q", got, saved)
	}
	if litter, _ := filepath.Glob(filepath.Join(tr.cmd.Dir, ".*")); len(litter) > 0 && status >= 0 {
		tr.Errorf("left behind: %v", litter)
	}
}

// A limit on the size of files fails a write halfway, as a full disk does.
func TestFullDiskKeepsTheOldFile(t *testing.T) {
	tr := newTrial(t, "ulimit -f 1; exec tilewalk tour -o route.json")
	tr.cmd.Stdin = strings.NewReader("o" + strings.Repeat(".", 2000) + "*\n")
	printed, err := tr.cmd.Output()
	tr.expect(err, 2, "route.json: cannot write", oldResult)
	if !strings.HasPrefix(string(printed), "2,001 steps") {
		t.Errorf("the answer was lost with the file: %.100q", printed)
	}
}

func TestFullStandardOutputIsAFailure(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	tr := newTrial(t, "exec tilewalk tour -o route.json >/dev/full")
	tr.expect(tr.cmd.Run(), 2, "no space left", `{"found":true`)
}

func TestUnwritableFolderIsRefused(t *testing.T) {
	tr := newTrial(t, "exec ./tilewalk tour -o route.json")
	// Root can write anywhere, so it runs a copy of the program as nobody.
	tr.must(exec.Command("sh", "-c", `cp "$(command -v tilewalk)" "$0" && chmod 755 "$0/.." "$0/tilewalk" && chmod 555 "$0"`, tr.cmd.Dir).Run())
	defer func() { tr.must(os.Chmod(tr.cmd.Dir, 0o755)) }()
	if os.Geteuid() == 0 {
		tr.cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	if err := tr.cmd.Start(); err != nil {
		t.Skipf("cannot run as an ordinary user here: %v", err)
	}
	tr.expect(tr.cmd.Wait(), 2, "route.json: cannot write: permission denied", oldResult)
}

func TestClosedPipeEndsQuietlyAndStillSaves(t *testing.T) {
	for script, saved := range map[string]string{"exec tilewalk tour": oldResult, "exec tilewalk tour -o route.json": `{"found":true`} {
		tr := newTrial(t, script)
		r, w, err := os.Pipe()
		tr.must(err)
		r.Close()
		tr.cmd.Stdout = w
		tr.expect(tr.cmd.Run(), 141, "", saved)
		w.Close()
	}
}

func TestReplacedFileKeepsItsPermissions(t *testing.T) {
	tr := newTrial(t, "tilewalk tour -o route.json >/dev/null; ls -l route.json")
	listing, err := tr.cmd.Output()
	tr.expect(err, 0, "", `{"found":true`)
	if !strings.HasPrefix(string(listing), "-rw-r-----") {
		t.Errorf("route.json is now %s", listing)
	}
}

// The program is signalled between two floors, when route.json is half written.
func TestSignalDuringAWrite(t *testing.T) {
	for _, c := range []struct {
		signal syscall.Signal
		status int
		said   string
		saved  string
	}{
		{syscall.SIGINT, 130, " answered; the rest are not", `{"found":true`},
		{syscall.SIGTERM, 130, " answered; the rest are not", `{"found":true`},
		{syscall.SIGKILL, -1, "", oldResult},
	} {
		tr := newTrial(t, "exec tilewalk tour --format json -o route.json")
		tr.cmd.Stdin = nil
		stdin, err := tr.cmd.StdinPipe()
		tr.must(err)
		stdout, err := tr.cmd.StdoutPipe()
		tr.must(err)
		tr.must(tr.cmd.Start())
		_, err = io.WriteString(stdin, strings.Repeat(shortFloor, 2))
		tr.must(err)
		_, err = bufio.NewReader(stdout).ReadString('\n')
		tr.must(err)
		tr.must(tr.cmd.Process.Signal(c.signal))
		tr.expect(tr.cmd.Wait(), c.status, c.said, c.saved)
	}
}
