package text

import (
	"bytes"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// ReadMovingAI reads a map of the Moving AI benchmarks.
func (r *Reader) ReadMovingAI() (*layout.Map, error) {
	width, height, err := r.readMovingAIHeader()
	if err != nil {
		return nil, err
	}
	legend := r.Spec.Extend(layout.NewLegend("", ".GSW", "@OT"))
	// The picture grows with the rows that are there, not with what the header claims.
	var p layout.Picture
	for len(p.Ends) < height {
		l := r.begin()
		r.take()
		if l.kind == end {
			return nil, fault.Saying(&fault.Error{Line: l.number() - 1}, "the file may be cut short", "the header gives %d rows, but %d follow", height, len(p.Ends))
		}
		if l.kind == blank {
			continue
		}
		p.Codes = source.Grow(p.Codes, width, width*height)
		if err := r.addMovingAIRow(&p, l, legend, width); err != nil {
			return nil, err
		}
	}
	next := r.filled(0)
	if text := r.text(next); len(text) == width && len(bytes.Trim(text, ".GSWT@O")) == 0 {
		return nil, fault.Saying(&fault.Error{Line: next.number()}, "correct the height", "the map has more rows than the %d that its header gives", height)
	}
	for r.begin().kind != end {
		r.leaveOut("a note")
	}
	k, _, _ := r.Spec.NewKey(p, nil)
	k.Use(legend)
	m, err := k.Build()
	if err != nil {
		return nil, err
	}
	m.Format = layout.MovingAI
	if k.Roles['W'] == layout.FloorRole && !r.Spec.Names("W") || k.Roles['w'] == layout.FloorRole && !r.Spec.Names("w") {
		m.Grid = m.Grid.WithWater(func(c grid.Cell) bool { return k.CodeAt(c) == 'W' || k.CodeAt(c) == 'w' })
		m.Warn("the map has water (W), which can be crossed and left, but not entered from the ground")
	}
	return m, nil
}

func (r *Reader) readMovingAIHeader() (width, height int, err error) {
	const hint = "the header is four lines: type octile, height H, width W, map"
	for r.begin().kind != end && !source.IsMovingAI(r.text(r.peek(0))) {
		r.leaveOut("a title")
	}
	if r.take().kind == end {
		return 0, 0, fault.New(hint, "this is not a Moving AI map: no line says type octile")
	}
	size := map[string]string{}
	for l := r.take(); l.kind != end; l = r.take() {
		text := r.text(l)
		words := strings.Fields(strings.ToLower(string(text[:min(len(text), 100)])))
		switch {
		case len(words) == 0:
		case len(words) == 2 && (words[0] == "width" || words[0] == "height"):
			size[words[0]] = words[1]
			if len(size) < 2 {
				continue
			}
			width, height, err = source.ParseSize(size["width"], size["height"])
			if err != nil {
				return 0, 0, fault.Saying(r.at(l), hint, "%v", err)
			}
		case words[0] == "map" && len(size) == 2:
			return width, height, nil
		default:
			return 0, 0, fault.Saying(r.at(l), hint, "this line does not belong here in the header")
		}
	}
	return 0, 0, fault.Saying(&fault.Error{Line: r.lines.Line()}, hint, "the header never ends")
}

func (r *Reader) addMovingAIRow(p *layout.Picture, l line, legend *layout.Legend, width int) error {
	whole, row := r.whole(l), r.text(l)
	indent := bytes.Index(whole, row[:1])
	for x, c := range row[:min(len(row), width)] {
		if c > '~' || legend.Role(rune(c)) == layout.NoRole {
			return fault.Saying(source.AtByte(l.number(), whole, indent+x), "a Moving AI map has . G S W for open cells, and @ O T for blocked ones", "unknown symbol %.1q", row[x:])
		}
	}
	if len(row) != width {
		return fault.Saying(source.AtByte(l.number(), whole, indent+min(len(row), width)), "correct the row, or the width in the header", "this row has %d cells, not %d", len(row), width)
	}
	p.Add(0, row...)
	p.EndRow()
	return nil
}
