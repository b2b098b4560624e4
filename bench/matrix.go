package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/tilewalk/tilewalk/internal/par"
)

// problemFile is the name under which a peer finds the matrix.
const problemFile = "job.tsp"

// A matrix is all the distances of a job, which every peer needs before it starts.
type matrix struct {
	rows   [][]int32     // row i has the distances to the stops before i
	costs  *costs        // in place of rows, on ground that is not plain
	time   time.Duration // to work them out on all cores; writing them is not charged
	folder string        // holds problemFile, and whatever the peers leave behind
}

// newMatrix returns the matrix for the exact peers, or for the others. The caller removes its folder.
func newMatrix(ctx context.Context, j job, exact bool) (*matrix, error) {
	m := new(matrix)
	var err error
	if j.Grid.Plain() && !j.Grid.AnyAngle() {
		err = m.measureSteps(ctx, j)
	} else {
		err = m.measureCosts(ctx, j, exact)
	}
	if err == nil {
		m.folder, err = os.MkdirTemp("", "tilewalk-bench")
	}
	if err != nil {
		return nil, err
	}
	if err := m.write(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(m.folder))
	}
	return m, nil
}

// measureSteps searches breadth first from every stop.
func (m *matrix) measureSteps(ctx context.Context, j job) error {
	stops, workers := j.stops(), par.Threads(0)
	moves, offsets := j.Grid.MoveTable()
	m.rows = make([][]int32, len(stops))
	began := time.Now()
	dists, queues := make([][]int32, workers), make([][]int32, workers)
	for w := range workers {
		dists[w], queues[w] = make([]int32, len(moves)), make([]int32, len(moves))
	}
	par.For(workers, len(stops), func(w, i int) {
		if ctx.Err() != nil {
			return
		}
		dist, queue := dists[w], queues[w] // dist is 1 + the distance, or 0
		clear(dist)
		queue[0] = int32(j.Grid.Index(stops[i]))
		dist[queue[0]] = 1
		for head, tail := 0, 1; head < tail; head++ {
			c := queue[head]
			for s := moves[c]; s != 0; s &= s - 1 {
				if n := c + int32(offsets[s.First()]); dist[n] == 0 {
					dist[n], queue[tail] = dist[c]+1, n
					tail++
				}
			}
		}
		m.rows[i] = make([]int32, i)
		for k, c := range stops[:i] {
			m.rows[i][k] = dist[j.Grid.Index(c)] - 1
		}
	})
	m.time = time.Since(began)
	return ctx.Err()
}

// write saves the matrix in the TSPLIB format.
func (m *matrix) write() error {
	f, err := os.Create(filepath.Join(m.folder, problemFile))
	if err != nil {
		return err
	}
	w := bufio.NewWriter(f)
	if m.costs != nil {
		m.costs.write(w)
		return errors.Join(w.Flush(), f.Close())
	}
	fmt.Fprintf(w, "NAME: job\nTYPE: TSP\nDIMENSION: %d\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: LOWER_DIAG_ROW\nEDGE_WEIGHT_SECTION\n", len(m.rows))
	var line []byte
	for _, row := range m.rows {
		line = line[:0]
		for _, d := range row {
			line = append(strconv.AppendInt(line, int64(d), 10), ' ')
		}
		fmt.Fprintf(w, "%s0\n", line)
	}
	fmt.Fprintln(w, "EOF")
	return errors.Join(w.Flush(), f.Close())
}

// length checks that a peer's order has every stop once, and measures it.
func (m *matrix) length(order []int) (float64, error) {
	if m.costs != nil {
		return m.costs.length(order)
	}
	if err := checkOrder(order, len(m.rows)); err != nil {
		return 0, err
	}
	total := 0.0
	for i, a := range order {
		if b := order[(i+1)%len(order)]; a != b {
			total += float64(m.rows[max(a, b)][min(a, b)])
		}
	}
	return total, nil
}
