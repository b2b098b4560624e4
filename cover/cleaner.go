package cover

import (
	"cmp"
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// A Cleaner is a robot as its data sheet gives it: in metres, or in cells on a map
// with no scale. Each field means what that of a [Problem] does.
type Cleaner struct {
	ToolWidth       float64 // needed in metres; in cells, 0 stands for 1
	Margin, Overlap float64

	// Speed and Accel are in metres on any map with a scale, even where the other
	// lengths are in cells. A zero stands for [DefaultSpeed], [DefaultTurnRate] or no limit.
	Speed, Accel        float64
	TurnRate, TurnAccel float64

	Range       time.Duration
	RangeLength float64
}

// Problem returns the problem of cleaning all of g, whose lengths are in the units u.
// Both come from a mapfile.Floor. The start is left for the caller to set.
func (c Cleaner) Problem(g *grid.Grid, u grid.Units) (Problem, error) {
	cell := cmp.Or(u.Scale, u.World.CellSize())
	p := Problem{
		Grid:        g,
		ToolWidth:   cmp.Or(u.ToCells(c.ToolWidth), 1),
		Margin:      u.ToCells(c.Margin),
		Overlap:     u.ToCells(c.Overlap),
		Speed:       cmp.Or(c.Speed, DefaultSpeed) / cell,
		Accel:       c.Accel / cell,
		TurnRate:    cmp.Or(c.TurnRate, DefaultTurnRate),
		TurnAccel:   c.TurnAccel,
		Range:       c.Range.Seconds(),
		RangeLength: u.ToCells(c.RangeLength),
	}
	inUnit := func(cells float64) string { return spell.Decimal(u.FromCells(cells), 6) }
	switch {
	case c.ToolWidth == 0 && u.Scale > 0:
		return p, fault.New("give it in metres, as in Problem.ToolWidth 0.35", "the width of the tool is not given")
	case p.ToolWidth < MinToolWidth || p.ToolWidth > MaxToolWidth:
		hint := ""
		if u.Scale > 0 {
			hint = fmt.Sprintf("on this map, give %s to %s m", inUnit(MinToolWidth), inUnit(MaxToolWidth))
		}
		return p, fault.New(hint, "Problem.ToolWidth %v is past the limits of %v to %v cells", c.ToolWidth, MinToolWidth, MaxToolWidth)
	case p.ToolWidth-p.Overlap < MinToolWidth:
		return p, fault.New("give at most "+inUnit(p.ToolWidth-MinToolWidth),
			"Problem.Overlap %v leaves nothing of a tool of width %s", c.Overlap, inUnit(p.ToolWidth))
	}
	return p, nil
}
