package cli

import (
	"github.com/spf13/cobra"

	"github.com/tilewalk/tilewalk/internal/job"
)

func infoCommand() *cobra.Command {
	return jobCommand(&cobra.Command{
		Use:   "info [MAP...]",
		Short: "Tell and draw how a map is read",
		Long: `Tell and draw how a map is read: its format, size, scale and marks, and from
which cell each shelf is served. With --radius, --keepout or --start, it also
shows where the robot fits and what it can reach.`,
		Example: `  tilewalk info layout.csv
  tilewalk info map.yaml --radius 0.2 --start 1,1 -o map.png`,
	}, &job.Info{})
}
