package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// CheckFile refuses a long file that has a map past the limits, and holds none of
// it in memory. It counts the cells of each run of rows, and takes a short line of
// another length than the last for the end of a run.
func CheckFile(file io.Reader) error {
	const longest = 1 << 20
	in := bufio.NewReaderSize(textfile.Decode(file), longest)
	var run tally
	last, density := 0, 0.0 // the length of the last piece; the cells to a byte in its line
	for continued := false; ; {
		piece, err := in.ReadSlice('\n')
		switch {
		case continued:
			run.cells += int(density * float64(len(piece)))
			run.bytes += len(piece)
		case len(piece) <= longestProse && len(piece) != last:
			run = tally{}
			fallthrough
		default:
			density = float64(run.add(piece)) / longest
		}
		last, continued = len(piece), errors.Is(err, bufio.ErrBufferFull)
		if over := run.check(); over != nil {
			return over
		}
		if err != nil && !continued {
			return nil // Any other error will meet the reader too.
		}
	}
}

// checkHeld is CheckFile for what has arrived of one floor from a pipe.
func checkHeld(held []byte) error {
	var floor tally
	for line := range bytes.Lines(held) {
		floor.add(line)
	}
	return floor.check()
}

// A tally is the least size of a map that has some lines.
type tally struct{ cells, rows, bytes int }

func (t *tally) add(line []byte) (cells int) {
	cells = leastCells(line)
	t.cells, t.rows, t.bytes = t.cells+cells, t.rows+min(cells, 1), t.bytes+len(line)
	return cells
}

func (t *tally) check() error {
	const headings = 2*8192 + 1 // A sheet may lose a row and a column.
	switch {
	case t.cells > grid.MaxCells+headings:
		return fault.New("", "the map is past the limit of 8192 x 8192 cells: it has at least %d x %d", t.cells/t.rows, t.rows)
	case t.bytes > textfile.MaxHeld:
		return source.TooLarge("the map", textfile.MaxHeld>>20)
	}
	return nil
}

// leastCells returns the fewest cells that a line holds in any layout that it may have.
func leastCells(line []byte) int {
	if len(line) <= 2 {
		return len(bytes.TrimSpace(line))
	}
	line = bytes.Trim(line, " \t\r\n\"',[]{}")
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
