package draft

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A link leads from the end of one stroke to the end of another.
type link struct {
	to   int32
	cost float32
	via  []grid.Point
}

// A network is strokes and the ways between them. End 2i is the A of stroke i, and
// 2i+1 its B. The first stroke and the last are the two ends of the route.
type network struct {
	*floor.Task
	strokes  []floor.Leg
	links    [][]link // from each end
	endsAt   map[int32][]int32
	endsHere []bool // spares a search most look-ups in endsAt
}

func newNetwork(task *floor.Task, strokes []floor.Leg) *network {
	first, last := []floor.Leg{{A: task.Start, B: task.Start}}, []floor.Leg{{A: task.End, B: task.End}}
	n := &network{Task: task, strokes: slices.Concat(first, strokes, last), endsAt: map[int32][]int32{}, endsHere: make([]bool, len(task.Dirty))}
	n.links = make([][]link, 2*len(n.strokes))
	for end := int32(2); end < n.goal(); end++ {
		i := int32(task.Grid.Index(sight.CellOf(n.point(end))))
		n.endsAt[i], n.endsHere[i] = append(n.endsAt[i], end), true
	}
	return n
}

// The route leaves from the end origin, and finishes at the end goal.
const origin = 1

func (n *network) goal() int32 { return int32(2*len(n.strokes) - 2) }

func (n *network) point(end int32) grid.Point {
	if end%2 == 0 {
		return n.strokes[end/2].A
	}
	return n.strokes[end/2].B
}

// price returns the cost of a link, with the turns off one stroke and on to the other.
func (n *network) price(from, to int32, via []grid.Point) float64 {
	before, here, cost := n.point(from^1), n.point(from), 0.0
	for i := range len(via) + 1 {
		next := n.point(to)
		if i < len(via) {
			next = via[i]
		}
		if next != here {
			cost += n.Leg(here, next) + n.turn(before, here, next)
			before, here = here, next
		}
	}
	return cost + n.turn(before, here, n.point(to^1))
}

// turn returns the cost of turning at b. It guesses beside a stroke with no length, and so no heading.
func (n *network) turn(a, b, c grid.Point) float64 {
	if a == b || b == c {
		return n.Spin(math.Pi / 4)
	}
	return n.Turn(a, b, c)
}

// find returns the known link between two ends, or nil.
func (n *network) find(from, to int32) *link {
	for i := range n.links[from] {
		if l := &n.links[from][i]; l.to == to {
			return l
		}
	}
	return nil
}

// connect adds a link in both directions, unless there is one.
func (n *network) connect(from, to int32, via []grid.Point) {
	if n.find(from, to) != nil {
		return
	}
	cost, back := float32(n.price(from, to, via)), slices.Clone(via)
	slices.Reverse(back)
	n.links[from] = append(n.links[from], link{to, cost, via})
	n.links[to] = append(n.links[to], link{from, cost, back})
}
