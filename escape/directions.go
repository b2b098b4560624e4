package escape

import (
	"fmt"
	"iter"

	"github.com/tilewalk/tilewalk/grid"
)

// A Direction tells a person what to do at one decision. Between decisions there
// is only one way on.
type Direction struct {
	After int // steps since the previous decision, or since the start
	Cell  grid.Cell
	Move  grid.Move // the way to take, as the map is drawn
	// Action is "go straight on", or "bear", "turn" or "turn sharp" followed by
	// "left" or "right", as the walker sees it. At the start, where the walker
	// faces no way yet, it is "head north" or the like; north is up on the map.
	Action string
}

// String returns the direction as in "after 4 steps, at 7,2, turn left".
func (d Direction) String() string {
	switch d.After {
	case 0:
		return fmt.Sprintf("at %v, %s", d.Cell, d.Action)
	case 1:
		return fmt.Sprintf("after 1 step, at %v, %s", d.Cell, d.Action)
	}
	return fmt.Sprintf("after %d steps, at %v, %s", d.After, d.Cell, d.Action)
}

var (
	// bearings holds each move's angle from north, clockwise, in eighths of a circle.
	bearings = [8]int{
		grid.Up: 0, grid.UpRight: 1, grid.Right: 2, grid.DownRight: 3,
		grid.Down: 4, grid.DownLeft: 5, grid.Left: 6, grid.UpLeft: 7,
	}
	headings = [8]string{
		"head north", "head north-east", "head east", "head south-east",
		"head south", "head south-west", "head west", "head north-west",
	}
	actions = [8]string{
		"go straight on", "bear right", "turn right", "turn sharp right",
		"turn back", "turn sharp left", "turn left", "bear left",
	}
)

// Directions yields one direction for each decision.
func (r Result) Directions() iter.Seq[Direction] {
	return func(yield func(Direction) bool) {
		previous := 0
		for _, i := range r.Decisions {
			if i < 0 || i >= r.Path.Steps() {
				return
			}
			out, _ := r.Path[i].MoveTo(r.Path[i+1])
			d := Direction{After: i - previous, Cell: r.Path[i], Move: out, Action: headings[bearings[out]]}
			if i > 0 {
				in, _ := r.Path[i-1].MoveTo(r.Path[i])
				d.Action = actions[(bearings[out]-bearings[in])&7]
			}
			if !yield(d) {
				return
			}
			previous = i
		}
	}
}

// OpenFloor reports whether nearly every cell of the route is a decision, as in a
// hall rather than a maze. A list of all the decisions is then of little use.
func (r Result) OpenFloor() bool {
	return len(r.Decisions) > 60 && 10*len(r.Decisions) > 9*r.Path.Steps()
}
