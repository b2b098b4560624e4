package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// jobCommand makes cmd run j. It adds the job's flags, --format and -o, and
// sees to progress, Ctrl-C, the files and the exit status.
func jobCommand(cmd *cobra.Command, j job.Job) *cobra.Command {
	var (
		format string
		paths  []string
	)
	forms := j.Forms()
	var names, endings []string
	for _, f := range forms {
		names, endings = append(names, string(f)), append(endings, f.Extension())
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	j.Flags(flags)
	flags.StringVar(&format, "format", names[0], "print the result in this `FORM`: "+strings.Join(names, ", "))
	flags.StringArrayVarP(&paths, "output", "o", nil, "also write the result to `FILE`, ending in "+spell.Alternatives(endings)+" (repeatable)")
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		out, err := newOutput(format, paths, forms)
		if err != nil {
			return err
		}
		return run(cmd.Context(), j, args, out)
	}
	return cmd
}

func run(ctx context.Context, j job.Job, args []string, out *output) error {
	// With SIGPIPE ignored, a closed pipe is an error like any other, and the
	// files are still written.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := interruptible(ctx)
	defer stop()

	env := job.Env{Open: out.opener(ctx), Warn: out.console.warn, Began: time.Now(), Forms: out.forms()}
	if out.console.columns > 0 {
		env.Progress = out.console.progress
	}
	no := false
	err := j.Run(ctx, env, args, func(r job.Result) error {
		no = no || r.No()
		return out.write(r)
	})
	if closeErr := out.close(); closeErr != nil && (err == nil || errors.Is(err, context.Canceled)) {
		err = closeErr
	}
	switch {
	case ctx.Err() != nil && (err == nil || closedPipe(err) || errors.Is(err, context.Canceled)):
		return exitInterrupted
	case err == nil && no:
		return exitNo
	}
	return err
}

// interruptible returns a context that Ctrl-C or SIGTERM ends. A second signal
// ends the program at once.
func interruptible(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// opener returns what opens the job's input, and refuses a file that -o would
// replace.
func (o *output) opener(ctx context.Context) func(string) (io.ReadCloser, error) {
	stdinUsed := false
	return func(name string) (io.ReadCloser, error) {
		if name != job.Stdin {
			if o.replaces(name) {
				return nil, &fault.Error{File: name, Msg: "-o would overwrite this input", Hint: "give the output another name"}
			}
			return os.Open(name)
		}
		if stdinUsed {
			return nil, &fault.Error{Msg: "two inputs are both standard input", Hint: "name a file for one of them"}
		}
		stdinUsed = true
		return o.stdin(ctx), nil
	}
}

// stdin returns standard input through a pipe, because only so can Ctrl-C end
// a read that waits.
func (o *output) stdin(ctx context.Context) io.ReadCloser {
	o.console.interject(promptForInput)
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(w, os.Stdin)
		w.CloseWithError(err)
	}()
	return r
}
