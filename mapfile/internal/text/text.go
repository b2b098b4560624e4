// Package text reads maps that are written in symbols: floors, maze drawings,
// lists of rows and Moving AI maps.
package text

import (
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// A reader holds the state of one input.
type Reader struct {
	layout.Options
	lines *textfile.Scanner

	last   *layout.Map // the floor before, in a text of several
	headed bool        // that floor had a header
}

// NewReader reads from lines.
func NewReader(lines *textfile.Scanner, opt layout.Options) *Reader {
	return &Reader{Options: opt, lines: lines}
}
