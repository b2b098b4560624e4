package layout

import (
	"fmt"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// mostQuoted is how many lines that are left out get a warning of their own.
const mostQuoted = 5

// LeftOut gathers the lines of a file that are no part of its map: titles, notes
// and the like. Every reader reports them through it.
type LeftOut struct {
	warnings    []string
	more        int // lines past the first few
	first, last int // of those
}

// Add notes a line, and what it was read as, such as "a title".
func (o *LeftOut) Add(number int, text, readAs string) {
	if len(o.warnings) < mostQuoted {
		o.warnings = append(o.warnings, fmt.Sprintf("line %d, %s, is left out as %s", number, fault.Quote(strings.TrimSpace(text)), readAs))
		return
	}
	if o.more == 0 {
		o.first = number
	}
	o.more++
	o.last = number
}

// Take returns the warnings, and forgets them.
func (o *LeftOut) Take() []string {
	warnings := o.warnings
	if o.more == 1 {
		warnings = append(warnings, fmt.Sprintf("line %d is left out as well", o.first))
	} else if o.more > 1 {
		warnings = append(warnings, fmt.Sprintf("%d more lines are left out, from line %d to line %d", o.more, o.first, o.last))
	}
	*o = LeftOut{}
	return warnings
}
