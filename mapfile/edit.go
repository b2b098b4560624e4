package mapfile

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/edit"
	"github.com/tilewalk/tilewalk/mapfile/internal/image"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// Edits are changes to one map of a file.
type Edits struct {
	Floor int // which map of the file, from 0
	// Free becomes plain floor, and then Wall becomes blocked. Either replaces
	// whatever a cell holds: a mark, an arrow, terrain or a shelf.
	Free, Wall []grid.Cell
	// Remove and Raise change the thin walls of a maze drawing, in that order.
	Remove, Raise []Side
}

// A Side is one of the four sides of a cell.
type Side struct {
	Cell grid.Cell
	Move grid.Move
}

// Edited is a map's file after [Edit].
type Edited struct {
	// Files has the map, and after a ROS map its image. Text is UTF-8.
	Files []File
	// Legend and Format replace those of the options for reading Files[0].
	Legend string
	Format Format
}

// A File is a name and its content.
type File struct {
	Name string
	Data []byte
}

// Edit changes cells of the map in data, and writes it again in its own format.
// All other cells keep their meaning, and the other floors of a text their lines.
//
// The rows of a text come back with one symbol for each cell, a workbook as CSV
// without its titles, and an image in greys, as PGM or PNG.
func Edit(data []byte, opt Options, e Edits) (*Edited, error) {
	opt.Warn = nil
	m, err := floorOf(data, opt, e.Floor)
	if err != nil {
		return nil, err
	}
	if err := e.check(m); err != nil {
		return nil, err
	}
	var r reader
	if err := r.open(bytes.NewReader(data), opt); err != nil {
		return nil, err
	}
	if m.Key == nil {
		return r.editImage(opt, e)
	}
	d := edit.New(m, e.Free, e.Wall)
	files, format, err := r.rewrite(d, e)
	if err != nil {
		return nil, err
	}
	if format == Sheet {
		opt.Sheet, e.Floor = "", 0
		if m.Format != layout.Sheet || r.file.Sheet != nil || strings.EqualFold(path.Ext(opt.Name), ".tsv") {
			opt.Name = withExtension(opt.Name, ".csv")
		}
	}
	// An edit may remove the very symbols that chose the legend, so each is tried on the result.
	opt.Format = cmp.Or(format, opt.Format)
	for _, legend := range []string{opt.Legend + d.Additions, cmp.Or(opt.Legend, m.Legend) + d.Additions} {
		for _, file := range files {
			if opt.Encoding != "" {
				file = append([]byte("\ufeff"), file...) // which overrules the encoding
			}
			opt.Legend = legend
			if again, err := floorOf(file, opt, e.Floor); err == nil && d.Matches(again) {
				return &Edited{Files: []File{{opt.Name, file}}, Legend: legend, Format: opt.Format}, nil
			}
		}
	}
	return nil, fault.InFile(opt.Name, fault.New("make this change in the file itself", "the map would be read differently after this change"))
}

func floorOf(data []byte, opt Options, floor int) (*layout.Map, error) {
	n := 0
	for m, err := range readAll(bytes.NewReader(data), opt, layout.Options{}) {
		if err != nil || n == floor {
			return m, err
		}
		n++
	}
	return nil, fault.InFile(opt.Name, fault.New("", "the file has no floor %d", floor+1))
}

func (e Edits) check(m *layout.Map) error {
	cells := slices.Concat(e.Free, e.Wall)
	for _, side := range slices.Concat(e.Remove, e.Raise) {
		if m.Format != layout.Drawing || side.Move > grid.Up {
			return fault.New("", "only a maze drawing has thin walls, on the four sides of its cells")
		}
		cells = append(cells, side.Cell)
	}
	if i := slices.IndexFunc(cells, func(c grid.Cell) bool { return !m.Grid.Contains(c) }); i >= 0 {
		return fault.New("", "the cell %v is off the map", cells[i])
	}
	return nil
}

// rewrite returns ways to write the draft, the closest to its file first, and the
// format that they must be read in, if that cannot be left to their content.
func (r *reader) rewrite(d *edit.Draft, e Edits) (files [][]byte, format Format, err error) {
	width, height := d.Grid.Width(), d.Grid.Height()
	switch {
	case d.Format == layout.MovingAI:
		return [][]byte{fmt.Appendf(nil, "type octile\nheight %d\nwidth %d\nmap\n%s", height, width, d.Rows())}, "", nil
	case d.Format == layout.Sheet || d.HasWords():
		file, err := d.CSV()
		return [][]byte{file}, Sheet, err
	}
	parts, err := r.text.Split(d.Map.Rows[0], d.Map.Rows[1])
	if err != nil {
		return nil, "", err
	}
	before, own, after := parts[0], parts[1], parts[2]
	if d.Format == layout.Drawing {
		drawing := d.Drawing(own)
		for i, side := range slices.Concat(e.Remove, e.Raise) {
			drawing.SetWall(side.Cell, side.Move, i >= len(e.Remove))
		}
		return [][]byte{slices.Concat(before, drawing.Text(), after)}, "", nil
	}
	header := fmt.Appendf(nil, "%d %d\n", width, height)
	if d.Compass != nil {
		header = fmt.Appendf(nil, "%d %d %d\n", height, width, *d.Compass)
	}
	rows := d.Rows()
	return [][]byte{slices.Concat(before, rows, after), slices.Concat(before, header, rows, after)}, "", nil
}

func (r *reader) editImage(opt Options, e Edits) (*Edited, error) {
	edited := &Edited{Legend: opt.Legend, Format: opt.Format}
	if r.Format == layout.Image {
		img, err := image.Repaint(r.in, r.Options, e.Free, e.Wall)
		edited.Files = []File{{withExtension(opt.Name, img.Extension), img.Data}}
		return edited, err
	}
	start := r.lines.Hold()
	name, line := image.NameOf(r.lines)
	r.lines.Rewind(start)
	img, err := image.RepaintROS(r.lines, r.Options, e.Free, e.Wall)
	if err != nil {
		return nil, err
	}
	// The image is to lie beside the YAML file, whatever folder that has named.
	renamed := withExtension(name[strings.LastIndexAny(name, `/\`)+1:], img.Extension)
	lines := bytes.SplitAfter(r.lines.Since(start), []byte{'\n'})
	key, value, found := bytes.Cut(lines[line-1], []byte(name))
	if !found {
		return nil, fault.InFile(opt.Name, fault.New("write image: "+renamed, "the name of the image cannot be changed as it is written"))
	}
	lines[line-1] = slices.Concat(key, []byte(renamed), value)
	edited.Files = []File{{opt.Name, slices.Concat(lines...)}, {renamed, img.Data}}
	return edited, nil
}

func withExtension(name, extension string) string {
	if strings.EqualFold(path.Ext(name), extension) {
		return name
	}
	return strings.TrimSuffix(name, path.Ext(name)) + extension
}
