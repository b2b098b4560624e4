// Package gray visits every state of some settings once: changing one thing at
// a time, or in whatever order costs least.
//
// Start with [NewCode] for words of bits, or with [Plan] for a sweep over axes
// of any size and cost. [Solve] searches for the cheapest sweep where costs depend on
// distance and direction, some states are forbidden, or the states are a list of
// one's own. Every walk jumps straight to any step, so a run can be resumed or shared
// among machines. [Check] judges anyone's list.
package gray

import (
	"fmt"
	"iter"
	"math/bits"
	"sync"
)

// The sizes that the package can walk.
const (
	MaxBits      = 62           // of a reflected code
	MaxTableBits = 20           // of a balanced or long-run code, which is built whole
	MaxStates    = 1 << MaxBits // of any walk
)

// An Order is a kind of binary code.
type Order uint8

// The orders. Each begins at the zero word, and ends one change from it.
const (
	Reflected Order = iota // the standard code: word i is i xor i>>1
	Balanced               // no bit changes more than twice more than another
	LongRun                // a bit that has changed stays so for many steps
)

// String returns "reflected", "balanced" or "long-run".
func (o Order) String() string {
	if o > LongRun {
		return fmt.Sprintf("Order(%d)", uint8(o))
	}
	return [...]string{"reflected", "balanced", "long-run"}[o]
}

// A NoCycleError says why a walk cannot end where it began.
type NoCycleError struct {
	Reason, Hint string // why not; what would allow it
}

func (e *NoCycleError) Error() string { return "the walk cannot be closed: " + e.Reason }

// A Code is a cycle of distinct words in which neighbours differ in one bit.
// It never changes, so any number of goroutines may read it.
type Code struct {
	bits   int
	length int64
	skip   int64           // the reflected words left out at each end
	words  []uint32        // nil for a reflected code
	ranks  func() []uint32 // the inverse of words
}

// NewCode returns a code that holds every word of n bits.
func NewCode(n int, order Order) (*Code, error) {
	switch {
	case order > LongRun:
		return nil, fmt.Errorf("%v is not reflected, balanced or long-run", order)
	case n < 1 || n > MaxBits:
		return nil, fmt.Errorf("a code has 1 to %d bits, not %d", MaxBits, n)
	case order != Reflected && n > MaxTableBits:
		return nil, fmt.Errorf("a %v code has at most %d bits, not %d; a reflected one may have %d", order, MaxTableBits, n, MaxBits)
	}
	c := &Code{bits: n, length: 1 << n}
	switch order {
	case Reflected:
	case Balanced:
		c.tabulate(balancedFlips(n))
	case LongRun:
		c.tabulate(longRunFlips(n))
	}
	return c, nil
}

// NewCodeOfLength returns a code of that many words, on the fewest bits, as an
// encoder disc or a FIFO pointer needs. An odd length yields a [*NoCycleError].
func NewCodeOfLength(length int64) (*Code, error) {
	if length < 1 || length > MaxStates {
		return nil, fmt.Errorf("a code has 2 to 2^%d words, not %d", MaxBits, length)
	}
	if length%2 == 1 {
		return nil, &NoCycleError{
			Reason: fmt.Sprintf("every bit must change back, so a cycle has an even length, and %d is odd", length),
			Hint:   fmt.Sprintf("use a length of %d", length+1),
		}
	}
	// The halves of the reflected code mirror each other, so with as many words cut
	// from either end, the new ends still differ in the top bit alone.
	n := bits.Len64(uint64(length - 1))
	return &Code{bits: n, length: length, skip: (1<<n - length) / 2}, nil
}

// tabulate makes c the code that changes these bits in turn.
func (c *Code) tabulate(flips []uint8) {
	c.words = make([]uint32, len(flips))
	for i, bit := range flips[:len(flips)-1] {
		c.words[i+1] = c.words[i] ^ 1<<bit
	}
	c.ranks = sync.OnceValue(func() []uint32 {
		ranks := make([]uint32, len(c.words))
		for i, word := range c.words {
			ranks[word] = uint32(i)
		}
		return ranks
	})
}

// Bits returns the width of a word.
func (c *Code) Bits() int { return c.bits }

// Len returns the number of words.
func (c *Code) Len() int64 { return c.length }

// Word returns the word at a step, counted from 0. Steps go round the cycle, so
// step [Code.Len] is the first word again and step -1 the last.
func (c *Code) Word(step int64) uint64 {
	if step < 0 || step >= c.length {
		step = mod(step, max(c.length, 1))
	}
	if c.words != nil {
		return uint64(c.words[step])
	}
	return reflected(step+c.skip) ^ reflected(c.skip)
}

// Rank returns the step of a word, or false if the code does not hold it.
func (c *Code) Rank(word uint64) (step int64, ok bool) {
	if word>>c.bits != 0 {
		return 0, false
	}
	if c.words != nil {
		return int64(c.ranks()[word]), true
	}
	word ^= reflected(c.skip)
	for shift := 1; shift < 64; shift *= 2 {
		word ^= word >> shift
	}
	step = int64(word) - c.skip
	if step < 0 || step >= c.length {
		return 0, false
	}
	return step, true
}

// Words yields each step and its word, from that step to the last of one lap.
func (c *Code) Words(from int64) iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		for step := max(from, 0); step < c.length; step++ {
			if !yield(step, c.Word(step)) {
				return
			}
		}
	}
}

func reflected(i int64) uint64 { return uint64(i ^ i>>1) }

// reflectedFlips lists the bits that change in one lap of the reflected code.
func reflectedFlips(n int) []uint8 {
	flips := make([]uint8, 1<<n)
	for i := range flips {
		flips[i] = uint8(min(bits.TrailingZeros(uint(i+1)), n-1))
	}
	return flips
}

// mod returns the remainder of a by m, never negative.
func mod(a, m int64) int64 {
	a %= m
	if a < 0 {
		return a + m
	}
	return a
}
