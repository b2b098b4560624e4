package cover_test

import (
	"cmp"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
)

// seconds drives a route by the formulas of docs/cover.md, with none of the planner's code.
func seconds(p cover.Problem, route []grid.Point) (length, total float64) {
	restToRest := func(way, top, accel float64) float64 {
		switch {
		case accel == 0:
			return way / top
		case way < top*top/accel:
			return 2 * math.Sqrt(way/accel)
		}
		return way/top + top/accel
	}
	var headings []float64
	for i := 1; i < len(route); i++ {
		if dx, dy := route[i].X-route[i-1].X, route[i].Y-route[i-1].Y; dx != 0 || dy != 0 {
			length += math.Hypot(dx, dy)
			total += restToRest(math.Hypot(dx, dy), p.Speed, p.Accel)
			headings = append(headings, math.Atan2(dy, dx))
		}
	}
	for i := 1; i < len(headings); i++ {
		total += restToRest(math.Abs(math.Remainder(headings[i]-headings[i-1], 2*math.Pi)), cover.DefaultTurnRate, p.TurnAccel)
	}
	return length, total
}

// realProblem adds any mix of a real cleaner's options to a plain problem.
func realProblem(t *rapid.T) (cover.Problem, *checker) {
	p, k := problem(t)
	maybe := func(name string, values ...float64) float64 {
		return rapid.SampledFrom(append(make([]float64, len(values)), values...)).Draw(t, name)
	}
	place := func(name string) grid.Cell {
		near := p.Grid.Cell(rapid.IntRange(0, p.Grid.Width()*p.Grid.Height()-1).Draw(t, name))
		c, _ := p.Grid.Nearest(near, math.Inf(1), p.Grid.Open)
		return c
	}
	p.Accel, p.TurnAccel = maybe("accel", 0.2, 9), maybe("turn accel", 0.3)
	p.Margin, p.Overlap = maybe("margin", 0, 1), p.ToolWidth*maybe("overlap", 0.15, 0.5)
	p.Edges, p.Rooms = maybe("edges", 1) > 0, maybe("rooms", 1) > 0
	if limit := maybe("range", 12, 50, 90, 200); rapid.Bool().Draw(t, "by length") {
		p.RangeLength = limit
	} else if limit > 0 {
		p.Range = limit/p.Speed + 20
	}
	for range int(maybe("others", 1, 3)) {
		p.Crew = append(p.Crew, rapid.SampledFrom([]grid.Cell{p.Start, place("start")}).Draw(t, "dock"))
	}
	if !p.Return && maybe("end", 1) > 0 {
		p.End = new(place("end"))
	}
	for range int(maybe("zones", 1, 3)) {
		a, b := place("corner"), place("corner")
		p.Zones = append(p.Zones, box(min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)))
	}
	for _, start := range p.Crew {
		k.stands[start] = true
		for i, reached := range p.Grid.Reachable(start) {
			k.stands[p.Grid.Cell(i)] = k.stands[p.Grid.Cell(i)] || reached
		}
	}
	return p, k
}

// impossible reports whether err is one that a problem drawn at random may rightly get.
func impossible(p cover.Problem, err error) bool {
	_, tooFar := errors.AsType[*cover.RangeError](err)
	_, cutOff := errors.AsType[*grid.PlaceError](err)
	return tooFar || cutOff && p.End != nil || errors.Is(err, cover.ErrOutOfReach) ||
		p.Margin > 0 && err != nil && err.Error() == "Problem.Margin leaves the robot no floor to drive on"
}

func verifyTrips(t *rapid.T, k *checker, p cover.Problem, r cover.Result) {
	busy, under := make([]float64, len(p.Starts())), map[grid.Cell]bool{}
	for _, trip := range r.Trips {
		route, start := trip.Waypoints, p.Starts()[trip.Robot].Point()
		end := route[len(route)-1]
		returns := p.End == nil && (p.Return || p.Range+p.RangeLength > 0)
		if route[0] != start || returns && end != start || p.End != nil && end != p.End.Point() {
			t.Fatalf("the trip %v has the wrong ends", route)
		}
		if err := errors.Join(k.collision(route, 0.002), p.Grid.CheckPath(trip.Path())); err != nil {
			t.Fatal(err)
		}
		length, took := seconds(p, route)
		if math.Abs(took-trip.Seconds) > 1e-4 || p.Range > 0 && took > p.Range+1e-4 || p.RangeLength > 0 && length > p.RangeLength+1e-6 {
			t.Fatalf("a trip of %v cells takes %v s and claims %v; the range is %v s or %v cells", length, took, trip.Seconds, p.Range, p.RangeLength)
		}
		busy[trip.Robot] += took
		for c := range k.under(route, 1e-6) {
			under[c] = true
		}
	}
	for i, state := range r.States {
		if state == cover.Cleaned && !under[p.Grid.Cell(i)] {
			t.Fatalf("%v is not under the tool", p.Grid.Cell(i))
		}
	}
	if r.Coverage < p.Coverage || r.FloorCoverage > r.Coverage {
		t.Fatalf("%v of the floor in reach and %v of all is cleaned, of %v asked", r.Coverage, r.FloorCoverage, p.Coverage)
	}
	if longest := slices.Max(busy); math.Abs(longest-r.Longest) > 1e-3 || r.Bound > r.Longest {
		t.Fatalf("the busiest robot takes %v s; the claim is %v, and the bound %v", longest, r.Longest, r.Bound)
	}
}

func TestEveryMixOfOptionsKeepsItsPromises(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p, k := realProblem(rt)
		var first *cover.Progress
		keepFirst := func(now cover.Progress) { first = cmp.Or(first, &now) }
		r, err := cover.PlanBriefly(t.Context(), p, cover.Options{Threads: 1, Progress: keepFirst})
		if impossible(p, err) {
			return
		} else if err != nil {
			rt.Fatal(err)
		}
		verifyTrips(rt, k, p, first.Result())
		verifyTrips(rt, k, p, r)
		if again, err := cover.PlanBriefly(t.Context(), p, cover.Options{Threads: 3}); err != nil || !reflect.DeepEqual(again, r) {
			rt.Fatalf("three threads give %v, %v; one gives %v", again.Trips, err, r.Trips)
		}
		r.Path = nil
		if v, err := cover.Check(t.Context(), p, r.Trips); err != nil || !v.OK() || !reflect.DeepEqual(v.Result, r) {
			rt.Fatalf("Check disagrees with Plan: %v, %v, %v", v.Collisions, v.Faults, err)
		}
	})
}

// Any line at all is a plan for the share that it happens to clean, so none may beat
// the bound for that share. Short lines with no turn come closest.
func TestNoLineBeatsTheBound(t *testing.T) {
	g := build(t, 30, 9, func(_, _ float64) bool { return false })
	rapid.Check(t, func(rt *rapid.T) {
		for range 20 {
			p := cover.Problem{
				Grid: g, Start: g.Cell(rapid.IntRange(0, 30*9-1).Draw(rt, "start")), Speed: 1, TurnRate: 1e9,
				ToolWidth: rapid.SampledFrom([]float64{0.1, 1, math.Sqrt2, 2, 3, 6}).Draw(rt, "tool"),
				Accel:     rapid.SampledFrom([]float64{0, 0.1}).Draw(rt, "accel"),
				Return:    rapid.Bool().Draw(rt, "return"),
			}
			if from := rapid.IntRange(-29, 29).Draw(rt, "zone"); from > 0 {
				p.Zone = func(c grid.Cell) bool { return c.X >= from }
			}
			route := []grid.Point{p.Start.Point()}
			for range rapid.IntRange(1, 3).Draw(rt, "legs") {
				route = append(route, grid.Point{X: float64(rapid.IntRange(0, 58).Draw(rt, "x")) / 2, Y: float64(rapid.IntRange(0, 16).Draw(rt, "y")) / 2})
			}
			if p.Return {
				route = append(route, route[0])
			}
			r, err := cover.Score(t.Context(), p, route)
			if err != nil || r.Cleaned == 0 {
				continue
			}
			p.Coverage = r.Coverage
			r, err = cover.Score(t.Context(), p, route)
			if err != nil || r.Bound > r.Seconds {
				rt.Fatalf("%v takes %v s, and the bound is %v; %v", route, r.Seconds, r.Bound, err)
			}
		}
	})
}
