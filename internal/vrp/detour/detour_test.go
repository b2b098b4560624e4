package detour

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLowerMatchesItsTwinAndStaysInItsSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for vectors := range 6 {
		size := vectors * Lanes
		row := func() []uint16 {
			values := make([]uint16, size+2*Lanes)
			for i := range values {
				values[i] = uint16(random.IntN(Most + 1))
			}
			return values
		}
		got, from, into := row(), row(), row()
		want := slices.Clone(got)
		for _, leg := range []uint16{0, 1, Most / 2, Most} {
			Lower(got[Lanes:][:size], from[1:], into[3:], leg)
			lowerPlain(want[Lanes:][:size], from[1:], into[3:], leg)
			if !slices.Equal(got, want) {
				t.Fatalf("%d vectors and a leg of %d: got %v, want %v", vectors, leg, got, want)
			}
		}
	}
}

func TestDetourIsTheTwoNewLegsLessTheOld(t *testing.T) {
	detours := slices.Repeat([]uint16{9}, Lanes)
	from, into := make([]uint16, Lanes), make([]uint16, Lanes)
	copy(from, []uint16{3, 5, 20})
	copy(into, []uint16{7, 9, 20})
	Lower(detours, from, into, 10)
	if want := []uint16{0, 4, 9, 0}; !slices.Equal(detours[:4], want) {
		t.Errorf("got %v, want %v", detours[:4], want)
	}
}
