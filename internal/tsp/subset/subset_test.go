package subset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/internal/testcase"
)

func randomTable(random *rand.Rand, n int, least, most int64) []int64 {
	table := make([]int64, n*n)
	for a := range n {
		for b := range a {
			table[a*n+b] = least + random.Int64N(most-least+1)
			table[b*n+a] = table[a*n+b]
		}
	}
	return table
}

func TestSolveAgainstEveryOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 600 {
		n, fixedEnd := 2+random.IntN(7), round%2 == 0
		// Distances on both sides of the point where each width of lane would overflow.
		most := []int64{9, 1<<16/int64(n) - 1, 1 << 16, 1<<32/int64(n) - 1, 1 << 32}[round%5]
		table := randomTable(random, n, most*3/4, most)
		order, length, err := Solve(t.Context(), table, n, fixedEnd)
		if want := testcase.Shortest(table, n, fixedEnd); err != nil || length != want {
			t.Fatalf("%v: got %d, %v; want %d", table, length, err, want)
		}
		if len(slices.Compact(slices.Sorted(slices.Values(order)))) != n || order[0] != 0 || fixedEnd && int(order[n-1]) != n-1 {
			t.Fatalf("order %v", order)
		}
	}
}

// agreesWithPlain also watches the lanes on both sides of the table.
func agreesWithPlain[T lane](t *testing.T, w *width[T], stops int) {
	const guard, filler = 64, 12345
	random := rand.New(rand.NewPCG(uint64(stops), 2))
	lanes := (stops + w.perVector - 1) / w.perVector * w.perVector
	rows, from := min(1<<stops, 3000), make([]T, stops*lanes)
	for i := range from {
		from[i] = T(random.IntN(1000))
	}
	memory := slices.Repeat([]T{filler}, rows*lanes+2*guard)
	got, want := memory[guard:len(memory)-guard], slices.Repeat([]T{filler}, rows*lanes)
	fillPlain(got, from, lanes, 1, 8)
	w.fill(got, from, lanes, 8, rows)
	fillPlain(want, from, lanes, 1, rows)
	for i := range want {
		if set, j := i/lanes, i%lanes; j < stops && set>>j&1 == 0 && got[i] != want[i] {
			t.Fatalf("%d stops: row %b, lane %d is %d, not %d", stops, set, j, got[i], want[i])
		}
	}
	if slices.ContainsFunc(slices.Concat(memory[:guard], memory[len(memory)-guard:]), func(v T) bool { return v != filler }) {
		t.Fatalf("%d stops: wrote outside the table", stops)
	}
}

func TestVectorsAgreeWithTheirTwin(t *testing.T) {
	for stops := 4; stops <= MaxStops; stops++ {
		agreesWithPlain(t, &narrow, stops)
		agreesWithPlain(t, &medium, stops)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, stops := range []int{10, 16, 20} {
		table := randomTable(rand.New(rand.NewPCG(1, 3)), stops+1, 1, 40)
		b.Run(fmt.Sprint(stops), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Solve(b.Context(), table, stops+1, false); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
