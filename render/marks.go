package render

import (
	"image"
	"math"
	"slices"
)

// maxSymbols is the most marks of one kind that are drawn at full size.
const maxSymbols = 300

// An occupancy records which parts of a panel are taken, to two units.
type occupancy struct{ *image.Alpha }

const occupancyScale = 0.5

func newOccupancy(b box) *occupancy { return &occupancy{image.NewAlpha(b.pixels(occupancyScale))} }

func (o *occupancy) row(area image.Rectangle, y int) []uint8 {
	return o.Pix[o.PixOffset(area.Min.X, y):][:area.Dx()]
}

func (o *occupancy) free(b box) bool {
	area := b.grown(-0.9).pixels(occupancyScale)
	if !area.In(o.Rect) {
		return false
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if slices.Contains(o.row(area, y), 1) {
			return false
		}
	}
	return true
}

func (o *occupancy) take(b box) {
	area := b.pixels(occupancyScale).Intersect(o.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := o.row(area, y)
		for x := range row {
			row[x] = 1
		}
	}
}

// A pinboard places the marks of one panel so that none hides another.
type pinboard struct {
	*panel
	taken  *occupancy
	radius float64
	pinned []pin
	specks [markKinds][]point // marks with no symbol on their own place
	under  []item
}

// A pin is a mark that got a symbol.
type pin struct {
	symbol
	at   point
	name string
}

// pins draws the marks, and returns the room that they take.
func (p *panel) pins(key *legend) ([]item, *occupancy) {
	b := &pinboard{panel: p, taken: newOccupancy(p.box.grown(13)), radius: min(max(p.cell*0.36, 8.5), 14)}
	if len(p.Marks) > 60 && p.cell < 20 {
		b.radius = 7.5
	}
	var byKind [markKinds][]int
	for i, m := range p.Marks {
		byKind[m.Kind] = append(byKind[m.Kind], i)
	}
	b.shelves(byKind[Shelf])
	for _, kind := range byImportance {
		if kind != Shelf {
			b.pinAll(kind, byKind[kind])
		}
	}
	for _, kind := range [...]MarkKind{Start, Stop, Decision, End, Exit, Target, Shelf, Skipped, Collision} {
		if len(byKind[kind]) > 0 {
			b.explain(key, p.Marks[byKind[kind][0]])
		}
	}
	items := slices.Concat(b.under, b.drawSpecks())
	for _, pin := range slices.Backward(b.pinned) {
		items = append(items, pin.draw(pin.at)...)
	}
	return append(items, b.names(byKind[Shelf])...), b.taken
}

func (b *pinboard) explain(key *legend, sample Mark) {
	s, name := symbol{kind: sample.Kind, radius: 7.5}, markLooks[sample.Kind].name
	if sample.numeral() != "" {
		s.numeral, name = "1", name+", in order"
	}
	if s.kind == Shelf {
		key.add(entry{"shelf, and the cell that serves it", func(at point) []item {
			return append(s.draw(add(at, pt(-5, 0))), polyline(servedInk, 1.5, at, add(at, pt(8, 0))), disc(servedInk, add(at, pt(8, 0)), 2.5))
		}})
		return
	}
	key.add(entry{name, s.draw})
	if s.numeral != "" && len(b.specks[s.kind]) > 0 {
		key.add(entry{markLooks[s.kind].name + " with no room for its number", func(at point) []item {
			return []item{specks(s.kind, []point{at}, 2.5)}
		}})
	}
}

// spot returns where a place is shown: on the map's edge, if it is off the map.
func (b *pinboard) spot(at point) point { return b.box.clamp(b.place(at)) }

// pinAll gives symbols to as many marks of one kind as the panel has room for.
func (b *pinboard) pinAll(kind MarkKind, marks []int) {
	share := 0.12
	if b.cell >= 2*b.radius+2 {
		share = 1 // each fits on its own cell
	}
	room := min(max(share*b.box.w*b.box.h/(4*b.radius*b.radius), 12), maxSymbols)
	every := 1
	if crowd := float64(len(marks)) / room; crowd > 1 {
		every = int(roundStep(crowd * 3))
	}
	// Those that fit where they belong go first, so that no other is moved there.
	var waiting []Mark
	for n, i := range marks {
		m := b.Marks[i]
		at, s := b.spot(m.At), symbol{kind, m.numeral(), b.radius}
		switch {
		case every > 1 && (s.numeral == "" || n > 0 && (n+1)%every != 0):
			b.specks[kind] = append(b.specks[kind], at)
		case b.taken.free(s.box(at)):
			b.pin(s, at, m.Name)
		default:
			waiting = append(waiting, m)
		}
	}
	for _, m := range waiting {
		b.taken.take(boxAround(b.spot(m.At), 4, 4))
	}
	for _, m := range waiting {
		if at := b.spot(m.At); !b.pinBeside(symbol{kind, m.numeral(), b.radius}, at, m.Name) {
			b.specks[kind] = append(b.specks[kind], at)
		}
	}
}

func (b *pinboard) pin(s symbol, at point, name string) {
	b.taken.take(s.box(at))
	b.pinned = append(b.pinned, pin{s, at, name})
}

// pinBeside puts a symbol near its place, with a line that leads there.
func (b *pinboard) pinBeside(s symbol, home point, name string) bool {
	for ring := 2.2; ring < 6; ring += 0.9 {
		for _, at := range regular(home, ring*b.radius, 12, -math.Pi/3) {
			if b.taken.free(s.box(at)) {
				b.pin(s, at, name)
				b.under = append(b.under, polyline(textInk, 1, home, at), disc(textInk, home, 2.25))
				return true
			}
		}
	}
	return false
}

func (b *pinboard) drawSpecks() []item {
	var strokes []stroke
	for _, kind := range slices.Backward(byImportance[:]) {
		places := b.specks[kind]
		if len(places) == 0 {
			continue
		}
		apart := math.Sqrt(b.box.w * b.box.h / float64(len(places)))
		if apart < 3 && kind == Stop && b.track.length > 0 {
			continue // they would only hide the route, which passes through them all
		}
		// Of marks that fall on one spot, one is enough.
		drawn := image.NewAlpha(b.box.grown(1).pixels(1))
		places = slices.DeleteFunc(places, func(at point) bool {
			spot := &drawn.Pix[drawn.PixOffset(int(at.X), int(at.Y))]
			again := *spot != 0
			*spot = 1
			return again
		})
		strokes = append(strokes, specks(kind, places, min(max(apart/10, 0.7), max(2.25, b.cell/6))))
	}
	return b.bounded(strokes...)
}

const servedInk ink = 0xa8701a

// shelves fills each shelf's cell, and ties it to the cell that serves it.
func (b *pinboard) shelves(marks []int) {
	if len(marks) == 0 {
		return
	}
	if b.cell < 5 {
		for _, i := range marks {
			b.specks[Shelf] = append(b.specks[Shelf], b.spot(b.Marks[i].At))
		}
		return
	}
	cells := polygon{ink: shelfInk}
	ties, ends := stroke{width: min(b.cell/10, 1.5), ink: servedInk}, stroke{width: min(b.cell/4, 5), ink: servedInk}
	for _, i := range marks[:min(len(marks), b.window.Dx()*b.window.Dy())] {
		at, served := b.spot(b.Marks[i].At), b.spot(b.Marks[i].Served)
		cells.rings = append(cells.rings, boxAround(at, b.cell-1, b.cell-1).outline()[:4])
		if at != served {
			// Stopping short of the centre keeps two shelves that share an aisle apart.
			ahead := mul(heading(at, served), b.cell)
			end := sub(served, mul(ahead, 0.22))
			ties.lines, ends.lines = append(ties.lines, []point{add(at, mul(ahead, 0.45)), end}), append(ends.lines, []point{end})
		}
	}
	b.under = slices.Concat(b.under, []item{cells}, b.bounded(ties, ends))
}

// names writes each name beside its symbol or on its shelf, wherever there is room.
func (b *pinboard) names(shelves []int) []item {
	var items []item
	face := typeface{size: 11}
	for _, pin := range b.pinned {
		if pin.name == "" {
			continue
		}
		name := shorten(pin.name, 24)
		w, h, own := face.width(name)+8, 14.0, pin.box(pin.at)
		dx, dy := (own.w+w)/2+2, (own.h+h)/2+2
		for _, by := range [...]point{{X: dx}, {X: -dx}, {Y: -dy}, {Y: dy}, pt(dx-4, -dy), pt(dx-4, dy), pt(4-dx, -dy), pt(4-dx, dy)} {
			if at := add(pin.at, by); b.taken.free(boxAround(at, w, h)) {
				b.taken.take(boxAround(at, w, h))
				half := pt(max(w-h, 0)/2, 0)
				items = append(items, polyline(ruleInk, h+1, sub(at, half), add(at, half)),
					polyline(paper, h, sub(at, half), add(at, half)), label{at, name, face, alignCentre, textInk})
				break
			}
		}
	}
	if b.cell < 12 {
		return items
	}
	for _, i := range shelves {
		name, at := shorten(b.Marks[i].Name, 24), b.spot(b.Marks[i].At)
		size := math.Floor(2*min(11, face.size*(b.cell-3)/face.width(name))) / 2
		if spot := boxAround(at, b.cell/2, size); name != "" && size >= 5.5 && b.taken.free(spot) {
			b.taken.take(spot)
			items = append(items, label{at, name, typeface{size: size}, alignCentre, textInk})
		}
	}
	return items
}
