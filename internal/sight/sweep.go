package sight

import (
	"slices"
	"sort"

	"github.com/tilewalk/tilewalk/grid"
)

// A sweeper finds the nodes that one node sees, below it or to its right. It follows
// cones of rays down the map, a row at a time, and narrows them at every gate. So the
// work depends on the rows and the walls in sight, and not on the cells.
type sweeper struct {
	*runs
	origin      Node
	found       []int32
	cones, next []cone
}

// A slope is a direction downwards, as an exact fraction.
type slope struct{ dx, dy int64 }

func (s slope) less(t slope) bool { return s.dx*t.dy < t.dx*s.dy }

// A cone is the rays from lo to hi, both included, that enter a run.
type cone struct {
	lo, hi slope
	run    *run
}

// towards returns the slope from the origin to a point below it.
func (s *sweeper) towards(x, y int32) slope {
	return slope{int64(x - s.origin.X), int64(y - s.origin.Y)}
}

// narrowed returns the rays of c that cross the level y between left and right.
func (s *sweeper) narrowed(c cone, left, right, y int32) (cone, bool) {
	if lo := s.towards(left, y); c.lo.less(lo) {
		c.lo = lo
	}
	if hi := s.towards(right, y); hi.less(c.hi) {
		c.hi = hi
	}
	return c, !c.hi.less(c.lo)
}

// sweep returns the nodes seen from v. The list is valid until the next call.
func (s *sweeper) sweep(f *runs, v int32) []int32 {
	s.runs, s.origin, s.found = f, f.nodes[v], s.found[:0]
	s.begin()
	for bottom := s.origin.Y&^1 + 2; len(s.next) > 0; bottom += 2 {
		s.cones, s.next = s.next, s.cones[:0]
		for _, c := range s.cones {
			s.cross(c, bottom)
		}
	}
	if f.g.HasWalls() {
		// A ray along a thin wall runs on both its sides.
		slices.Sort(s.found)
		return slices.Compact(s.found)
	}
	return s.found
}

// begin finds the nodes on the origin's own level, and makes the first cones.
func (s *sweeper) begin() {
	const flat = 2 * grid.MaxCells
	o := s.origin
	x, y := int(o.X/2), int(o.Y/2)
	all := cone{lo: slope{-flat, 1}, hi: slope{flat, 1}}
	s.next = s.next[:0]
	if o.around == 0 {
		all.run = s.runAt(x, y)
		s.found = append(s.found, s.between(all.run.centres, o.X+1, all.run.right)...)
		s.enter(all)
		return
	}
	s.alongEdge(x, y)
	if !o.grazed(-1, 1) {
		all.lo = slope{0, 1}
	}
	if !o.grazed(1, 1) {
		all.hi = slope{0, 1}
	}
	if o.around&southWest != 0 {
		all.run = s.runAt(x-1, y)
		s.enter(all)
	}
	if o.around&southEast != 0 {
		all.run = s.runAt(x, y)
		s.enter(all)
	}
}

// alongEdge finds the corners to the right of the origin. The line to them lies in the
// row above or the row below, and may change between the two where they are not parted.
func (s *sweeper) alongEdge(x, y int) {
	above, below := s.origin.around&northEast != 0, s.origin.around&southEast != 0
	corners := s.between(s.corners[y], s.origin.X+1, int32(2*s.g.Width()))
	for ; len(corners) > 0 && (above || below); x++ {
		upper, lower := s.g.Moves(grid.Cell{X: x, Y: y - 1}), s.g.Moves(grid.Cell{X: x, Y: y})
		if upper.Has(grid.Down) {
			above, below = true, true
		}
		if n := s.nodes[corners[0]]; int(n.X) == 2*x+2 {
			if above && n.around&northWest != 0 || below && n.around&southWest != 0 {
				s.found = append(s.found, corners[0])
			}
			corners = corners[1:]
		}
		above, below = above && upper.Has(grid.Right), below && lower.Has(grid.Right)
	}
}

// cross follows a cone through its run, whose bottom edge is at that level.
func (s *sweeper) cross(c cone, bottom int32) {
	r := c.run
	if middle := bottom - 1; middle > s.origin.Y {
		s.found = append(s.found, s.within(c, r.centres, middle)...)
	}
	c, ok := s.narrowed(c, r.left, r.right, bottom)
	if !ok {
		return
	}
	for _, v := range s.within(c, r.corners, bottom) {
		n, way := s.nodes[v], s.towards(s.nodes[v].X, bottom)
		sameSide := n.X > r.left && n.around&northWest != 0 || n.X < r.right && n.around&northEast != 0
		if sameSide && n.grazed(way.dx, way.dy) {
			s.found = append(s.found, v)
		}
	}
	first := sort.Search(len(r.gates), func(i int) bool { return !s.towards(r.gates[i].right, bottom).less(c.lo) })
	for _, gate := range r.gates[first:] {
		through, ok := s.narrowed(c, gate.left, gate.right, bottom)
		if !ok {
			break
		}
		through.run = gate.below
		s.enter(through)
	}
}

// within returns those of some nodes on the level y that lie in the cone.
func (s *sweeper) within(c cone, nodes []int32, y int32) []int32 {
	begin := sort.Search(len(nodes), func(i int) bool { return !s.towards(s.nodes[nodes[i]].X, y).less(c.lo) })
	end := begin
	for end < len(nodes) && !c.hi.less(s.towards(s.nodes[nodes[end]].X, y)) {
		end++
	}
	return nodes[begin:end]
}

// enter adds a cone for the next row, or widens the one before it if they share a ray.
func (s *sweeper) enter(c cone) {
	if n := len(s.next); n > 0 {
		if last := &s.next[n-1]; last.run == c.run && !last.hi.less(c.lo) && !c.lo.less(last.lo) {
			if last.hi.less(c.hi) {
				last.hi = c.hi
			}
			return
		}
	}
	s.next = append(s.next, c)
}
