package text

import (
	"bytes"
	"strconv"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// numbers returns the words of a line of one to three whole numbers, or nil.
func numbers(line []byte) []string {
	if len(line) == 0 || len(line) > 100 || !source.IsDigit(line[0]) || len(bytes.Trim(line, "0123456789 \t")) > 0 {
		return nil
	}
	var words []string
	for word := range bytes.FieldsSeq(line) {
		words = append(words, string(word))
	}
	if len(words) > 3 {
		return nil
	}
	return words
}

func isTerminator(size []string) bool { return len(size) > 1 && size[0] == "0" && size[1] == "0" }

// isHeader tells the numbers just read from the first row of a matrix of digits.
func (r *Reader) isHeader(size []string) bool {
	var digits []rune
	for _, word := range size {
		if len(size) > 1 && len(word) > 1 {
			return true
		}
		digits = append(digits, []rune(word)...)
	}
	_, unknown := r.Legends.Best(digits)
	if len(size) > 1 && unknown > 0 && size[0] != "0" && size[1] != "0" {
		return true
	}
	next := r.peek()
	below := numbers(next)
	switch {
	case len(next) == 0:
		return unknown > 0 || r.headed || isTerminator(size)
	case len(size) > 1:
		return len(below) != len(size) && (!source.IsDigit(next[0]) || unknown > 0)
	case r.headed && r.last.Legend != "binary":
		return true
	case len(below) > 0:
		return len(below) == 2 && !isTerminator(below)
	}
	return unknown > 0 || !isProse(r.Legends, next)
}

// readHeaded reads the rows that the header just read announces.
func (r *Reader) readHeaded(header textfile.Mark, size []string) (*layout.Map, error) {
	width, height, err := source.ParseSize(size[0], size[1])
	if err != nil {
		return nil, fault.Saying(r.here(header), "a header gives the width and the height, as in 7 5", "%v", err)
	}
	// Cleaning Robot puts the width first, and the mazes the height.
	first := r.peek()
	cells := len(first) - countGaps(first)
	turned := len(first) != width && cells != width && (len(first) == height || cells == height)
	if len(size) == 3 || turned {
		width, height = height, width
	}
	start := r.lines.Mark()
	spaces := 0
	if spacesAreFloor(r.Legends, first) {
		spaces = width
	}
	rows, err := r.skipRows(height, spaces, len(first) > 0 && source.IsDigit(first[0]))
	switch {
	case err != nil:
		return nil, err
	case rows == width && turned && len(size) == 2: // it was the first row that was odd
		width = height
	case rows < height:
		return nil, fault.Saying(r.here(header), "correct the header, or add the missing rows", "the header gives %d rows, but %d follow", height, rows)
	}
	m, err := r.readRows(source.NewBlock(r.lines.Since(start), start.NextLine()), width)
	if err != nil {
		return nil, err
	}
	m.Line = header.NextLine()
	return m, nil
}

// compassOf returns the k of a header "n m k", or nil.
func compassOf(size []string) *int {
	if k, err := strconv.Atoi(size[len(size)-1]); len(size) == 3 && err == nil {
		return &k
	}
	return nil
}

func countGaps(line []byte) (n int) {
	for _, c := range line {
		if source.IsGap(c) {
			n++
		}
	}
	return n
}

// skipRows reads up to want rows and returns how many there were. Unless the rows
// are digits, the next header ends them. spaces is for [reader.rowOrBlank].
func (r *Reader) skipRows(want, spaces int, digits bool) (int, error) {
	var budget cellBudget
	for budget.rows < want {
		before := r.lines.Mark()
		line, _, ok := r.rowOrBlank(spaces)
		if !ok || !digits && len(numbers(line)) > 1 {
			r.lines.Rewind(before)
			break
		}
		if err := budget.spend(line, r.lines.Line()); err != nil {
			return 0, err
		}
	}
	return budget.rows, nil
}
