package anneal

import (
	"math"
	"math/bits"
)

// A random is the generator wyrand. Unlike those of math/rand it is inlined, and
// the moves draw a number every few nanoseconds.
type random struct{ state uint64 }

func (r *random) bits() uint64 {
	r.state += 0xa0761d6478bd642f
	hi, lo := bits.Mul64(r.state, r.state^0xe7037ed1a0b428db)
	return hi ^ lo
}

// below returns a number from 0 to n-1.
func (r *random) below(n int) int { return int(r.bits() >> 32 * uint64(n) >> 32) }

// share returns a number above 0 and at most 1.
func (r *random) share() float64 { return float64(r.bits()>>11+1) / (1 << 53) }

// allowance returns by how much a change may raise the energy, by Metropolis's rule.
func (r *random) allowance(temperature float64) float64 { return -temperature * math.Log(r.share()) }

func (r *random) shuffle(list []int32) {
	for i := len(list) - 1; i > 0; i-- {
		j := r.below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}
