package mapfile

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/image"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/sheet"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
	"github.com/tilewalk/tilewalk/mapfile/internal/text"
)

// Read reads the one map in r. An input that holds several is an error.
func Read(r io.Reader, opt Options) (*Map, error) {
	found, err := readOne(r, opt, layout.Options{})
	if err != nil {
		return nil, err
	}
	return mapOf(found), nil
}

// ReadFile is [Read] for a file on disk. Unless opt has its own Open, the image
// of a ROS map comes from the disk too.
func ReadFile(path string, opt Options) (*Map, error) {
	open := func(path string) (io.ReadCloser, error) { return os.Open(path) }
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	opt.Name = path
	if opt.Open == nil {
		opt.Open = open
	}
	return Read(f, opt)
}

// ReadAll yields the maps in r, each as soon as its last line has arrived. Only
// texts and drawings come several to a file. The first error ends the sequence,
// and an input with no map is an error.
func ReadAll(r io.Reader, opt Options) iter.Seq2[*Map, error] {
	return func(yield func(*Map, error) bool) {
		for found, err := range readAll(r, opt, layout.Options{}) {
			if !yield(mapOf(found), err) {
				return
			}
		}
	}
}

// readOne reads an input that must hold one map. purpose has the options that a user cannot set.
func readOne(in io.Reader, opt Options, purpose layout.Options) (*layout.Map, error) {
	var first *layout.Map
	warn := opt.Warn
	opt.Warn = func(warning string) {
		if first != nil {
			first.Warnings = append(first.Warnings, warning)
		} else if warn != nil {
			warn(warning)
		}
	}
	for m, err := range readAll(in, opt, purpose) {
		if err != nil {
			return nil, err
		}
		if first != nil {
			return nil, &ParseError{File: opt.Name, Line: m.Line, Msg: "a second map begins here, where only one is wanted", Hint: "keep one map in the file"}
		}
		first = m
	}
	return first, nil
}

func readAll(in io.Reader, opt Options, purpose layout.Options) iter.Seq2[*layout.Map, error] {
	return func(yield func(*layout.Map, error) bool) {
		r := reader{Options: purpose}
		err := r.open(in, opt)
		for more := true; more && err == nil; more = r.Format == layout.Text {
			var m *layout.Map
			m, err = r.next()
			if m == nil || err != nil {
				break
			}
			m.Warnings = append(r.warnings(), m.Warnings...)
			r.applyResolution(m)
			if !yield(m, nil) {
				return
			}
		}
		for _, warning := range r.warnings() {
			if opt.Warn != nil {
				opt.Warn(warning)
			}
		}
		if err != nil {
			// A failed read looks like a short file, and is the truer cause.
			if r.lines != nil && r.lines.Err() != nil {
				err = r.lines.Err()
			}
			yield(nil, fault.InFile(opt.Name, err))
		}
	}
}

// A reader holds the state of one input. Once it is open, its Format is decided,
// and is Text for drawings too.
type reader struct {
	layout.Options
	in     *bufio.Reader
	file   *table.File       // nil for an image
	lines  *textfile.Scanner // nil for an image or a workbook
	text   *text.Reader      // of those lines
	warned int               // how many of the file's warnings have been passed on
}

func (r *reader) open(in io.Reader, opt Options) (err error) {
	if in == nil {
		return source.ErrNoReader
	}
	if err := opt.check(); err != nil {
		return err
	}
	r.Name, r.Open, r.Format = opt.Name, opt.Open, layout.Format(opt.Format)
	r.FreeThresh, r.Resolution, r.Size = opt.FreeThresh, opt.Resolution, textfile.Size(in)
	r.Spec, err = layout.ParseSpec(opt.Legend, opt.Floor, opt.PreferExits)
	if err != nil {
		return err
	}
	r.in = bufio.NewReader(in)
	if r.Format == layout.Image || r.Format == "" && source.ImageKind(r.in) != "" {
		r.Format = layout.Image
		return nil
	}
	r.file, err = table.Open(r.in, table.Options{Sheet: opt.Sheet, Encoding: opt.Encoding})
	switch {
	case err != nil:
		return err
	case r.file.Sheet != nil && r.Format != "" && r.Format != layout.Sheet:
		return fault.New("leave out Options.Format", "this is a workbook, which cannot be read as %s", r.Format)
	case r.file.Sheet != nil:
		r.Format = layout.Sheet
		return nil
	}
	r.lines, err = source.OpenText(bufio.NewReader(r.file))
	if err != nil {
		return err
	}
	if file, ok := in.(io.ReaderAt); ok && r.Size > grid.MaxCells && opt.Encoding == "" {
		if err := text.CheckFile(io.NewSectionReader(file, 0, r.Size)); err != nil {
			return err
		}
	}
	r.text = text.NewReader(r.lines, r.Options)
	r.Format, err = r.text.Decide()
	if r.Format == layout.Drawing {
		r.Format = layout.Text
	}
	return err
}

func (opt Options) check() error {
	switch {
	case !(opt.Resolution >= 0) || math.IsInf(opt.Resolution, 0):
		return fmt.Errorf("the resolution must be a number of metres above 0, not %v", opt.Resolution)
	case opt.FreeThresh != nil && !(*opt.FreeThresh >= 0 && *opt.FreeThresh <= 1):
		return fmt.Errorf("the free threshold must be from 0 to 1, not %v", *opt.FreeThresh)
	case opt.Format != "" && !slices.Contains(Formats(), opt.Format):
		return fmt.Errorf("the format must be one of %v, not %q", Formats(), opt.Format)
	}
	return nil
}

// next reads the next map. Of a text, it returns nil after the last.
func (r *reader) next() (*layout.Map, error) {
	switch {
	case r.Format == layout.Image:
		return image.Read(r.in, r.Options)
	case r.Format == layout.ROS:
		return image.ReadROS(r.lines, r.Options)
	case r.Format == layout.MovingAI:
		return r.text.ReadMovingAI()
	case r.Format == layout.Text:
		return r.text.NextFloor()
	case r.file.Sheet != nil:
		return sheet.ReadWorkbook(r.file.Sheet, r.Options)
	}
	return sheet.Read(r.lines, r.Options)
}

// warnings returns those about the file that have arisen since the last call.
func (r *reader) warnings() (warnings []string) {
	if r.file != nil {
		warnings = slices.Clone(r.file.Warnings()[r.warned:])
		r.warned += len(warnings)
	}
	if r.text != nil {
		warnings = append(warnings, r.text.LeftOut.Take()...)
	}
	return warnings
}

func (r *reader) applyResolution(m *layout.Map) {
	switch {
	case m.Resolution == 0:
		m.Resolution = r.Resolution
	case r.Resolution != 0 && float32(r.Resolution) != float32(m.Resolution):
		m.Warn("Options.Resolution %g is ignored: the map says %g", r.Resolution, m.Resolution)
	}
}
