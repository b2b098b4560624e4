package anneal

import "github.com/tilewalk/tilewalk/grid"

// reorder cuts the route beside waypoint i and in one or two places near by, and
// links the pieces in another order (2-opt and 3-opt).
func (p *proposer) reorder(i int) bool {
	m := &p.move
	side := p.pick(2)
	first := p.cutAt(i, side)
	second := p.cutAt(p.neighbour(p.at(i)), p.pick(2))
	if !p.task.HasEnd && p.pick(64) == 0 {
		end := p.trips[p.tripOf[i]].end
		second = cut{end - 1, end}
	}
	a, b := first, second
	if a.from > b.from {
		a, b = b, a
	}
	if a.from < 0 || a.to >= b.from {
		return false
	}
	join := func(k int, from, to port) { m.links[k].from, m.links[k].to, m.links[k].vias = from, to, 0 }
	if p.pick(4) > 0 {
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
	legs := [8]int{1, 1, 1, 1, 1, 1, 2, 3}[p.pick(8)]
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
