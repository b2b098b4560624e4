// Package report writes results in the forms that people and programs read:
// text, JSON, CSV, Nav2's files and, through package render, pictures.
//
// Planners work in cells. [grid.Units] converts to what the user reads, and
// [Route] writes the forms that every kind of route shares.
package report

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// A Result is the answer for one floor.
type Result interface {
	// No reports whether the answer is no, as when there is no route.
	No() bool
	// Write writes the result in one of its job's forms. A form that holds only
	// a route gives [ErrNoRoute] if there is none.
	Write(w io.Writer, form Form, style Style) error
}

// A Part is one of the routes of a result that holds several. Such a result has
// a method Parts, which lists them for a form that needs a file for each.
type Part struct {
	Name   string
	Result Result
}

// A Form is one way to write a result. Its value is what --format takes.
type Form string

// The forms. Each job writes some of them.
const (
	Text       Form = "text"
	JSON       Form = "json"
	CSV        Form = "csv"
	XLSX       Form = "xlsx" // a workbook
	SVG        Form = "svg"
	PNG        Form = "png"
	GIF        Form = "gif"
	Mission    Form = "mission"     // legs for Nav2 to follow one by one, and their stops
	Waypoints  Form = "waypoints"   // the waypoint file of Nav2's RViz panel
	FollowPath Form = "follow-path" // a goal for ros2 action send_goal
	Moves      Form = "moves"       // as in RRD(DL)
)

// RouteForms lists the forms of a job whose result is a route.
func RouteForms() []Form {
	return []Form{Text, JSON, CSV, Moves, Mission, Waypoints, FollowPath, SVG, PNG, GIF}
}

// Extension returns the ending, with its dot, of a file that holds the form.
func (f Form) Extension() string {
	switch f {
	case Text:
		return ".txt"
	case Waypoints:
		return ".yaml"
	case FollowPath:
		return ".goal"
	}
	return "." + string(f)
}

// ParseForm returns the form among allowed that name spells.
func ParseForm(name string, allowed []Form) (Form, error) {
	names := make([]string, len(allowed))
	for i, f := range allowed {
		if strings.EqualFold(name, string(f)) {
			return f, nil
		}
		names[i] = string(f)
	}
	return "", &fault.Error{Msg: fmt.Sprintf("there is no format %q here", name), Hint: "choose " + spell.Alternatives(names)}
}

// FormOfFile returns the form among allowed that the ending of path names.
func FormOfFile(path string, allowed []Form) (Form, error) {
	ending := strings.ToLower(filepath.Ext(path))
	endings := make([]string, len(allowed))
	for i, f := range allowed {
		endings[i] = f.Extension()
		if ending == endings[i] || f == Waypoints && ending == ".yml" {
			return f, nil
		}
	}
	return "", &fault.Error{File: path, Msg: "the name does not say what to write", Hint: "end it in " + spell.Alternatives(endings)}
}

// A Style describes the screen that the text form is written for. The zero
// value suits a file or a pipe.
type Style struct {
	Color   bool
	Columns int // the width of the terminal; 0 if there is none
}

// ErrNoRoute is returned, before anything is written, for a form that holds
// nothing but a route when none was found.
var ErrNoRoute = errors.New("no route")

func unsupported(form Form) error { return fmt.Errorf("this result has no %s form", form) }
