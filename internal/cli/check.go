package cli

import (
	"github.com/spf13/cobra"

	"github.com/tilewalk/tilewalk/internal/job"
)

func checkCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:     "check",
		Short:   "Say whether a route or a list is legal, and how far from the best",
		Example: `  tilewalk check route floor.txt RRDDL`,
	},
		checkRouteCommand(),
		checkGrayCommand(),
	)
}

func checkRouteCommand() *cobra.Command {
	return jobCommand(&cobra.Command{
		Use:   "route MAP [ROUTE]",
		Short: "Check anyone's route, and compare it with ours",
		Long: `Check anyone's route: name its first illegal step and the targets that it
misses, or say how much longer it is than ours.

ROUTE is a file of tilewalk's JSON, a CSV of points or moves such as RRDDL; or
the moves themselves. Without it, the route is read from standard input.
The exit status is 1 if the route is illegal or incomplete.

With --tool-width, the route is a line at any angles that cleans a floor. It is
measured as cover measures its own, and its collisions are listed.`,
		Example: `  tilewalk check route floor.txt RRDDL
  tilewalk check route map.yaml plan.csv --targets spills.csv --radius 0.2 -o check.svg
  tilewalk check route map.yaml lanes.csv --radius 0.2 --tool-width 0.35 -o check.png`,
	}, &job.CheckRoute{})
}
