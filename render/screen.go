package render

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
)

// The most lines that a map takes in full, and reduced.
const maxLines, reducedLines = 200, 40

// A screen is one map drawn in characters.
type screen struct {
	*Picture
	tiling
	key     *textLegend
	lines   []textLine
	pitch   image.Point // from one tile to the next, in characters
	first   image.Point // the middle of the top left tile
	fenced  bool        // thin walls have lines and columns of their own
	reduced bool        // a tile is more than one cell
}

func newScreen(p *Picture, width int, key *textLegend) *screen {
	window := p.crop()
	w, h := window.Dx(), window.Dy()
	s := &screen{Picture: p, tiling: tiling{window, w, h}, key: key}
	highest := 10
	for _, m := range p.Marks {
		highest = max(highest, m.Number)
	}
	digits := min(len(strconv.Itoa(highest)), 4)
	size := image.Point{}
	switch {
	case p.Grid.HasWalls() && 2*w+1 <= width && 2*h+1 <= maxLines:
		s.fenced, s.pitch = true, image.Pt(min(4, (width-1)/w), 2)
		s.first, size = image.Pt(s.pitch.X/2, 1), image.Pt(1, 1)
	case !p.Grid.HasWalls() && w <= width && h <= maxLines:
		s.pitch = image.Pt(min(digits+1, width/w), 1)
		s.first.X = (s.pitch.X - 1) / 2
	default:
		// A character is about twice as high as it is wide.
		across := max(float64(w)/float64(width), float64(h)/(2*reducedLines), 1)
		s.columns, s.rows = min(int(math.Ceil(float64(w)/across)), width), int(math.Ceil(float64(h)/(2*across)))
		s.reduced, s.pitch = true, image.Pt(1, 1)
		key.add("", plain, fmt.Sprintf("reduced: %.0f x %.0f cells to a character", float64(w)/float64(s.columns), float64(h)/float64(s.rows)))
	}
	for range s.rows*s.pitch.Y + size.Y {
		s.lines = append(s.lines, styled(strings.Repeat(" ", s.columns*s.pitch.X+size.X), plain))
	}
	return s
}

// middle returns the character at the middle of a tile.
func (s *screen) middle(tile image.Point) image.Point {
	return s.first.Add(image.Pt(tile.X*s.pitch.X, tile.Y*s.pitch.Y))
}

func (s *screen) tileAt(at point) image.Point { return s.tileOf(nearestCell(at, s.window)) }

func (s *screen) set(at image.Point, letter rune, st style) { s.lines[at.Y][at.X] = glyph{letter, st} }

// fill writes one letter right across a tile.
func (s *screen) fill(tile image.Point, letter rune, st style) {
	left := tile.X * s.pitch.X
	for x := left; x < left+s.pitch.X; x++ {
		s.set(image.Pt(x, s.middle(tile).Y), letter, st)
	}
}

// tiles calls visit for each tile that cover inks at least so much of.
func (s *screen) tiles(cover *image.Alpha, least uint8, visit func(image.Point)) {
	if cover == nil {
		return
	}
	for i, alpha := range cover.Pix {
		if alpha >= least {
			visit(image.Pt(i%s.columns, i/s.columns))
		}
	}
}

func (s *screen) drawFloor(kinds []*image.Alpha) {
	if s.pitch.X > 1 && !s.fenced {
		for i := range s.columns * s.rows {
			s.set(s.middle(image.Pt(i%s.columns, i/s.columns)), '·', dim)
		}
	}
	shadeWith := func(cover *image.Alpha, look shade, name string) {
		used := false
		s.tiles(cover, 128, func(tile image.Point) {
			s.fill(tile, look.letter, look.style)
			used = true
		})
		if used {
			s.key.add(string(look.letter), look.style, name)
		}
	}
	shadeWith(kinds[grid.Margin], kindShades[grid.Margin], kindShades[grid.Margin].name)
	groundCovers(s.Grid, s.tiling, func(cover *image.Alpha, look shade) { shadeWith(cover, look, look.name) })
	for _, a := range s.Areas {
		shadeWith(s.share(a.Has), areaShades[a.Kind], a.name())
	}
	for _, k := range [...]grid.Kind{grid.KeepOut, grid.Unknown} {
		shadeWith(kinds[k], kindShades[k], kindShades[k].name)
	}
	for i, letter := range []rune("░▒█") {
		s.tiles(kinds[grid.Blocked], [3]uint8{12, 30, 150}[i], func(tile image.Point) { s.fill(tile, letter, dim) })
	}
	shadeWith(kinds[rack], rackShade, s.rackName())
	s.drawArrows()
	if s.fenced {
		s.drawFences()
	} else if s.Grid.HasWalls() {
		s.key.add("", plain, "thin walls are left out")
	}
}

// drawFences draws thin walls in ASCII, which sets them apart from the route.
func (s *screen) drawFences() {
	for y := 0; y <= s.rows; y++ {
		for x := 0; x <= s.columns; x++ {
			c, corner := grid.Cell(s.window.Min.Add(image.Pt(x, y))), image.Pt(x*s.pitch.X, 2*y)
			s.set(corner, '+', dim)
			if y < s.rows && wallBetween(s.Grid, c.Step(grid.Left), c) {
				s.set(corner.Add(image.Pt(0, 1)), '|', dim)
			}
			for i := 1; i < s.pitch.X && x < s.columns && wallBetween(s.Grid, c.Step(grid.Up), c); i++ {
				s.set(corner.Add(image.Pt(i, 0)), '-', dim)
			}
		}
	}
}
