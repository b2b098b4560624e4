package corridor

import (
	"context"
	"math/bits"
	"slices"
)

// These keep a sweep within some 300 MB.
const maxStates, maxOrigins = 1 << 21, 1 << 25

// A step is what sweeping one corridor does to the frontier.
type step struct {
	slots      [2]int
	departures []departure
}

// steps gives each junction a slot from its first corridor to its last.
func (p *Problem) steps() []step {
	last := map[int32]int{}
	for i, c := range p.corridors {
		last[c.ends[0]], last[c.ends[1]] = i, i
	}
	steps := make([]step, len(p.corridors))
	frontier := slices.Repeat([]int32{-1}, maxWidth)
	for i, c := range p.corridors {
		for side, v := range c.ends {
			if !slices.Contains(frontier, v) {
				frontier[slices.Index(frontier, -1)] = v
			}
			steps[i].slots[side] = slices.Index(frontier, v)
		}
		for slot, v := range frontier {
			if v >= 0 && last[v] == i {
				steps[i].departures = append(steps[i].departures, departure{slot, p.required[v], (v == p.start()) != (v == p.end())})
				frontier[slot] = -1
			}
		}
	}
	return steps
}

func (t *step) take(s state, u *use) (_ state, ok bool) {
	s, ok = s.walk(t.slots, u)
	for i := 0; ok && i < len(t.departures); i++ {
		s, ok = s.leave(t.departures[i])
	}
	return s, ok
}

// An origin is the place of the state before, and then in useBits the use that led on from it.
type origin uint32

const useBits = 4

// A layer holds the least length that reaches each state after a step.
type layer struct {
	entries []entry
	origins []origin
	table   []int32 // by hash: 1 + a place in entries
}

type entry struct {
	state  state
	length int64
}

// reset empties the layer, and makes room for about that many states.
func (l *layer) reset(states int) {
	l.entries, l.origins = l.entries[:0], l.origins[:0]
	l.rehash(states)
}

func (l *layer) rehash(states int) {
	size := 4 << bits.Len(uint(states))
	l.table = slices.Grow(l.table[:0], size)[:size]
	clear(l.table)
	for i, e := range l.entries {
		*l.find(e.state) = int32(i + 1)
	}
}

// find returns the part of the table that has the state, or is free for it.
func (l *layer) find(s state) *int32 {
	for i := int(s * 0x9E3779B97F4A7C15 >> bits.LeadingZeros64(uint64(len(l.table)-1))); ; i = (i + 1) & (len(l.table) - 1) {
		if l.table[i] == 0 || l.entries[l.table[i]-1].state == s {
			return &l.table[i]
		}
	}
}

func (l *layer) relax(e entry, from origin) {
	switch place := l.find(e.state); {
	case *place == 0:
		l.entries, l.origins = append(l.entries, e), append(l.origins, from)
		*place = int32(len(l.entries))
		if 2*len(l.entries) > len(l.table) {
			l.rehash(len(l.entries))
		}
	case e.length < l.entries[*place-1].length:
		l.entries[*place-1], l.origins[*place-1] = e, from
	}
}

// sweep returns how a shortest route uses each corridor, or nil.
func (p *Problem) sweep(ctx context.Context) []use {
	now, next := &layer{entries: []entry{{}}}, &layer{}
	if p.fixedEnd {
		now.entries[0].state = finished
	}
	var history [][]origin
	kept := 0
	for i, step := range p.steps() {
		uses := p.corridors[i].uses
		next.reset(len(now.entries))
		for place, e := range now.entries {
			if len(next.entries) > maxStates || place%4096 == 0 && ctx.Err() != nil {
				return nil
			}
			for k := range uses {
				if s, ok := step.take(e.state, &uses[k]); ok {
					next.relax(entry{s, e.length + uses[k].length}, origin(place<<useBits|k))
				}
			}
		}
		kept += len(next.origins)
		if kept > maxOrigins {
			return nil
		}
		history = append(history, slices.Clone(next.origins))
		now, next = next, now
	}
	// With the frontier empty, one state is left: that of the whole route.
	chosen, place := make([]use, len(history)), origin(0)
	for i, origins := range slices.Backward(history) {
		chosen[i] = p.corridors[i].uses[origins[place]%(1<<useBits)]
		place = origins[place] >> useBits
	}
	return chosen
}
