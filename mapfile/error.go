package mapfile

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
)

// A ParseError locates a mistake in a file. Its fields are:
//
//	File      string
//	Line, Col int    // both from 1, or 0 where there is none; Col counts characters
//	Source    string // the whole offending line
//	Msg, Hint string // what is wrong; what to try, if that is known
//
// Its Error method returns "file:line:column: message", less the parts that are not known.
type ParseError = fault.Error

// atByte places an error at an offset into the line numbered n.
func atByte(n int, line []byte, offset int) *ParseError {
	return &ParseError{Line: n, Col: utf8.RuneCount(line[:offset]) + 1, Source: string(line)}
}

// atField places an error at field i of a row.
func atField(row table.Row, sep table.Separator, i int) *ParseError {
	first, _, _ := strings.Cut(row.Text, "\n")
	return &ParseError{Line: row.Line, Col: min(sep.Column(row.Text, i), utf8.RuneCountInString(first)+1), Source: first}
}

func (m *Map) warn(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
}

func (m *Map) check() error {
	if m == nil || m.Grid == nil {
		return errors.New("mapfile: the map has no grid")
	}
	return nil
}

var errNoReader = errors.New("mapfile: the reader is nil")
