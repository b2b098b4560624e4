package gray

import (
	"encoding/binary"
	"math/bits"
)

// planned is the step of a visit that stands for an entry of [Problem.States].
const planned = -1

// visits finds the states that a list repeats. It sorts them by a code, and so
// reads memory in order; a hash table of millions of states would miss the cache at each.
type visits struct {
	widths []int // the bits of each axis in a code; nil if they are more than 64
	codes  map[string]uint64
	key    []byte
	all    []visit
}

type visit struct {
	code uint64
	step int
}

func newVisits(all axes) *visits {
	v, total := &visits{}, 0
	for _, a := range all {
		v.widths = append(v.widths, bits.Len64(uint64(a.Size-1)))
		total += v.widths[len(v.widths)-1]
	}
	if total > 64 {
		v.widths, v.codes = nil, map[string]uint64{}
	}
	return v
}

func (v *visits) add(state []int64, step int) { v.all = append(v.all, visit{v.code(state), step}) }

func (v *visits) code(state []int64) (code uint64) {
	if v.widths != nil {
		for i, value := range state {
			code = code<<v.widths[i] | uint64(value)
		}
		return code
	}
	v.key = v.key[:0]
	for _, value := range state {
		v.key = binary.AppendUvarint(v.key, uint64(value))
	}
	code, known := v.codes[string(v.key)]
	if !known {
		code = uint64(len(v.codes))
		v.codes[string(v.key)] = code
	}
	return code
}

// sort orders the visits by code, a byte at a time, and keeps those of one code in order.
func (v *visits) sort() {
	used, spare := uint64(0), make([]visit, len(v.all))
	for _, each := range v.all {
		used |= each.code
	}
	for shift := 0; shift < bits.Len64(used); shift += 8 {
		var begins [257]int
		for _, each := range v.all {
			begins[int(byte(each.code>>shift))+1]++
		}
		for digit := range 256 {
			begins[digit+1] += begins[digit]
		}
		for _, each := range v.all {
			digit := byte(each.code >> shift)
			spare[begins[digit]] = each
			begins[digit]++
		}
		v.all, spare = spare, v.all
	}
}

// A census compares how often each state is visited with how often it should be.
type census struct {
	visited, planned int    // different states
	missing          bool   // one is visited less often than planned
	unlisted         bool   // one is visited that is not planned
	fault            *Fault // the earliest visit too many
}

// census allows each state the visits that are planned if listed, and otherwise one,
// or any number with repeats. It passes over the step that returns home.
func (v *visits) census(listed, repeats bool, returns func(step int) bool) (c census) {
	v.sort()
	for rest := v.all; len(rest) > 0; {
		code, allowed := rest[0].code, 0
		for ; len(rest) > 0 && rest[0].code == code && rest[0].step == planned; rest = rest[1:] {
			allowed++
		}
		c.planned += min(allowed, 1)
		if !listed {
			allowed = 1
		}
		made, earliest := 0, rest
		for ; len(rest) > 0 && rest[0].code == code; rest = rest[1:] {
			step := rest[0].step
			if made >= allowed && (allowed == 0 || !repeats) && !returns(step) && (c.fault == nil || step < c.fault.Step) {
				c.fault = &Fault{Kind: Repeat, Step: step, Earlier: earliest[0].step}
				if allowed == 0 {
					c.fault.Kind = Unlisted
				}
			}
			made++
		}
		c.visited, c.missing = c.visited+min(made, 1), c.missing || made < allowed
		c.unlisted = c.unlisted || allowed == 0
	}
	return c
}
