package render

import (
	"math"
	"slices"
)

const servedInk ink = 0xa8701a

// shelves fills each shelf's cell, and ties it to the cell that serves it.
func (b *pinboard) shelves(marks []int) {
	if len(marks) == 0 {
		return
	}
	if b.cell < 5 || len(marks) > b.window.Dx()*b.window.Dy() {
		for _, i := range marks {
			b.specks[Shelf] = append(b.specks[Shelf], b.spot(b.Marks[i].At))
		}
		return
	}
	cells := polygon{ink: shelfInk}
	ties, ends := stroke{width: min(b.cell/10, 1.5), ink: servedInk}, stroke{width: min(b.cell/4, 5), ink: servedInk}
	for _, i := range marks {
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

// shelfNames writes on each shelf its name, if that can be done legibly.
func (b *pinboard) shelfNames(marks []int) []item {
	if b.cell < 12 {
		return nil
	}
	var items []item
	for _, i := range marks {
		name, at := shorten(b.Marks[i].Name, 24), b.spot(b.Marks[i].At)
		size := math.Floor(2*min(nameFont.size, nameFont.size*(b.cell-3)/nameFont.width(name))) / 2
		if spot := boxAround(at, b.cell-4, size); name != "" && size >= 5.5 && b.taken.free(spot) {
			b.taken.take(spot)
			items = append(items, label{at, name, typeface{size: size}, alignCentre, textInk})
		}
	}
	return items
}
