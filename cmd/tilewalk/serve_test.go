//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestServe(t *testing.T) {
	for addr, warns := range map[string]bool{"127.0.0.1:0": false, "0.0.0.0:0": true} {
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), "tilewalk", "serve", "--addr", addr)
		cmd.Stderr = &stderr
		stdout, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		line, _ := bufio.NewReader(stdout).ReadString('\n')
		url := strings.TrimSpace(line)
		if !strings.HasPrefix(url, "http://127.0.0.1:") {
			t.Fatalf("the first line is %q", line)
		}

		const form = "--b\r\nContent-Disposition: form-data; name=map\r\n\r\nS#*\n..*\r\n--b--\r\n"
		resp, err := http.Post(url+"/v1/tour", "multipart/form-data; boundary=b", strings.NewReader(form))
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(resp.Body)
		resp.Body.Close()
		if !strings.Contains(string(body), `"length":4,`) {
			t.Errorf("the reply is %s", body)
		}

		taken, err := exec.CommandContext(t.Context(), "tilewalk", "serve", "--addr", strings.TrimPrefix(url, "http://")).CombinedOutput()
		if exitCode(err) != 2 || !strings.Contains(string(taken), "a free port") {
			t.Errorf("on a port that is taken: %v, %s", err, taken)
		}

		if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); err != nil {
			t.Errorf("after SIGTERM: %v", err)
		}
		if strings.Contains(stderr.String(), "no login") != warns {
			t.Errorf("on %s, standard error has %q", addr, &stderr)
		}
	}
}
