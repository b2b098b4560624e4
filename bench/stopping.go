package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/tour"
)

// A stoppable is a call on a map that takes too long to finish.
type stoppable struct {
	name        string
	side, scale int
	make        func(*grid.Grid) func(context.Context) error
}

func stoppables() []stoppable {
	touring := func(targets int) func(*grid.Grid) func(context.Context) error {
		return func(g *grid.Grid) func(context.Context) error {
			j := newJob(floor{grid: g}, targets, false)
			j.All = targets == 0
			return func(ctx context.Context) error { return failure(tour.Plan(ctx, j.Problem, tour.Options{Prove: true})) }
		}
	}
	covering := func(g *grid.Grid) func(context.Context) error {
		p := cover.Problem{Grid: g, Start: mapgen.Start(g, seed), ToolWidth: 21, Speed: 10}
		return func(ctx context.Context) error { return failure(cover.Plan(ctx, p, cover.Options{})) }
	}
	escaping := func(g *grid.Grid) func(context.Context) error {
		p := cornerToCorner(g)
		return func(ctx context.Context) error { return failure(escape.Tradeoffs(ctx, p)) }
	}
	return []stoppable{
		{"`tour.Plan`, 1,000 targets", 1024, 8, touring(1000)},
		{"`tour.Plan`, 100,000 targets", 1024, 8, touring(100_000)},
		{"`tour.Plan`, every cell", 1024, 8, touring(0)},
		{"`tour.Plan`, 100 targets", 8192, 40, touring(100)},
		{"`cover.Plan`", 1300, 40, covering},
		{"`cover.Plan`", 8192, 40, covering},
		{"`escape.Tradeoffs`", 8192, 40, escaping},
	}
}

func (b *bench) stopping(ctx context.Context) error {
	b.table("Stopping", "Calls of the library on clutter with eight moves, whose context ends after 20 ms, 0.3 s, 2 s and 6 s in turn.",
		"Call", "Map", "Longest wait after the end", "Calls that gave a route")
	limits := sized(b, []time.Duration{20 * time.Millisecond, 300 * time.Millisecond, 2 * time.Second, 6 * time.Second}, []time.Duration{time.Millisecond})
	for _, s := range stoppables() {
		side := sized(b, s.side, 3*s.scale)
		call := s.make(mapgen.Scaled(mapgen.Clutter, side, side, s.scale, seed).WithDiagonals())
		longest, routes := time.Duration(0), 0
		for _, limit := range limits {
			took, err := measure(ctx, func() error {
				short, cancel := context.WithTimeout(ctx, limit)
				defer cancel()
				return call(short)
			})
			longest = max(longest, took.time-limit)
			if err == nil {
				routes++
			} else if !errors.Is(err, context.DeadlineExceeded) {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
		b.row(s.name, fmt.Sprintf("%s x %[1]s", number(side)), seconds(longest), fmt.Sprintf("%d of %d", routes, len(limits)))
	}
	return nil
}
