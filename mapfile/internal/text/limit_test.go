package text

import (
	"io"
	"strings"
	"testing"
)

func TestCheckFile(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads some 200 MB")
	}
	rows := func(n int, end string) io.Reader {
		row := strings.Repeat(".", 8192) + end
		readers := make([]io.Reader, n)
		for i := range readers {
			readers[i] = strings.NewReader(row)
		}
		return io.MultiReader(readers...)
	}
	if err := CheckFile(io.MultiReader(rows(8192, "\r\n"), strings.NewReader("The next floor\n"), rows(10, "\n"))); err != nil {
		t.Errorf("the largest floor and one more: %v", err)
	}
	for _, end := range []string{"\n", ""} {
		if err := CheckFile(rows(8400, end)); err == nil {
			t.Errorf("8,400 rows that end in %q pass", end)
		}
	}
}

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
