package fleet

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/tilewalk/tilewalk/fleet/internal/ways"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/tour"
)

// A site is a problem whose targets have been given the cells that serve them.
type site struct {
	Problem     // its Targets go on with the cells that All adds
	listed  int // the targets that the caller gave
	regions []ways.Region
	cells   []grid.Cell // by target
	// orders holds the targets that can be reached, in the sets that must stay together:
	// groups, and other targets alone.
	orders  [][]int
	skipped []Skip
	cutOff  bool // the end, from every start
}

func newSite(ctx context.Context, p Problem) (*site, error) {
	s := &site{Problem: p, listed: len(p.Targets)}
	var err error
	s.regions, err = ways.Regions(ctx, p.Grid, p.Robots)
	if err != nil {
		return nil, err
	}
	reached, usable := s.floor()
	s.cutOff = p.End != nil && !reached[p.Grid.Index(*p.End)]
	if p.All {
		if err := s.addAll(reached); err != nil {
			return nil, err
		}
	}
	finder := sync.OnceValue(func() *dist.Finder { return dist.NewFinder(p.Grid, usable) })
	groups := map[string]int{}
	s.cells = make([]grid.Cell, len(s.Targets))
	for i, t := range s.Targets {
		cell, ok := t.Cell, p.Grid.Contains(t.Cell) && usable[p.Grid.Index(t.Cell)]
		if !ok && p.Reach > 0 && i < s.listed {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			cell, ok = finder().Nearest(t.Cell, p.Reach)
		}
		if !ok {
			s.cells[i] = t.Cell
			s.skipCutOff(i, reached)
			continue
		}
		s.cells[i] = cell
		order, known := groups[t.Group]
		if !known || t.Group == "" {
			order = len(s.orders)
			groups[t.Group], s.orders = order, append(s.orders, nil)
		}
		s.orders[order] = append(s.orders[order], i)
	}
	return s, nil
}

// floor returns the cells that some robot can get to, and those from which it can also end its trip.
func (s *site) floor() (reached, usable []bool) {
	g := s.Grid
	reached = make([]bool, g.Width()*g.Height())
	for _, r := range s.regions {
		for i, in := range r.Cells {
			reached[i] = reached[i] || in
		}
	}
	if s.End == nil && (!s.Return || !g.OneWay()) {
		return reached, reached
	}
	usable = make([]bool, len(reached))
	include := func(there, back []bool) {
		for i := range usable {
			usable[i] = usable[i] || there[i] && back[i]
		}
	}
	if s.End != nil {
		include(reached, g.Reaching(*s.End))
		return reached, usable
	}
	for _, start := range s.Robots {
		// A start on an earlier one's round trips can make just the same.
		if !usable[g.Index(start)] {
			include(g.Reachable(start), g.Reaching(start))
		}
	}
	return reached, usable
}

func (s *site) addAll(reached []bool) error {
	left := slices.Clone(reached)
	for _, start := range s.Robots {
		left[s.Grid.Index(start)] = false
	}
	for _, t := range s.Targets {
		if s.Grid.Contains(t.Cell) {
			left[s.Grid.Index(t.Cell)] = false
		}
	}
	none, count := make([]float64, len(s.Capacities)), len(s.Targets)
	for i, in := range left {
		if !in {
			continue
		}
		count++
		if count <= MaxTargets {
			s.Targets = append(s.Targets, Target{Cell: s.Grid.Cell(i), Loads: none})
		}
	}
	if count > MaxTargets {
		return tooMany(count)
	}
	return nil
}

// skip returns a skip for a target, which is known to the caller only if it was listed.
func (s *site) skip(target int, reason string) Skip {
	skip := Skip{Skip: tour.Skip{Target: target, Cell: s.Targets[target].Cell, Reason: reason}}
	if target >= s.listed {
		skip.Target = -1
	}
	return skip
}

func (s *site) skipCutOff(target int, reached []bool) {
	c := s.Targets[target].Cell
	skip := s.skip(target, cmp.Or(s.Grid.Obstacle(c), tour.CutOff))
	switch {
	case !s.Grid.Contains(c) || !reached[s.Grid.Index(c)]:
	case s.cutOff:
		return // The fault is the end's.
	case s.End != nil:
		skip.Reason, skip.Other = tour.NoWayToEnd, s.End
	default:
		skip.Reason, skip.Other = tour.NoWayBack, &s.Robots[0]
	}
	s.skipped = append(s.skipped, skip)
}

// unserved returns the error for what has been skipped, if that is one.
func (s *site) unserved() error {
	slices.SortStableFunc(s.skipped, func(a, b Skip) int { return cmp.Compare(uint(a.Target), uint(b.Target)) })
	if s.cutOff || len(s.skipped) > 0 && !s.SkipUnreachable {
		return &UnservedError{Targets: s.skipped, End: s.cutOff}
	}
	return nil
}

// loads returns the sum of each load of some targets.
func (s *site) loads(targets []int) []float64 {
	sums := make([]float64, len(s.Capacities))
	for d, c := range s.Capacities {
		rough := 0.0
		for _, i := range targets {
			rough += s.Targets[i].Loads[d]
		}
		// Far below a capacity, its last digit would be too coarse to tell the load.
		if rough > 0 && rough < c.Most/10 {
			c.Most = rough
		}
		scale := c.scale()
		for _, i := range targets {
			sums[d] += scaled(s.Targets[i].Loads[d], scale)
		}
		sums[d] /= scale
	}
	return sums
}

// dwell returns the time spent on some targets.
func (s *site) dwell(targets []int) float64 {
	sum := 0.0
	for _, i := range targets {
		sum += s.Targets[i].Dwell
	}
	return sum
}

// count returns the number of some targets, where a group counts as one, and their groups.
func (s *site) count(targets []int) (count int, groups []string) {
	seen := map[string]bool{}
	for _, i := range targets {
		switch group := s.Targets[i].Group; {
		case group == "":
			count++
		case !seen[group]:
			seen[group], groups = true, append(groups, group)
			count++
		}
	}
	return count, groups
}

// overloaded returns the first capacity that loads exceed, or -1.
func (s *site) overloaded(loads []float64) int {
	for d, c := range s.Capacities {
		if scaled(loads[d], c.scale()) > scaled(c.Most, c.scale()) {
			return d
		}
	}
	return -1
}
