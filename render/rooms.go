package render

import (
	"image"

	"github.com/tilewalk/tilewalk/grid"
)

// Rooms divides the floor of a picture.
type Rooms struct {
	Of    func(grid.Cell) int // a number for each room, or 0; asked only about cells on the map
	Names []Mark              // of which At and Name are shown
}

func (p *panel) roomOutlines(key *legend) []item {
	if p.Rooms == nil {
		return nil
	}
	t := p.tiling()
	tiles := image.Rect(0, 0, t.columns, t.rows)
	roomAt := func(tile image.Point) int {
		if !tile.In(tiles) {
			return 0
		}
		middle := func(tile, tiles, cells int) int { return int((float64(tile) + 0.5) * float64(cells) / float64(tiles)) }
		return p.Rooms.Of(grid.Cell{
			X: t.window.Min.X + middle(tile.X, t.columns, t.window.Dx()),
			Y: t.window.Min.Y + middle(tile.Y, t.rows, t.window.Dy()),
		})
	}
	key.add(entry{"room", func(at point) []item { return []item{polyline(zoneInk, 1.75, boxAround(at, 18, 13).outline()...)} }})
	outlines := p.edges(t, func(a, b image.Point) bool { return roomAt(a) != roomAt(b) })
	return p.bounded(stroke{outlines, 1.75, zoneInk})
}

// roomNames writes each name on its place or just beside it, if there is room.
func (p *panel) roomNames(taken *occupancy) (items []item) {
	if p.Rooms == nil || len(p.Rooms.Names) > maxSymbols {
		return nil
	}
	for _, room := range p.Rooms.Names {
		name := shorten(room.Name, 24)
		for _, down := range [...]float64{0, 20, -20} {
			spot := boxAround(add(p.box.clamp(p.place(room.At)), pt(0, down)), nameFont.width(name)+10, 16)
			if taken.free(spot) {
				taken.take(spot)
				items = append(items, tag(spot, name, paper, zoneInk, paper)...)
				break
			}
		}
	}
	return items
}
