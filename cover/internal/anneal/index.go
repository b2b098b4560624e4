package anneal

import (
	"math"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// An index sorts waypoints into squares, to find one near another.
type index struct {
	side       float64
	cols, rows int
	first      []int32 // where each square begins in waypoints
	waypoints  []int32
}

func (x *index) build(task *floor.Task, route []grid.Point) {
	w, h := float64(task.Grid.Width()), float64(task.Grid.Height())
	x.side = max(2*task.Width, math.Sqrt(w*h/float64(4*len(route))))
	x.cols, x.rows = int(w/x.side)+1, int(h/x.side)+1
	x.first = append(x.first[:0], make([]int32, x.cols*x.rows+1)...)
	x.waypoints = append(x.waypoints[:0], make([]int32, len(route))...)
	for _, p := range route {
		x.first[x.square(p)]++
	}
	for i := 1; i < len(x.first); i++ {
		x.first[i] += x.first[i-1]
	}
	for i, p := range route {
		s := x.square(p)
		x.first[s]--
		x.waypoints[x.first[s]] = int32(i)
	}
}

func (x *index) square(p grid.Point) int {
	return min(max(int(p.Y/x.side), 0), x.rows-1)*x.cols + min(max(int(p.X/x.side), 0), x.cols-1)
}

// at returns the waypoints in the square that holds p.
func (x *index) at(p grid.Point) []int32 {
	s := x.square(p)
	return x.waypoints[x.first[s]:x.first[s+1]]
}
