package cli

import (
	"github.com/spf13/cobra"

	"github.com/tilewalk/tilewalk/internal/job"
)

func escapeCommand() *cobra.Command {
	return jobCommand(&cobra.Command{
		Use:   "escape [MAZE...]",
		Short: "Find the way out with the fewest decisions, turns or steps",
		Long: `Find the way out of a maze with the fewest decisions, turns or steps, and give
directions for it. Every answer is exact.

A decision is made in each cell before the exit that has more than one way on,
the way in not counted. Ties go to fewer steps, or with --fewest steps to fewer
decisions. A route ends in the first exit that it enters. The exit status is 1
if there is no way out, or the compass does not fit.`,
		Example: `  tilewalk escape maze.txt
  tilewalk escape maze.txt --compass 3
  tilewalk escape maze.txt --tradeoffs -o routes.svg
  tilewalk escape map.yaml --start 1,1 --exit 7.5,3 --radius 0.2 --fewest turns`,
	}, &job.Escape{})
}
