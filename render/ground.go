package render

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

const (
	slowInk, slowestInk ink = 0xfbf8d4, 0xb8ae5c
	fastInk, fastestInk ink = 0xe4f5df, 0xa5d99b
	arrowInk            ink = 0x8391a5
	linkInk             ink = 0x0a8a8a
)

var (
	waterShade = shade{"water", 0xd5e9fa, rising, 0x9cc5ea, '≈', blue}
	rackShade  = shade{"rack", shelfInk, solid, 0, '#', yellow}
)

// rackName is what the key calls a rack: nothing, where marks name them all as shelves.
func (p *Picture) rackName() string {
	if slices.ContainsFunc(p.Marks, func(m Mark) bool { return m.Kind == Shelf }) {
		return ""
	}
	return rackShade.name
}

// A band is the floor whose factors lie in a range, and its look.
type band struct {
	least, most float64
	shade
}

// terrainBands sorts the factors of g into a few bands, the slow ones and the fast ones apart.
func terrainBands(g *grid.Grid) []band {
	factors, _ := g.FactorTable()
	slices.Sort(factors)
	one := slices.Index(factors, 1)
	var bands []band
	divide := func(factors []float64, letters []rune, look func(rank float64) shade) {
		count := min(len(factors), len(letters))
		for i := range count {
			b := band{factors[i*len(factors)/count], factors[(i+1)*len(factors)/count-1], look(float64(i+1) / float64(count+1))}
			b.name, b.letter = "cost x "+spell.Decimal(b.least, 2), letters[i]
			if b.most > b.least {
				b.name += " to " + spell.Decimal(b.most, 2)
			}
			bands = append(bands, b)
		}
	}
	divide(factors[:one], []rune("=-_"), func(rank float64) shade { return shade{ground: fastestInk.mix(fastInk, rank), style: green} })
	divide(factors[one+1:], []rune(`~%&$"`), func(rank float64) shade {
		ground := slowInk.mix(slowestInk, rank)
		return shade{ground: ground, texture: dotted, ink: ground.mix(textInk, 0.15), style: yellow}
	})
	return bands
}

// groundCovers calls shadeWith for each kind of terrain in a tiling, and for its water.
func groundCovers(g *grid.Grid, t tiling, shadeWith func(*image.Alpha, shade)) {
	if !g.HasTerrain() && !g.HasWater() {
		return
	}
	bands := terrainBands(g)
	water := len(bands) + 1
	covers := t.shares(water+1, func(c grid.Cell) int {
		factor := g.Factor(c)
		switch {
		case !g.Open(c):
			return 0
		case g.Water(c):
			return water
		}
		return 1 + slices.IndexFunc(bands, func(b band) bool { return b.least <= factor && factor <= b.most })
	})
	for i, b := range append(bands, band{shade: waterShade}) {
		if covers[i+1] != nil {
			shadeWith(covers[i+1], b.shade)
		}
	}
}

// arrowIn returns the open cell of a block that has an arrow and is nearest its middle.
func arrowIn(g *grid.Grid, block image.Rectangle) (at grid.Cell, way grid.Move, ok bool) {
	nearest, middle := math.Inf(1), extent(block).centre()
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for x := block.Min.X; x < block.Max.X; x++ {
			c := grid.Cell{X: x, Y: y}
			if arrow, has := g.Arrow(c); has && g.Open(c) && distance(c.Point(), middle) < nearest {
				nearest, at, way, ok = distance(c.Point(), middle), c, arrow, true
			}
		}
	}
	return at, way, ok
}

// terrain draws the terrain and the water.
func (p *panel) terrain(key *legend) (items []item) {
	groundCovers(p.Grid, p.tiling(), func(cover *image.Alpha, s shade) {
		items = append(items, s.over(p.box, cover)...)
		key.add(s.entry(s.name))
	})
	return items
}

// oneWays draws a chevron on each cell with an arrow, or on one in each block of small cells.
func (p *panel) oneWays(key *legend) []item {
	if !p.Grid.HasArrows() {
		return nil
	}
	const apart = 11
	side, size := int(math.Ceil(apart/p.cell)), min(max(p.cell*0.3, 3), 12)
	chevron := func(at, ahead point, size float64) []point {
		back, wing := add(at, mul(ahead, -size/2)), mul(rightOf(ahead), size)
		return []point{add(back, wing), add(at, mul(ahead, size/2)), sub(back, wing)}
	}
	chevrons := stroke{width: max(size/5, 1.25), ink: arrowInk}
	for y := p.window.Min.Y; y < p.window.Max.Y; y += side {
		for x := p.window.Min.X; x < p.window.Max.X; x += side {
			if c, way, ok := arrowIn(p.Grid, image.Rect(x, y, x+side, y+side).Intersect(p.window)); ok {
				chevrons.lines = append(chevrons.lines, chevron(p.place(c.Point()), grid.Cell{}.Step(way).Point(), size))
			}
		}
	}
	key.add(entry{"one way", func(at point) []item {
		return []item{stroke{[][]point{chevron(add(at, pt(-4, 0)), pt(1, 0), 5), chevron(add(at, pt(4, 0)), pt(1, 0), 5)}, 1.5, arrowInk}}
	}})
	return p.bounded(chevrons)
}

// namedLinks is how many links get a letter of their own, and a line in the key.
const namedLinks = 12

// linkLook returns the letter on the ends of link i, and what the key calls it.
func (p *Picture) linkLook(i int) (letter, name string) {
	if i >= namedLinks {
		return "?", "other links"
	}
	cost, unit := p.Grid.Links()[i].Cost, ""
	if scale := p.scale(); scale > 0 {
		cost, unit = cost*scale, " m"
	}
	return string(rune('a' + i)), fmt.Sprintf("link, cost %s%s", strconv.FormatFloat(cost, 'g', 6, 64), unit)
}

// linkEnds draws a lettered square on each end of a link, and takes its room where that is free.
func (b *pinboard) linkEnds(key *legend) (items []item) {
	square := func(at point, letter string, radius float64) []item {
		ring := regular(at, radius*1.3, 4, math.Pi/4)
		return []item{filled(linkInk, ring), polyline(paper, 1, append(ring, ring[0])...), label{at, letter, typeface{radius * 1.4, true}, alignCentre, paper}}
	}
	crowded := stroke{width: max(b.cell*0.6, 2), ink: linkInk}
	for i, link := range b.Grid.Links() {
		letter, name := b.linkLook(i)
		key.add(entry{name + " (" + letter + ")", func(at point) []item { return square(at, letter, 7) }})
		for _, c := range link.Cells {
			at, radius := b.spot(c.Point()), b.radius*0.85
			if spot := boxAround(at, 2*radius, 2*radius); len(items) < 3*maxSymbols && b.taken.free(spot) {
				b.taken.take(spot)
				items = append(items, square(at, letter, radius)...)
			} else {
				crowded.lines = append(crowded.lines, []point{at})
			}
		}
	}
	if crowded.lines == nil {
		return items
	}
	return append(b.bounded(crowded), items...)
}

// jumps draws a row of dots where the route takes a link.
func (t track) jumps(key *legend) []item {
	dots := func(from, to point, width float64) (lines [][]point) {
		count := max(math.Round(distance(from, to)/(3*width)), 1)
		for i := 0.0; i <= count; i++ {
			lines = append(lines, []point{between(from, to, i/count)})
		}
		return lines
	}
	const most = 200 // more would only blot the map
	all := stroke{width: max(t.width*0.8, 1.5), ink: linkInk}
	for i := 1; i < min(len(t.pieces), most); i++ {
		before := t.pieces[i-1]
		all.lines = append(all.lines, dots(before[len(before)-1], t.pieces[i][0], all.width)...)
	}
	if all.lines == nil {
		return nil
	}
	key.add(entry{"route by a link", func(at point) []item {
		return []item{stroke{dots(add(at, pt(-9, 0)), add(at, pt(9, 0)), 2), 2, linkInk}}
	}})
	return []item{all}
}

// drawArrows writes the arrows of the floor.
func (s *screen) drawArrows() {
	if !s.Grid.HasArrows() {
		return
	}
	covers := s.shares(5, func(c grid.Cell) int {
		if way, ok := s.Grid.Arrow(c); ok && s.Grid.Open(c) {
			return 1 + int(way)
		}
		return 0
	})
	for way, letter := range ">v<^" {
		s.tiles(covers[1+way], 100, func(tile image.Point) { s.set(s.middle(tile), letter, plain) })
	}
	s.key.add(">", plain, "one way")
}

// drawLinkEnds writes its letter on each end of a link.
func (s *screen) drawLinkEnds() {
	for i, link := range s.Grid.Links() {
		letter, name := s.linkLook(i)
		for _, c := range link.Cells {
			s.set(s.middle(s.tileAt(c.Point())), rune(letter[0]), green)
		}
		s.key.add(letter, green, name)
	}
}
