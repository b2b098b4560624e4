package render

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"slices"
)

// A reel collects the frames of a GIF. Each holds only the pixels that differ
// from the frame before, so a file is not much larger than one still.
type reel struct {
	gif.GIF
	palette color.Palette // the first colour is transparent
	nearest []uint8       // by colourKey: its place in palette, or 0 if not yet known
	shown   *image.Paletted
}

// colourKey keeps six bits of each channel of a pixel.
func colourKey(pixel []uint8) int {
	return int(pixel[0]>>2)<<12 | int(pixel[1]>>2)<<6 | int(pixel[2]>>2)
}

// newReel makes a palette of the route's colours, with trips also theirs, and those commonest in the samples.
func newReel(trips bool, samples ...*image.RGBA) *reel {
	r := &reel{palette: color.Palette{color.RGBA{}, noticeInk.rgba(), textInk.rgba()}, nearest: make([]uint8, 1<<18)}
	for step := range 16 {
		k := firstInk.mix(lastInk, float64(step)/15)
		r.palette = append(r.palette, k.rgba())
		if step%2 == 0 {
			r.palette = append(r.palette, k.mix(paper, 0.25).rgba(), k.mix(paper, 0.5).rgba(), k.mix(paper, 0.75).rgba())
		}
	}
	for i := 0; trips && i < len(tripInks); i++ {
		k := tripInks[i]
		r.palette = append(r.palette, k.rgba(), k.mix(paper, 0.3).rgba(), k.mix(paper, 0.6).rgba())
	}
	type use struct {
		colour color.RGBA
		pixels int
	}
	uses := make([]use, len(r.nearest))
	for _, img := range samples {
		for pixel := range slices.Chunk(img.Pix, 4) {
			u := &uses[colourKey(pixel)]
			u.pixels++
			if u.pixels == 1 {
				u.colour = color.RGBA{pixel[0], pixel[1], pixel[2], 255}
			}
		}
	}
	uses = slices.DeleteFunc(uses, func(u use) bool { return u.pixels == 0 })
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Compare(b.pixels, a.pixels) })
	for _, u := range uses[:min(len(uses), 256-len(r.palette))] {
		r.palette = append(r.palette, u.colour)
	}
	size := samples[0].Rect
	r.shown = image.NewPaletted(size, r.palette)
	r.Config = image.Config{ColorModel: r.palette, Width: size.Dx(), Height: size.Dy()}
	return r
}

// add appends img as a frame. Outside changed, it must be as it was last time.
func (r *reel) add(img *image.RGBA, changed image.Rectangle, delay int) {
	frame := image.NewPaletted(changed, r.palette)
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		pixels, shown := img.Pix[img.PixOffset(changed.Min.X, y):], r.shown.Pix[r.shown.PixOffset(changed.Min.X, y):]
		out := frame.Pix[frame.PixOffset(changed.Min.X, y):][:changed.Dx()]
		for x := range out {
			pixel := pixels[4*x:][:4]
			index := &r.nearest[colourKey(pixel)]
			if *index == 0 {
				*index = uint8(1 + r.palette[1:].Index(color.RGBA{pixel[0], pixel[1], pixel[2], 255}))
			}
			if shown[x] != *index {
				shown[x], out[x] = *index, *index
			}
		}
	}
	r.Image, r.Delay, r.Disposal = append(r.Image, frame), append(r.Delay, delay), append(r.Disposal, gif.DisposalNone)
}
