package mapgen

import (
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// divide splits a room in two by a wall with doors, and so on down. Walls stand
// on odd rows and columns and doors on even ones, so no wall ever shuts a door.
func (p *plan) divide(x, y, w, h int) {
	smallest := min(max(min(p.width, p.height)/4, 3), 8)
	long, short := max(w, h), min(w, h)
	if long < 5 || long < smallest+p.random.IntN(smallest) {
		return
	}
	at := min((long/3+p.random.IntN(long/3+1))|1, (long-3)|1)
	if w >= h {
		p.fill(x+at, y, 1, h, grid.Blocked)
	} else {
		p.fill(x, y+at, w, 1, grid.Blocked)
	}
	for range 1 + short/10 {
		if door := 2 * p.random.IntN((short+1)/2); w >= h {
			p.fill(x+at, y+door, 1, 1, grid.Free)
		} else {
			p.fill(x+door, y+at, 1, 1, grid.Free)
		}
	}
	if w >= h {
		p.divide(x, y, at, h)
		p.divide(x+at+1, y, w-at-1, h)
	} else {
		p.divide(x, y, w, at)
		p.divide(x, y+at+1, w, h-at-1)
	}
}

// maze digs a tree through the cells whose column and row are both even. Mostly
// it digs on from the newest end, for long corridors; now and then from an older
// one, for forks.
func (p *plan) maze() {
	p.fill(0, 0, p.width, p.height, grid.Blocked)
	p.kinds[0] = grid.Free
	ends := []int32{0}
	for len(ends) > 0 {
		last := len(ends) - 1
		if p.random.IntN(16) == 0 {
			other := p.random.IntN(len(ends))
			ends[other], ends[last] = ends[last], ends[other]
		}
		at := int(ends[last])
		x, y := at%p.width, at/p.width
		ways := make([]int, 0, 4)
		for _, d := range [4][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			step := d[0] + d[1]*p.width
			if uint(x+2*d[0]) < uint(p.width) && uint(y+2*d[1]) < uint(p.height) && p.kinds[at+2*step] == grid.Blocked {
				ways = append(ways, step)
			}
		}
		if len(ways) == 0 {
			ends = ends[:last]
			continue
		}
		step := ways[p.random.IntN(len(ways))]
		p.kinds[at+step], p.kinds[at+2*step] = grid.Free, grid.Free
		ends = append(ends, int32(at+2*step))
	}
}

// warehouse sets racks in rows, inside an aisle that runs right round them.
func (p *plan) warehouse() {
	depth, aisle := min(max(p.height/6, 1), 2), 1+p.random.IntN(2)
	length, apron := min(max(p.width/3, 2), 8+p.random.IntN(9)), max(p.width/12, 1)
	for y := 1; y+depth < p.height; y += depth + aisle {
		for x := apron; x < p.width-apron; x += length + aisle {
			p.fill(x, y, min(length, p.width-apron-x), depth, grid.Blocked)
		}
	}
}

// clutter scatters small obstacles, and fills in the pockets that they shut off.
func (p *plan) clutter() {
	side := min(max(min(p.width, p.height)/8, 1), 3)
	for range len(p.kinds) * 9 / (10 * (side + 1) * (side + 1)) {
		p.fill(p.random.IntN(p.width), p.random.IntN(p.height), 1+p.random.IntN(side), 1+p.random.IntN(side), grid.Blocked)
	}
	// The middle row is nearly always joined to most of the floor; clearing a
	// stretch of it makes sure that what is kept is not just a pocket.
	p.fill(0, p.height/2, min(p.width, 32), 1, grid.Free)
	open := *p
	open.kinds = slices.Clone(p.kinds)
	for i, reached := range open.grid().Reachable(grid.Cell{Y: p.height / 2}) {
		if !reached {
			p.kinds[i] = grid.Blocked
		}
	}
}
