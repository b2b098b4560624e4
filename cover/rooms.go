package cover

import (
	"cmp"
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/motion"
)

// A timedLeg is a leg, and the second of its robot's driving at which it ends.
type timedLeg struct {
	floor.Leg
	ends float64
}

// timetable returns the legs of all robots in the order in which they end.
func (s *site) timetable(trips []Trip) (legs []timedLeg) {
	var clocks [MaxRobots]float64
	for _, t := range trips {
		route := slices.Compact(slices.Clone(t.Waypoints))
		for i, b := range route {
			before, a := route[max(i-2, 0)], route[max(i-1, 0)]
			clocks[t.Robot] += s.motion.Seconds(s.motion.Spin(motion.ExactAngle(before, a, b)) + s.motion.Leg(a, b))
			legs = append(legs, timedLeg{floor.Leg{A: a, B: b}, clocks[t.Robot]})
		}
	}
	slices.SortStableFunc(legs, func(a, b timedLeg) int { return cmp.Compare(a.ends, b.ends) })
	return legs
}

// sweepRooms marks what the trips of r clean, and notes when they finish each room.
func (s *site) sweepRooms(ctx context.Context, r *Result) {
	r.Rooms, r.RoomOf = make([]Room, s.rooms), make([]int32, len(s.roomOf))
	dirty := make([]int, s.rooms)
	for i, state := range r.States {
		if state != Missed && state != Done {
			continue
		}
		r.RoomOf[i] = s.roomOf[i]
		room := &r.Rooms[s.roomOf[i]-1]
		if room.Cells == 0 || s.floor.Room(i) > s.floor.Room(s.Grid.Index(room.Middle)) {
			room.Middle = s.Grid.Cell(i)
		}
		room.Cells++
		if state == Missed {
			dirty[s.roomOf[i]-1]++
		}
	}
	for _, leg := range s.timetable(r.Trips) {
		if ctx.Err() != nil {
			return
		}
		s.sweep(r.States, leg.Leg, func(cell int) {
			r.States[cell] = Cleaned
			k := s.roomOf[cell] - 1
			if dirty[k] > s.spare(r.Rooms[k].Cells) {
				r.Rooms[k].Finished = leg.ends
			}
			dirty[k]--
		})
	}
	for k, room := range r.Rooms {
		r.Rooms[k].Coverage = float64(room.Cells-dirty[k]) / float64(max(room.Cells, 1))
	}
	if len(s.Zones) == 0 {
		r.renumberRooms()
	}
}

// renumberRooms puts the rooms in the order in which they are finished, and drops the empty.
func (r *Result) renumberRooms() {
	var order []int
	for k, room := range r.Rooms {
		if room.Cells > 0 {
			order = append(order, k)
		}
	}
	found := r.Rooms
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(found[a].Finished, found[b].Finished) })
	number := make([]int32, len(found)+1)
	r.Rooms = nil
	for _, k := range order {
		r.Rooms = append(r.Rooms, found[k])
		number[k+1] = int32(len(r.Rooms))
	}
	for i, old := range r.RoomOf {
		r.RoomOf[i] = number[old]
	}
}
