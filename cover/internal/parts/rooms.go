// Package parts divides a floor: into rooms at its doors, and into a territory for each robot.
package parts

import (
	"context"
	"image"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A map has no other measure of a robot's world than its tool, so these sizes are in tool widths.
const (
	maxFurniture = 6  // the length of something that stands free in a room
	maxDoor      = 8  // the width of a door
	minRoom      = 20 // the area of a room
)

// narrowing is the most that a door's width may be of that of the rooms on both sides.
const narrowing = 0.75

// Clearances are chamfer distances, with these costs for a step.
const straightStep, diagonalStep = 3, 4

// Rooms returns the room of each cell in reach, from 1, and how many there are. The
// result is of no use if ctx has ended.
//
// It is a watershed. Basins grow from the cells furthest from any wall. Where two
// meet they merge, unless that place is narrow enough to be a door.
func Rooms(ctx context.Context, f *floor.Floor) (roomOf []int32, rooms int) {
	clearance := clearances(f, withoutFurniture(f))
	w := &watershed{Floor: f, clearance: clearance, basinOf: make([]int32, len(clearance)), basins: []basin{{}}}
	for k, i := range widestFirst(clearance) {
		if k%(1<<16) == 0 && ctx.Err() != nil {
			return nil, 0
		}
		w.flood(int(i))
	}
	// A nook belongs to the room that it opens on most widely.
	for _, door := range w.doors {
		a, b := w.root(door[0]), w.root(door[1])
		if a != b && float64(min(w.basins[a].cells, w.basins[b].cells)) < minRoom*f.Width*f.Width {
			w.merge(a, b)
		}
	}
	number := make([]int32, len(w.basins))
	roomOf = w.basinOf
	for i, inReach := range f.InReach {
		if !inReach {
			roomOf[i] = 0
			continue
		}
		b := w.root(roomOf[i])
		if number[b] == 0 {
			rooms++
			number[b] = int32(rooms)
		}
		roomOf[i] = number[b]
	}
	return roomOf, rooms
}

type watershed struct {
	*floor.Floor
	clearance []uint16
	basinOf   []int32    // 0 for a cell that has not been flooded yet
	basins    []basin    // a union-find forest
	doors     [][2]int32 // the basins on either side, the widest door first
}

type basin struct {
	parent int32
	peak   uint16 // its largest clearance
	cells  int    // in reach
}

// flood gives cell i the basin of its neighbour with the most clearance, or a new one.
func (w *watershed) flood(i int) {
	var own int32
	var most uint16
	for n := range w.Beside(i) {
		if w.basinOf[n] != 0 && w.clearance[n] > most {
			own, most = w.root(w.basinOf[n]), w.clearance[n]
		}
	}
	if own == 0 {
		own = int32(len(w.basins))
		w.basins = append(w.basins, basin{parent: own, peak: w.clearance[i]})
	}
	w.basinOf[i] = own
	if w.InReach[i] {
		w.basins[own].cells++
	}
	for n := range w.Beside(i) {
		other := w.root(w.basinOf[n])
		if other == 0 || other == own {
			continue
		}
		here, room := float64(w.clearance[i]), float64(min(w.basins[own].peak, w.basins[other].peak))
		if here <= narrowing*room && 2*here/straightStep <= maxDoor*w.Width {
			w.doors = append(w.doors, [2]int32{own, other})
		} else {
			w.merge(own, other)
		}
	}
}

func (w *watershed) root(b int32) int32 {
	for w.basins[b].parent != b {
		w.basins[b].parent = w.basins[w.basins[b].parent].parent
		b = w.basins[b].parent
	}
	return b
}

// merge makes the root b part of the root a.
func (w *watershed) merge(a, b int32) {
	w.basins[b].parent = a
	w.basins[a].peak = max(w.basins[a].peak, w.basins[b].peak)
	w.basins[a].cells += w.basins[b].cells
}

// withoutFurniture marks the floor, and the small obstacles that stand free on it:
// the gap between two chairs is no door.
func withoutFurniture(f *floor.Floor) []bool {
	g := f.Grid
	open, seen := make([]bool, len(f.InReach)), make([]bool, len(f.InReach))
	for i := range open {
		open[i] = sight.IsFloor(g, g.Cell(i))
	}
	inner := image.Rect(1, 1, g.Width()-1, g.Height()-1)
	var obstacle []int32
	for first := range open {
		if open[first] || seen[first] {
			continue
		}
		var box image.Rectangle
		obstacle, seen[first] = append(obstacle[:0], int32(first)), true
		for k := 0; k < len(obstacle); k++ {
			c := g.Cell(int(obstacle[k]))
			box = box.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1))
			for m := grid.Right; m <= grid.UpRight; m++ {
				if n := c.Step(m); g.Contains(n) && !open[g.Index(n)] && !seen[g.Index(n)] {
					obstacle, seen[g.Index(n)] = append(obstacle, int32(g.Index(n))), true
				}
			}
		}
		if box.In(inner) && float64(max(box.Dx(), box.Dy())) <= maxFurniture*f.Width {
			for _, i := range obstacle {
				open[i] = true
			}
		}
	}
	return open
}

// clearances returns each open cell's distance from the nearest wall or edge of the map.
func clearances(f *floor.Floor, open []bool) []uint16 {
	g, w := f.Grid, f.Grid.Width()
	d := make([]uint16, len(open))
	for i := range d {
		switch c := g.Cell(i); {
		case !open[i]:
		case c.X == 0 || c.Y == 0 || c.X == w-1 || c.Y == g.Height()-1 || g.Walls(c) != 0:
			d[i] = straightStep
		default:
			d[i] = min(min(d[i-1], d[i-w])+straightStep, min(d[i-w-1], d[i-w+1])+diagonalStep)
		}
	}
	for i := len(d) - 1; i >= 0; i-- {
		if d[i] > straightStep {
			d[i] = min(d[i], min(d[i+1], d[i+w])+straightStep, min(d[i+w-1], d[i+w+1])+diagonalStep)
		}
	}
	return d
}

// widestFirst sorts the open cells by counting.
func widestFirst(clearance []uint16) []int32 {
	next := make([]int32, int(slices.Max(clearance))+1)
	for _, d := range clearance {
		next[d]++
	}
	total := int32(0)
	for d := len(next) - 1; d > 0; d-- {
		next[d], total = total, total+next[d]
	}
	order := make([]int32, total)
	for i, d := range clearance {
		if d > 0 {
			order[next[d]] = int32(i)
			next[d]++
		}
	}
	return order
}
