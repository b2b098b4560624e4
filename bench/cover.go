package main

import (
	"context"
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/internal/mapgen"
)

// A cleaning is a floor and a robot, in metres.
type cleaning struct {
	floor
	radius, tool float64
	limit        time.Duration // 0 for the default effort
}

func (b *bench) cleanings() []cleaning {
	home := func(f floor) cleaning {
		return cleaning{floor: f, radius: 0.17, tool: 0.35, limit: sized(b, 0, 100*time.Millisecond)}
	}
	scaled := func(f floor, resolution float64) floor { return floor{f.name, f.grid, resolution} }
	var all []cleaning
	for _, f := range b.floors {
		if f.resolution > 0 {
			all = append(all, home(f))
		}
	}
	switch {
	case b.floors != nil:
		return all
	case b.quick:
		return []cleaning{home(scaled(generate(mapgen.Rooms, 60, 50, 10), 0.05))}
	}
	return []cleaning{
		home(scaled(generate(mapgen.Rooms, 270, 190, 10), 0.05)),
		home(scaled(generate(mapgen.Clutter, 240, 240, 10), 0.05)),
		{scaled(generate(mapgen.Warehouse, 1000, 1700, 40), 0.03), 0.3, 0.63, 15 * time.Second},
	}
}

func (b *bench) cover(ctx context.Context) error {
	b.table("Cover", "At 99% coverage, 0.3 m/s and 0.52 rad/s. The ideal sweeps the cleaned area once, with no turn and no overlap.",
		"Map", "Radius, tool", "Area", "Cleaned", "Driving", "Times the ideal", "Planning", "Memory")
	for _, c := range b.cleanings() {
		g, cell := c.grid.WithDiagonals().WithRadius(c.radius/c.resolution), c.resolution
		p := cover.Problem{Grid: g, Start: mapgen.Start(g, seed), ToolWidth: c.tool / cell, Speed: cover.DefaultSpeed / cell}
		if !g.Open(p.Start) {
			fmt.Fprintf(b.log, "passed over: the robot fits nowhere on %s\n", c.name)
			continue
		}
		var r cover.Result
		took, err := measure(ctx, func() (err error) {
			r, err = cover.Plan(ctx, p, cover.Options{TimeLimit: c.limit, Patient: true})
			return err
		})
		if err == nil {
			r, err = cover.Score(ctx, p, r.Waypoints)
		}
		if err == nil && (len(r.Collisions) > 0 || r.Coverage < cover.DefaultCoverage) {
			err = fmt.Errorf("the route has %d collisions and cleans %.2f%%", len(r.Collisions), 100*r.Coverage)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		planning := seconds(took.time)
		if c.limit > 0 {
			planning += " (limit)"
		}
		b.row(c.name, fmt.Sprintf("%g m, %g m", c.radius, c.tool), number(float64(r.Cleaned+r.Missed)*cell*cell)+" m²",
			fmt.Sprintf("%.1f%%", 100*r.Coverage), number(r.Seconds)+" s",
			fmt.Sprintf("%.2f", r.Seconds*p.ToolWidth*p.Speed/float64(r.Cleaned)), planning, megabytes(took.peak))
	}
	return nil
}
