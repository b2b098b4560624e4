package anneal

import (
	"math"
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// A proposer draws random moves.
type proposer struct {
	*Annealer
	source *rand.PCG
	move   move
}

// propose draws a move, and reports whether it is worth counting cells for.
func (p *proposer) propose() bool {
	luck := -p.heat * math.Log(1-p.share())
	if p.share() < orderShare {
		// Most changes of order fail on time alone, which is quick to see.
		for range int(orderTries) {
			if p.reorder(p.pick(len(p.route))) && p.promising(luck, orderHope) {
				return true
			}
		}
		return false
	}
	i, kind, hope := p.pick(len(p.route)), p.pick(14), shapeHope
	if p.share() < reachShare && p.reach(i) {
		kind, hope = -1, 6*shapeHope
	}
	switch kind {
	case -1:
	case 0, 1, 2, 3:
		p.move.replace(i-1, i+1, p.nudge(p.route[i]))
	case 4, 5, 6:
		p.move.replace(i-1, i+1, p.slide(i, p.side(), p.step()))
	case 7, 8, 9:
		p.moveLeg(i)
	case 10, 11:
		p.insert(i)
	default:
		p.remove(i)
	}
	l := &p.move.links[0]
	for k := range l.vias {
		l.via[k] = p.task.Snap(l.via[k])
	}
	return p.promising(luck, hope)
}

// promising sets the move's slack. It rules out a move that would need newly
// cleaned cells to be worth more than hope units.
func (p *proposer) promising(luck, hope float64) bool {
	if !p.fits(&p.move) {
		return false
	}
	saved, ok := p.saving(&p.move, -luck-min(hope*p.unit, p.price*float64(p.tally.Missed)))
	p.move.slack = saved + luck
	return ok
}

// moveLeg moves the leg that leaves waypoint i: bodily, or along the legs at its ends.
func (p *proposer) moveLeg(i int) {
	a, b := p.at(i), p.at(i+1)
	if p.side() > 0 {
		to := p.nudge(a)
		p.move.replace(i-1, i+2, to, grid.Point{X: b.X + to.X - a.X, Y: b.Y + to.Y - a.Y})
		return
	}
	step := p.step()
	p.move.replace(i-1, i+2, p.slide(i, -1, step), p.slide(i+1, 1, step*float64(p.side())))
}

// insert adds a waypoint beside waypoint i.
func (p *proposer) insert(i int) {
	side := p.side()
	on := floor.Along(p.at(i), p.at(i+side), p.share()*p.share())
	switch p.pick(3) {
	case 0: // bend a leg
		from := min(i, i+side)
		p.move.replace(from, from+1, p.nudge(on))
	case 1: // cut a corner
		p.move.replace(i-1, i+1, p.slide(i, -1, math.Abs(p.step())), p.slide(i, 1, math.Abs(p.step())))
	default: // swing the tip of a leg
		tip := p.nudge(p.at(i))
		if side > 0 {
			on, tip = tip, on
		}
		p.move.replace(i-1, i+1, on, tip)
	}
}

// reach looks for a missed cell near the leg that leaves waypoint i, and bends the route to it.
func (p *proposer) reach(i int) bool {
	a, b := p.at(i), p.at(i+1)
	for range 16 {
		t, far := p.share(), 2*max(p.task.Width, 1)
		on := floor.Along(a, b, t)
		spot := grid.Point{X: on.X + far*(2*p.share()-1), Y: on.Y + far*(2*p.share()-1)}
		if !p.tally.Misses(floor.CellOf(spot)) {
			continue
		}
		spot = floor.Along(spot, on, p.share()*p.task.Width/2/(floor.Distance(spot, on)+1))
		switch p.pick(4) {
		case 0:
			p.move.replace(i, i+1, spot)
		case 1:
			p.move.replace(i-1, i+1, spot)
		case 2:
			p.move.replace(i, i+2, spot)
		default:
			p.move.replace(i, i+1, floor.Along(a, on, 1-p.share()*p.share()), spot, floor.Along(on, b, p.share()*p.share()))
		}
		return true
	}
	return false
}

// remove drops waypoints from i on, or merges two.
func (p *proposer) remove(i int) {
	switch p.pick(4) {
	case 0:
		p.move.replace(i-1, i+1)
	case 1:
		p.move.replace(i-1, i+2+p.pick(maxCut-2))
	case 2:
		p.move.replace(i-1, i+2, p.nudge(floor.Along(p.at(i), p.at(i+1), p.share())))
	default: // carry the legs on either side on until they meet
		last := i + 1 + p.pick(2)
		a, b, c, d := p.at(i-1), p.at(i), p.at(last), p.at(last+1)
		t := 1.0
		if cross := (b.X-a.X)*(d.Y-c.Y) - (b.Y-a.Y)*(d.X-c.X); cross != 0 {
			t = ((c.X-a.X)*(d.Y-c.Y) - (c.Y-a.Y)*(d.X-c.X)) / cross
		}
		p.move.replace(i-1, last+1, floor.Along(a, b, t))
	}
}

// reorder cuts the route beside waypoint i and in one or two places near by, and
// links the pieces in another order (2-opt and 3-opt).
func (p *proposer) reorder(i int) bool {
	m := &p.move
	side := p.pick(2)
	first := p.cutAt(i, side)
	second := p.cutAt(p.neighbour(p.at(i)), p.pick(2))
	if !p.task.Return && p.pick(64) == 0 {
		second = cut{len(p.route) - 1, len(p.route)}
	}
	a, b := first, second
	if a.from > b.from {
		a, b = b, a
	}
	if a.from < 0 || a.to >= b.from {
		return false
	}
	join := func(k int, from, to port) { m.links[k].from, m.links[k].to, m.links[k].vias = from, to, 0 }
	if p.pick(3) == 0 {
		m.parts, m.cuts[0], m.cuts[1] = 2, a, b
		join(0, out(a.from), out(b.from))
		join(1, in(a.to), in(b.to))
		return true
	}
	c := p.cutAt(p.neighbour(p.at([2]int{second.from, second.to}[p.pick(2)])), p.pick(2))
	if c.from < b.from {
		b, c = c, b
	}
	if b.from < a.from {
		a, b = b, a
	}
	m.parts, m.cuts = 3, [3]cut{a, b, c}
	// The two pieces between the cuts, each as the port that it is entered and left by.
	x, y := [2]port{in(a.to), out(b.from)}, [2]port{in(b.to), out(c.from)}
	switch p.pick(4) {
	case 0:
		x, y = y, x
	case 1:
		x, y = y, [2]port{x[1], x[0]}
	case 2:
		x, y = [2]port{y[1], y[0]}, x
	default:
		x, y = [2]port{x[1], x[0]}, [2]port{y[1], y[0]}
	}
	join(0, out(a.from), x[0])
	join(1, x[1], y[0])
	join(2, y[1], in(c.to))
	return true
}

// cutAt returns a cut of mostly one leg that ends (side 0) or begins (1) at waypoint i.
func (p *proposer) cutAt(i, side int) cut {
	legs := [8]int{1, 1, 1, 1, 1, 2, 2, 3}[p.pick(8)]
	return cut{i - legs*(1-side), i + legs*side}
}

// neighbour returns a waypoint near at, or -1.
func (p *proposer) neighbour(at grid.Point) int {
	for range 4 {
		reach := p.near.side * (1 + 4*p.share()*p.share())
		if near := p.near.at(grid.Point{X: at.X + reach*(2*p.share()-1), Y: at.Y + reach*(2*p.share()-1)}); len(near) > 0 {
			return int(near[p.pick(len(near))])
		}
	}
	return -1
}

// at returns waypoint i, or the nearest that there is. A move that lies off the
// route is thrown out later, in one place.
func (p *proposer) at(i int) grid.Point { return p.route[min(max(i, 0), len(p.route)-1)] }

// slide returns waypoint i moved by step towards its neighbour on that side.
func (p *proposer) slide(i, side int, step float64) grid.Point {
	from, to := p.at(i), p.at(i+side)
	if from == to {
		return from
	}
	return floor.Along(from, to, step/floor.Distance(from, to))
}

func (p *proposer) nudge(at grid.Point) grid.Point {
	size := p.size() / 2
	return grid.Point{X: at.X + size*(2*p.share()-1), Y: at.Y + size*(2*p.share()-1)}
}

func (p *proposer) step() float64 { return p.size() * (2*p.share() - 1) }

// size draws the scale of a move, from a small part of the tool's width to several widths.
func (p *proposer) size() float64 {
	if p.task.Coarse() {
		return float64(int(2) << p.pick(3))
	}
	return p.task.Width * float64(int(1)<<p.pick(6)) / 8
}

func (p *proposer) share() float64 { return float64(int64(p.source.Uint64()>>11)) / (1 << 53) }
func (p *proposer) pick(n int) int { return int(p.source.Uint64() >> 32 * uint64(n) >> 32) }
func (p *proposer) side() int      { return 2*p.pick(2) - 1 }
