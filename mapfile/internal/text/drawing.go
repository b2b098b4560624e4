package text

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// A drawing is a maze with its walls between the cells. Cell x,y lies on line
// 2y+1, between the columns pitch*x and pitch*(x+1).
type drawing struct {
	body
	lines         [][]byte // without their common indent
	offsets       []int    // of each line in the block
	pitch         int
	width, height int
}

// postPitch returns the distance between the posts of a line such as +--+  +,
// or 0 if it is not one.
func postPitch(line []byte) int {
	if len(line) < 3 || line[0] != '+' && line[0] != 'o' {
		return 0
	}
	pitch := bytes.IndexByte(line[1:], line[0]) + 1
	if pitch < 2 || (len(line)-1)%pitch != 0 || bytes.IndexByte(line, '-') < 0 {
		return 0
	}
	for x, c := range line {
		if (x%pitch == 0) != (c == line[0]) {
			return 0
		}
	}
	return pitch
}

// findDrawing returns b as a drawing, or nil if it has no posts and walls, and whether
// it is one rather than a ruled table or a floor in a frame.
func findDrawing(b body) (*drawing, bool) {
	d := &drawing{body: b}
	indent := 0
	for offset, row := range b.rows {
		if d.lines == nil {
			top := bytes.TrimLeft(row, " \t")
			d.pitch, indent = postPitch(top), len(row)-len(top)
			if d.pitch == 0 || bytes.IndexByte(b.Text, '|') < 0 {
				return nil, false
			}
			d.width = (len(top) - 1) / d.pitch
		}
		cut := min(indent, len(row)-len(bytes.TrimLeft(row, " \t")))
		d.lines, d.offsets = append(d.lines, row[cut:]), append(d.offsets, offset+cut)
	}
	if d.lines == nil {
		return nil, false
	}
	d.height = len(d.lines) / 2
	return d, !d.isTable() && !d.isFrame()
}

// isFrame reports whether the only posts are the corners of a frame.
func (d *drawing) isFrame() bool {
	for y := 2; y < len(d.lines); y += 2 {
		if d.width == 1 && (d.char(y, 0) != d.lines[0][0] || d.char(y, d.pitch) != d.lines[0][0]) {
			return true
		}
	}
	return d.width == 1 && d.height < 2
}

// isTable reports whether every cell has all its walls, as no maze does.
func (d *drawing) isTable() bool {
	for _, line := range d.lines {
		ruled := line[0] != '|' && bytes.IndexByte(line, ' ') < 0
		if !ruled && bytes.Count(line, []byte{'|'}) != d.width+1 || len(line) != len(d.lines[0]) {
			return false
		}
	}
	return true
}

// char returns what stands at a column of a line, whose trailing spaces may be lost.
func (d *drawing) char(line, column int) byte {
	if column >= len(d.lines[line]) {
		return ' '
	}
	return d.lines[line][column]
}

// side returns what stands on one side of c. Only the middle of a wall counts.
func (d *drawing) side(c grid.Cell, m grid.Move) byte {
	step := grid.Cell{}.Step(m)
	return d.char(2*c.Y+1+step.Y, (d.pitch*(2*c.X+1+step.X))/2)
}

func (d *drawing) check() error {
	if err := grid.CheckSize(d.width, d.height); err != nil {
		return fault.Saying(d.At(d.offsets[0]), "", "%v", err)
	}
	for y, line := range d.lines {
		if last := d.width * d.pitch; len(line) > last+1 {
			return fault.Saying(d.At(d.offsets[y]+last+1), "keep every line within the top wall", "this line is longer than the first")
		}
		for x, post := 0, 0; x < len(line); x++ {
			if x > post {
				post += d.pitch
			}
			if c := line[x]; c == '|' && x != post || c == '+' && (x != post || y%2 == 1) {
				hint := fmt.Sprintf("lines of posts and lines of cells take turns, with a post every %d characters", d.pitch)
				return fault.Saying(d.At(d.offsets[y]+x), hint, "%q is out of line with the posts of the first line", c)
			}
		}
	}
	if last := len(d.lines) - 1; last%2 == 1 {
		return fault.Saying(d.At(d.offsets[last]), "end it with a line of posts like its first", "the drawing has no bottom wall")
	}
	return nil
}

func (d *drawing) draw(p *layout.Picture) error {
	for y := range d.height {
		line, offset := d.lines[2*y+1], d.offsets[2*y+1]
		for x := range d.width {
			from := min(x*d.pitch+1, len(line))
			inside := line[from:min(from+d.pitch-1, len(line))]
			mark := bytes.TrimLeft(inside, " ")
			at := offset + from + len(inside) - len(mark)
			mark = bytes.TrimRight(mark, " ")
			switch len(mark) {
			case 0:
				p.Add(at, d.outside(grid.Cell{X: x, Y: y}, "SEG"))
			case 1:
				p.Add(at, mark[0])
			default:
				return fault.Saying(d.At(at), "mark a cell with one symbol, such as S, E or *", "this cell holds more than one symbol")
			}
		}
		p.EndRow()
	}
	return nil
}

// outside returns the first of symbols that stands on a side of c facing outwards, or blank.
func (d *drawing) outside(c grid.Cell, symbols string) byte {
	if c.X > 0 && c.Y > 0 && c.X < d.width-1 && c.Y < d.height-1 {
		return layout.Blank
	}
	for m, outer := range [4]bool{c.X == d.width-1, c.Y == d.height-1, c.X == 0, c.Y == 0} {
		if side := d.side(c, grid.Move(m)); outer && strings.IndexByte(symbols, side) >= 0 {
			return side
		}
	}
	return layout.Blank
}

func (r *Reader) readDrawing(d *drawing) (*layout.Map, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	m, err := r.paint(d.body, d.draw)
	if err != nil {
		return nil, err
	}
	unknown := 0
	m.Format = layout.Drawing
	m.Grid = m.Grid.WithWalls(func(c grid.Cell, move grid.Move) bool {
		side := d.side(c, move)
		if side == '.' {
			unknown++
		}
		return side != ' '
	})
	if unknown > 0 {
		m.Warn("walls drawn as dots are not known, and are taken to be there: %d in all", unknown)
	}
	m.Gaps = layout.Gaps(d.width, d.height, func(c grid.Cell, out grid.Move) bool { return d.side(c, out) == ' ' })
	if m.Start == nil && len(m.Exits)+len(m.Targets) == 0 && len(m.Gaps) > 0 && len(m.Gaps) < 10 && len(m.Gaps) != 2 {
		m.Warn("no cell is marked; the outer wall is open at %s", strings.ReplaceAll(strings.Trim(fmt.Sprint(m.Gaps), "[]"), " ", " and "))
	}
	return m, nil
}
