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
	r.lines.Release()
	width, height, err := r.readMovingAIHeader()
	if err != nil {
		return nil, err
	}
	// The slices grow with the rows that are there, not with what the header claims.
	var kinds []grid.Kind
	var water []bool
	for len(kinds) < width*height {
		line, ok := r.lines.Next()
		if !ok {
			return nil, fault.Saying(&fault.Error{Line: r.lines.Line()}, "the file may be cut short", "the header gives %d rows, but %d follow", height, len(kinds)/width)
		}
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		kinds, err = appendTerrain(source.Grow(kinds, width, width*height), line, r.lines.Line(), width)
		if err != nil {
			return nil, err
		}
		if row := bytes.TrimSpace(line); bytes.ContainsAny(row, "Ww") {
			water = append(water, make([]bool, len(kinds)-len(water))...)
			for x, c := range row {
				water[len(kinds)-width+x] = c == 'W' || c == 'w'
			}
		}
	}
	end := r.lines.Hold()
	if next := r.peek(); len(next) == width && len(bytes.Trim(next, ".GSWT@O")) == 0 {
		return nil, fault.Saying(&fault.Error{Line: end.NextLine()}, "correct the height", "the map has more rows than the %d that its header gives", height)
	}
	g, err := grid.New(width, height, kinds)
	if err != nil {
		return nil, err
	}
	m := &layout.Map{Format: layout.MovingAI, Grid: g}
	if water != nil {
		wet := func(c grid.Cell) bool { return g.Index(c) < len(water) && water[g.Index(c)] }
		m.Grid = g.WithWalls(func(c grid.Cell, move grid.Move) bool { return wet(c) != wet(c.Step(move)) })
		m.Warn("the map has water (W), which can be crossed but not entered from the ground")
	}
	return m, nil
}

func (r *Reader) readMovingAIHeader() (width, height int, err error) {
	const hint = "the header is four lines: type octile, height H, width W, map"
	size, begun := map[string]string{}, false
	for {
		line, ok := r.lines.Next()
		if !ok {
			return 0, 0, fault.Saying(&fault.Error{Line: r.lines.Line()}, hint, "the header never ends")
		}
		words := strings.Fields(strings.ToLower(string(line[:min(len(line), 100)])))
		switch {
		case !begun || len(words) == 0:
			begun = begun || source.IsMovingAI(bytes.TrimSpace(line))
		case len(words) == 2 && (words[0] == "width" || words[0] == "height"):
			size[words[0]] = words[1]
			if len(size) < 2 {
				continue
			}
			width, height, err = source.ParseSize(size["width"], size["height"])
			if err != nil {
				return 0, 0, fault.Saying(source.AtByte(r.lines.Line(), line, 0), hint, "%v", err)
			}
		case words[0] == "map" && len(size) == 2:
			return width, height, nil
		default:
			return 0, 0, fault.Saying(source.AtByte(r.lines.Line(), line, 0), hint, "this line does not belong here in the header")
		}
	}
}

// terrain holds one more than the Kind of each letter, and 0 for the rest.
var terrain = [256]grid.Kind{
	'.': 1 + grid.Free, 'G': 1 + grid.Free, 'S': 1 + grid.Free, 'W': 1 + grid.Free,
	'g': 1 + grid.Free, 's': 1 + grid.Free, 'w': 1 + grid.Free,
	'T': 1 + grid.Blocked, 'O': 1 + grid.Blocked, '@': 1 + grid.Blocked,
	't': 1 + grid.Blocked, 'o': 1 + grid.Blocked,
}

func appendTerrain(kinds []grid.Kind, line []byte, number, width int) ([]grid.Kind, error) {
	row := bytes.TrimSpace(line)
	indent := bytes.Index(line, row[:1])
	for x, c := range row[:min(len(row), width)] {
		if terrain[c] == 0 {
			return nil, fault.Saying(source.AtByte(number, line, indent+x), "a Moving AI map has . G S W for open cells, and @ O T for blocked ones", "unknown symbol %.1q", row[x:])
		}
		kinds = append(kinds, terrain[c]-1)
	}
	if len(row) != width {
		return nil, fault.Saying(source.AtByte(number, line, indent+min(len(row), width)), "correct the row, or the width in the header", "this row has %d cells, not %d", len(row), width)
	}
	return kinds, nil
}
