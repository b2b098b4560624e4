package escape

import (
	"context"

	"github.com/tilewalk/tilewalk/grid"
)

// What sweep knows of a cell, in a byte. Zero is a cell not yet seen.
const (
	sweptExit = 0x10
	sweptMove = 0x08 // the low bits hold the move towards the exit
)

type sweptCell struct {
	cost cost
	cell int32
}

// sweep returns the route with the fewest decisions or steps, ties going to the
// other. It searches from all the exits at once, so no route crosses one.
//
// If toGo is not nil, sweep covers the whole maze and stores in it how many of
// that measure lie between each cell and the way out, the cell's own included.
// It leaves toGo as it is for a cell with no way out.
func (m *maze) sweep(ctx context.Context, fewest Measure, toGo []int32) (Result, error) {
	price := [2]cost{makeCost(0, 1), makeCost(1, 1)} // of a plain cell and of a junction
	if fewest == Steps {
		price[0] = makeCost(1, 0)
	}
	// The price of a fork depends on the way in, so those ways wait in a queue of their own.
	forkPrice := price[1] - price[0]
	var queues [3]queue[sweptCell]
	forks := &queues[2]
	marks := make([]uint8, len(m.moves))
	for _, exit := range m.exits {
		marks[exit] = sweptExit
		queues[0].push(sweptCell{cell: int32(exit)})
	}
	for work := 0; toGo != nil || marks[m.start] == 0; work++ {
		if work&pollMask == 0 && ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		q := &queues[0]
		if q.empty() || !queues[1].empty() && queues[1].front().cost < q.front().cost {
			q = &queues[1]
		}
		if !forks.empty() && (q.empty() || forks.front().cost < q.front().cost) {
			q = forks
		}
		if q.empty() {
			break
		}
		at := q.pop()
		ways := m.back[at.cell]
		if q != forks && toGo != nil {
			toGo[at.cell] = int32(at.cost.first())
		}
		if q != forks && m.oneWay && m.moves[at.cell].Count() == 2 && marks[at.cell] != sweptExit {
			ways &= m.moves[at.cell]
			forks.push(sweptCell{at.cost + forkPrice, at.cell})
		}
		// A cell's price is the same from every side, so its first offer is its best.
		for s := ways; s != 0; s &= s - 1 {
			move := s.First()
			if next := m.step(int(at.cell), move); marks[next] == 0 {
				marks[next] = sweptMove | uint8(move.Opposite())
				kind := m.junction(next)
				queues[kind].push(sweptCell{at.cost + price[kind], int32(next)})
			}
		}
	}
	return m.followMarks(marks)
}

func (m *maze) followMarks(marks []uint8) (Result, error) {
	if marks[m.start] == 0 {
		return Result{}, ErrNoWayOut
	}
	var moves []grid.Move
	for cell := m.start; marks[cell] != sweptExit; {
		move := grid.Move(marks[cell] &^ sweptMove)
		moves = append(moves, move)
		cell = m.step(cell, move)
	}
	return m.walk(moves), nil
}
