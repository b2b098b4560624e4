package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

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
		return run(cmd.Context(), j, args, out, job.TimeLimit(flags))
	}
	return cmd
}

func run(ctx context.Context, j job.Job, args []string, out *output, limit time.Duration) error {
	// With SIGPIPE ignored, a closed pipe is an error like any other, and the
	// files are still written.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := interruptible(ctx)
	defer stop()

	began := time.Now()
	out.hurry = func() bool { return ctx.Err() != nil || limit > 0 && time.Since(began) > limit }
	if err := out.protect(ctx, args); err != nil {
		return err
	}
	env := job.Env{Open: out.inputs.open, Warn: out.console.warn, Expect: out.expect, Began: began, Forms: out.forms()}
	env, release := env.Until(ctx, limit)
	defer release()
	if out.console.columns > 0 {
		env.Progress = out.console.progress
	}
	no, late := false, false
	err := j.Run(ctx, env, args, func(r job.Result) error {
		no, late = no || r.No(), late || env.WarnIfLate(job.FirstAnswer)
		return out.write(r)
	})
	if closeErr := out.close(); closeErr != nil && (err == nil || errors.Is(err, context.Canceled)) {
		err = closeErr
	}
	if err == nil && !late {
		env.WarnIfLate(job.Writing)
	}
	if errors.Is(err, context.Canceled) && out.floors.Load() && out.results > 0 {
		out.console.warn("stopped with " + spell.Count(out.results, "floor") + " answered; the rest are not")
	}
	switch {
	case ctx.Err() != nil && (err == nil || closedPipe(err) || errors.Is(err, context.Canceled)):
		return exitInterrupted
	case err == nil && (no || out.cutShort):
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
