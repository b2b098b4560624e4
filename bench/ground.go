package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/tour"
)

// muddy covers half of a floor with square patches that cost 2, 3 or 5 times as much.
func muddy(f floor) floor {
	const side = 12
	factors := []float64{1, 1, 1, 2, 3, 5}
	// These factors are all in range.
	f.grid, _ = f.grid.WithTerrain(func(c grid.Cell) float64 {
		return factors[rand.New(rand.NewPCG(uint64(c.X/side), uint64(c.Y/side))).IntN(len(factors))]
	})
	f.name += " with mud"
	return f
}

// oneWay lays arrows in the aisles and the doors that run from left to right. They point
// one way or the other by the wall above them.
func oneWay(f floor, widest int) floor {
	g := f.grid
	// wall returns the row of the first wall that way from c, or false if that is too far.
	wall := func(c grid.Cell, m grid.Move) (int, bool) {
		for range widest {
			c = c.Step(m)
			if !g.Open(c) {
				return c.Y, true
			}
		}
		return 0, false
	}
	f.grid = g.WithArrows(func(c grid.Cell) (grid.Move, bool) {
		top, above := wall(c, grid.Up)
		bottom, below := wall(c, grid.Down)
		way := []grid.Move{grid.Right, grid.Left}[rand.New(rand.NewPCG(uint64(top), 0)).IntN(2)]
		return way, above && below && bottom-top <= widest+1
	})
	f.name += " with arrows"
	return f
}

func anyAngle(f floor) floor {
	f.grid, f.name = f.grid.WithAnyAngle(), f.name+" at any angle"
	return f
}

// groundJob is [newJob] without the targets from which there is no way back.
func groundJob(f floor, targets int) job {
	j := newJob(f, targets, false).withWayBack()
	j.name = fmt.Sprintf("%s, %s", f.name, number(len(j.Targets)))
	return j
}

func (j job) withWayBack() job {
	back := j.Grid.Reaching(j.Start)
	j.Targets = slices.DeleteFunc(j.Targets, func(c grid.Cell) bool { return !back[j.Grid.Index(c)] })
	return j
}

func (b *bench) groundJobs() []job {
	rooms := generate(mapgen.Rooms, 64, 64, 1)
	if b.quick {
		return []job{groundJob(muddy(rooms), 20), groundJob(oneWay(rooms, 2), 20), groundJob(anyAngle(rooms), 20)}
	}
	clutter, aisles := generate(mapgen.Clutter, 256, 256, 2), oneWay(generate(mapgen.Warehouse, 320, 160, 2), 4)
	return []job{
		groundJob(muddy(clutter), 100), groundJob(muddy(rooms), 200), groundJob(muddy(clutter), 1000),
		groundJob(aisles, 50), groundJob(oneWay(rooms, 2), 100), groundJob(aisles, 200), groundJob(aisles, 1000),
		groundJob(anyAngle(clutter), 50), groundJob(anyAngle(rooms), 100), groundJob(anyAngle(clutter), 200), groundJob(anyAngle(clutter), 1000),
	}
}

func (b *bench) ground(ctx context.Context) error {
	const search, limit = 4 * time.Second, 10 * time.Second
	peers := slices.DeleteFunc(slices.Clone(b.peers), func(p peer) bool { return p.name != "LKH" && !p.exact })
	columns := []string{"Map and targets", "tilewalk", "Stated gap", "With `--prove`", "Stated gap"}
	about := "Closed routes over mud and along arrows, with four moves, and at any angle: the cost, and the time. `--prove` is given\nup after " + seconds(limit) + "."
	for _, p := range peers {
		columns = append(columns, p.name)
	}
	if len(peers) > 0 {
		about += " A peer's time includes a matrix, which tilewalk's own searches work out on all cores. LKH searches\nfor at most " +
			seconds(search) + ", and Concorde has the limit of `--prove`. With arrows, Concorde gets each stop as two."
	}
	b.table("Ground", about, columns...)
	for _, j := range b.groundJobs() {
		cells := []string{j.name}
		var ours []planned
		for _, opt := range []tour.Options{{}, {Prove: true, TimeLimit: limit}} {
			p, err := j.plan(ctx, opt)
			if err != nil {
				return err
			}
			ours = append(ours, p)
			cells = append(cells, answer{outcome: outcome{p.length, p.time}}.String(), p.gap())
		}
		best := min(ours[0].length, ours[1].length)
		for _, p := range peers {
			answers, _, err := b.ask(ctx, []peer{p}, j, search, limit)
			if err != nil {
				return err
			}
			if answers[0].failure == "" {
				best = min(best, answers[0].length)
			}
			cells = append(cells, answers[0].String())
		}
		// Routes at any angle that differ by less than this count as equal.
		best *= 1 + 2e-6
		if err := errors.Join(ours[0].checkBound(j, best), ours[1].checkBound(j, best)); err != nil {
			return err
		}
		b.row(cells...)
	}
	return nil
}
