package fleet_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/seeded"
	"github.com/tilewalk/tilewalk/mapfile"
)

func TestMain(m *testing.M) { seeded.Main(m, 300) }

func floor(t testing.TB, rows ...string) *grid.Grid {
	t.Helper()
	m, err := mapfile.Read(strings.NewReader(strings.Join(rows, "\n")), mapfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m.Grid
}

// anyProblem draws a small floor of any ground, and any mix of limits.
func anyProblem(t *rapid.T) fleet.Problem {
	const width, height = 6, 4
	some := func(name string) bool { return rapid.IntRange(0, 2).Draw(t, name) == 0 }
	kinds := rapid.SliceOfN(rapid.SampledFrom([]grid.Kind{grid.Free, grid.Free, grid.Free, grid.Free, grid.Blocked}), width*height, width*height).Draw(t, "floor")
	kinds[0] = grid.Free
	g, err := grid.New(width, height, kinds)
	if err != nil {
		t.Fatal(err)
	}
	var open []grid.Cell
	for i, kind := range kinds {
		if kind == grid.Free {
			open = append(open, g.Cell(i))
		}
	}
	cell := rapid.SampledFrom(open)
	g = anyGround(t, g, cell)
	p := fleet.Problem{Grid: g, SkipUnreachable: true, Minimize: rapid.SampledFrom([]fleet.Objective{"", fleet.Total, fleet.Longest}).Draw(t, "minimize")}
	p.Robots = slices.Repeat([]grid.Cell{{}}, rapid.IntRange(1, 3).Draw(t, "robots"))
	if some("another start") {
		p.Robots[len(p.Robots)-1] = cell.Draw(t, "start")
	}
	if some("end") {
		p.End = new(cell.Draw(t, "end"))
	} else {
		p.Return = !some("open")
	}
	if some("count") {
		p.Count = rapid.IntRange(1, 3).Draw(t, "most")
	}
	if some("capacity") {
		p.Capacities = []fleet.Capacity{{"kg", 0.6}, {"litres", 0.8}}[:rapid.IntRange(1, 2).Draw(t, "capacities")]
	}
	if some("range") {
		p.Range = float64(rapid.IntRange(4, 24).Draw(t, "cost"))
	}
	if some("speed") {
		p.Speed = 0.8
		p.Duration = float64(10 * rapid.IntRange(0, 3).Draw(t, "seconds"))
	}
	grouped, ranked := some("grouped"), some("ranked")
	for range rapid.IntRange(0, 5).Draw(t, "targets") {
		target := fleet.Target{Cell: cell.Draw(t, "target"), Dwell: float64(rapid.IntRange(0, 3).Draw(t, "dwell")) * 1.25}
		for range p.Capacities {
			target.Loads = append(target.Loads, float64(rapid.IntRange(0, 4).Draw(t, "load"))/10)
		}
		if grouped {
			target.Group = rapid.SampledFrom([]string{"", "a", "b", "c"}).Draw(t, "group")
		}
		if ranked {
			target.Priority = float64(rapid.IntRange(-1, 1).Draw(t, "priority"))
		}
		p.Targets = append(p.Targets, target)
	}
	return p
}

func outings(r fleet.Result, withWays bool) []fleet.Outing {
	var plan []fleet.Outing
	for _, trip := range r.Trips {
		o := fleet.Outing{Robot: trip.Robot}
		if withWays {
			o.Path, o.Line = trip.Route.Path, trip.Route.Line
		}
		for _, stop := range trip.Route.Stops {
			o.Calls = append(o.Calls, fleet.Call{Cell: stop.Cell, Targets: stop.Targets})
		}
		plan = append(plan, o)
	}
	return plan
}

func TestPlansMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p := anyProblem(rt)
		r, err := fleet.Plan(t.Context(), p, fleet.Options{Threads: 1})
		if unserved, ok := errors.AsType[*fleet.UnservedError](err); ok && unserved.End {
			rt.Skip("the end is cut off")
		}
		o := newOracle(p)
		value, total := o.best()
		if errors.Is(err, fleet.ErrNoPlan) && math.IsInf(value, 1) {
			return
		}
		if err := errors.Join(err, o.verify(r)); err != nil {
			rt.Fatal(err)
		}
		if !near(r.Value(), value) || !near(r.Cost, total) || !r.Optimal || r.Bound != r.Value() {
			rt.Fatalf("got %v (bound %v) with a total of %v, want %v proved with %v", r.Value(), r.Bound, r.Cost, value, total)
		}
		for _, withWays := range []bool{true, false} {
			v, err := fleet.Check(t.Context(), p, outings(r, withWays), fleet.Options{Threads: 1})
			if err != nil || !v.OK() || !near(v.Value(), value) {
				rt.Fatalf("Check finds %v, misses %v and measures %v: %v", v.Faults, v.Missed, v.Value(), err)
			}
		}
	})
}

// scattered returns a problem with that many targets on a floor with pillars.
func scattered(t testing.TB, side, targets int) fleet.Problem {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	kinds := slices.Repeat([]grid.Kind{grid.Free}, side*side)
	for i := range kinds {
		if i%side%4 == 2 && i/side%5 != 0 {
			kinds[i] = grid.Blocked
		}
	}
	g, err := grid.New(side, side, kinds)
	if err != nil {
		t.Fatal(err)
	}
	p := fleet.Problem{Grid: g, Robots: []grid.Cell{{}}, Return: true}
	for _, i := range random.Perm(len(kinds)) {
		if kinds[i] == grid.Free && len(p.Targets) < targets {
			p.Targets = append(p.Targets, fleet.Target{Cell: g.Cell(i), Dwell: 1})
		}
	}
	return p
}

func TestLargePlansAreLegal(t *testing.T) {
	for name, change := range map[string]func(*fleet.Problem){
		"carts":     func(p *fleet.Problem) { p.Count = 30 },
		"batteries": func(p *fleet.Problem) { p.Speed, p.Duration, p.Robots = 2, 200, []grid.Cell{{}, {X: 68, Y: 68}} },
		"a crew":    func(p *fleet.Problem) { p.Return, p.Robots = false, make([]grid.Cell, 3) },
		"batches": func(p *fleet.Problem) {
			p.Count = 5
			for i := range p.Targets {
				p.Targets[i].Group = fmt.Sprint(i / 3)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			// These are too many places for a table of costs.
			p := scattered(t, 70, 3100)
			change(&p)
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			reports := 0
			r, err := fleet.Plan(ctx, p, fleet.Options{Patient: true, Progress: func(fleet.Progress) {
				reports++
				if reports == 2 {
					stop()
				}
			}})
			if err := errors.Join(err, (&oracle{Problem: p}).verify(r)); err != nil {
				t.Fatal(err)
			}
			if r.Bound <= 0 || r.Bound >= r.Value() || r.Optimal {
				t.Errorf("the value %v has a bound of %v", r.Value(), r.Bound)
			}
		})
	}
}

func TestTheSamePlanOnAnyThreads(t *testing.T) {
	p := scattered(t, 20, 40)
	p.Count = 9
	plan := func(threads int) fleet.Result {
		r, err := fleet.Plan(t.Context(), p, fleet.Options{Threads: threads, Gap: 0.05})
		if err != nil || r.Value() > 1.05*r.Bound {
			t.Fatalf("the value %v has a bound of %v: %v", r.Value(), r.Bound, err)
		}
		return r
	}
	if one, four := plan(1), plan(4); !reflect.DeepEqual(one, four) {
		t.Errorf("one thread gives %v, and four %v", one, four)
	}
}

func TestTheShortestTimeLimitStillGivesAPlan(t *testing.T) {
	p := scattered(t, 30, 250)
	p.Count, p.Robots = 20, make([]grid.Cell, 3)
	r, err := fleet.Plan(t.Context(), p, fleet.Options{TimeLimit: time.Nanosecond})
	if err := errors.Join(err, (&oracle{Problem: p}).verify(r)); err != nil {
		t.Fatal(err)
	}
}

func TestTwelveLargeGroupsAreProved(t *testing.T) {
	p := scattered(t, 24, 60)
	p.Count = 3
	for i := range p.Targets {
		p.Targets[i].Group = fmt.Sprint(i % fleet.MaxProved)
	}
	r, err := fleet.Plan(t.Context(), p, fleet.Options{})
	if err := errors.Join(err, (&oracle{Problem: p}).verify(r)); err != nil || !r.Optimal || r.Given <= r.Cost {
		t.Fatalf("%v with a bound of %v, against %v as given: %v", r.Cost, r.Bound, r.Given, err)
	}
}

func TestWhatNoTripCanServeHasItsFigure(t *testing.T) {
	at := func(x int, group string, load float64) fleet.Target {
		return fleet.Target{Cell: grid.Cell{X: x}, Group: group, Loads: []float64{load}}
	}
	p := fleet.Problem{
		Grid: floor(t, "S......#.", "########."), Robots: []grid.Cell{{}}, Return: true,
		Capacities: []fleet.Capacity{{"kg", 0.3}}, Range: 10, Speed: 2, Duration: 6,
		Targets: []fleet.Target{at(1, "fits", 0.1), at(2, "fits", 0.2), at(1, "heavy", 0.2), at(2, "heavy", 0.2), at(6, "", 0), at(5, "", 0), at(8, "", 0)},
	}
	p.Targets[5].Dwell = 1.5
	_, err := fleet.Plan(t.Context(), p, fleet.Options{})
	unserved, ok := errors.AsType[*fleet.UnservedError](err)
	if !ok {
		t.Fatal(err)
	}
	var got []string
	for _, s := range unserved.Targets {
		got = append(got, fmt.Sprint(s.Target, " ", s.Reason, " ", s.Figure))
	}
	want := []string{"2 too much for one trip 0.4", "3 too much for one trip 0.4", "4 beyond the range 12", "5 beyond the time of one trip 6.5", "6 cut off from the start 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	row := func(xs ...int) (path grid.Path) {
		for _, x := range xs {
			path = append(path, grid.Cell{X: x})
		}
		return path
	}
	calls := func(xs ...int) (list []fleet.Call) {
		for _, c := range row(xs...) {
			list = append(list, fleet.Call{Cell: c})
		}
		return list
	}
	whole := []fleet.Outing{{Calls: calls(1, 2, 3)}}
	for name, c := range map[string]struct {
		change func(*fleet.Problem)
		plan   []fleet.Outing
		want   fleet.FaultKind
	}{
		"robot":    {nil, []fleet.Outing{{Robot: 1, Path: row(0, 1, 2, 3)}}, fleet.NoSuchRobot},
		"again":    {nil, []fleet.Outing{{Calls: calls(1)}, {Calls: calls(2, 3)}}, fleet.SecondTrip},
		"jump":     {nil, []fleet.Outing{{Path: row(0, 1, 3, 2, 1, 0), Calls: calls(1, 2, 3)}}, fleet.IllegalStep},
		"wall":     {nil, []fleet.Outing{{Calls: calls(1, 2, 3, 4)}}, fleet.NoWay},
		"start":    {nil, []fleet.Outing{{Path: row(1, 2, 3, 2, 1, 0)}}, fleet.WrongStart},
		"end":      {nil, []fleet.Outing{{Path: row(0, 1, 2, 3)}}, fleet.WrongEnd},
		"passing":  {nil, []fleet.Outing{{Path: row(0, 1, 2, 1, 0), Calls: calls(1, 2, 3)}}, fleet.NotPassed},
		"cell":     {nil, []fleet.Outing{{Calls: append(calls(1, 2), fleet.Call{Cell: grid.Cell{X: 2}, Targets: []int{2}})}}, fleet.WrongCell},
		"twice":    {nil, []fleet.Outing{{Calls: append(calls(1, 2, 3), fleet.Call{Cell: grid.Cell{X: 1}, Targets: []int{0}})}}, fleet.ServedTwice},
		"priority": {func(p *fleet.Problem) { p.Targets[2].Priority = -1 }, whole, fleet.OutOfOrder},
		"count":    {func(p *fleet.Problem) { p.Count = 2 }, whole, fleet.OverCount},
		"range":    {func(p *fleet.Problem) { p.Range = 5.9 }, whole, fleet.OverRange},
		"time":     {func(p *fleet.Problem) { p.Speed, p.Duration, p.Targets[0].Dwell = 1, 6, 1 }, whole, fleet.OverTime},
		"load": {func(p *fleet.Problem) {
			p.Capacities = []fleet.Capacity{{"kg", 2}}
			for i := range p.Targets {
				p.Targets[i].Loads = []float64{1}
			}
		}, whole, fleet.OverLoad},
		"group": {
			func(p *fleet.Problem) { p.Count, p.Targets[0].Group, p.Targets[1].Group = 2, "a", "a" },
			[]fleet.Outing{{Calls: calls(1)}, {Calls: calls(2, 3)}}, fleet.SplitGroup,
		},
	} {
		p := fleet.Problem{Grid: floor(t, "S...#", "#####"), Robots: []grid.Cell{{}}, Return: true}
		for _, cell := range row(1, 2, 3) {
			p.Targets = append(p.Targets, fleet.Target{Cell: cell})
		}
		if c.change != nil {
			c.change(&p)
		}
		v, err := fleet.Check(t.Context(), p, c.plan, fleet.Options{})
		if err != nil || len(v.Faults) != 1 || v.Faults[0].Kind != c.want {
			t.Errorf("%s: got %+v, want only kind %d: %v", name, v.Faults, c.want, err)
		}
	}
}

func anyGround(t *rapid.T, g *grid.Grid, cell *rapid.Generator[grid.Cell]) *grid.Grid {
	some := func(name string) bool { return rapid.IntRange(0, 2).Draw(t, name) == 0 }
	var errs [2]error
	if some("diagonals") {
		g = g.WithDiagonals()
	}
	if some("terrain") {
		factors := rapid.MapOf(cell, rapid.SampledFrom([]float64{0.5, 2, 3.5})).Draw(t, "factors")
		g, errs[0] = g.WithTerrain(func(c grid.Cell) float64 { return factors[c] })
	}
	if some("one-way") {
		arrows := rapid.MapOf(cell, rapid.SampledFrom([]grid.Move{grid.Right, grid.Left, grid.Up, grid.Down})).Draw(t, "arrows")
		g = g.WithArrows(func(c grid.Cell) (grid.Move, bool) {
			arrow, ok := arrows[c]
			return arrow, ok
		})
	}
	if ends := []grid.Cell{cell.Draw(t, "link"), cell.Draw(t, "link")}; ends[0] != ends[1] && some("linked") {
		g, errs[1] = g.WithLinks(grid.Link{Cells: ends, Cost: 1.5})
	}
	if err := errors.Join(errs[:]...); err != nil {
		t.Fatal(err)
	}
	return g
}
