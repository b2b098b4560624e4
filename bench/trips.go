package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
)

// A shift is a job of round trips from one start.
type shift struct {
	job
	fleet fleet.Problem
}

func newShift(f floor, targets int, clustered bool) shift {
	return shiftOf(newJob(f, targets, clustered))
}

func shiftOf(j job) shift {
	s := shift{j, fleet.Problem{Grid: j.Grid, Robots: []grid.Cell{j.Start}, Return: true}}
	for _, c := range j.Targets {
		s.fleet.Targets = append(s.fleet.Targets, fleet.Target{Cell: c})
	}
	return s
}

// carts gives each target a load from 1 to 9.
func (s shift) carts(capacity int) shift {
	random := rand.New(rand.NewPCG(seed, 0))
	s.name, s.fleet.Capacities = fmt.Sprintf("%s, carts of %d", s.name, capacity), []fleet.Capacity{{Name: "load", Most: float64(capacity)}}
	for i := range s.fleet.Targets {
		s.fleet.Targets[i].Loads = []float64{float64(1 + random.IntN(9))}
	}
	return s
}

func (s shift) crew(robots int) shift {
	s.name, s.fleet.Robots = fmt.Sprintf("%s, %d robots", s.name, robots), slices.Repeat(s.fleet.Robots, robots)
	return s
}

// orders replaces the targets by orders of 1 to 8 of them, of which a cart takes six.
func (s shift) orders(count int) shift {
	random := rand.New(rand.NewPCG(seed, 0))
	s.name, s.fleet.Count, s.fleet.Targets = fmt.Sprintf("%s, %s orders", s.name, number(count)), 6, nil
	for order := range count {
		for range 1 + random.IntN(8) {
			s.fleet.Targets = append(s.fleet.Targets, fleet.Target{Cell: s.Targets[random.IntN(len(s.Targets))], Group: strconv.Itoa(order)})
		}
	}
	return s
}

// plan returns a checked run of our planner, and its result.
func (s shift) plan(ctx context.Context, opt fleet.Options) (p planned, r fleet.Result, err error) {
	opt.Patient = true // as the command is
	p.cost, err = measure(ctx, func() (err error) {
		r, err = fleet.Plan(ctx, s.fleet, opt)
		return err
	})
	if err == nil {
		err = s.check(ctx, r)
	}
	if err != nil {
		return p, r, fmt.Errorf("%s: %w", s.name, err)
	}
	p.length, p.bound = r.Value(), r.Bound
	return p, r, nil
}

func (s shift) check(ctx context.Context, r fleet.Result) error {
	var plan []fleet.Outing
	for _, t := range r.Trips {
		o := fleet.Outing{Robot: t.Robot, Path: t.Route.Path, Line: t.Route.Line}
		for _, stop := range t.Route.Stops {
			o.Calls = append(o.Calls, fleet.Call{Cell: stop.Cell, Targets: stop.Targets})
		}
		plan = append(plan, o)
	}
	v, err := fleet.Check(ctx, s.fleet, plan, fleet.Options{TimeLimit: 1})
	if err == nil && (!v.OK() || math.Abs(v.Value()-r.Value()) > 1e-3 || r.Bound > r.Value()) {
		return fmt.Errorf("a plan of %v with %d faults is given the value %v and the bound %v", v.Value(), len(v.Faults)+len(v.Missed), r.Value(), r.Bound)
	}
	return err
}

// openFloor is the one on which every way is a straight line.
func openFloor() floor {
	return floor{name: "open 256 x 256, any angle", grid: mapgen.New(mapgen.Open, 256, 256, seed).WithAnyAngle()}
}

func (b *bench) shifts() []shift {
	open, floors := openFloor(), b.tourFloors()
	at := func(i int) floor { return floors[i%len(floors)] }
	if b.quick {
		return []shift{newShift(at(0), 10, false).carts(20), newShift(at(1), 10, true).crew(2)}
	}
	return []shift{
		newShift(open, 100, false).carts(60), newShift(open, 200, true).carts(100), newShift(open, 1000, false).carts(120),
		newShift(at(0), 100, true).carts(50), newShift(at(2), 200, false).carts(100), newShift(at(3), 1000, false).carts(120),
		newShift(at(1), 100, false).crew(3), newShift(at(2), 200, false).crew(5), newShift(at(3), 1000, false).crew(8),
	}
}

// duelTrips lets a peer search, if one is installed for the shift, and gives us a fifth of its time.
func (b *bench) duelTrips(ctx context.Context, s shift, search time.Duration) (duel, error) {
	const advantage = 5
	p, _, err := s.plan(ctx, fleet.Options{TimeLimit: search / advantage})
	d := duel{ours: outcome{p.length, p.time}, gap: p.length/p.bound - 1, theirs: answer{failure: "not installed"}}
	peers := installedFleetPeers()
	i := slices.IndexFunc(peers, func(p fleetPeer) bool { return p.straight == s.Grid.AnyAngle() })
	if err != nil || i < 0 {
		return d, err
	}
	d.theirs = b.askFleetPeer(ctx, peers[i], s, search)
	if d.theirs.failure != "" {
		return d, nil
	}
	return d, p.checkBound(s.job, d.theirs.length*(1+2e-6))
}

func (b *bench) trips(ctx context.Context) error {
	b.table("Trips", "Round trips from one start: the total length, or with several robots that of the busiest. A peer searches on one core\n"+
		"for 10 s (30 s above 200 targets), and we get a fifth of that. The program of HGS-CVRP knows only straight lines,\n"+
		"so it gets the open floor, and LKH-3 the rest.", duelColumns...)
	for _, s := range b.shifts() {
		search := 10 * time.Second
		if len(s.Targets) > 200 {
			search *= 3
		}
		d, err := b.duelTrips(ctx, s, search)
		if err != nil {
			return err
		}
		b.row(duelCells(s.name, []duel{d})...)
	}
	return nil
}

// summariseTrips adds the rows of trips to the summary's first table.
func (b *bench) summariseTrips(ctx context.Context) error {
	targets := sized(b, 200, 8)
	aisles := generate(mapgen.Warehouse, sized(b, 320, 40), sized(b, 160, 20), 2)
	var carts, crews []duel
	for i := range uint64(sized(b, 2, 1)) {
		cart, err := b.duelTrips(ctx, shiftOf(seededJob(openFloor(), targets, i == 1, seed+i)).carts(100), 6*time.Second)
		if err != nil {
			return err
		}
		crew, err := b.duelTrips(ctx, shiftOf(seededJob(aisles, targets, i == 1, seed+i)).crew(5), 6*time.Second)
		if err != nil {
			return err
		}
		carts, crews = append(carts, cart), append(crews, crew)
	}
	b.row(duelCells("Carts, 200 targets", carts)...)
	b.row(duelCells("Five robots, 200 targets", crews)...)
	return nil
}

func (b *bench) store(orders int) shift {
	return newShift(generate(mapgen.Warehouse, sized(b, 320, 40), sized(b, 160, 20), 2), sized(b, 1200, 10), false).orders(sized(b, orders, 7))
}

// batching is the work of the summary's row for batches.
func (b *bench) batching() func(context.Context) (string, error) {
	s := b.store(5000)
	return func(ctx context.Context) (string, error) {
		r, err := fleet.Plan(ctx, s.fleet, fleet.Options{Patient: true})
		return fmt.Sprintf("%.0f%% less than as given", 100*(1-r.Cost/r.Given)), err
	}
}

func (b *bench) batches(ctx context.Context) error {
	b.table("Batches and large plans", "At the default effort. Orders have 1 to 8 lines, and a cart takes six. The saving is over carts filled and walked in the order given.",
		"Map and targets", "Trips", "Length", "Saving", "Stated gap", "Time", "Memory")
	shifts := []shift{b.store(100)}
	if !b.quick {
		shifts = append(shifts, b.store(300), b.store(5000), newShift(generate(mapgen.Clutter, 256, 256, 2), 10_000, false).carts(500))
	}
	for _, s := range shifts {
		p, r, err := s.plan(ctx, fleet.Options{})
		if err != nil {
			return err
		}
		saving := ""
		if r.Given > 0 {
			saving = fmt.Sprintf("%.0f%%", 100*(1-r.Cost/r.Given))
		}
		b.row(s.name, number(len(r.Trips)), number(r.Length), saving, p.gap(), seconds(p.time), megabytes(p.peak))
	}
	return nil
}
