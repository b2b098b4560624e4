package job

import (
	"errors"
	"io/fs"

	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/mapfile"
)

// Explain returns any error of a job as a fault, with its place and its hint
// where it has them.
func Explain(err error) *report.Fault {
	if fault, ok := errors.AsType[*report.Fault](err); ok {
		return fault
	}
	if e, ok := errors.AsType[*mapfile.ParseError](err); ok {
		return &report.Fault{File: e.File, Line: e.Line, Col: e.Col, Source: e.Source, Msg: e.Msg, Hint: e.Hint}
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return &report.Fault{File: e.Path, Msg: "cannot " + e.Op + ": " + e.Err.Error()}
	}
	return &report.Fault{Msg: err.Error()}
}
