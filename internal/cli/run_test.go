package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

// A readyJob has its result at once.
type readyJob struct {
	job.Job
	result job.Result
}

func (j readyJob) Run(_ context.Context, _ job.Env, _ []string, emit func(job.Result) error) error {
	return emit(j.result)
}

func TestWritingThatOverrunsTheLimitSaysSo(t *testing.T) {
	folder := t.TempDir()
	messages, err := os.Create(filepath.Join(folder, "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer messages.Close()
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	os.Stderr = messages

	out, err := newOutput("text", []string{filepath.Join(folder, "route.png")}, report.RouteForms())
	if err != nil {
		t.Fatal(err)
	}
	out.stdout = bufio.NewWriter(io.Discard)
	slow := slowResult{drawing: func() { time.Sleep(time.Second) }}
	if err := run(t.Context(), readyJob{result: slow}, nil, out, time.Millisecond); err != nil {
		t.Fatal(err)
	}
	said, err := os.ReadFile(messages.Name())
	if err != nil || strings.Count(string(said), "the time limit of 1ms was too short for") != 1 {
		t.Errorf("it said %q, %v", said, err)
	}
}
