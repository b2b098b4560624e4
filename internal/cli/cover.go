package cli

import (
	"github.com/spf13/cobra"

	"github.com/tilewalk/tilewalk/internal/job"
)

func coverCommand() *cobra.Command {
	return jobCommand(&cobra.Command{
		Use:   "cover [MAP]",
		Short: "Clean a whole floor in the least time",
		Long: `Plan a route that cleans a whole floor in the least driving and turning time.

The robot drives straight from each waypoint to the next, at any angle, touching
only cells where its body fits. A cell is cleaned if its centre comes within half
the tool's width of that line, with no wall between. A real robot strays from
its line: give the body's true --radius, and allow for that with --margin and
--overlap.

--accel and --turn-accel make each leg and turn go from rest to rest. --range cuts
the work into trips that each fit a charge, and --robots shares the floor out.

On a ROS map, places and distances are metres in the map's frame; elsewhere a
place is a column and a row, from 0,0 at the top left.`,
		Example: `  tilewalk cover map.yaml --start 1,1 --radius 0.2 --tool-width 0.35 -o route.yaml -o route.png
  tilewalk cover map.yaml --start 1,1 --radius 0.2 --tool-width 0.35 --zone 4,0,7,3 --return
  tilewalk cover map.yaml --start 1,1 --radius 0.2 --tool-width 0.35 --done driven.csv
  tilewalk cover map.yaml --start 1,1 --radius 0.2 --tool-width 0.35 --rooms --edges --margin 0.05
  tilewalk cover map.yaml --start 1,1 --radius 0.2 --tool-width 0.35 --robots 2 --range 25min -o trip.mission
  tilewalk cover floor.txt --coverage 100%`,
	}, &job.Cover{})
}
