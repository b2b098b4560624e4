package grid

import (
	"fmt"
	"math"
	"strings"
)

// A Path lists every cell that a route enters, beginning with its start.
type Path []Cell

// Steps returns the number of moves.
func (p Path) Steps() int { return max(len(p)-1, 0) }

// Length returns the length in cells: 1 for a straight move, √2 for a diagonal.
// For a path that may take links, use [Grid.Measure].
func (p Path) Length() float64 {
	diagonals := 0
	for i := 1; i < len(p); i++ {
		if p[i].X != p[i-1].X && p[i].Y != p[i-1].Y {
			diagonals++
		}
	}
	return float64(p.Steps()-diagonals) + float64(float64(diagonals)*math.Sqrt2)
}

// TurnsAt reports whether the path leaves p[i] on another heading than it came in on.
func (p Path) TurnsAt(i int) bool {
	if i < 1 || i >= len(p)-1 {
		return false
	}
	a, b, c := p[i-1], p[i], p[i+1]
	return b.X-a.X != c.X-b.X || b.Y-a.Y != c.Y-b.Y
}

// Turns returns the number of changes of heading, of whatever angle.
func (p Path) Turns() int {
	turns := 0
	for i := range p {
		if p.TurnsAt(i) {
			turns++
		}
	}
	return turns
}

// Moves spells the path with [Move.String], as in "RRD(DL)". A jump is "?".
func (p Path) Moves() string {
	var b strings.Builder
	b.Grow(p.Steps())
	for i := 1; i < len(p); i++ {
		if m, ok := p[i-1].MoveTo(p[i]); ok {
			b.WriteString(m.String())
		} else {
			b.WriteByte('?')
		}
	}
	return b.String()
}

// A StepError names the first step of a path that the robot cannot take.
type StepError struct {
	Step     int // from 1; 0 if the path's first cell is not open
	From, To Cell
	Reason   string // completes "the step ...", as in "cuts a corner"
	At       *Cell  // where that is, if the step is a stretch of a [Line]
}

func (e *StepError) Error() string {
	text := fmt.Sprintf("step %d, from %v to %v, %s", e.Step, e.From, e.To, e.Reason)
	if e.At != nil {
		text += fmt.Sprintf(", at %v", *e.At)
	}
	return text
}

// CheckPath returns a [*StepError] for the first illegal step of p, if any.
func (g *Grid) CheckPath(p Path) error {
	if len(p) > 0 && !g.Open(p[0]) {
		return &StepError{From: p[0], To: p[0], Reason: "begins " + g.Obstacle(p[0])}
	}
	for i := 1; i < len(p); i++ {
		from, to := p[i-1], p[i]
		if g.hasMove(from, to) || g.Linked(from, to) {
			continue
		}
		m, adjacent := from.MoveTo(to)
		var reason string
		switch {
		case !g.Open(to):
			reason = "ends " + g.Obstacle(to)
		case !adjacent && g.links != nil:
			reason = "is neither a move to a neighbouring cell nor a link"
		case !adjacent:
			reason = "is not a move to a neighbouring cell"
		case g.opposes(from, m) || g.opposes(to, m):
			reason = "goes against an arrow"
		case g.Water(to) && !g.Water(from):
			reason = "enters water from the ground"
		case !m.Diagonal():
			reason = "goes through a wall"
		case g.diagonals:
			reason = "cuts a corner"
		default:
			reason = "is diagonal, and the robot has 4 moves"
		}
		return &StepError{Step: i, From: from, To: to, Reason: reason}
	}
	return nil
}
