package gray

import (
	"math/bits"
	"slices"
)

// recipes says how each long-run code is made from one on a bits and one on the
// rest: woven, if a share is given, and otherwise braided. Neither method is
// proved to work for every size, so the tests check each of these whole.
var recipes = [MaxTableBits + 1]struct{ a, share int }{
	6: {3, 0}, 7: {2, 1}, 8: {2, 1}, 9: {2, 1}, 10: {5, 0}, 11: {2, 1}, 12: {2, 1}, 13: {6, 0},
	14: {6, 0}, 15: {5, 9}, 16: {7, 0}, 17: {7, 43}, 18: {8, 0}, 19: {9, 0}, 20: {9, 0},
}

// longRunFlips lists the bits that change in one lap of a long-run code.
func longRunFlips(n int) []uint8 {
	switch r := recipes[n]; {
	case n < 5: // every cycle this small has a run of 2
		return reflectedFlips(n)
	case n == 5:
		return slices.Repeat([]uint8{0, 1, 2, 3, 0, 1, 2, 4, 0, 3, 2, 1, 0, 3, 2, 4}, 2)
	case r.share > 0:
		return weave(longRunFlips(r.a), longRunFlips(n-r.a), r.share)
	default:
		return newBraid(r.a, 1<<(n-r.a)).interleave(longRunFlips(n - r.a))
	}
}

// weave runs two cycles side by side, giving the small one an evenly spread share
// of every len(small) steps. Both shares are odd, so each pair of words comes up once.
func weave(small, large []uint8, share int) []uint8 {
	a := bits.TrailingZeros(uint(len(small)))
	flips := make([]uint8, len(small)*len(large))
	for t := range flips {
		if taken := t * share >> a; (t+1)*share>>a > taken {
			flips[t] = small[taken%len(small)]
		} else {
			flips[t] = uint8(a) + large[(t-taken)%len(large)]
		}
	}
	return flips
}

// A braid is a set of strands, one from each word of even weight, that flip their
// bits in rounds and never meet; the idea is Goddyn and Gvozdjak's. The top bit is
// spare: two strands that both flip it, in place of the bit due, trade futures.
type braid struct {
	spare    uint8
	schedule []uint8   // the bit due at each time
	flips    [][]uint8 // the bit flipped, by time and word
}

// newBraid returns a braid on a bits, of that many times, joined into one loop.
func newBraid(a, times int) *braid {
	b := &braid{spare: uint8(a - 1)}
	for left := times / (a - 1); left > 0; left-- {
		for bit := range b.spare {
			b.schedule = append(b.schedule, bit)
		}
		if left <= times%(a-1) {
			b.schedule = append(b.schedule, b.spare)
		}
	}
	for _, bit := range b.schedule {
		b.flips = append(b.flips, slices.Repeat([]uint8{bit}, 1<<a))
	}
	b.join()
	return b
}

// join trades futures between strands of different loops wherever that keeps the run.
func (b *braid) join() {
	lap := 0
	for _, bit := range b.schedule {
		lap ^= 1 << bit
	}
	loop := make([]int, 2<<b.spare) // by a strand's first word
	for word := range loop {
		loop[word] = min(word, word^lap)
	}
	drift := 0 // what the schedule has flipped so far
	for t, due := range b.schedule {
		for x := range loop {
			y := x ^ 1<<due ^ 1<<b.spare
			kept, joined := loop[x^drift], loop[y^drift]
			if kept == joined || bits.OnesCount(uint(x^drift))%2 == 1 || !b.trade(t, x, y) {
				continue
			}
			for word := range loop {
				if loop[word] == joined {
					loop[word] = kept
				}
			}
		}
		drift ^= 1 << due
	}
}

func (b *braid) trade(t, x, y int) bool {
	b.flips[t][x], b.flips[t][y] = b.spare, b.spare
	if b.keepsRun(t, x) && b.keepsRun(t, y) {
		return true
	}
	b.flips[t][x], b.flips[t][y] = b.schedule[t], b.schedule[t]
	return false
}

// keepsRun reports whether the strand that is on word at time t leaves a whole
// round between two flips of a bit, around that time.
func (b *braid) keepsRun(t, word int) bool {
	run, times := int(b.spare), len(b.schedule)
	for range run - 1 {
		t = (t + times - 1) % times
		word ^= 1 << b.flips[t][word^1<<b.schedule[t]]
	}
	var free [MaxTableBits]int // when each bit may next be flipped
	for i := range 2*run - 1 {
		bit := b.flips[(t+i)%times][word]
		if i < free[bit] {
			return false
		}
		free[bit] = i + run
		word ^= 1 << bit
	}
	return true
}

// interleave follows the loop, taking one flip of the other cycle after each of its own.
func (b *braid) interleave(other []uint8) []uint8 {
	flips := make([]uint8, 0, len(other)<<(b.spare+1))
	for word := 0; len(flips) < cap(flips); {
		for t, bit := range other {
			own := b.flips[t][word]
			flips = append(flips, own, b.spare+1+bit)
			word ^= 1 << own
		}
	}
	return flips
}
