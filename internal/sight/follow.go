package sight

import (
	"github.com/tilewalk/tilewalk/grid"
)

// Follow drives along a line that has a waypoint or more, and returns a legal path whose
// cells hold it, and its cost. An illegal line yields a [*grid.StepError], whose step is
// the stretch that is at fault.
func Follow(g *grid.Grid, line grid.Line) (path grid.Path, cost float64, err error) {
	var d Driver
	if !d.Begin(g, line[0].Point) {
		c := CellOf(line[0].Point)
		return nil, 0, &grid.StepError{From: c, To: c, Reason: "begins " + g.Obstacle(c)}
	}
	links := 0.0
	for i := 1; i < len(line); i++ {
		from, to := CellOf(line[i-1].Point), CellOf(line[i].Point)
		if !line[i].Linked {
			if !d.Drive(line[i].Point) {
				reason, at := d.fault()
				return nil, 0, &grid.StepError{Step: i, From: from, To: to, Reason: reason, At: &at}
			}
			continue
		}
		cost, ok := g.LinkCost(from, to)
		if !ok || from.Point() != line[i-1].Point || to.Point() != line[i].Point {
			return nil, 0, &grid.StepError{Step: i, From: from, To: to, Reason: "is not a link"}
		}
		d.Jump(to, cost)
		links += cost
	}
	if !g.HasTerrain() {
		// Summed piece by piece, the cost would differ from the length in its last digits.
		return d.Path(), line.Length() + links, nil
	}
	return d.Path(), d.Cost(), nil
}

// fault says why the last stretch is illegal, as [grid.StepError] words it, and where.
func (d *Driver) fault() (reason string, at grid.Cell) {
	from, to := d.denied[0], d.denied[1]
	m, _ := from.MoveTo(to)
	switch {
	case !d.g.Open(to):
		return "runs " + d.g.Obstacle(to), to
	case d.opposes(to):
		return "goes against an arrow", to
	case d.g.Water(to) && !d.g.Water(from):
		return "enters water from the ground", to
	case m.Diagonal():
		return "squeezes between two corners", to
	}
	return "goes through a wall", to
}
