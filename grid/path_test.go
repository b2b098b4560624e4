package grid

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestMovesAndTheirOpposites(t *testing.T) {
	from := Cell{3, -2}
	for m := Right; m <= UpRight; m++ {
		to := from.Step(m)
		if got, ok := from.MoveTo(to); !ok || got != m || to.Step(m.Opposite()) != from || m.Diagonal() != (squareDistance(from, to) == 2) {
			t.Errorf("%v leads to %v, which is taken for %v", m, to, got)
		}
	}
	for _, to := range []Cell{from, {5, -2}, {3, 0}, {math.MinInt, math.MaxInt}} {
		if m, ok := from.MoveTo(to); ok {
			t.Errorf("%v leads to %v", m, to)
		}
	}
}

func TestPathMeasures(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		moves := rapid.SliceOf(rapid.IntRange(0, 7)).Draw(t, "moves")
		p, spelt, length, turns := Path{{}}, "", 0.0, 0
		for i, m := range moves {
			p, spelt = append(p, p[i].Step(Move(m))), spelt+Move(m).String()
			length += math.Sqrt(float64(squareDistance(p[i], p[i+1])))
			if i > 0 && m != moves[i-1] {
				turns++
			}
		}
		if p.Steps() != len(moves) || p.Moves() != spelt || p.Turns() != turns || math.Abs(p.Length()-length) > 1e-9 {
			t.Fatalf("%s has %d steps, %d turns and length %v", p.Moves(), p.Steps(), p.Turns(), p.Length())
		}
	})
	if p := Path(nil); p.Steps() != 0 || p.Length() != 0 || p.Moves() != "" || p.TurnsAt(-1) {
		t.Error("the empty path has a move")
	}
}

func TestCheckPathNamesTheFirstIllegalStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, g := drawModel(t)
		p, want := Path{m.cell(0).Draw(t, "start")}, -1
		if m.kind(p[0]) != Free {
			want = 0
		}
		for i := range rapid.IntRange(0, 20).Draw(t, "steps") {
			next := p[i].Step(Move(rapid.IntRange(0, 7).Draw(t, "move")))
			if slip := rapid.IntRange(0, 20).Draw(t, "slip"); slip == 20 {
				next = m.cell(1).Draw(t, "jump")
			} else if slip < 17 && !m.legal(p[i], next) {
				next = p[i].Step(g.Moves(p[i]).First())
			}
			p = append(p, next)
			if want < 0 && !m.legal(p[i], next) {
				want = i + 1
			}
		}
		var fault *StepError
		if err := g.CheckPath(p); errors.As(err, &fault) != (want >= 0) || fault != nil && (fault.Step != want || fault.To != p[want]) {
			t.Fatalf("%v: got %v, want step %d", p, err, want)
		}
	})
}

func TestCheckPathGivesTheReason(t *testing.T) {
	g, err := New(3, 3, []Kind{Blocked, Free, Unknown, Free, Free, Free, KeepOut, Free, Free})
	if err != nil {
		t.Fatal(err)
	}
	g = g.WithWalls(func(c Cell, m Move) bool { return c == Cell{1, 1} && m == Down })
	for to, want := range map[Cell]string{
		{0, 0}: "ends in a wall", {2, 0}: "ends in unknown space", {0, 2}: "ends in a keep-out zone", {3, 1}: "ends off the map",
		{1, 2}: "goes through a wall", {2, 2}: "is diagonal, and the robot has 4 moves", {1, 1}: "is not a move to a neighbouring cell",
	} {
		var fault *StepError
		if err := g.CheckPath(Path{{1, 1}, to}); !errors.As(err, &fault) || fault.Reason != want {
			t.Errorf("to %v: got %v, want %q", to, err, want)
		}
	}
}
