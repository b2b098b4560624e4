// Package source holds what the readers of maps and of places share: telling one
// kind of file from another, YAML, and errors that point into a file.
package source

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
)

// MaxPlaces is the most targets or exits that a file may hold.
const MaxPlaces = 2_000_000

// ErrNoReader is the error for a nil reader.
var ErrNoReader = errors.New("mapfile: the reader is nil")

// AtByte places an error at an offset into the line numbered n.
func AtByte(n int, line []byte, offset int) *fault.Error {
	return &fault.Error{Line: n, Col: utf8.RuneCount(line[:offset]) + 1, Source: string(line)}
}

// AtField places an error at field i of a row.
func AtField(row table.Row, sep table.Separator, i int) *fault.Error {
	first, _, _ := strings.Cut(row.Text, "\n")
	return &fault.Error{Line: row.Line, Col: min(sep.Column(row.Text, i), utf8.RuneCountInString(first)+1), Source: first}
}

// ParseSize reads a width and a height, and checks them against the limit.
func ParseSize(w, h string) (width, height int, err error) {
	width, errW := strconv.Atoi(w)
	height, errH := strconv.Atoi(h)
	if errW != nil || errH != nil {
		return 0, 0, fmt.Errorf("%.30s x %.30s is not a size within the limit of 8192 x 8192 cells", w, h)
	}
	return width, height, grid.CheckSize(width, height)
}

// Grow makes room for n more cells of a map that claims total.
func Grow[T any](cells []T, n, total int) []T {
	if len(cells)+n <= cap(cells) {
		return cells
	}
	return append(make([]T, 0, min(max(8*(len(cells)+n), 1<<16), total)), cells...)
}
