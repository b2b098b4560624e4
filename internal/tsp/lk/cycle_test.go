package lk

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCycleFollowsAPlainList(t *testing.T) {
	length := func(a, b int32) int64 { return int64(edgeHash(a, b) % 100) }
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		n := 4 + random.IntN(5+2*int(seed))
		order, lengths := make([]int32, n), make([]int64, n)
		for i := range order {
			order[i], lengths[i] = int32(i), length(int32(i), int32((i+1)%n))
		}
		var c cycle
		c.load(order, lengths)
		for range 300 {
			i, j := random.IntN(n), random.IntN(n)
			i, j = min(i, j), max(i, j)
			if i == j {
				continue
			}
			f := flip{a: order[i], b: order[i+1], c: order[j], d: order[(j+1)%n]}
			f.ac, f.bd = length(f.a, f.c), length(f.b, f.d)
			if !c.allows(f) {
				t.Fatalf("seed %d: %v does not fit", seed, f)
			}
			if undo := c.apply(f); random.IntN(4) == 0 {
				c.apply(undo)
			} else {
				slices.Reverse(order[i+1 : j+1])
			}

			on := ahead
			if c.next(order[0]) != order[1] {
				on = behind
			}
			total := int64(0)
			for k, v := range order {
				next := order[(k+1)%n]
				total += length(v, next)
				forth, d := c.step(v, on)
				back, e := c.step(next, on^1)
				if forth != next || back != v || d != length(v, next) || e != d {
					t.Fatalf("seed %d: after %v, the edge %d-%d is wrong", seed, f, v, next)
				}
			}
			x, y, z := random.IntN(n), random.IntN(n), random.IntN(n)
			if c.length != total || c.between(order[x], order[y], order[z], on) != ((y-x+n)%n <= (z-x+n)%n) {
				t.Fatalf("seed %d: after %v, the length or the order is wrong", seed, f)
			}
		}
	}
}
