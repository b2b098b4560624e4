package escape

import (
	"context"

	"github.com/tilewalk/tilewalk/grid"
)

// The search for the fewest turns needs to know how a route passes through a
// cell. The line is enough, without the heading, since doubling back never pays.
// A line is a move and its opposite; lineOf gives its bit, 1 to 8.
func lineOf(move grid.Move) uint16 { return 1 << (move&1 | move>>1&2) }

// What the search knows of a cell, in 16 bits.
const (
	linesDone   = 0xf     // the lines along which the best route is known
	turnedShift = 4       // the same bits: that route turns onto the line here
	bestShift   = 8       // the move towards the exit on the best route of all
	turnExit    = 1 << 11 // the cell is an exit
)

// A corner is a cell where routes may turn, and a ray a route going straight on.
type (
	corner struct{ cell, steps uint32 }
	ray    struct{ cellAndMove, steps uint32 }
)

type turnSearch struct {
	*maze
	marks []uint16
	rays  queue[ray]
	// corners holds the cells first reached with one turn fewer than the rays
	// have, and after them those reached by the rays. Each part is in order of steps.
	corners queue[corner]
}

// straightest returns the route with the fewest turns, and of those the
// shortest. It searches from all the exits at once, a round for each turn.
func (m *maze) straightest(ctx context.Context) (Result, error) {
	s := turnSearch{maze: m, marks: make([]uint16, len(m.moves))}
	for _, exit := range m.exits {
		s.marks[exit] = turnExit
		s.corners.push(corner{cell: uint32(exit)})
	}
	left := 0 // the corners of this round
	for work := 0; s.marks[m.start] == 0; work++ {
		if work&pollMask == 0 && ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		switch {
		case !s.rays.empty() && (left == 0 || s.rays.front().steps <= s.corners.front().steps):
			s.advance(s.rays.pop())
		case left > 0:
			left--
			s.turn(s.corners.pop())
		case s.corners.empty():
			return Result{}, ErrNoWayOut
		default:
			left = s.corners.len()
		}
	}
	return s.trace(), nil
}

// turn sends rays along every line through the corner that has had none.
func (s *turnSearch) turn(c corner) {
	before := s.marks[c.cell]
	for set := s.back[c.cell]; set != 0; set &= set - 1 {
		if line := lineOf(set.First()); before&line == 0 {
			s.marks[c.cell] |= line | line<<turnedShift
			s.send(int(c.cell), set.First(), c.steps)
		}
	}
}

// advance lets a ray claim its line in the cell that it has come to, and go on.
func (s *turnSearch) advance(r ray) {
	cell, move := int(r.cellAndMove>>3), grid.Move(r.cellAndMove&7)
	mark, line := s.marks[cell], lineOf(move)
	if mark&(line|turnExit) != 0 {
		return
	}
	// Any turn made here is best made from the first route to arrive.
	if mark&linesDone == 0 {
		mark = uint16(move.Opposite()) << bestShift
		if s.back[cell]&^(1<<move|1<<move.Opposite()) != 0 {
			s.corners.push(corner{uint32(cell), r.steps})
		}
	}
	s.marks[cell] = mark | line
	if s.back[cell].Has(move) {
		s.send(cell, move, r.steps)
	}
}

func (s *turnSearch) send(from int, move grid.Move, steps uint32) {
	if next := s.step(from, move); s.marks[next]&lineOf(move) == 0 {
		s.rays.push(ray{uint32(next)<<3 | uint32(move), steps + 1})
	}
}

func (s *turnSearch) trace() Result {
	var moves []grid.Move
	var move grid.Move
	for cell := s.start; s.marks[cell]&turnExit == 0; cell = s.step(cell, move) {
		if mark := s.marks[cell]; cell == s.start || mark>>turnedShift&lineOf(move) != 0 {
			move = grid.Move(mark >> bestShift & 7)
		}
		moves = append(moves, move)
	}
	return s.walk(moves)
}
