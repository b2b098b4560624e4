package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

func grayCommand() *cobra.Command {
	cmd := jobCommand(&cobra.Command{
		Use:   "gray [AXES]",
		Short: "Order the runs of an experiment, or list a binary Gray code",
		Long: `Visit every state once, at the least cost.

--axis, or a file of axes, prints a sweep of all combinations as CSV, and --states
orders a list of your own. With --rate, --exclude or --states, any state may follow
any other, for the sum of what changes. Otherwise each step moves one axis to its
next value, and --cost puts the dear axes where they move least. The totals go to
standard error.

--bits and --length print a binary code, one word on each line.

--format json prints a line for each step, and --format summary one object.
The exit status is 1 if the walk cannot be closed.`,
		Example: `  tilewalk gray --axis T=20,25,40,80,150 --axis sample=A,B,C --rate T=10,60 --cost sample=400
  tilewalk gray --states runs.csv --rate T=10,60 --cost V=5 --exclude 'T>100,V>=5'
  tilewalk gray --axis heat=20:80:10 --axis lens=red,green,blue --cost heat=600 --one-way heat
  tilewalk gray sweep.yaml --from 1000 --count 500 --format json
  tilewalk gray --length 360 --disc -o encoder.svg`,
	}, &job.Gray{Note: func(line string) { fmt.Fprintln(os.Stderr, report.Printable(line)) }})
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if _, open := errors.AsType[*gray.NoCycleError](err); open {
			fmt.Fprint(os.Stderr, report.FaultText(job.Explain(err), styleOf(os.Stderr)))
			return exitNo
		}
		return err
	}
	return cmd
}

func checkGrayCommand() *cobra.Command {
	return jobCommand(&cobra.Command{
		Use:   "gray [LIST]",
		Short: "Check that a list changes one thing at a time, and repeats nothing",
		Long: `Check that a list changes one position at each step and repeats no state. Name
its first fault, and say whether it is closed, how often each position changes
and how short its shortest run is.

LIST holds words in any letters, whole numbers, or a table with a row for each
state, such as gray's own CSV and JSON lines. The exit status is 1 on a fault.

With gray's costs, rates and rules, the list is priced by them, and compared with
the best order of its states.`,
		Example: `  tilewalk check gray code.txt --cycle -o chart.svg
  tilewalk check gray answer.txt --rocks
  tilewalk check gray log.csv --columns T,V --rate T=10,60
  tilewalk gray --bits 10 --order long-run | tilewalk check gray`,
	}, &job.CheckGray{})
}
