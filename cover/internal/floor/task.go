package floor

import (
	"github.com/tilewalk/tilewalk/cover/internal/motion"
	"github.com/tilewalk/tilewalk/grid"
)

// A Leg is a straight drive. Its ends may be the same.
type Leg struct{ A, B grid.Point }

// A Task is what a route must do.
type Task struct {
	*Floor
	motion.Model
	Start  grid.Point
	Return bool
	Dirty  []bool // by index; all of it is in reach
	Spare  int    // how many dirty cells may be missed
}
