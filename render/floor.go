package render

import (
	"cmp"
	"image"
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// A shade is the look of a set of cells, on the page and in a terminal.
type shade struct {
	name    string
	ground  ink
	texture texture
	ink     ink // of the texture
	letter  rune
	style   style
}

var (
	kindShades = [...]shade{
		grid.Blocked: {"wall", wallInk, solid, 0, '█', dim},
		grid.Unknown: {"unknown", 0xd9dde3, dotted, 0xb0b7c2, '.', dim},
		grid.KeepOut: {"keep-out", 0xfbe3e0, crossed, 0xdd7d74, '/', red},
		grid.Margin:  {"too near for the body", 0xe9edf3, falling, 0xc6cedb, ':', dim},
	}
	areaShades = [areaKinds]shade{
		Cleaned:    {"cleaned", 0xcdeee2, solid, 0, '~', green},
		Missed:     {"missed", 0xf58a2e, crossed, 0xa8480a, 'm', red},
		OutOfReach: {"out of reach", 0xfbeec3, rising, 0xc29a2c, ',', yellow},
		Zone:       {"zone", 0xefe9fb, solid, 0, 'z', blue},
		Done:       {"cleaned before", 0xe3f2ea, dotted, 0x5aa98a, '=', green},
		Denied:     {"denied by the margin", 0xe4dcf2, falling, 0x9a86c8, ';', blue},
	}
	dirtShade = shade{name: "still to clean", ground: 0xe2d3b8}
)

const zoneInk, paleWallInk ink = 0x5b3fb5, 0xa9b1bd

func (a Area) name() string { return shorten(cmp.Or(a.Label, areaShades[a.Kind].name), 48) }

func (s shade) over(b box, cover *image.Alpha) []item {
	items := []item{mosaic{b, cover, s.ground, solid}}
	if s.texture != solid {
		items = append(items, mosaic{b, cover, s.ink, s.texture})
	}
	return items
}

func (s shade) entry(name string) entry {
	return entry{name, func(at point) []item {
		b, all := boxAround(at, 18, 13), image.NewAlpha(image.Rect(0, 0, 1, 1))
		all.Pix[0] = 255
		return append(s.over(b, all), polyline(s.ground.mix(textInk, 0.25), 0.75, b.outline()...))
	}}
}

// tiling gives each cell a tile, unless even a PNG could not show them all.
func (p *panel) tiling() tiling {
	return tiling{p.window, min(p.window.Dx(), int(2*p.box.w)), min(p.window.Dy(), int(2*p.box.h))}
}

// floor draws the map and its areas. With dirty set, it shows them as they were
// before the route was driven.
func (p *panel) floor(key *legend, dirty bool) []item {
	var items []item
	kinds := p.survey.kinds(p.Grid, p.tiling())
	shadeKind := func(k grid.Kind) {
		if kinds[k] != nil {
			items = append(items, kindShades[k].over(p.box, kinds[k])...)
			key.add(kindShades[k].entry(kindShades[k].name))
		}
	}
	shadeKind(grid.Margin)
	items = append(items, p.terrain(key)...)
	areas, outlines := p.areas(key, dirty)
	items = append(items, areas...)
	shadeKind(grid.KeepOut)
	shadeKind(grid.Unknown)
	if p.cell >= 9 && !p.Grid.HasWalls() {
		items = append(items, p.cellLines())
	}
	items = append(items, p.oneWays(key)...)
	if cover := kinds[rack]; cover != nil {
		items = append(items, rackShade.over(p.box, cover)...)
		if name := p.rackName(); name != "" {
			key.add(rackShade.entry(name))
		}
	}
	if cover := kinds[grid.Blocked]; cover != nil {
		s := kindShades[grid.Blocked]
		if p.cell < 12 && p.driven > 0 && intricate(cover) {
			s.ground = paleWallInk
		}
		deepen(cover)
		items = append(items, s.over(p.box, cover)...)
		key.add(s.entry(s.name))
	}
	items = append(append(items, polyline(ruleInk, 1, p.box.outline()...)), outlines...)
	items = append(items, p.roomOutlines(key)...)
	if p.Grid.HasWalls() {
		items = append(items, p.thinWalls()...)
		key.add(entry{"thin wall", func(at point) []item {
			return []item{polyline(wallInk, 2.5, add(at, pt(-8, 5)), add(at, pt(-8, -4)), add(at, pt(8, -4)))}
		}})
	}
	return items
}

// intricate reports whether walls take so much of the map that in full ink they
// would drown the route.
func intricate(walls *image.Alpha) bool {
	total := 0
	for _, alpha := range walls.Pix {
		total += int(alpha)
	}
	return total/len(walls.Pix) > 70
}

// deepen darkens half tones, so that a line one cell thick stays visible on a
// map whose tiles are many cells wide.
func deepen(cover *image.Alpha) {
	for i, alpha := range cover.Pix {
		if alpha > 0 {
			cover.Pix[i] = max(alpha, 80)
		}
	}
}

func (p *panel) areas(key *legend, dirty bool) (items, outlines []item) {
	for _, a := range p.Areas {
		cover, s := p.tiling().share(a.Has), areaShades[a.Kind]
		switch {
		case cover == nil:
		case a.Kind == Zone:
			// Its tint goes under the other areas, and its outline over them.
			items = append(s.over(p.box, cover), items...)
			outlines = append(outlines, p.bounded(stroke{p.outline(cover), 1.75, zoneInk})...)
			key.add(entry{a.name(), func(at point) []item {
				return append(s.entry("").sample(at), polyline(zoneInk, 1.75, boxAround(at, 18, 13).outline()...))
			}})
		case dirty && (a.Kind == Cleaned || a.Kind == Missed):
			items = append(items, dirtShade.over(p.box, cover)...)
		default:
			items = append(items, s.over(p.box, cover)...)
			key.add(s.entry(a.name()))
		}
	}
	return items, outlines
}

func (p *panel) cellLines() item {
	t := tiling{p.window, p.window.Dx(), p.window.Dy()}
	return stroke{p.edges(t, func(image.Point, image.Point) bool { return true }), 1, gridInk}
}

func (p *panel) outline(cover *image.Alpha) [][]point {
	inside := func(t image.Point) bool { return cover.AlphaAt(t.X, t.Y).A >= 128 }
	return p.edges(p.tiling(), func(a, b image.Point) bool { return inside(a) != inside(b) })
}

func (p *panel) thinWalls() []item {
	if p.cell < 2 {
		// Lines this close would merge: show how thick they lie instead.
		cover := p.tiling().share(func(c grid.Cell) bool { return p.Grid.Walls(c).Has(grid.Down) })
		if cover == nil {
			return nil
		}
		return []item{mosaic{p.box, cover, ruleInk, solid}}
	}
	lines := p.edges(tiling{p.window, p.window.Dx(), p.window.Dy()}, func(a, b image.Point) bool {
		return wallBetween(p.Grid, grid.Cell(a.Add(p.window.Min)), grid.Cell(b.Add(p.window.Min)))
	})
	return p.bounded(stroke{lines, min(max(p.cell/9, 0.7), 4), wallInk})
}

// wallBetween reports a thin wall between two neighbours. The map's edge is one.
func wallBetween(g *grid.Grid, a, b grid.Cell) bool {
	m, _ := a.MoveTo(b)
	return g.Contains(a) != g.Contains(b) || g.Walls(a).Has(m)
}

// edges returns the longest straight lines along the sides of tiles that divides
// picks. It is asked about a tile and the one right of it or below it, and one of
// the two may lie outside.
func (p *panel) edges(t tiling, divides func(a, b image.Point) bool) [][]point {
	corner := func(c image.Point) point {
		return pt(p.box.x+float64(c.X)*p.box.w/float64(t.columns), p.box.y+float64(c.Y)*p.box.h/float64(t.rows))
	}
	var lines [][]point
	scan := func(across, along image.Point, count, length int) {
		for i := 0; i <= count; i++ {
			from := math.MaxInt
			for j := 0; j <= length; j++ {
				at := across.Mul(i).Add(along.Mul(j))
				if j < length && divides(at.Sub(across), at) {
					from = min(from, j)
				} else if from < j {
					lines = append(lines, []point{corner(at.Sub(along.Mul(j - from))), corner(at)})
					from = math.MaxInt
				}
			}
		}
	}
	scan(image.Pt(0, 1), image.Pt(1, 0), t.rows, t.columns)
	scan(image.Pt(1, 0), image.Pt(0, 1), t.columns, t.rows)
	return lines
}

// bounded returns the strokes as they are, or flattened if they have more points
// than a panel of this size has use for.
func (p *panel) bounded(strokes ...stroke) []item {
	items, points := make([]item, len(strokes)), 0
	for i, s := range strokes {
		items[i] = s
		for _, line := range s.lines {
			points += len(line)
		}
	}
	if points > 1000+int(p.box.w*p.box.h/20) {
		return []item{flattened{p.box.grown(4), items}}
	}
	return items
}
