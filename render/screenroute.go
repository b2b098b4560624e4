package render

import (
	"image"
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// A passage records the moves by which a route enters and leaves one tile.
type passage struct{ in, out grid.MoveSet }

// passages follows the route from tile to tile.
func (s *screen) passages() []passage {
	all := make([]passage, s.columns*s.rows)
	for _, piece := range s.allPieces() {
		if len(piece) > 0 {
			s.follow(extent(s.window).confine(piece), all)
		}
	}
	return all
}

// follow adds to the passages a piece of the route.
func (s *screen) follow(route []point, all []passage) {
	at := grid.Cell(s.tileAt(route[0]))
	step := func(to grid.Cell) {
		if m, ok := at.MoveTo(to); ok {
			all[at.Y*s.columns+at.X].out |= 1 << m
			all[to.Y*s.columns+to.X].in |= 1 << m.Opposite()
			at = to
		}
	}
	for _, corner := range route[1:] {
		from, by := at.Point(), sub(grid.Cell(s.tileAt(corner)).Point(), at.Point())
		n := max(math.Abs(by.X), math.Abs(by.Y))
		for i := 1.0; i <= n; i++ {
			to := grid.Frame{}.CellAt(add(from, mul(by, i/n)))
			if s.reduced {
				step(grid.Cell{X: to.X, Y: at.Y}) // box characters join up; slashes do not
			}
			step(to)
		}
	}
}

func (s *screen) drawRoute() {
	for i, p := range s.passages() {
		sides := p.in | p.out
		if sides == 0 {
			continue
		}
		tile := image.Pt(i%s.columns, i/s.columns)
		at := s.middle(tile)
		if !s.fenced {
			s.fill(tile, ' ', plain)
		}
		// Each tile draws the half of a link that lies on its side.
		for x := 1; x <= s.pitch.X/2; x++ {
			if sides.Has(grid.Right) {
				s.set(at.Add(image.Pt(x, 0)), '─', blue)
			}
			if sides.Has(grid.Left) {
				s.set(at.Add(image.Pt(-x, 0)), '─', blue)
			}
		}
		letter := p.letter((tile.X+tile.Y)%3 == 0)
		if s.fenced {
			s.linkDown(at, sides)
		} else if s.pitch.X >= 3 && letter == bend {
			s.pointAslant(at, sides)
		}
		s.set(at, letter, blue)
	}
}

// bend stands where a diagonal meets another heading, for which there is no box character.
const bend = '•'

// pointAslant shows which way the diagonals leave a bend, where there is room.
func (s *screen) pointAslant(at image.Point, sides grid.MoveSet) {
	for m := grid.DownRight; m <= grid.UpRight; m++ {
		beside := at.Add(image.Pt(grid.Cell{}.Step(m).X, 0))
		if sides.Has(m) && s.lines[beside.Y][beside.X].letter == ' ' {
			s.set(beside, []rune("╲╱")[m%2], blue)
		}
	}
}

// linkDown draws the links that cross the line of thin walls under a cell.
func (s *screen) linkDown(at image.Point, sides grid.MoveSet) {
	if sides.Has(grid.Down) {
		s.set(at.Add(image.Pt(0, 1)), '│', blue)
	}
	if sides.Has(grid.DownRight) {
		s.set(at.Add(image.Pt(s.pitch.X-s.first.X, 1)), '╲', blue)
	}
	if sides.Has(grid.DownLeft) {
		s.set(at.Add(image.Pt(-s.first.X, 1)), '╱', blue)
	}
}

// letter returns the box character that joins the passage's sides. With arrow
// set, a straight one shows its direction instead.
func (p passage) letter(arrow bool) rune {
	const (
		across, upright = 1<<grid.Right | 1<<grid.Left, 1<<grid.Down | 1<<grid.Up
		falls, rises    = 1<<grid.DownRight | 1<<grid.UpLeft, 1<<grid.DownLeft | 1<<grid.UpRight
	)
	switch sides := p.in | p.out; {
	case arrow && sides == across && p.out == across:
		return '↔'
	case arrow && sides == upright && p.out == upright:
		return '↕'
	case arrow && p.out != 0 && (sides == across || sides == upright):
		return []rune("→↓←↑")[p.out.First()]
	case sides&(falls|rises) == 0:
		return []rune(" ╶╷┌╴─┐┬╵└│├┘┴┤┼")[sides]
	case sides&^falls == 0:
		return '╲'
	case sides&^rises == 0:
		return '╱'
	case sides == falls|rises:
		return '╳'
	}
	return bend
}
