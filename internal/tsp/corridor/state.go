package corridor

import "math/bits"

// maxWidth is the most junctions on the frontier, each of which has a slot in a state.
const maxWidth = 12

// A state is all that the corridors swept so far mean to the rest.
//
// Four bits for each slot name the connected piece of the route that its junction
// belongs to: 1 + the lowest slot of that piece, or 0 if no edge walked touches it. Then
// one bit for each slot says whether an odd number do.
type state uint64

const (
	oddBits        = 4 * maxWidth
	finished state = 1 << (5 * maxWidth) // the free end has been placed
	complete state = finished << 1       // a piece has left the frontier, so it must be the whole route

	pieceBits state = 1<<oddBits - 1
	lowBits   state = pieceBits / 15 // the lowest of each slot's four
)

func (s state) piece(slot int) state { return s >> (4 * slot) & 15 }

// members returns the lowBits of the slots in a piece.
func (s state) members(piece state) state {
	differs := s ^ piece*lowBits
	differs |= differs >> 1
	differs |= differs >> 2
	return ^differs & lowBits
}

// rename gives the members of a piece another name.
func (s state) rename(piece, name state) state { return s ^ s.members(piece)*(piece^name) }

// touch walks an edge at a junction that many times.
func (s state) touch(slot int, times uint8) state {
	if times > 0 && s.piece(slot) == 0 {
		s |= state(slot+1) << (4 * slot)
	}
	return s ^ state(times&1)<<(oddBits+slot)
}

// walk uses a corridor whose ends have these slots, if the state allows that.
func (s state) walk(slots [2]int, u *use) (_ state, ok bool) {
	if s&complete != 0 && u.times != [2]uint8{} {
		return s, false
	}
	if u.finishes() {
		if s&finished != 0 {
			return s, false
		}
		s |= finished
	}
	s = s.touch(slots[0], u.times[0]).touch(slots[1], u.times[1])
	if u.through() {
		a, b := s.piece(slots[0]), s.piece(slots[1])
		s = s.rename(max(a, b), min(a, b))
	}
	return s, true
}

// A departure is a junction that leaves the frontier, as its last corridor is swept.
type departure struct {
	slot     int
	required bool
	odd      bool // the route starts or must end there, but not both
}

// leave clears a junction's slot, if the state can still become a route.
func (s state) leave(d departure) (_ state, ok bool) {
	piece, oddBit := s.piece(d.slot), state(1)<<(oddBits+d.slot)
	if piece == 0 {
		return s, !d.required
	}
	if (s&oddBit != 0) != d.odd {
		if s&finished != 0 {
			return s, false
		}
		s |= finished
	}
	s &^= oddBit | 15<<(4*d.slot)
	others := s.members(piece)
	if others == 0 {
		return s | complete, s&pieceBits == 0
	}
	return s.rename(piece, state(bits.TrailingZeros64(uint64(others))/4+1)), true
}
