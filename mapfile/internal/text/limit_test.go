package text

import (
	"strings"
	"testing"
)

// Too high a count would refuse a map within the limit, and too low a one refuses late.
func TestLeastCells(t *testing.T) {
	for _, c := range []struct {
		piece        string
		cells, least int // in 1,000 of it
	}{
		{".x", 2000, 2000},
		{"█.", 2000, 2000},
		{"# ", 1000, 1000},
		{"## #", 4000, 4000},
		{"##  ", 2000, 900},
		{"0, ", 1000, 1000},
		{"'.',", 1000, 1000},
		{"0.0\t", 1000, 1000},
		{"+--", 1000, 900},
		{"|  ", 1000, 0}, // The line of posts above it has counted these.
	} {
		if got := leastCells([]byte(strings.Repeat(c.piece, 1000) + "\n")); got > c.cells || got < c.least {
			t.Errorf("%q: got %d, want %d to %d", c.piece, got, c.least, c.cells)
		}
	}
}
