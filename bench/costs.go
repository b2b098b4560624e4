package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/par"
)

// costs is the matrix of a job on ground that is not plain.
type costs struct {
	table  []int64 // from each stop to each, row by row
	stops  int
	unit   int64 // of the table, in a cell
	grain  int64 // of the table, in one of a peer's, which counts in 32 bits
	oneWay bool
	split  bool // the peer knows only symmetric problems, so stop i is entered as i and left as i + stops
}

// measureCosts fills in the matrix for a job on such ground. exact says which kind of peer it is for.
func (m *matrix) measureCosts(ctx context.Context, j job, exact bool) error {
	began := time.Now()
	legs, err := dist.NewLegs(ctx, j.Grid, j.stops(), par.Threads(0))
	if err != nil {
		return err
	}
	c := &costs{stops: len(j.stops()), unit: legs.Unit(), grain: legs.Unit() / 2, oneWay: j.Grid.OneWay(), split: exact && j.Grid.OneWay()}
	if j.Grid.AnyAngle() {
		c.grain = c.unit / 1000
	}
	c.table, err = legs.Table(ctx)
	m.costs, m.time = c, time.Since(began)
	return err
}

// write writes the costs in the TSPLIB format.
func (c *costs) write(w io.Writer) {
	kind, size := "TSP", c.stops
	cost := func(a, b int) int64 { return (c.table[a*c.stops+b] + c.grain/2) / c.grain }
	if c.split {
		// Jonker and Volgenant's transformation: no good route goes without the free edge within a stop.
		extra, whole := 2*slices.Max(c.table)/c.grain+1, cost
		size, cost = 2*c.stops, func(a, b int) int64 {
			switch entered, left := min(a, b), max(a, b)-c.stops; {
			case a == b || entered == left:
				return 0
			case entered >= c.stops || left < 0:
				return 3 * extra
			default:
				return extra + whole(left, entered)
			}
		}
	} else if c.oneWay {
		kind = "ATSP"
	}
	fmt.Fprintf(w, "NAME: job\nTYPE: %s\nDIMENSION: %d\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n", kind, size)
	for a := range size {
		for b := range size {
			fmt.Fprint(w, cost(a, b), " ")
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, "EOF")
}

// length checks a peer's order, and returns its cost in cells.
func (c *costs) length(order []int) (float64, error) {
	if c.split {
		if first := slices.Index(order, 0); first >= 0 && order[(first+1)%len(order)] != c.stops {
			slices.Reverse(order)
		}
		order = slices.DeleteFunc(order, func(stop int) bool { return stop >= c.stops })
	}
	if err := checkOrder(order, c.stops); err != nil {
		return 0, err
	}
	total := int64(0)
	for i, a := range order {
		total += c.table[a*c.stops+order[(i+1)%len(order)]]
	}
	return float64(total) / float64(c.unit), nil
}

// checkOrder fails unless an order has each of that many stops once.
func checkOrder(order []int, stops int) error {
	for i, stop := range slices.Sorted(slices.Values(order)) {
		if stop != i {
			return errors.New("its route misses or repeats a stop")
		}
	}
	if len(order) != stops {
		return fmt.Errorf("its route has %d of %d stops", len(order), stops)
	}
	return nil
}
