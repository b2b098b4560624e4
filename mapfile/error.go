package mapfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// A ParseError locates a mistake in a file.
type ParseError struct {
	File      string
	Line, Col int    // both from 1, or 0 where there is none; Col counts characters
	Source    string // the whole offending line
	Msg, Hint string // what is wrong; what to try, if that is known
}

// Error returns "file:line:column: message", less the parts that are not known.
func (e *ParseError) Error() string {
	place := e.File
	for _, n := range [2]int{e.Line, e.Col} {
		if n > 0 {
			place += ":" + strconv.Itoa(n)
		}
	}
	if place == "" {
		return e.Msg
	}
	return strings.TrimPrefix(place, ":") + ": " + e.Msg
}

// saying words an error that so far has only its place.
func (e *ParseError) saying(hint, format string, args ...any) *ParseError {
	e.Msg, e.Hint = fmt.Sprintf(format, args...), hint
	return e
}

func fileError(hint, format string, args ...any) *ParseError {
	return new(ParseError).saying(hint, format, args...)
}

// atByte places an error at an offset into the line numbered n.
func atByte(n int, line []byte, offset int) *ParseError {
	return &ParseError{Line: n, Col: utf8.RuneCount(line[:offset]) + 1, Source: string(line)}
}

// atField places an error at field i of a row.
func atField(row table.Row, sep table.Separator, i int) *ParseError {
	first, _, _ := strings.Cut(row.Text, "\n")
	return &ParseError{Line: row.Line, Col: min(sep.Column(row.Text, i), utf8.RuneCountInString(first)+1), Source: first}
}

// inFile gives an error the name of the file that it arose in, unless it has one.
func inFile(name string, err error) error {
	if e, ok := errors.AsType[*textfile.Error](err); ok {
		return &ParseError{File: name, Line: e.Line, Msg: e.Msg, Hint: e.Hint}
	}
	if e, ok := errors.AsType[*ParseError](err); ok && e.File == "" {
		e.File = name
	}
	return err
}

// quote shows a user's text in a message: short, and with nothing unprintable.
func quote(text string) string {
	const most = 40
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		return strconv.Quote(short + "…")
	}
	return strconv.Quote(text)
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
