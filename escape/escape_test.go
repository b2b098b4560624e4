package escape

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
)

func newDice(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// floor returns a square with one cell in clutter blocked, to cross corner to corner.
func floor(t testing.TB, side, clutter int) Problem {
	kinds, dice := make([]grid.Kind, side*side), newDice(1)
	for i := 3 * side; clutter > 0 && i < len(kinds)-3*side; i++ {
		if dice.IntN(clutter) == 0 {
			kinds[i] = grid.Blocked
		}
	}
	g, err := grid.New(side, side, kinds)
	if err != nil {
		t.Fatal(err)
	}
	return Problem{Grid: g, Exits: []grid.Cell{{X: side - 1, Y: side - 1}}}
}

func TestBadProblems(t *testing.T) {
	good, minus := floor(t, 3, 0), -1
	for name, c := range map[string]struct {
		p   Problem
		opt Options
	}{
		"no grid":           {p: Problem{Exits: good.Exits}},
		"empty grid":        {p: Problem{Grid: new(grid.Grid), Exits: good.Exits}},
		"no exit":           {p: Problem{Grid: good.Grid}},
		"start off the map": {p: Problem{Grid: good.Grid, Start: grid.Cell{X: -1}, Exits: good.Exits}},
		"exit off the map":  {p: Problem{Grid: good.Grid, Exits: []grid.Cell{{Y: 3}}}},
		"unknown measure":   {good, Options{Fewest: 9}},
		"negative compass":  {good, Options{Compass: &minus}},
		"compass and turns": {good, Options{Fewest: Turns, Compass: new(9)}},
	} {
		if r, err := Plan(t.Context(), c.p, c.opt); err == nil {
			t.Errorf("%s: got %v and no error", name, r)
		}
	}
}

func TestEndedContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, opt := range []Options{{}, {Fewest: Turns}, {Fewest: Steps}, {Compass: new(9)}} {
		if _, err := Plan(ctx, floor(t, 3, 0), opt); !errors.Is(err, context.Canceled) {
			t.Errorf("%+v: got %v", opt, err)
		}
	}
}

func TestWeighingStopsAtItsMemory(t *testing.T) {
	m, err := newMaze(floor(t, 100, 4))
	if err != nil {
		t.Fatal(err)
	}
	w, err := m.newWeighing(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	w.memory = 500
	if _, err := w.shortestWithin(t.Context(), len(w.simplest.Decisions)+1); !errors.Is(err, ErrTooManyRoutes) {
		t.Errorf("got %v", err)
	}
}

// A floor of this size sends every queue through many blocks.
func TestMeasuresAgreeOnALargeFloor(t *testing.T) {
	p := floor(t, 300, 4)
	routes, err := Tradeoffs(t.Context(), p)
	if err != nil || len(routes) < 5 {
		t.Fatalf("got %d trade-offs, %v", len(routes), err)
	}
	r, err := Plan(t.Context(), p, Options{Fewest: Turns})
	straightest, previous := checked(t, p, r, err), score{Decisions: -1, Steps: 1 << 30}
	for _, r := range routes {
		s := checked(t, p, r, nil)
		if s[Decisions] <= previous[Decisions] || s[Steps] >= previous[Steps] || s[Turns] < straightest[Turns] {
			t.Fatalf("%v follows %v, and the straightest is %v", s, previous, straightest)
		}
		previous = s
	}
}

func TestDirections(t *testing.T) {
	r := Result{Path: grid.Path{{}}, Decisions: []int{0, 1, 2, 3, 4, 5, 6, 8}}
	for _, m := range []grid.Move{grid.DownRight, grid.DownRight, grid.Down, grid.Right, grid.UpRight, grid.Down, grid.Left, grid.Left, grid.DownRight} {
		r.Path = append(r.Path, r.Path[len(r.Path)-1].Step(m))
	}
	var got []string
	for d := range r.Directions() {
		got = append(got, d.String())
	}
	want := []string{
		"at 0,0, head south-east",
		"after 1 step, at 1,1, go straight on",
		"after 1 step, at 2,2, bear right",
		"after 1 step, at 2,3, turn left",
		"after 1 step, at 3,3, bear left",
		"after 1 step, at 4,2, turn sharp right",
		"after 1 step, at 4,3, turn right",
		"after 2 steps, at 2,3, turn sharp left",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// A wide maze is stored in strips and a narrow one is not, so a maze and its
// mirror image in the diagonal test each other.
func TestWideMazesAgreeWithNarrowOnes(t *testing.T) {
	const long, short = 5*stripWidth + 3, 9
	for seed := range uint64(40) {
		wide, narrow, dice := make([]grid.Kind, long*short), make([]grid.Kind, long*short), newDice(seed)
		for i := 1; i < len(wide)-1; i++ {
			if dice.IntN(7) == 0 {
				wide[i], narrow[i%long*short+i/long] = grid.Blocked, grid.Blocked
			}
		}
		var scores [2][3][2]int
		for i, size := range []grid.Cell{{X: long, Y: short}, {X: short, Y: long}} {
			g, _ := grid.New(size.X, size.Y, [][]grid.Kind{wide, narrow}[i])
			if seed%2 == 1 {
				g = g.WithDiagonals()
			}
			p := Problem{Grid: g, Exits: []grid.Cell{size.Step(grid.UpLeft)}}
			if seed%4 > 1 {
				p.Start, p.Exits[0] = p.Exits[0], p.Start
			}
			for fewest, tie := range tieBreaks {
				if r, err := Plan(t.Context(), p, Options{Fewest: Measure(fewest)}); !errors.Is(err, ErrNoWayOut) {
					s := checked(t, p, r, err)
					scores[i][fewest] = [2]int{s[fewest], s[tie]}
				}
			}
		}
		if scores[0] != scores[1] {
			t.Errorf("seed %d: %v when wide, %v when narrow", seed, scores[0], scores[1])
		}
	}
}
