package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// checkHeld refuses a floor while it is still being read, once it cannot be within
// the limits. The last of its lines may be unfinished.
func (r *Reader) checkHeld(held []byte) error {
	if r.Size > textfile.MaxHeld {
		return source.TooLarge("the map", textfile.MaxHeld>>20)
	}
	cells, rows := 0, 0
	for line := range bytes.Lines(held) {
		if n := leastCells(line); n > 0 {
			cells, rows = cells+n, rows+1
		}
	}
	if cells <= grid.MaxCells {
		return nil
	}
	return fault.New("", "the map is past the limit of 8192 x 8192 cells: it has at least %d x %d", (cells+rows-1)/rows, rows)
}

// leastCells returns the fewest cells that a line holds in any layout that it may have.
func leastCells(line []byte) int {
	if len(line) <= 2 {
		return len(bytes.TrimSpace(line))
	}
	line = bytes.Trim(line, " \t\n\"',[]{}")
	sample := line[:min(len(line), 256)]
	first, _ := utf8.DecodeRune(line)
	first = source.Plainer(first)
	if first == '+' || first == '|' || bytes.HasPrefix(line, []byte("o--")) {
		return bytes.Count(line, []byte{'+'}) * 63 / 64 // A drawing has a few more posts than cells.
	}
	if i := bytes.IndexAny(sample, ",;\t|"); i >= 0 {
		return bytes.Count(line, sample[i:i+1]) + 1
	}
	// Cells may be spaced apart or two characters wide, unless a wall follows a
	// space in an odd column.
	compact := bytes.IndexByte(sample, ' ') < 0
	for x := 1; x < len(sample) && sample[x] < utf8.RuneSelf; x += 2 {
		compact = compact || sample[x] == '#' && sample[x-1] == ' '
	}
	switch {
	case compact:
		return utf8.RuneCount(line)
	case bytes.Contains(sample, []byte("  ")):
		return (utf8.RuneCount(line) - bytes.Count(line, []byte{' '})) / 2
	}
	return bytes.Count(line, []byte{' '}) + 1
}
