package render

import (
	"image"
	"slices"
)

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

// takeLine takes every spot that a line passes through.
func (o *occupancy) takeLine(line []point) {
	for i := 1; i < len(line); i++ {
		steps := distance(line[i-1], line[i])*occupancyScale + 1
		for step := 0.0; step < steps; step++ {
			o.take(boxAround(between(line[i-1], line[i], step/steps), 0.5, 0.5))
		}
	}
}
