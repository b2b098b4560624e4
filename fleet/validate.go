package fleet

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// amount reports whether v is a finite number, and not negative.
func amount(v float64) bool { return v >= 0 && !math.IsInf(v, 1) }

func (p Problem) validate() error {
	switch {
	case p.Grid == nil:
		return errors.New("the problem has no grid")
	case len(p.Robots) == 0:
		return errors.New("the problem has no robot")
	case len(p.Robots) > MaxRobots:
		return fmt.Errorf("%s robots are past the limit of %s", spell.Thousands(len(p.Robots)), spell.Thousands(MaxRobots))
	case len(p.Targets) > MaxTargets:
		return tooMany(len(p.Targets))
	case p.Return && p.End != nil:
		return errors.New("a trip cannot both return to its start and end elsewhere")
	case p.Count < 0 || !amount(p.Range) || !amount(p.Duration) || !amount(p.Speed) || !(p.Reach >= 0):
		return errors.New("a limit, the speed or the reach is negative or no number")
	case p.Duration > 0 && p.Speed == 0:
		return fault.New("set Problem.Speed", "a limit on the time of a trip needs a speed")
	case p.Minimize != "" && p.Minimize != Total && p.Minimize != Longest:
		return fmt.Errorf("%q is no objective", p.Minimize)
	}
	for _, c := range p.Capacities {
		if !amount(c.Most) || c.Most == 0 {
			return fmt.Errorf("the capacity for %q is %v, and must be more than 0", c.Name, c.Most)
		}
	}
	for i, t := range p.Targets {
		switch {
		case len(t.Loads) != len(p.Capacities):
			return fmt.Errorf("target %d has %d loads for %d capacities", i, len(t.Loads), len(p.Capacities))
		case !amount(t.Dwell) || slices.ContainsFunc(t.Loads, func(v float64) bool { return !amount(v) }):
			return fmt.Errorf("target %d has a load or a dwell that is negative or no number", i)
		case math.IsNaN(t.Priority):
			return fmt.Errorf("target %d has a priority that is no number", i)
		}
	}
	return p.checkPlaces()
}

func (p Problem) checkPlaces() error {
	for _, start := range p.Robots {
		if err := p.Grid.CheckPlace("start", start); err != nil {
			return err
		}
	}
	if p.End == nil {
		return nil
	}
	return p.Grid.CheckPlace("end", *p.End)
}

func tooMany(count int) error {
	return fmt.Errorf("%s targets are past the limit of %s for trips, crews and priorities", spell.Thousands(count), spell.Thousands(MaxTargets))
}

// limited reports whether trips have a limit, so that a robot may make several.
func (p Problem) limited() bool {
	return p.Count > 0 || len(p.Capacities) > 0 || p.Range > 0 || p.Duration > 0
}

// Objective returns what is minimised, whether or not Minimize is set.
func (p Problem) Objective() Objective {
	switch {
	case p.Minimize != "":
		return p.Minimize
	case len(p.Robots) > 1:
		return Longest
	}
	return Total
}

// clone returns a copy that shares nothing with the caller but the grid.
func (p Problem) clone() Problem {
	p.Robots, p.Targets, p.Capacities = slices.Clone(p.Robots), slices.Clone(p.Targets), slices.Clone(p.Capacities)
	for i := range p.Targets {
		p.Targets[i].Loads = slices.Clone(p.Targets[i].Loads)
	}
	if p.End != nil {
		p.End = new(*p.End)
	}
	return p
}
