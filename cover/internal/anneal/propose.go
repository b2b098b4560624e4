package anneal

import (
	"math"
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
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
	if p.done > setAt && p.pick(8) > 0 {
		p.reshape(p.pick(len(p.route)), shiftKinds)
		return p.snapped(luck, maxShapeGain)
	}
	if p.share() < orderShare && !p.KeepOrder {
		// Most changes of order fail on time alone, which is quick to see.
		for range orderTries {
			if p.reorder(p.pick(len(p.route))) && p.promising(luck, maxOrderGain) {
				return true
			}
		}
		return false
	}
	i, maxGain := p.pick(len(p.route)), maxReachGain
	if p.share() >= reachShare || !p.reach(i) {
		maxGain = maxShapeGain
		p.reshape(i, allKinds)
	}
	return p.snapped(luck, maxGain)
}

// snapped moves the new waypoints on to the lattice, and then is [proposer.promising].
func (p *proposer) snapped(luck, maxGain float64) bool {
	l := &p.move.links[0]
	for k := range l.vias {
		l.via[k] = p.task.Snap(l.via[k])
		if !p.task.Has(sight.CellOf(l.via[k])) {
			return false
		}
	}
	return p.promising(luck, maxGain)
}

// Of the kinds of reshaping, the first few only shift waypoints.
const shiftKinds, allKinds = 5, 7

// reshape draws a small change at waypoint i, from that many kinds.
func (p *proposer) reshape(i, kinds int) {
	switch p.pick(kinds) {
	case 0, 1:
		p.move.replace(i-1, i+1, p.nudge(p.route[i]))
	case 2:
		p.move.replace(i-1, i+1, p.slide(i, p.side(), p.step()))
	case 3, 4:
		p.moveLeg(i)
	case 5:
		p.insert(i)
	default:
		p.remove(i)
	}
}

// promising sets the move's slack. It rules out a move that would need newly
// cleaned cells to be worth more than maxGain units.
func (p *proposer) promising(luck, maxGain float64) bool {
	if !p.fits(&p.move) {
		return false
	}
	weight := p.weight(&p.move)
	saved, ok := p.saving(&p.move, (-luck-min(maxGain*p.unit, p.price*float64(p.tally.Missed)))/weight)
	p.move.slack = weight*saved + luck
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
	on := sight.Along(p.at(i), p.at(i+side), p.share()*p.share())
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
		on := sight.Along(a, b, t)
		spot := grid.Point{X: on.X + far*(2*p.share()-1), Y: on.Y + far*(2*p.share()-1)}
		if !p.tally.Misses(sight.CellOf(spot)) {
			continue
		}
		spot = sight.Along(spot, on, p.share()*p.task.Width/2/(sight.Distance(spot, on)+1))
		switch p.pick(4) {
		case 0:
			p.move.replace(i, i+1, spot)
		case 1:
			p.move.replace(i-1, i+1, spot)
		case 2:
			p.move.replace(i, i+2, spot)
		default:
			p.move.replace(i, i+1, sight.Along(a, on, 1-p.share()*p.share()), spot, sight.Along(on, b, p.share()*p.share()))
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
		p.move.replace(i-1, i+2, p.nudge(sight.Along(p.at(i), p.at(i+1), p.share())))
	default: // carry the legs on either side on until they meet
		last := i + 1 + p.pick(2)
		a, b, c, d := p.at(i-1), p.at(i), p.at(last), p.at(last+1)
		t := 1.0
		if cross := (b.X-a.X)*(d.Y-c.Y) - (b.Y-a.Y)*(d.X-c.X); cross != 0 {
			t = ((c.X-a.X)*(d.Y-c.Y) - (c.Y-a.Y)*(d.X-c.X)) / cross
		}
		p.move.replace(i-1, last+1, sight.Along(a, b, t))
	}
}

// at returns waypoint i, or the nearest that there is. A move that lies off the
// route is thrown out later, in one place.
func (p *proposer) at(i int) grid.Point {
	i = min(max(i, 0), len(p.route)-1)
	if p.route[i] == gap {
		i--
	}
	return p.route[i]
}

// slide returns waypoint i moved by step towards its neighbour on that side.
func (p *proposer) slide(i, side int, step float64) grid.Point {
	from, to := p.at(i), p.at(i+side)
	if from == to {
		return from
	}
	return sight.Along(from, to, step/sight.Distance(from, to))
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
	return p.task.Width * float64(int(1)<<min(p.pick(7), p.pick(7))) / 8
}

func (p *proposer) share() float64 { return float64(int64(p.source.Uint64()>>11)) / (1 << 53) }
func (p *proposer) pick(n int) int { return int(p.source.Uint64() >> 32 * uint64(n) >> 32) }
func (p *proposer) side() int      { return 2*p.pick(2) - 1 }
