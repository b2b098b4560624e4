package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/judge"
)

func judgeCommand() *cobra.Command {
	var exactly bool
	compass := judgeTask(&cobra.Command{
		Use:   "compass",
		Short: "Say whether a maze can be left with k uses of the compass",
		Long: `The input is "n m k", then n rows of m cells: S start, D exit, O blocked, - open.
The compass is needed wherever there is more than one way on.
Prints True if at most k uses suffice, else False.`,
		Example: `  printf '3 3 1\nS--\n-O-\n--D\n' | tilewalk judge compass`,
	}, func(ctx context.Context, in judge.Input, out io.Writer) error {
		return judge.Compass(ctx, in, out, exactly)
	})
	compass.Flags().BoolVar(&exactly, "exactly", false, "print True only if the fewest uses is k")

	return group(&cobra.Command{
		Use:   "judge",
		Short: "Answer a contest task in its own format",
		Long: `judge reads a contest's input and prints the contest's output, byte for byte.
Each answer appears as soon as it is known. The exit status is 0 for every
well-formed input, whatever the answers.`,
		Example: "  tilewalk judge mclean < floors.txt\n  echo 3 | tilewalk judge rocks",
	}, judgeTask(&cobra.Command{
		Use:   "mclean",
		Short: "Print the fewest steps that clean each floor (Cleaning Robot)",
		Long: `Each floor is "w h", then h rows of w cells: o robot, * dirty, x obstacle,
. clean. "0 0" ends the input. Prints the fewest steps for each floor, or -1 if
a dirty cell cannot be reached.`,
		Example: `  printf '3 2\no.*\n*x.\n0 0\n' | tilewalk judge mclean`,
	}, judge.MClean), judgeTask(&cobra.Command{
		Use:   "rocks",
		Short: "Print a cycle through every state of N holes (Rocks Game)",
		Long: `The input is N, from 1 to 62. Prints 2^N + 1 lines of N letters, O for an empty
hole and X for a rock, each one move from the last.`,
		Example: "  echo 3 | tilewalk judge rocks",
	}, judge.Rocks), compass, judgeTask(&cobra.Command{
		Use:   "countluck",
		Short: "Say whether the fewest decisions in each maze is the guess (Count Luck)",
		Long: `The input is the number of mazes, then for each "n m", n rows of m cells
(M start, * exit, X blocked, . open) and the guess k. Prints Impressed if the
fewest decisions is k, else Oops!`,
		Example: `  printf '1\n2 3\nM..\n.X*\n1\n' | tilewalk judge countluck`,
	}, judge.CountLuck))
}

// judgeTask makes cmd run a task on standard input, or on the file that it is given.
func judgeTask(cmd *cobra.Command, task func(context.Context, judge.Input, io.Writer) error) *cobra.Command {
	cmd.Use += " [FILE]"
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in := judge.Input{Reader: os.Stdin, Name: "stdin"}
		if len(args) == 1 && args[0] != job.Stdin {
			f, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer f.Close()
			in = judge.Input{Reader: f, Name: args[0]}
		} else {
			promptForInput()
		}
		signal.Ignore(syscall.SIGPIPE)
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		return task(ctx, in, os.Stdout)
	}
	return cmd
}
