package cover

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
)

// withDefaults returns p with its zeros filled in, and with its own copy of all
// that the caller might change while abandoned work still reads it.
func (p Problem) withDefaults() Problem {
	p.Coverage = cmp.Or(p.Coverage, DefaultCoverage)
	p.Speed = cmp.Or(p.Speed, DefaultSpeed)
	p.TurnRate = cmp.Or(p.TurnRate, DefaultTurnRate)
	p.Crew, p.Zones, p.Driven = slices.Clone(p.Crew), slices.Clone(p.Zones), slices.Clone(p.Driven)
	for i, route := range p.Driven {
		p.Driven[i] = slices.Clone(route)
	}
	if p.End != nil {
		p.End = new(*p.End)
	}
	return p
}

// check is written so that NaN fails every test.
func (p Problem) check() error {
	const slowest, fastest = 1e-9, 1e9
	switch {
	case p.Grid == nil:
		return errors.New("the problem has no grid")
	case !(p.ToolWidth >= MinToolWidth && p.ToolWidth <= MaxToolWidth):
		return fmt.Errorf("the tool must be %v to %v cells wide, not %.4g", MinToolWidth, MaxToolWidth, p.ToolWidth)
	case !(p.Coverage > 0 && p.Coverage <= 1):
		return fmt.Errorf("the coverage must be above 0 and at most 1, not %v", p.Coverage)
	case !(p.Speed >= slowest && p.Speed <= fastest):
		return fmt.Errorf("the speed must be %g to %g cells a second, not %.4g", slowest, fastest, p.Speed)
	case !(p.TurnRate >= slowest && p.TurnRate <= fastest):
		return fmt.Errorf("the turn rate must be %g to %g radians a second, not %.4g", slowest, fastest, p.TurnRate)
	case p.Accel != 0 && !(p.Accel >= slowest), p.TurnAccel != 0 && !(p.TurnAccel >= slowest):
		return fmt.Errorf("an acceleration must be at least %g cells or radians a second squared", slowest)
	case !(p.Margin >= 0):
		return fmt.Errorf("the margin must be 0 or more, not %.4g", p.Margin)
	case !(p.Overlap >= 0 && p.ToolWidth-p.Overlap >= MinToolWidth):
		return fmt.Errorf("the overlap must be 0 to %.4g cells with this tool, not %.4g", p.ToolWidth-MinToolWidth, p.Overlap)
	case !(p.Range >= 0 && p.RangeLength >= 0) || math.IsInf(p.Range+p.RangeLength, 1):
		return errors.New("the range must be above 0 and finite, or 0 for none")
	case p.Range > 0 && p.RangeLength > 0:
		return errors.New("the range is either a time or a length, not both")
	case p.Return && p.End != nil:
		return fault.New("give one of them", "Problem.Return and Problem.End name two places to end at")
	case len(p.Crew) >= MaxRobots:
		return fmt.Errorf("a crew of %d robots is past the limit of %d", len(p.Crew)+1, MaxRobots)
	case slices.ContainsFunc(p.Zones, func(z iter.Seq[grid.Cell]) bool { return z == nil }):
		return errors.New("one of the zones is nil")
	}
	for _, route := range p.Driven {
		if err := checkRoute(route); err != nil {
			return err
		}
	}
	return nil
}

func checkRoute(route []grid.Point) error {
	const far = 1e9
	for i, p := range route {
		if !(math.Abs(p.X) <= far && math.Abs(p.Y) <= far) {
			return fmt.Errorf("waypoint %d is nowhere near the map", i+1)
		}
	}
	return nil
}
