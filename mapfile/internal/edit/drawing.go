package edit

import (
	"strings"
	"unicode"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// A Drawing is the lines of a maze drawing, which is changed in place.
type Drawing struct {
	lines         [][]rune
	indent, pitch int
}

// Drawing returns text, which is the lines that the draft was read from, with its changed cells.
func (d *Draft) Drawing(text []byte) *Drawing {
	w := new(Drawing)
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if line != "" {
			w.lines = append(w.lines, []rune(line))
		}
	}
	top := len([]rune(strings.TrimSpace(string(w.lines[0]))))
	w.indent, w.pitch = len(w.lines[0])-top, (top-1)/d.Grid.Width()
	for _, c := range d.changed {
		for x := 1; x < w.pitch; x++ {
			*w.at(2*c.Y+1, c.X*w.pitch+x) = ' '
		}
		if code := d.codes[d.Grid.Index(c)]; d.roles[code] == layout.WallRole {
			*w.at(2*c.Y+1, c.X*w.pitch+w.pitch/2) = d.Key.Symbol(code)
		}
		for side := grid.Right; side <= grid.Up; side++ { // A mark may stand in the outer wall.
			step := grid.Cell{}.Step(side)
			if strings.ContainsRune("SEG", *w.at(2*c.Y+1+step.Y, w.pitch*(2*c.X+1+step.X)/2)) {
				w.SetWall(c, side, true)
			}
		}
	}
	return w
}

// at returns a character, and restores the trailing spaces up to it.
func (w *Drawing) at(line, column int) *rune {
	for len(w.lines[line]) <= w.indent+column {
		w.lines[line] = append(w.lines[line], ' ')
	}
	return &w.lines[line][w.indent+column]
}

// SetWall raises or removes the wall on one side of c.
func (w *Drawing) SetWall(c grid.Cell, side grid.Move, raised bool) {
	strokes := []rune("  ")
	if raised && *w.at(0, 0) > unicode.MaxASCII {
		strokes = []rune("│─")
	} else if raised {
		strokes = []rune("|-")
	}
	step := grid.Cell{}.Step(side)
	if step.Y == 0 {
		*w.at(2*c.Y+1, (c.X+max(step.X, 0))*w.pitch) = strokes[0]
		return
	}
	for x := 1; x < w.pitch; x++ {
		*w.at(2*c.Y+1+step.Y, c.X*w.pitch+x) = strokes[1]
	}
}

// Text returns the lines.
func (w *Drawing) Text() []byte {
	var text []byte
	for _, line := range w.lines {
		text = append(append(text, string(line)...), '\n')
	}
	return text
}
