package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/internal/words"
	"github.com/tilewalk/tilewalk/render"
	"github.com/tilewalk/tilewalk/tour"
)

// A scalable is a job that can be made some times its usual size.
type scalable struct {
	name string
	make func(times float64) (work func() error)
}

// square returns a square map of that many times the area.
func square(style mapgen.Style, side, scale int, times float64) *grid.Grid {
	side = max(int(float64(side)*math.Sqrt(times)), 3*scale, 5)
	return mapgen.Scaled(style, side, side, scale, seed)
}

func touring(ctx context.Context, g *grid.Grid, targets int) func() error {
	j := newJob(floor{grid: g}, targets, false)
	j.All = targets == 0
	return func() error {
		r, err := tour.Plan(ctx, j.Problem, tour.Options{Patient: true})
		if err != nil {
			return err
		}
		return j.check(r)
	}
}

func scalables(ctx context.Context) []scalable {
	return []scalable{
		{"`tour`: 12 targets on rooms 1,000 x 1,000, eight moves", func(times float64) func() error {
			return touring(ctx, square(mapgen.Rooms, 1000, 10, times).WithDiagonals(), 12)
		}},
		{"`tour`: 100 targets on the same", func(times float64) func() error {
			return touring(ctx, square(mapgen.Rooms, 1000, 10, times).WithDiagonals(), 100)
		}},
		{"`tour`: 1,000 targets on clutter 256 x 256, and the targets grow too", func(times float64) func() error {
			return touring(ctx, square(mapgen.Clutter, 256, 2, times), int(1000*times)+1)
		}},
		{"`tour`: every cell of rooms 100 x 100", func(times float64) func() error {
			return touring(ctx, square(mapgen.Rooms, 100, 1, times), 0)
		}},
		{"`cover`: rooms 160 x 160, a tool of 7 cells", func(times float64) func() error {
			g := square(mapgen.Rooms, 160, 10, times).WithRadius(3.4)
			p := cover.Problem{Grid: g, Start: mapgen.Start(g, seed), ToolWidth: 7, Speed: 6}
			return func() error { return failure(cover.Plan(ctx, p, cover.Options{Patient: true})) }
		}},
		{"`escape --tradeoffs`: rooms 1,000 x 1,000", func(times float64) func() error {
			p := cornerToCorner(square(mapgen.Rooms, 1000, 1, times))
			return func() error { return failure(escape.Tradeoffs(ctx, p)) }
		}},
		{"`gray`: a sweep of a million states", func(times float64) func() error {
			axes := []gray.Axis{{Size: int64(1000*times) + 1}, {Size: 10}, {Size: 10}, {Size: 10}}
			return func() error { return walkSweep(axes, 1000*axes[0].Size) }
		}},
		{"`check gray`: 200,000 words", func(times float64) func() error {
			var text bytes.Buffer
			err := words.Style{Bits: 21, Zero: "0", One: "1"}.WriteReflected(ctx, &text, 0, int64(200_000*times))
			return func() error {
				var list *words.List
				if err == nil {
					list, err = words.Read(&text, words.Options{})
				}
				if err != nil {
					return err
				}
				return failure(words.Check(ctx, list, words.Rules{}))
			}
		}},
		{"`info`: a PNG of rooms 1,000 x 1,000 with a radius", func(times float64) func() error {
			g := square(mapgen.Rooms, 1000, 10, times)
			return func() error { return render.PNG(io.Discard, render.Picture{Grid: g.WithRadius(3.4)}) }
		}},
	}
}

func failure[T any](_ T, err error) error { return err }

// cornerToCorner asks for the way from the first open cell to the last.
func cornerToCorner(g *grid.Grid) escape.Problem {
	start, _ := g.Nearest(grid.Cell{}, math.Inf(1), g.Open)
	exit, _ := g.Nearest(grid.Cell{X: g.Width(), Y: g.Height()}, math.Inf(1), g.Open)
	return escape.Problem{Grid: g, Start: start, Exits: []grid.Cell{exit}}
}

func (b *bench) growth(ctx context.Context) error {
	b.table("Growth", "Each job at the default effort, at a usual size and with ten times the cells or states.",
		"Job at its usual size", "Time", "Ten times the size", "Ratio", "Memory", "Ten times the size", "Ratio")
	for _, s := range scalables(ctx) {
		var costs [2]cost
		for i, times := range sized(b, [2]float64{1, 10}, [2]float64{0.001, 0.002}) {
			var err error
			costs[i], err = measure(ctx, s.make(times))
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
		usual, large := costs[0], costs[1]
		b.row(s.name, seconds(usual.time), seconds(large.time), fmt.Sprintf("%.1f", large.time.Seconds()/usual.time.Seconds()),
			megabytes(usual.peak), megabytes(large.peak), fmt.Sprintf("%.1f", float64(large.peak)/float64(usual.peak)))
	}
	return nil
}
