package anneal

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A polisher shortens short routes by 3-opt moves. It sees a route as a ring, closed
// by a leg from its end to its start that is never taken out. Where costs differ by
// direction it makes only the one move that reverses nothing.
type polisher struct {
	*stopTable
	work *int64

	ring, spare []int32
	legs        []int64 // from each point of ring to the next
	queue       []int32 // the points at which a move may begin
	queued      []bool  // by point
}

// closing is the cost of the leg that closes the ring. No gain can make up for taking it out.
const closing = -8 * model.Never

func (p *polisher) wake(points ...int32) {
	for _, v := range points {
		if !p.queued[v] {
			p.queued[v] = true
			p.queue = append(p.queue, v)
		}
	}
}

// polish shortens a route in place, beginning at the points that are awake, and returns its cost.
func (p *polisher) polish(route []int32) int64 {
	start, end := route[0], route[len(route)-1]
	p.ring = append(p.ring[:0], route...)
	p.legs = p.legs[:0]
	for i, v := range route[1:] {
		p.legs = append(p.legs, p.cost(route[i], v))
	}
	p.legs = append(p.legs, closing)
	for len(p.queue) > 0 {
		v := p.queue[len(p.queue)-1]
		p.queue = p.queue[:len(p.queue)-1]
		p.queued[v] = false
		at := slices.Index(p.ring, v)
		if at < 0 || len(route) < 4 {
			continue
		}
		p.turnTo(at)
		if !p.improve() && p.symmetric {
			p.mirror()
			p.improve()
		}
	}
	p.turnTo(slices.Index(p.ring, start))
	if p.ring[1] == end && len(route) > 2 {
		p.mirror()
	}
	copy(route, p.ring)
	cost := int64(0)
	for _, leg := range p.legs[:len(route)-1] {
		cost += leg
	}
	return cost
}

// turnTo turns the ring until the point at that place is first.
func (p *polisher) turnTo(at int) {
	n := len(p.ring)
	p.ring, p.legs = append(p.ring, p.ring[:at]...), append(p.legs, p.legs[:at]...)
	copy(p.ring, p.ring[at:])
	copy(p.legs, p.legs[at:])
	p.ring, p.legs = p.ring[:n], p.legs[:n]
	*p.work += 30 + int64(n)
}

// mirror reverses the ring, but for its first point.
func (p *polisher) mirror() {
	slices.Reverse(p.ring[1:])
	slices.Reverse(p.legs)
}

// improve makes a move that takes out the leg from the ring's last point to its first,
// if it finds one that gains. As in Lin and Kernighan's search, the legs that go are
// t1-t2, t3-t4 and t5-t6, those that come are t2-t3, t4-t5 and t6-t1, and every
// partial sum must gain.
func (p *polisher) improve() bool {
	last := len(p.ring) - 1
	removed := p.legs[last]
	if removed <= 0 {
		return false
	}
	*p.work += 4 * int64(last)
	t2 := p.ring[0]
	row := p.row(t2)
	for i := 1; i < last; i++ {
		if !p.symmetric {
			if gain := removed - p.cost(p.ring[i], t2); gain > 0 && p.moveStretch(i, gain+p.legs[i]) {
				return true
			}
			continue
		}
		gain := removed - row[p.ring[i]]
		if gain > 0 && i > 1 && (p.reverseStretch(i, gain+p.legs[i-1]) || p.moveStretch(i, gain+p.legs[i])) {
			return true
		}
	}
	return false
}

// reverseStretch goes on from a t3 at i, with t4 before it. That is a 2-opt move, which
// a second one may follow.
func (p *polisher) reverseStretch(i int, gain int64) bool {
	ring, legs, last := p.ring, p.legs, len(p.ring)-1
	if gain <= 0 {
		return false
	}
	t4, t1 := p.row(ring[i-1]), p.row(ring[last])
	if gain > t4[ring[last]] {
		return p.join(stretch{i - 1, 0}, stretch{i, last})
	}
	*p.work += 4 * int64(last)
	for k := 0; k < i-2; k++ {
		if g := gain - t4[ring[k]]; g > 0 && g+legs[k] > t1[ring[k+1]] {
			return p.join(stretch{k + 1, i - 1}, stretch{k, 0}, stretch{i, last})
		}
	}
	for k := i + 1; k < last; k++ {
		if g := gain - t4[ring[k]]; g > 0 && g+legs[k-1] > t1[ring[k-1]] {
			return p.join(stretch{k - 1, i}, stretch{0, i - 1}, stretch{k, last})
		}
	}
	return false
}

// moveStretch goes on from a t3 at i, with t4 after it. The points up to t3 are then
// a loop of their own, which the third leg opens.
func (p *polisher) moveStretch(i int, gain int64) bool {
	ring, legs, last := p.ring, p.legs, len(p.ring)-1
	if gain <= 0 {
		return false
	}
	*p.work += 4 * int64(i)
	t4, t1 := p.row(ring[i+1]), p.row(ring[last])
	for k := range i {
		into := t4[ring[k]]
		if !p.symmetric {
			into = p.cost(ring[k], ring[i+1])
		}
		g := gain + legs[k]
		if g > into+t1[ring[k+1]] {
			return p.join(stretch{k + 1, i}, stretch{0, k}, stretch{i + 1, last})
		}
		if p.symmetric && g > t4[ring[k+1]]+t1[ring[k]] {
			return p.join(stretch{k, 0}, stretch{i, k + 1}, stretch{i + 1, last})
		}
	}
	return false
}

// A stretch is the points of the ring from one place to another, perhaps backwards.
type stretch struct{ first, last int }

// join makes the ring anew from stretches, wakes their ends, and returns true.
func (p *polisher) join(stretches ...stretch) bool {
	joined := p.spare[:0]
	for _, s := range stretches {
		p.wake(p.ring[s.first], p.ring[s.last])
		at := len(joined)
		joined = append(joined, p.ring[min(s.first, s.last):max(s.first, s.last)+1]...)
		if s.first > s.last {
			slices.Reverse(joined[at:])
		}
	}
	p.ring, p.spare = joined, p.ring
	to := joined[0]
	for i, from := range slices.Backward(joined) {
		p.legs[i] = p.cost(from, to)
		if int(min(from, to)) >= len(p.stops) {
			p.legs[i] = closing
		}
		to = from
	}
	*p.work += 30 + 3*int64(len(joined))
	return true
}
