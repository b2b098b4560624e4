package cli

import (
	"github.com/spf13/cobra"

	"github.com/tilewalk/tilewalk/internal/job"
)

func tourCommand() *cobra.Command {
	return jobCommand(&cobra.Command{
		Use:   "tour [MAP...]",
		Short: "Find the shortest route that visits every target",
		Long: `Find the shortest route that visits every target, and say how far from the
shortest possible it can be.

The targets are those marked in the map, and those of --targets and --target.
A place is X,Y or the name of a cell. On a ROS map, places and distances are
metres in the map's frame; elsewhere a place is a column and a row, from 0,0 at
the top left. Each floor of each MAP gets its own answer.`,
		Example: `  tilewalk tour floor.txt --return
  tilewalk tour map.yaml --start 1,1 --targets spills.csv --radius 0.2 -o route.yaml -o route.svg
  tilewalk tour layout.csv --start Dock --targets picks.csv --group order --return -o sorted.csv
  tilewalk tour city.map --start 10,10 --targets all --time-limit 30s --format json`,
	}, &job.Tour{})
}
