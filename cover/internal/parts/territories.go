package parts

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// A Style is a way to draw the borders between territories. None suits every floor.
type Style int

// The styles.
const (
	Compact Style = iota // straight borders, each across the longer side of what it divides
	Walking              // borders that are equally far, on foot, from two ends of the floor
	Along                // straight borders along the lanes' main direction
	Across               // and across it
	Styles
)

// A Member is one robot of a crew.
type Member struct {
	Robot int
	Start grid.Cell
	Quota float64 // its part of the work, in proportion to the others'
}

// Territories divides all that is in reach of f among a crew, by halving it again and
// again, and writes each cell's robot into owner. That is of no use if ctx has ended.
func Territories(ctx context.Context, task *floor.Task, f *floor.Floor, crew []Member, style Style, owner []uint8) {
	d := &divider{task: task, floor: f, style: style, owner: owner, side: make([]side, len(owner))}
	var cells []int32
	for i, inReach := range f.InReach {
		if inReach {
			cells = append(cells, int32(i))
		}
	}
	d.divide(ctx, cells, slices.Clone(crew))
}

type divider struct {
	task  *floor.Task
	floor *floor.Floor
	style Style
	owner []uint8
	side  []side // of each cell, in the halving at hand
}

type side uint8

const (
	outside side = 0
	low     side = 1
	high    side = 2
	seen    side = 4 // added while a piece is traced
)

// work estimates what cell i costs to clean. Most turns are made along the rim.
func (d *divider) work(i int32) float64 {
	switch {
	case !d.task.Dirty[i]:
		return 0
	case d.floor.Room(int(i)) == 1:
		return 1 + d.task.Bend()
	}
	return 1
}

func (d *divider) workOf(cells []int32) (sum float64) {
	for _, i := range cells {
		sum += d.work(i)
	}
	return sum
}

func (d *divider) divide(ctx context.Context, cells []int32, crew []Member) {
	if len(crew) == 1 || d.workOf(cells) == 0 || ctx.Err() != nil {
		for _, i := range cells {
			d.owner[i] = uint8(crew[0].Robot)
		}
		return
	}
	rank := d.ranking(cells, crew)
	slices.SortStableFunc(crew, func(a, b Member) int {
		return cmp.Compare(rank(d.floor.Grid.Index(a.Start)), rank(d.floor.Grid.Index(b.Start)))
	})
	ranked := make([]int64, len(cells))
	for k, i := range cells {
		ranked[k] = int64(rank(int(i)))<<32 | int64(i)
	}
	slices.Sort(ranked)
	for k := range cells {
		cells[k] = int32(ranked[k])
	}
	first, second := crew[:len(crew)/2], crew[len(crew)/2:]
	d.halve(ctx, cells, quota(first)/quota(crew))
	var halves [high + 1][]int32
	for _, i := range cells {
		halves[d.side[i]] = append(halves[d.side[i]], i)
		d.side[i] = outside
	}
	d.divide(ctx, halves[low], first)
	d.divide(ctx, halves[high], second)
}

func quota(crew []Member) (sum float64) {
	for _, m := range crew {
		sum += m.Quota
	}
	return sum
}

// halve puts that share of the work on the low side: the cells that come first, but for
// scraps that a wall cuts off from the rest of their side. If the halves cannot be made
// even that way, it lets more scraps be.
func (d *divider) halve(ctx context.Context, cells []int32, share float64) {
	const tries, tolerance = 5, 0.01
	total := d.workOf(cells)
	for _, scrap := range []float64{0.3, 0.08, 0.01} {
		// Scraps make the result jump, so the search keeps to a bracket.
		least, most, aim := 0.0, 1.0, share
		for try := 0; try < tries && ctx.Err() == nil; try++ {
			excess := d.cut(cells, aim*total, scrap*min(share, 1-share)*total)/total - share
			if math.Abs(excess) <= tolerance {
				return
			}
			if excess > 0 {
				most = aim
			} else {
				least = aim
			}
			aim -= excess
			if aim <= least || aim >= most {
				aim = (least + most) / 2
			}
		}
	}
	d.cut(cells, share*total, 0)
}

// cut puts the first cells, up to that much work, on the low side and the rest on the high.
// Then each piece of less work than scrap changes sides. It returns the work on the low side.
func (d *divider) cut(cells []int32, work, scrap float64) (lowWork float64) {
	for _, i := range cells {
		d.side[i] = high
		if lowWork < work {
			d.side[i] = low
			lowWork += d.work(i)
		}
	}
	var piece []int32
	for _, from := range []side{low, high} {
		to := low + high - from
		for _, first := range cells {
			if d.side[first] != from {
				continue
			}
			var borders bool
			piece, borders = d.trace(first, to, piece[:0])
			if borders && d.workOf(piece) < scrap {
				for _, i := range piece {
					d.side[i] = to
				}
			}
		}
		lowWork = 0
		for _, i := range cells {
			d.side[i] &^= seen
			if d.side[i] == low {
				lowWork += d.work(i)
			}
		}
	}
	return lowWork
}

// trace marks as seen, and appends to piece, all cells that join first on its own side.
// It reports whether any is beside a cell of the other side.
func (d *divider) trace(first int32, other side, piece []int32) (_ []int32, borders bool) {
	own := d.side[first]
	d.side[first] |= seen
	piece = append(piece, first)
	for k := 0; k < len(piece); k++ {
		for n := range d.floor.Beside(int(piece[k])) {
			borders = borders || d.side[n] == other
			if d.side[n] == own {
				d.side[n] |= seen
				piece = append(piece, int32(n))
			}
		}
	}
	return piece, borders
}

// ranking returns a number for each cell that rises from one end of cells to the other.
func (d *divider) ranking(cells []int32, crew []Member) func(i int) int32 {
	if d.style == Walking {
		return d.walkingRank(cells, crew)
	}
	sin, cos := math.Sincos(d.task.Angle)
	towards := func(dx, dy float64) func(int) int32 {
		return func(i int) int32 {
			p := d.floor.Grid.Cell(i).Point()
			return int32(math.Round(p.X*dx + p.Y*dy))
		}
	}
	along, across := towards(cos, sin), towards(-sin, cos)
	if d.style == Across || d.style == Compact && d.extent(cells, along) > d.extent(cells, across) {
		return along
	}
	return across
}

// extent returns the difference between the highest and the lowest rank of the dirty cells.
func (d *divider) extent(cells []int32, rank func(int) int32) int32 {
	lowest, highest := int32(math.MaxInt32), int32(math.MinInt32)
	for _, i := range cells {
		if d.task.Dirty[i] {
			lowest, highest = min(lowest, rank(int(i))), max(highest, rank(int(i)))
		}
	}
	return highest - lowest
}

// walkingRank ranks by the steps from one pole less the steps from another. The poles
// are two of the robots' starts, or if they share one, cells far apart.
func (d *divider) walkingRank(cells []int32, crew []Member) func(int) int32 {
	var starts []int32
	for _, m := range crew {
		starts = append(starts, int32(d.floor.Grid.Index(m.Start)))
	}
	poles := slices.Compact(slices.Clone(starts))
	if len(poles) == 1 {
		poles = slices.DeleteFunc(slices.Clone(cells), func(i int32) bool { return !d.task.Dirty[i] })
	}
	fromFarthest := func(steps []int32) []int32 {
		return d.steps(slices.MaxFunc(poles, func(a, b int32) int { return cmp.Compare(steps[a], steps[b]) }))
	}
	first := fromFarthest(d.steps(starts[0]))
	second := fromFarthest(first)
	return func(i int) int32 { return first[i] - second[i] }
}

// steps returns one more than the number of steps from a cell to each that is in reach.
func (d *divider) steps(from int32) []int32 {
	steps := make([]int32, len(d.owner))
	steps[from] = 1
	for queue := []int32{from}; len(queue) > 0; queue = queue[1:] {
		for n := range d.floor.Beside(int(queue[0])) {
			if steps[n] == 0 && d.floor.InReach[n] {
				steps[n] = steps[queue[0]] + 1
				queue = append(queue, int32(n))
			}
		}
	}
	return steps
}
