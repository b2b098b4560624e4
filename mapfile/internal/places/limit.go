package places

import (
	"bytes"

	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// maxRowMB bounds one line of a table.
const maxRowMB = 8

// checkHeld refuses a long text as soon as it cannot be within the limits, and
// before more memory is taken for it. Only a route in JSON or in moves may be one long line.
func (p *placeReader) checkHeld(held []byte) error {
	line := bytes.TrimSpace(held[bytes.LastIndexByte(held, '\n')+1:])
	switch {
	case p.bytes > textfile.MaxHeld:
		return source.TooLarge("the table", textfile.MaxHeld>>20)
	case len(line) <= maxRowMB<<20:
		return nil
	case !bytes.ContainsAny(line[:1], `{["(RDLUrdlu`):
		return source.TooLarge("a line", maxRowMB)
	case p.bytes > maxRouteMB<<20:
		return source.TooLarge("the route", maxRouteMB)
	}
	return nil
}
