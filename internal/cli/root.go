// Package cli is the tilewalk command: flags, the terminal, files and the exit
// status. Each command has a file, and most only describe a job of package job.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// version is set by the release build. Other builds take it from the module.
var version string

// Root returns the command with all its subcommands.
func Root() *cobra.Command {
	root := &cobra.Command{
		Use:   "tilewalk",
		Short: "Plan walks on grids, and say how good they are",
		Long: `tilewalk plans walks on grids, and says how good they are.

It reads ROS maps, floor plans, Moving AI maps, spreadsheets, text floors and
maze drawings. No file, or -, means standard input.

Exit status: 0 answered; 1 the answer is no; 2 bad input or usage;
130 interrupted, after printing and saving the best result so far.`,
		Example: `  tilewalk tour floor.txt
  tilewalk tour map.yaml --start 1,1 --targets spills.csv --radius 0.2 -o route.svg`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false // Help lists the main jobs first.
	root.SetFlagErrorFunc(flagError)
	root.SetUsageFunc(usage)
	root.AddCommand(
		tourCommand(),
		coverCommand(),
		escapeCommand(),
		grayCommand(),
		checkCommand(),
		infoCommand(),
		judgeCommand(),
		serveCommand(),
	)
	refuseRepeats(root)
	return root
}

func refuseRepeats(cmd *cobra.Command) {
	job.RefuseRepeats(cmd.Flags())
	for _, member := range cmd.Commands() {
		refuseRepeats(member)
	}
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// The exit statuses. An exitStatus is also an error that ends the command with
// no further message.
const (
	exitNo          exitStatus = 1
	exitBadInput    exitStatus = 2
	exitInterrupted exitStatus = 130
	exitClosedPipe  exitStatus = 141 // as if by SIGPIPE
)

type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the command line args and returns the exit status.
func Main(args []string) int {
	// Large jobs hold few pointers, so collecting often costs them less than fresh memory does.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40)
	}
	// A small job would then be collected all the time. These bytes put that off, and as
	// they are never touched, they take no memory.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)

	root := Root()
	root.SetArgs(args)
	err := root.Execute()
	var status exitStatus
	switch {
	case err == nil, errors.As(err, &status):
	case closedPipe(err):
		status = exitClosedPipe
	case errors.Is(err, context.Canceled):
		status = exitInterrupted
	default:
		fmt.Fprint(os.Stderr, report.FaultText(job.Explain(err), styleOf(os.Stderr)))
		status = exitBadInput
	}
	return int(status)
}

// usage writes the lower half of a page of help, wrapped to the terminal.
func usage(cmd *cobra.Command) error {
	var b strings.Builder
	line := cmd.UseLine()
	if cmd.HasSubCommands() {
		line = cmd.CommandPath() + " COMMAND"
	}
	fmt.Fprintf(&b, "Usage:\n  %s\n", line)
	if cmd.HasSubCommands() {
		b.WriteString("\nCommands:\n")
	}
	for _, member := range cmd.Commands() {
		if member.IsAvailableCommand() {
			fmt.Fprintf(&b, "  %-12s%s\n", member.Name(), member.Short)
		}
	}
	if cmd.HasExample() {
		fmt.Fprintf(&b, "\nExamples:\n%s\n", cmd.Example)
	}
	// pflag writes this after every switch, where it only clutters.
	const values = "[=true|false]"
	flags := cmd.Flags().FlagUsagesWrapped(cmp.Or(styleOf(os.Stdout).Columns, 100))
	b.WriteString("\nFlags:\n" + strings.ReplaceAll(flags, values, strings.Repeat(" ", len(values))))
	_, err := io.WriteString(cmd.OutOrStderr(), b.String())
	return err
}

// usageError adds where to read up to a mistake on the command line.
func usageError(cmd *cobra.Command, err error) error {
	return &fault.Error{Msg: err.Error(), Hint: "see " + cmd.CommandPath() + " --help"}
}

// flagError explains a flag that is not understood. No flag is a digit, so one
// that seems to be is a negative number that a space has cut from its place.
func flagError(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if errors.As(err, &unknown) && strings.IndexAny(unknown.GetSpecifiedShortnames(), ".0123456789") == 0 {
		return &fault.Error{
			Msg:  fmt.Sprintf("the number -%s belongs to no flag", unknown.GetSpecifiedShortnames()),
			Hint: "join numbers with a comma and no space, as in -2,-0.5",
		}
	}
	return usageError(cmd, err)
}

// group returns cmd as a command that only holds others, so that a missing or
// mistyped one is an error rather than a page of help and a success.
func group(cmd *cobra.Command, members ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(members...)
	cmd.FParseErrWhitelist.UnknownFlags = true
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		var names []string
		for _, member := range cmd.Commands() {
			names = append(names, member.Name())
		}
		msg := fmt.Sprintf("%s needs %s", cmd.Name(), spell.Alternatives(names))
		if len(args) > 0 {
			msg += fmt.Sprintf(", not %q", args[0])
		}
		return usageError(cmd, errors.New(msg))
	}
	return cmd
}
