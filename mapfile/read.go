package mapfile

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"math"
	"os"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/image"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/sheet"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
	"github.com/tilewalk/tilewalk/mapfile/internal/text"
)

// Read reads the one map in r. An input that holds several is an error.
func Read(r io.Reader, opt Options) (*Map, error) { return one(opt, readAll(r, opt, false)) }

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
func ReadAll(r io.Reader, opt Options) iter.Seq2[*Map, error] { return readAll(r, opt, false) }

func one(opt Options, maps iter.Seq2[*Map, error]) (*Map, error) {
	var first *Map
	for m, err := range maps {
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

func readAll(in io.Reader, opt Options, mask bool) iter.Seq2[*Map, error] {
	return func(yield func(*Map, error) bool) {
		var r reader
		next, more, err := r.begin(in, opt, mask)
		for err == nil {
			var found *layout.Map
			found, err = next()
			if found == nil || err != nil {
				break
			}
			m := mapOf(found)
			opt.applyResolution(m)
			if !yield(m, nil) || !more {
				return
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

// A reader holds the state of one input.
type reader struct {
	layout.Options
	lines *textfile.Scanner
}

// begin returns the function that reads the next map of in, and whether there
// may be more than one. The function returns nil after the last.
func (r *reader) begin(in io.Reader, opt Options, mask bool) (next func() (*layout.Map, error), more bool, err error) {
	r.Options = layout.Options{Name: opt.Name, Open: opt.Open, Legend: opt.Legend, FreeThresh: opt.FreeThresh, Resolution: opt.Resolution, Mask: mask}
	switch {
	case in == nil:
		return nil, false, source.ErrNoReader
	case !(r.Resolution >= 0) || math.IsInf(r.Resolution, 0):
		return nil, false, fmt.Errorf("the resolution must be a number of metres above 0, not %v", r.Resolution)
	case r.FreeThresh != nil && !(*r.FreeThresh >= 0 && *r.FreeThresh <= 1):
		return nil, false, fmt.Errorf("the free threshold must be from 0 to 1, not %v", *r.FreeThresh)
	}
	r.Legends, err = layout.ParseLegend(r.Legend, opt.PreferExits)
	if err != nil {
		return nil, false, err
	}
	buffered := bufio.NewReader(in)
	if kind := source.ImageKind(buffered); kind != "" {
		return func() (*layout.Map, error) { return image.Read(buffered, r.Options) }, false, nil
	}
	r.lines, err = source.OpenText(buffered)
	if err != nil {
		return nil, false, err
	}
	floors := text.NewReader(r.lines, r.Options)
	format, err := floors.Sniff()
	switch Format(format) {
	case ROS:
		return func() (*layout.Map, error) { return image.ReadROS(r.lines, r.Options) }, false, err
	case MovingAI:
		return floors.ReadMovingAI, false, err
	case Sheet:
		return func() (*layout.Map, error) { return sheet.Read(r.lines, r.Options) }, false, err
	default:
		return floors.NextFloor, true, err
	}
}

func (r Options) applyResolution(m *Map) {
	switch {
	case m.Resolution == 0:
		m.Resolution = r.Resolution
	case r.Resolution != 0 && float32(r.Resolution) != float32(m.Resolution):
		m.warn("--resolution %g is ignored: the map says %g", r.Resolution, m.Resolution)
	}
}
