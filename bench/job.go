package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/internal/sight"
	"github.com/tilewalk/tilewalk/tour"
)

// A job is one closed tour, which is the problem that the peers are made for.
type job struct {
	name string
	tour.Problem
}

func newJob(f floor, targets int, clustered bool) job { return seededJob(f, targets, clustered, seed) }

func seededJob(f floor, targets int, clustered bool, seed uint64) job {
	pick, kind := mapgen.Scattered, "scattered"
	if clustered {
		pick, kind = mapgen.Clustered, "clustered"
	}
	start := mapgen.Start(f.grid, seed)
	p := tour.Problem{Grid: f.grid, Start: start, Targets: pick(f.grid, start, targets, seed), Return: true}
	return job{fmt.Sprintf("%s, %s %s", f.name, number(len(p.Targets)), kind), p}
}

// jobs crosses the maps with the sizes. Scattered and clustered targets take
// turns, so that every map and every size has both.
func (b *bench) jobs(sizes ...int) []job {
	var jobs []job
	for i, targets := range sizes {
		for j, f := range b.tourFloors() {
			jobs = append(jobs, newJob(f, targets, (i+j)%2 == 0))
		}
	}
	return jobs
}

// An outcome is a route's length, and the time by which it was known.
type outcome struct {
	length float64
	time   time.Duration
}

// A planned is one checked run of our planner.
type planned struct {
	cost
	length, bound float64
	history       []outcome // every improvement, and the end
}

func (j job) plan(ctx context.Context, opt tour.Options) (planned, error) {
	var p planned
	var r tour.Result
	var err error
	p.cost, err = measure(ctx, func() (err error) {
		began := time.Now()
		opt.Patient = true // as the command is
		opt.Progress = func(now tour.Progress) {
			if n := len(p.history); now.Length > 0 && (n == 0 || now.Length < p.history[n-1].length) {
				p.history = append(p.history, outcome{now.Length, time.Since(began)})
			}
		}
		r, err = tour.Plan(ctx, j.Problem, opt)
		return err
	})
	if err == nil {
		err = j.check(r)
	}
	if err != nil {
		return p, fmt.Errorf("%s: %w", j.name, err)
	}
	p.length, p.bound, p.history = r.Cost, r.Bound, append(p.history, outcome{r.Cost, p.time})
	return p, nil
}

// check walks a route of ours.
func (j job) check(r tour.Result) error {
	g := j.Grid
	if len(r.Path) == 0 || r.Path[0] != j.Start || j.Return && r.Path[len(r.Path)-1] != j.Start {
		return errors.New("the route begins or ends in the wrong place")
	}
	if err := g.CheckPath(r.Path); err != nil {
		return err
	}
	_, cost := g.Measure(r.Path)
	if g.AnyAngle() {
		var err error
		_, cost, err = sight.Follow(g, r.Line)
		if err != nil {
			return err
		}
	}
	if math.Abs(cost-r.Cost) > 1e-3 || r.Bound > r.Cost || r.Optimal != (r.Bound == r.Cost) {
		return fmt.Errorf("a route of %v is given cost %v and bound %v", cost, r.Cost, r.Bound)
	}
	left := make([]bool, g.Width()*g.Height())
	if j.All {
		left = g.Reachable(j.Start)
	}
	for _, c := range j.Targets {
		left[g.Index(c)] = true
	}
	for _, c := range r.Path {
		left[g.Index(c)] = false
	}
	for i, missed := range left {
		if missed {
			return fmt.Errorf("the route misses %v", g.Cell(i))
		}
	}
	return nil
}

// stops lists the start and the targets, as the peers number them.
func (j job) stops() []grid.Cell { return append([]grid.Cell{j.Start}, j.Targets...) }

// checkBound holds our bound against a route that is known to exist.
func (p planned) checkBound(j job, length float64) error {
	if p.bound > length {
		return fmt.Errorf("%s: the bound of %v is false: there is a route of %v", j.name, p.bound, length)
	}
	return nil
}

func (p planned) proved() bool { return p.bound == p.length }

// gap words what the result claims.
func (p planned) gap() string {
	if p.proved() {
		return "proved"
	}
	return fmt.Sprintf("%.2f%%", math.Ceil(1e4*(p.length/p.bound-1))/100)
}
