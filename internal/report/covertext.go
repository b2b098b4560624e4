package report

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// square converts a count of cells to the user's unit of area.
func square(u grid.Units, cells int) float64 { return u.FromCells(u.FromCells(float64(cells))) }

// area spells a count of cells for people. A single cell never reads as 0.
func area(u grid.Units, cells int) string {
	if u.Scale == 0 {
		return spell.Count(cells, "cell")
	}
	v, decimals := square(u, cells), 2
	if v < 0.01 {
		decimals = spell.LengthDecimals
	}
	return spell.Decimal(v, decimals) + " m²"
}

// share spells a coverage rounded down, so that 100% means all.
func share(coverage float64) string {
	return spell.Decimal(spell.Round(100*coverage, 2, math.Floor), 2) + "%"
}

// summary returns the headline, and the lines under it.
func (c *Cover) summary() []string {
	if c.No() {
		return c.refusal()
	}
	return append(c.measure(), "no plan can take less than "+c.spellBound())
}

// spellBound rounds the bound down to what a clock shows, so that it stays true.
func (c *Cover) spellBound() string {
	bound := spell.Round(c.Result.Bound, 1, math.Floor)
	for _, step := range []float64{1, 60} {
		if bound >= 59*step {
			bound = math.Floor(bound/step) * step
		}
	}
	return spell.Clock(bound)
}

// measure returns the lines of the summary that hold for anyone's route.
func (c *Cover) measure() []string {
	r, u := c.Result, c.Units
	waypoints := 0
	for _, t := range r.Trips {
		waypoints += len(t.Waypoints)
	}
	drive := []string{u.Length(r.Length), spell.Decimal(r.Turning, 1) + " rad of turning", spell.Count(waypoints, "waypoint")}
	areas := []string{area(u, r.Cleaned) + " cleaned", area(u, r.Missed) + " missed", area(u, r.OutOfReach) + " out of the tool's reach"}
	headline := fmt.Sprintf("%s cleaned in %s", share(r.Coverage), spell.Clock(r.Longest))
	if r.Denied > 0 {
		areas = append(areas, area(u, r.Denied)+" denied by the margin")
	}
	if r.Done > 0 {
		headline = fmt.Sprintf("%s clean after %s more", share(r.Coverage), spell.Clock(r.Longest))
		areas = append(areas, area(u, r.Done)+" done before")
	}
	if r.FloorCoverage < r.Coverage {
		whole := "floor"
		if c.Problem.Zone != nil || len(c.Problem.Zones) > 0 {
			whole = "zone"
		}
		headline += fmt.Sprintf(" (%s of the whole %s, with what is out of reach)", share(r.FloorCoverage), whole)
	}
	lines := slices.Concat([]string{headline, strings.Join(drive, ", "), strings.Join(areas, ", ")}, c.tripLines(), c.roomLines())
	if c.Problem.Edges {
		lines = append(lines, share(r.EdgeCoverage)+" of the floor along the edges is clean")
	}
	return lines
}

// tripLines says how long each robot works, or if there is only one, how long its trips take.
func (c *Cover) tripLines() []string {
	trips := c.Result.Trips
	if !c.listsTrips() || len(trips) == 1 && len(c.Problem.Crew) == 0 {
		return nil
	}
	byRobot := make([][]cover.Trip, len(c.Problem.Crew)+1)
	for _, t := range trips {
		for len(byRobot) <= t.Robot {
			byRobot = append(byRobot, nil)
		}
		byRobot[t.Robot] = append(byRobot[t.Robot], t)
	}
	var times []string
	if len(byRobot) == 1 {
		for _, t := range trips {
			times = append(times, spell.Clock(t.Seconds))
		}
		return []string{spell.Count(len(trips), "trip") + ": " + firstFew(times)}
	}
	for i, own := range byRobot {
		seconds := 0.0
		for _, t := range own {
			seconds += t.Seconds
		}
		text := fmt.Sprintf("robot %d works %s", i+1, spell.Clock(seconds))
		switch {
		case seconds == 0:
			text = fmt.Sprintf("robot %d is not needed", i+1)
		case len(own) > 1:
			text += " in " + spell.Count(len(own), "trip")
		}
		times = append(times, text)
	}
	return []string{firstFew(times)}
}

func (c *Cover) roomLines() []string {
	var times []string
	for i, room := range c.Result.Rooms {
		if room.Cells == 0 {
			times = append(times, fmt.Sprintf("room %d never, as it has no floor of its own in reach", i+1))
		} else {
			times = append(times, fmt.Sprintf("room %d at %s", i+1, spell.Clock(room.Finished)))
		}
	}
	if times == nil {
		return nil
	}
	return []string{"finished: " + firstFew(times)}
}

// firstFew lists as many items as suit a caption.
func firstFew(items []string) string {
	const most = 8
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:most-1], ", "), spell.Thousands(len(items)-most+1))
}

// refusal returns the summary of a result with no route.
func (c *Cover) refusal() []string {
	lines := []string{"no route: " + c.reason()}
	if e, ok := errors.AsType[*cover.RangeError](c.Failure); ok && len(e.Cells) > 0 {
		lines = append(lines, "hint: give a longer --range, a --robot that starts nearer, or a --zone or --coverage that leaves that floor out")
	}
	return lines
}

// reason says why there is no route.
func (c *Cover) reason() string {
	e, ok := errors.AsType[*cover.RangeError](c.Failure)
	if !ok {
		return cover.ErrOutOfReach.Error()
	}
	u := c.Units
	need := spell.Decimal(spell.Round(e.Need, 1, math.Ceil), 1) + " s"
	if c.Problem.RangeLength > 0 {
		need = u.Length(e.Need)
	}
	if len(e.Cells) == 0 {
		return fmt.Sprintf("the range is too short to get to the end %s: the way found takes %s", u.Place(e.Farthest), need)
	}
	low, high := e.Cells[0], e.Cells[len(e.Cells)-1]
	low.X, high.X = math.MaxInt, 0
	for _, cell := range e.Cells {
		low.X, high.X = min(low.X, cell.X), max(high.X, cell.X)
	}
	return fmt.Sprintf("the range is too short for %s of floor within the box from %s to %s: the trip found to the farthest, %s, takes %s",
		area(u, len(e.Cells)), u.Place(low), u.Place(high), u.Place(e.Farthest), need)
}
