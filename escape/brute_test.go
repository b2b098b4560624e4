package escape

import (
	"cmp"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 1000) }

var tieBreaks = []Measure{Decisions: Steps, Turns: Steps, Steps: Decisions}

// A score holds a route's count of each Measure.
type score [3]int

func scoreOf(g *grid.Grid, path grid.Path) score {
	s := score{Turns: path.Turns(), Steps: path.Steps()}
	for i, c := range path[:len(path)-1] {
		ways := g.Moves(c)
		if i > 0 {
			back, _ := c.MoveTo(path[i-1])
			ways &^= 1 << back
		}
		if ways.Count() > 1 {
			s[Decisions]++
		}
	}
	return s
}

// everyScore walks every route that enters no cell twice.
func everyScore(p Problem, path grid.Path, seen map[score]bool) {
	at := path[len(path)-1]
	if slices.Contains(p.Exits, at) {
		seen[scoreOf(p.Grid, path)] = true
		return
	}
	for s := p.Grid.Moves(at); s != 0; s &= s - 1 {
		if next := at.Step(s.First()); !slices.Contains(path, next) {
			everyScore(p, append(path, next), seen)
		}
	}
}

// checked returns the score of a result, having made sure that it is a legal route.
func checked(t rapid.TB, p Problem, r Result, err error) score {
	t.Helper()
	err = errors.Join(err, p.Grid.CheckPath(r.Path))
	if err != nil {
		t.Fatal(err)
	}
	seen := map[grid.Cell]bool{}
	for i, c := range r.Path {
		if seen[c] || slices.Contains(p.Exits, c) != (i == len(r.Path)-1) {
			t.Fatalf("%v repeats a cell, or does not end in its first exit", r.Path)
		}
		seen[c] = true
	}
	s := scoreOf(p.Grid, r.Path)
	if r.Path[0] != p.Start || s[Decisions] != len(r.Decisions) {
		t.Fatalf("%v has the wrong start or the wrong decisions, %v", r.Path, r.Decisions)
	}
	return s
}

// drawProblem draws a maze of blocks and thin walls, one cell in closed of each.
func drawProblem(t *rapid.T, width, height, closed int, diagonals bool) Problem {
	dice := newDice(rapid.Uint64().Draw(t, "seed"))
	place := func() grid.Cell { return grid.Cell{X: dice.IntN(width), Y: dice.IntN(height)} }
	p := Problem{Start: place()}
	for range 1 + dice.IntN(2) {
		p.Exits = append(p.Exits, place())
	}
	kinds := make([]grid.Kind, width*height)
	for i := range kinds {
		c := grid.Cell{X: i % width, Y: i / width}
		if dice.IntN(2*closed) == 0 && c != p.Start && !slices.Contains(p.Exits, c) {
			kinds[i] = grid.Blocked
		}
	}
	g, err := grid.New(width, height, kinds)
	if err != nil {
		t.Fatal(err)
	}
	p.Grid = g.WithWalls(func(grid.Cell, grid.Move) bool { return dice.IntN(closed) == 0 })
	if diagonals {
		p.Grid = p.Grid.WithDiagonals()
	}
	return p
}

func TestAgainstEveryRoute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 6, 5, 5, false)
		if rapid.Bool().Draw(t, "diagonals") {
			p = drawProblem(t, 4, 4, 4, true)
		}
		if rapid.Bool().Draw(t, "arrows") {
			dice := newDice(rapid.Uint64().Draw(t, "arrow seed"))
			p.Grid = p.Grid.WithArrows(func(grid.Cell) (grid.Move, bool) { return grid.Move(dice.IntN(4)), dice.IntN(4) == 0 })
		}
		seen := map[score]bool{}
		everyScore(p, grid.Path{p.Start}, seen)
		for fewest, tie := range tieBreaks {
			r, err := Plan(t.Context(), p, Options{Fewest: Measure(fewest)})
			if len(seen) == 0 {
				if !errors.Is(err, ErrNoWayOut) {
					t.Fatalf("got %v, %v with no way out", r, err)
				}
				continue
			}
			got := checked(t, p, r, err)
			for other := range seen {
				if cmp.Or(other[fewest]-got[fewest], other[tie]-got[tie]) < 0 {
					t.Fatalf("fewest %v: got %v, but %v exists", Measure(fewest), got, other)
				}
			}
		}
		shortest := map[int]int{}
		for s := range seen {
			if steps, ok := shortest[s[Decisions]]; !ok || s[Steps] < steps {
				shortest[s[Decisions]] = s[Steps]
			}
		}
		checkCurve(t, p, shortest)
	})
}

// Small mazes have few trade-offs, so larger ones meet a plain search of every
// pair of a cell and a count of decisions.
func TestTradeoffsOnLargerMazes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 16, 16, 4, rapid.Bool().Draw(t, "diagonals"))
		type state struct{ cell, decisions int }
		var steps [256][48]int // from 1
		shortest := map[int]int{}
		steps[p.Grid.Index(p.Start)][0] = 1
		for todo := []state{{p.Grid.Index(p.Start), 0}}; len(todo) > 0; todo = todo[1:] {
			at, made := p.Grid.Cell(todo[0].cell), todo[0].decisions
			taken := steps[todo[0].cell][made] - 1
			if slices.Contains(p.Exits, at) {
				if _, ok := shortest[made]; !ok {
					shortest[made] = taken
				}
				continue
			}
			if p.Grid.Moves(at).Count()-min(taken, 1) > 1 {
				made++
			}
			for s := p.Grid.Moves(at); s != 0 && made < len(steps[0]); s &= s - 1 {
				if next := p.Grid.Index(at.Step(s.First())); steps[next][made] == 0 {
					steps[next][made] = taken + 2
					todo = append(todo, state{next, made})
				}
			}
		}
		checkCurve(t, p, shortest)
	})
}

// checkCurve holds Tradeoffs and every compass against the fewest steps for each
// count of decisions.
func checkCurve(t *rapid.T, p Problem, shortest map[int]int) {
	routes, err := Tradeoffs(t.Context(), p)
	if len(shortest) == 0 {
		if !errors.Is(err, ErrNoWayOut) {
			t.Fatalf("got %v with no way out", err)
		}
		return
	}
	var got, want [][2]int
	for _, r := range routes {
		s := checked(t, p, r, err)
		got = append(got, [2]int{s[Decisions], s[Steps]})
	}
	for k := range got[len(got)-1][0] + 3 {
		if steps, ok := shortest[k]; ok && (want == nil || steps < want[len(want)-1][1]) {
			want = append(want, [2]int{k, steps})
		}
		r, err := Plan(t.Context(), p, Options{Compass: &k})
		if want == nil {
			if short, ok := errors.AsType[*CompassError](err); !ok || len(short.Simplest.Decisions) != got[0][0] {
				t.Fatalf("compass %d: got %v, want a refusal that asks for %d", k, err, got[0][0])
			}
		} else if s := checked(t, p, r, err); [2]int{s[Decisions], s[Steps]} != want[len(want)-1] {
			t.Fatalf("compass %d: got %v, want %v", k, s, want[len(want)-1])
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got trade-offs %v, want %v", got, want)
	}
	for _, steps := range shortest {
		if steps < got[len(got)-1][1] {
			t.Fatalf("got trade-offs %v, but a route of %d steps exists", got, steps)
		}
	}
}
