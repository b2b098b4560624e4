package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this program on PATH as tilewalk, for every test here.
func TestMain(m *testing.M) {
	// Under -race, every run of the program would otherwise sleep a second at its end.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"tilewalk": main})
}

const repository = "../.."

// TestScripts runs testdata/*.txtar. Beside testscript's own commands there is
// "exits STATUS COMMAND...", and "examples", which copies that folder in.
// UPDATE=1 rewrites the files that cmp finds different.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE") != "",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, neg bool, args []string) {
				if neg || len(args) < 2 {
					ts.Fatalf("usage: exits STATUS COMMAND...")
				}
				if got := strconv.Itoa(exitCode(ts.Exec(args[1], args[2:]...))); got != args[0] {
					ts.Fatalf("exit status %s, want %s", got, args[0])
				}
			},
			"examples": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Check(copyExamples(ts.MkAbs(".")))
			},
		},
	})
}

func copyExamples(folder string) error {
	return os.CopyFS(folder+"/examples", os.DirFS(repository+"/examples"))
}

// exitCode returns -1 for a command that was killed or did not start.
func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}
