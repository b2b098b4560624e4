// Package text reads maps that are written in symbols: floors, maze drawings,
// lists of rows and Moving AI maps.
//
// Each line is given a kind as it is first read (line.go), and is never read again.
// The first lines decide the format (format.go). The kinds then cut a text into
// floors (floors.go), and the layout of each floor's rows makes its picture
// (rows.go, frame.go, list.go, drawing.go).
package text

import (
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// A Reader holds the state of one input.
type Reader struct {
	layout.Options
	// LeftOut has the lines that were passed over since the last map.
	LeftOut layout.LeftOut

	lines   *textfile.Scanner
	ahead   []line               // read and classified, but not yet taken
	knownTo [utf8.RuneSelf]uint8 // for each character, a bit for each legend that knows it

	last    *layout.Map // the floor before, in a text of several
	headed  bool        // that floor had a header
	pending *paragraph  // rows that proved to begin the next floor
}

// NewReader reads from lines.
func NewReader(lines *textfile.Scanner, opt layout.Options) *Reader {
	r := &Reader{Options: opt, lines: lines}
	for c := range rune(utf8.RuneSelf) {
		for i := range opt.Spec.Legends {
			if c <= ' ' || opt.Spec.Legends[i].Role(c) != layout.NoRole {
				r.knownTo[c] |= 1 << i
			}
		}
	}
	lines.Check = checkHeld
	lines.Hold()
	return r
}

// Split reads the rest of the text, and returns what stands before the line first,
// the lines from first to last, and what stands after them.
func (r *Reader) Split(first, last int) (parts [3][]byte, err error) {
	for l := r.begin(); l.kind != end; l = r.begin() {
		part := &parts[1]
		if l.number() < first {
			part = &parts[0]
		} else if l.number() > last {
			part = &parts[2]
		}
		*part = append(*part, r.lines.Between(l.from, l.to)...)
		r.take()
	}
	return parts, r.lines.Err()
}
