// Package fault holds the one type that describes a mistake in a user's input.
// Package mapfile exports it as ParseError.
//
// A library does not know of flags. Its messages, hints and warnings name an
// option by its Go name, as in "set Options.Legend", and package job rewrites
// that as the flag.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// An Error is a mistake in the user's input, with its place if it has one.
type Error struct {
	File      string
	Line, Col int    // both from 1, or 0 where there is none; Col counts characters
	Source    string // the whole offending line
	Msg, Hint string // what is wrong; what to try, if that is known
	Next      *Error // the following mistake, where every bad row of a table is listed
}

// New returns an error that has no place yet.
func New(hint, format string, args ...any) *Error {
	return Saying(new(Error), hint, format, args...)
}

// Saying words an error that so far has only its place.
func Saying(e *Error, hint, format string, args ...any) *Error {
	e.Msg, e.Hint = fmt.Sprintf(format, args...), hint
	return e
}

// InFile gives an error the name of the file that it arose in, unless it has one.
func InFile(name string, err error) error {
	for e, _ := errors.AsType[*Error](err); e != nil && e.File == ""; e = e.Next {
		e.File = name
	}
	return err
}

// Error returns "file:line:column: message", less the parts that are not known.
func (e *Error) Error() string {
	if e.File == "" && e.Line > 0 && e.Col == 0 {
		return fmt.Sprintf("line %d: %s", e.Line, e.Msg)
	}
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

// Quote shows a user's text in a message: short, and with nothing unprintable.
func Quote(text string) string {
	const most = 40
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		return strconv.Quote(short + "…")
	}
	return strconv.Quote(text)
}
