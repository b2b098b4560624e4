package main

import (
	"context"
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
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
		r, took, err := planAndCheck(ctx, p, c.limit)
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

// planAndCheck measures the planning of p, and then has the plan judged as anyone's.
func planAndCheck(ctx context.Context, p cover.Problem, limit time.Duration) (r cover.Result, took cost, err error) {
	p.Coverage = cover.DefaultCoverage
	took, err = measure(ctx, func() (err error) {
		r, err = cover.Plan(ctx, p, cover.Options{TimeLimit: limit, Patient: true})
		return err
	})
	if err != nil {
		return r, took, err
	}
	v, err := cover.Check(ctx, p, r.Trips)
	if err == nil && !v.OK() {
		err = fmt.Errorf("the plan has %d collisions and %d other faults", len(v.Collisions), len(v.Faults))
	}
	return v.Result, took, err
}

// A variant is one more thing asked of a real cleaner.
type variant struct {
	name  string
	apply func(p *cover.Problem, cell float64)
}

var variants = []variant{
	{"Nothing", func(*cover.Problem, float64) {}},
	{"Rooms", func(p *cover.Problem, _ float64) { p.Rooms = true }},
	{"Edges", func(p *cover.Problem, _ float64) { p.Edges = true }},
	{"Margin 0.1 m, overlap 0.15 m", func(p *cover.Problem, cell float64) { p.Margin, p.Overlap = 0.1/cell, 0.15/cell }},
	{"Ten minutes a charge", func(p *cover.Problem, _ float64) { p.Range = 600 }},
	{"Two robots", func(p *cover.Problem, _ float64) { p.Crew = []grid.Cell{p.Start} }},
}

func (b *bench) cleaners(ctx context.Context) error {
	b.table("Real cleaners", "A TurtleBot 4 that returns to its dock: 0.31 m/s, 1.9 rad/s, 0.9 m/s² and 3.2 rad/s², with a tool of 0.35 m.",
		"Map", "Also asked", "Trips", "Busiest robot", "Bound", "Of the whole floor", "Planning")
	turtleBot := cover.Cleaner{ToolWidth: 0.35, Speed: 0.31, TurnRate: 1.9, Accel: 0.9, TurnAccel: 3.2}
	all := b.cleanings()
	for _, c := range all[:min(len(all), 1)] {
		for _, v := range variants {
			g := c.grid.WithRadius(0.175 / c.resolution)
			p, err := turtleBot.Problem(g, grid.Units{Scale: c.resolution})
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			p.Start, p.Return = mapgen.Start(g, seed), true
			if !g.Open(p.Start) {
				break
			}
			v.apply(&p, c.resolution)
			r, took, err := planAndCheck(ctx, p, c.limit)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", c.name, v.name, err)
			}
			b.row(c.name, v.name, fmt.Sprint(len(r.Trips)), number(r.Longest)+" s", number(r.Bound)+" s",
				fmt.Sprintf("%.1f%%", 100*r.FloorCoverage), seconds(took.time))
		}
	}
	return nil
}
