package report

import (
	"fmt"
	"io"
	"math"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
)

// A FleetCheck is the verdict on someone's plan of trips.
type FleetCheck struct {
	Workload
	fleet.Verdict
}

// No reports whether the plan fails in any way. Being worse than ours is no failure.
func (c *FleetCheck) No() bool { return !c.OK() }

// Write writes [Text], [JSON] or a picture.
func (c *FleetCheck) Write(w io.Writer, form Form, style Style) error {
	switch form {
	case Text:
		return c.text(w, style)
	case JSON:
		return writeJSON(w, c.json())
	}
	return draw(w, form, c.picture())
}

func (c *FleetCheck) faults() []string {
	var faults []string
	for _, f := range c.Faults {
		faults = append(faults, fmt.Sprintf("trip %d %s", f.Trip+1, c.describe(f)))
	}
	if len(c.Missed) > 0 {
		faults = append(faults, "the plan misses "+spell.Count(len(c.Missed), "target"))
	}
	return faults
}

// describe says what is wrong, in words that follow the trip's name.
func (c *FleetCheck) describe(f fleet.Fault) string {
	p, place, robot := c.Problem, c.Units.Place, c.Trips[f.Trip].Robot
	target := func() string {
		if f.Target >= len(p.Targets) {
			return place(f.Cell)
		}
		return c.Targets.mention(f.Target, p.Targets[f.Target].Cell, c.Units)
	}
	switch f.Kind {
	case fleet.NoSuchRobot:
		return fmt.Sprintf("is made by %s %d, and the crew has %s", c.Worker, robot+1, spell.Count(len(p.Robots), c.Worker))
	case fleet.SecondTrip:
		return fmt.Sprintf("is a second for %s %d, which needs --capacity or --range", c.Worker, robot+1)
	case fleet.IllegalStep:
		if f.Step.Step == 0 {
			return fmt.Sprintf("%s, at %s", f.Step.Reason, place(f.Step.To))
		}
		return fmt.Sprintf("at step %d, from %s to %s, %s", f.Step.Step, place(f.Step.From), place(f.Step.To), f.Step.Reason)
	case fleet.NoWay:
		return "has no way to " + place(f.Cell)
	case fleet.WrongStart:
		return fmt.Sprintf("begins at %s, not at the start %s", place(f.Cell), place(p.Robots[robot]))
	case fleet.WrongEnd:
		if p.End != nil {
			return fmt.Sprintf("ends at %s, not at the end %s", place(f.Cell), place(*p.End))
		}
		return fmt.Sprintf("ends at %s, not back at the start %s", place(f.Cell), place(p.Robots[robot]))
	case fleet.NotPassed:
		return fmt.Sprintf("lists a stop at %s that it does not pass in its turn", place(f.Cell))
	case fleet.WrongCell:
		return fmt.Sprintf("cannot serve %s from %s", target(), place(f.Cell))
	case fleet.ServedTwice:
		return fmt.Sprintf("serves %s a second time", target())
	case fleet.SplitGroup:
		return fmt.Sprintf("shares %s %s with another trip", c.Column, p.Targets[f.Target].Group)
	case fleet.OutOfOrder:
		return fmt.Sprintf("serves %s too late for its priority", target())
	case fleet.OverCount:
		things := "target"
		if c.Column != "" {
			things = "group"
		}
		return fmt.Sprintf("serves %s, and the capacity is %d", spell.Count(int(f.Figure), things), p.Count)
	case fleet.OverLoad:
		return "carries " + c.overLoad(f.Figure, f.Capacity)
	case fleet.OverRange:
		return "takes " + c.overRange(f.Figure)
	case fleet.OverTime:
		return "takes " + c.overTime(f.Figure)
	}
	return "breaks a rule"
}

// excess returns the share by which the plan's value is above ours, and whether there is one to compare.
func (c *FleetCheck) excess() (share float64, ok bool) {
	if !c.OK() || c.Ours.Value() == 0 {
		return 0, false
	}
	share = c.Value()/c.Ours.Value() - 1
	if math.Abs(share) < 1e-9 {
		share = 0
	}
	return share, true
}

// verdict returns the headline, and the lines under it.
func (c *FleetCheck) verdict() []string {
	const mostFaults = 20
	if lines := c.faults(); len(lines) > 0 {
		lines[0] = "failed: " + lines[0]
		if len(lines) > mostFaults {
			lines = append(lines[:mostFaults], rest(len(lines)-mostFaults, "faults"))
		}
		return lines
	}
	follows := ""
	excess, compared := c.excess()
	switch {
	case !compared:
	case excess == 0 && c.Ours.Optimal:
		follows, compared = ", "+c.claim(c.Ours), false
	case excess == 0:
		follows = ", the same as ours"
	case excess < 0:
		follows = fmt.Sprintf(", %s less than ours", percent(-excess))
	default:
		follows = fmt.Sprintf(", %s more than ours", percent(excess))
	}
	lines := c.figures(c.Totals, follows)
	lines[0] = "legal and complete: " + lines[0]
	if compared {
		lines = append(lines, "ours: "+c.figures(c.Ours.Totals, ", "+c.claim(c.Ours))[0])
	}
	return lines
}

// FleetCheckJSON is the verdict on a plan of trips.
type FleetCheckJSON struct {
	VerdictJSON
	FleetTotalsJSON
	Robots List[ShiftJSON]       `json:"robots"`
	Trips  List[CheckedTripJSON] `json:"trips"`
	Missed List[SkipJSON]        `json:"missed"`
	Ours   *FleetBoundJSON       `json:"ours,omitzero"`   // Our own plan for the same job.
	Excess *float64              `json:"excess,omitzero"` // The share by which the plan has more of what is minimized than ours.
}

// CheckedTripJSON is one trip of a plan that has been judged.
type CheckedTripJSON struct {
	Robot int                `json:"robot"` // From 1.
	Count int                `json:"count"` // Of targets, where a group counts as one.
	Load  map[string]float64 `json:"load"`
	SumsJSON
}

func (c *FleetCheck) json() FleetCheckJSON {
	legal := true
	for _, f := range c.Faults {
		legal = legal && f.Kind != fleet.IllegalStep && f.Kind != fleet.NoWay
	}
	j := FleetCheckJSON{
		VerdictJSON: VerdictJSON{c.OK(), legal, c.faults(), c.Units.Name()}, FleetTotalsJSON: c.totalsJSON(c.Totals),
		Robots: c.shiftsJSON(c.Shifts), Missed: c.Targets.skipsJSON(c.Units, c.Missed),
		Trips: listOf(c.Trips, func(_ int, t fleet.Trip) CheckedTripJSON {
			return CheckedTripJSON{t.Robot + 1, t.Count, c.loadJSON(t), c.sumsJSON(fleet.Sums{Length: t.Route.Length, Cost: t.Route.Cost, Seconds: t.Seconds})}
		}),
	}
	if len(c.Ours.Trips) > 0 {
		j.Ours = new(c.boundJSON(c.Ours))
	}
	if excess, ok := c.excess(); ok {
		j.Excess = new(rounded(excess, spell.LengthDecimals))
	}
	return j
}

func (c *FleetCheck) picture() render.Picture {
	p := render.FleetVerdict(c.Problem, c.Verdict, c.Targets.Name)
	c.label(&p, c.Trips)
	lines := c.verdict()
	p.Caption = lines[:min(len(lines), 4)]
	return p
}

func (c *FleetCheck) text(w io.Writer, style Style) error {
	p := newPage(w, style)
	p.caption(c.verdict())
	p.indented(c.Targets.describe(c.Missed, c.Units))
	if len(c.Shifts) > 1 {
		c.shiftTable(p, c.Shifts)
	}
	c.tripTable(p, c.Trips)
	return p.flush()
}
