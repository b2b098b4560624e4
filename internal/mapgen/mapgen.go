// Package mapgen makes maps and targets for tests and benchmarks. The same
// arguments give the same result on every machine.
package mapgen

import (
	"fmt"
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/grid"
)

// A Style is a family of maps.
type Style uint8

// The styles.
const (
	Open      Style = iota // no obstacle at all
	Rooms                  // rooms of many sizes, joined by narrow doors
	Maze                   // corridors with one way between any two places
	Warehouse              // rows of racks, with aisles and cross aisles
	Clutter                // a fifth of the floor under scattered obstacles
)

// Styles returns every style.
func Styles() []Style { return []Style{Open, Rooms, Maze, Warehouse, Clutter} }

func (s Style) String() string {
	return [...]string{"open", "rooms", "maze", "warehouse", "clutter"}[s]
}

// New returns a map with four moves. From 5 x 5 up, it has some open cells, and
// all of them are connected. It panics on a size that [grid.CheckSize] refuses.
func New(style Style, width, height int, seed uint64) *grid.Grid {
	return Scaled(style, width, height, 1, seed)
}

// Scaled is like [New], but every wall, door and corridor is scale times as thick.
func Scaled(style Style, width, height, scale int, seed uint64) *grid.Grid {
	if err := grid.CheckSize(width, height); err != nil {
		panic(fmt.Sprintf("mapgen: %v", err))
	}
	scale = max(scale, 1)
	p := &plan{width: max(width/scale, 1), height: max(height/scale, 1), random: newRandom(seed)}
	p.kinds = make([]grid.Kind, p.width*p.height)
	switch style {
	case Rooms:
		p.divide(0, 0, p.width, p.height)
	case Maze:
		p.maze()
	case Warehouse:
		p.warehouse()
	case Clutter:
		p.clutter()
	}
	if scale > 1 {
		p.enlarge(width, height, scale)
	}
	return p.grid()
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x74696c65)) }

// A plan is a map in the making. It begins all open.
type plan struct {
	width, height int
	kinds         []grid.Kind
	random        *rand.Rand
}

func (p *plan) grid() *grid.Grid {
	g, err := grid.New(p.width, p.height, p.kinds)
	if err != nil {
		panic(fmt.Sprintf("mapgen: %v", err))
	}
	return g
}

// fill sets the part of a rectangle that is on the map.
func (p *plan) fill(x, y, w, h int, k grid.Kind) {
	for row := y; row < min(y+h, p.height); row++ {
		for column := x; column < min(x+w, p.width); column++ {
			p.kinds[row*p.width+column] = k
		}
	}
}

// enlarge scales the plan up. The last row and column take what is left over.
func (p *plan) enlarge(width, height, scale int) {
	kinds := make([]grid.Kind, 0, width*height)
	for y := range height {
		row := p.kinds[min(y/scale, p.height-1)*p.width:]
		for x := range width {
			kinds = append(kinds, row[min(x/scale, p.width-1)])
		}
	}
	p.width, p.height, p.kinds = width, height, kinds
}
