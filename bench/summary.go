package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/judge"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/tour"
)

// A kind is tours of one size on one ground. Its cases take turns on its floors, each with a seed of its own.
type kind struct {
	name           string
	cases, targets int
	floors         []style
	ground         func(floor) floor // nil for plain floor
	peers          []string
}

type style struct {
	mapgen.Style
	width, height, scale int
}

func kinds() []kind {
	rooms, maze := style{mapgen.Rooms, 96, 96, 1}, style{mapgen.Maze, 128, 128, 2}
	aisles, clutter := style{mapgen.Warehouse, 320, 160, 2}, style{mapgen.Clutter, 256, 256, 2}
	all, arrows := []style{rooms, maze, aisles, clutter}, func(f floor) floor { return oneWay(f, 4) }
	return []kind{
		{"Proof, 200 targets", 8, 200, all, nil, []string{"Concorde"}},
		{"Proof, 500 targets", 4, 500, all, nil, []string{"Concorde"}},
		{"1,000 targets", 8, 1000, all, nil, []string{"LKH", "linkern"}},
		{"5,000 targets", 3, 5000, []style{clutter, aisles}, nil, []string{"LKH POPMUSIC", "linkern"}},
		{"1,000 targets, mud", 3, 1000, []style{clutter, rooms}, muddy, []string{"LKH"}},
		{"200 targets, one-way aisles", 3, 200, []style{aisles}, arrows, []string{"LKH"}},
		{"200 targets, any angle", 3, 200, []style{clutter, rooms}, anyAngle, []string{"LKH"}},
	}
}

// job returns case number i of the kind.
func (k kind) job(i int) job {
	s, own := k.floors[i%len(k.floors)], seed+uint64(i)
	f := floor{name: fmt.Sprintf("%v of seed %d", s.Style, own), grid: mapgen.Scaled(s.Style, s.width, s.height, s.scale, own)}
	if k.ground != nil {
		f = k.ground(f)
	}
	// Each floor has scattered and clustered targets in turn.
	return seededJob(f, k.targets, (i+i/len(k.floors))%2 == 1, own).withWayBack()
}

// summary prints the tables of docs/performance.md.
func (b *bench) summary(ctx context.Context) error {
	b.table("Beside other solvers", "Closed routes. Each figure is the median over the cases, with their range in brackets.", duelColumns...)
	for _, k := range kinds() {
		if b.quick {
			k.cases, k.targets, k.floors = 1, 20, []style{{mapgen.Rooms, 24, 24, 1}}
		}
		if err := b.compare(ctx, k); err != nil {
			return fmt.Errorf("%s: %w", k.name, err)
		}
	}
	if err := b.summariseTrips(ctx); err != nil {
		return fmt.Errorf("trips: %w", err)
	}
	b.table("Large and other jobs", "One run of each.", "Job", "Result", "Time", "Memory")
	for _, l := range b.largeJobs() {
		work, result := l.prepare(), ""
		took, err := measure(ctx, func() (err error) {
			result, err = work(ctx)
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", l.name, err)
		}
		b.row(l.name, result, seconds(took.time), megabytes(took.peak))
	}
	return nil
}

// compare prints a row for each of the kind's peers, or one with no peer if none is installed.
func (b *bench) compare(ctx context.Context, k kind) error {
	peers := slices.DeleteFunc(slices.Clone(b.peers), func(p peer) bool { return !slices.Contains(k.peers, p.name) })
	exact, opt := k.peers[0] == "Concorde", tour.Options{}
	search, limit := 2*time.Second, 15*time.Second
	if exact {
		limit = 10 * time.Second
		opt = tour.Options{Prove: true, TimeLimit: limit}
	} else if k.targets > 1000 {
		search *= 2
	}
	duels := make([][]duel, max(len(peers), 1))
	for i := range k.cases {
		j := k.job(i)
		p, err := j.plan(ctx, opt)
		if err != nil {
			return err
		}
		answers, _, err := b.ask(ctx, peers, j, search, limit)
		if err != nil {
			return err
		}
		if answers == nil {
			answers = []answer{{failure: "not installed"}}
		}
		for n, a := range answers {
			if a.failure == "" {
				err = errors.Join(err, p.checkBound(j, a.length*(1+2e-6)))
			}
			duels[n] = append(duels[n], duel{outcome{p.length, p.time}, p.length/p.bound - 1, a, exact})
		}
		if err != nil {
			return err
		}
	}
	for _, withOnePeer := range duels {
		b.row(duelCells(k.name, withOnePeer)...)
	}
	return nil
}

// A largeJob has no peer. prepare makes its input, and returns the work that is timed.
type largeJob struct {
	name    string
	prepare func() (work func(context.Context) (result string, err error))
}

func (b *bench) largeJobs() []largeJob {
	type work = func(context.Context) (string, error)
	touring := func(side, targets int, limit time.Duration) func() work {
		return func() work {
			j := newJob(generate(mapgen.Clutter, sized(b, side, 24), sized(b, side, 24), sized(b, 8, 1)), sized(b, targets, 25), false)
			return func(ctx context.Context) (string, error) {
				p, err := j.plan(ctx, tour.Options{TimeLimit: limit})
				return "stated gap: " + p.gap(), err
			}
		}
	}
	return []largeJob{
		{"`tour`: 10,000 targets on 1,024 x 1,024", touring(1024, 10_000, 0)},
		{"`tour`: 100,000 targets on the same", touring(1024, 100_000, 0)},
		{"`tour`: a million targets on 2,048 x 2,048, limit 30 s", touring(2048, 1_000_000, 30*time.Second)},
		{"`tour --group`: 10,000 orders of up to 12 lines", func() work { return orders(sized(b, 10_000, 5)) }},
		{"`tour --group --capacity 6`: 5,000 orders in batches", b.batching},
		{"`cover`: 86 m² of rooms, with a tool of 0.35 m", func() work { return cleaningRooms(sized(b, 270, 60), sized(b, 190, 50)) }},
		{"`escape`: a maze of 4,001 x 4,001", func() work {
			side := sized(b, 4001, 41)
			p := escape.Problem{Grid: generate(mapgen.Maze, side, side, 1).grid, Exits: []grid.Cell{{X: side - 1, Y: side - 1}}}
			return func(ctx context.Context) (string, error) {
				return "exact", failure(escape.Plan(ctx, p, escape.Options{}))
			}
		}},
		{"`judge mclean`: 10,000 floors of 20 x 20", func() work {
			floors := dirtyFloors(sized(b, 10_000, 20))
			return func(ctx context.Context) (string, error) {
				return "exact", judge.MClean(ctx, judge.Input{Reader: bytes.NewReader(floors)}, io.Discard)
			}
		}},
	}
}

func orders(count int) func(context.Context) (string, error) {
	g := generate(mapgen.Warehouse, 320, 160, 2).grid
	p, lists := tour.Problem{Grid: g, Start: mapgen.Start(g, seed), Return: true}, make([][]grid.Cell, count)
	places := mapgen.Scattered(g, p.Start, 20_000, seed)
	for i := range lists {
		lists[i] = places[7*i%(len(places)-12):][:1+i%12]
	}
	return func(ctx context.Context) (string, error) {
		groups, err := tour.PlanGroups(ctx, p, lists, tour.Options{Patient: true})
		unproved := slices.DeleteFunc(groups, func(g tour.Group) bool { return g.Optimal })
		return number(count-len(unproved)) + " proved", err
	}
}

func cleaningRooms(width, height int) func(context.Context) (string, error) {
	const cell = 0.05
	g := generate(mapgen.Rooms, width, height, 10).grid.WithDiagonals().WithRadius(0.17 / cell)
	p := cover.Problem{Grid: g, Start: mapgen.Start(g, seed), ToolWidth: 0.35 / cell, Speed: cover.DefaultSpeed / cell}
	return func(ctx context.Context) (string, error) {
		r, err := cover.Plan(ctx, p, cover.Options{Patient: true})
		return fmt.Sprintf("%.1f%% cleaned in %s s of driving", 100*r.Coverage, number(r.Seconds)), err
	}
}

// The lines between which a document holds what was measured.
const measuredBegin, measuredEnd = "<!-- measured -->\n", "<!-- end of measured -->\n"

// replaceMeasured puts text between the marks of a document.
func replaceMeasured(path string, text []byte) error {
	doc, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, _ := bytes.Cut(doc, []byte(measuredBegin))
	_, after, found := bytes.Cut(rest, []byte(measuredEnd))
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", path, measuredBegin, measuredEnd)
	}
	return os.WriteFile(path, slices.Concat(before, []byte(measuredBegin), text, []byte("\n"+measuredEnd), after), 0o600)
}
