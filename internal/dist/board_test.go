package dist

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
)

func TestWavefrontsAgreeWithTheirPlainTwin(t *testing.T) {
	random, reached := rand.New(rand.NewPCG(1, 0)), 0
	for range 500 {
		width := 1 + random.IntN(64)
		kinds := make([]grid.Kind, width*(1+random.IntN(30)))
		for range len(kinds) / 10 {
			kinds[random.IntN(len(kinds))] = grid.Blocked
		}
		g, _ := grid.New(width, len(kinds)/width, kinds)
		var b board
		b.load(g)
		pick := func() boardGoal {
			word, bit := b.place(g.Cell(random.IntN(len(kinds))))
			return boardGoal{word: int64(word), mask: 1 << bit}
		}
		for front := range fronts {
			origin := pick()
			b.words[origin.word].seen[front] = origin.mask
		}
		// The first and the last goal are guards, which neither may touch.
		goals := []boardGoal{pick(), pick(), pick(), pick(), pick()}
		twin, twinGoals := b, slices.Clone(goals)
		got := spread(b.words[:b.count], goals[1:4], width, len(kinds))
		want := spreadPlain(twin.words[:b.count], twinGoals[1:4], width, len(kinds))
		if got != want || got && !slices.Equal(goals, twinGoals) || !slices.Equal(b.words[b.count:], twin.words[b.count:]) {
			t.Fatalf("%d x %d: got %v, %v; want %v, %v", width, g.Height(), got, goals, want, twinGoals)
		}
		if got {
			reached++
		}
	}
	if reached < 100 || reached > 400 {
		t.Errorf("%d of 500 floors were connected, so one outcome is hardly tried", reached)
	}
}
