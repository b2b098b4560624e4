package mapfile

import (
	"errors"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// A ParseError locates a mistake in a file. Its fields are:
//
//	File      string
//	Line, Col int    // both from 1, or 0 where there is none; Col counts characters
//	Source    string // the whole offending line
//	Msg, Hint string // what is wrong; what to try, if that is known
//	Next      *ParseError // the following mistake, where every bad row of a table is listed
//
// Its Error method returns "file:line:column: message", less the parts that are not known.
type ParseError = fault.Error

func (m *Map) check() error {
	if m == nil || m.Grid == nil {
		return errors.New("mapfile: the map has no grid")
	}
	return nil
}
