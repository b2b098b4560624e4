// Package image reads maps from images, alone or with the YAML file of ROS.
package image

import (
	"bufio"
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// The thresholds that the ROS savers write, and the grey they give unexplored space.
const (
	usualFree, usualOccupied = 0.196, 0.65
	unexploredGrey           = 205
)

// A shading turns pixels into values of a cell, and notes what it has met.
type shading[T any] struct {
	values [256]T // of each opaque grey
	// translucent gives the value of a pixel with any transparency.
	translucent func(grey, alpha uint8) T

	met            [256]bool
	metTranslucent bool
}

// A rule is how a map file has its greys read.
type rule struct {
	mode           string
	negate         bool
	free, occupied float64
	onPaper        bool // transparent pixels lie on white
}

// unknownCost is the cost of a cell that is not known.
const unknownCost = -1

// cost follows Nav2's map_io.cpp from Jazzy on, down to its 32-bit arithmetic.
func (r rule) cost(grey uint8) int {
	p, free, occupied := float32(grey)/255, float32(r.free), float32(r.occupied)
	if !r.negate {
		p = 1 - p
	}
	switch {
	case r.mode == "raw":
		if grey <= 100 {
			return int(grey)
		}
	case p <= free:
		return 0
	case p >= occupied:
		return 100
	case r.mode == "scale":
		return int(math.Round(float64((p - free) / (occupied - free) * 100)))
	}
	return unknownCost
}

// newShading returns a shading that gives each pixel the value of its cost.
func newShading[T any](r rule, value func(cost int) T) *shading[T] {
	s := new(shading[T])
	for grey := range s.values {
		s.values[grey] = value(r.cost(uint8(grey)))
	}
	s.translucent = func(grey, alpha uint8) T {
		switch {
		case r.onPaper:
			return s.values[255-int(255-grey)*int(alpha)/255]
		case r.mode == "raw":
			return s.values[grey]
		}
		return value(unknownCost)
	}
	return s
}

// kindOf counts any cost under 100 as free.
func kindOf(cost int) grid.Kind {
	switch {
	case cost == unknownCost:
		return grid.Unknown
	case cost < 100:
		return grid.Free
	}
	return grid.Blocked
}

func (s *shading[T]) opaque(grey uint8) T {
	s.met[grey] = true
	return s.values[grey]
}

// colour shades a pixel of 16-bit channels, not multiplied by its alpha.
func (s *shading[T]) colour(r, g, b, a uint32) T {
	// These are the weights of GraphicsMagick, which Nav2 leaves the conversion to.
	grey := uint8((306*r + 601*g + 117*b) >> 10 / 257)
	if a == 0xffff {
		return s.opaque(grey)
	}
	s.metTranslucent = true
	return s.translucent(grey, uint8(a/257))
}

// plainRule is the rule for an image that comes with no YAML file. Drawing programs
// leave its paper transparent.
func plainRule(opt layout.Options) rule {
	r := rule{mode: "trinary", free: usualFree, occupied: usualOccupied, onPaper: true}
	if opt.FreeThresh != nil {
		r.free = *opt.FreeThresh
	}
	return r
}

// Read reads a floor plan that comes with no YAML file.
func Read(in *bufio.Reader, opt layout.Options) (*layout.Map, error) {
	s := newShading(plainRule(opt), kindOf)
	g, err := decodeGrid(in, s)
	if err != nil {
		return nil, err
	}
	m := &layout.Map{Format: layout.Image, Grid: g, Resolution: opt.Resolution}
	if opt.Resolution > 0 {
		m.Frame = grid.Frame{Resolution: opt.Resolution, Rows: g.Height()}
	}
	if s.metTranslucent && !opt.Mask {
		m.Warn("the image has transparent pixels, which are read as if it lay on white paper")
	}
	return m, nil
}

func decodeGrid(in *bufio.Reader, s *shading[grid.Kind]) (*grid.Grid, error) {
	kinds, width, err := decode(in, s)
	if err != nil {
		return nil, err
	}
	return grid.New(width, len(kinds)/width, kinds)
}

// decode returns the value of each pixel, row by row.
func decode[T any](in *bufio.Reader, s *shading[T]) (values []T, width int, err error) {
	kind := source.ImageKind(in)
	switch kind {
	case "PBM", "PGM", "PPM":
		values, width, err = decodeNetpbm(in, s)
	case "PNG":
		values, width, err = decodeWith(in, s, png.DecodeConfig, png.Decode)
	case "JPEG":
		values, width, err = decodeWith(in, s, jpeg.DecodeConfig, jpeg.Decode)
	case "BMP":
		values, width, err = decodeWith(in, s, bmp.DecodeConfig, bmp.Decode)
	case "TIFF":
		values, width, err = decodeTIFF(in, s)
	case "":
		return nil, 0, fault.New("", "this is not a PNG, PGM, PBM, PPM, BMP, TIFF or JPEG image")
	default:
		return nil, 0, fault.New("save it as PNG or PGM", "%s images are not read", kind)
	}
	if err != nil {
		return nil, 0, fault.New("", "cannot read the %s image: %v", kind, cutShort(err))
	}
	return values, width, nil
}

// decodeWith checks an image's size first: decoders allocate what the header claims.
func decodeWith[T any](in io.Reader, s *shading[T], configure func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) ([]T, int, error) {
	var head bytes.Buffer
	if err := checkSize(configure(io.TeeReader(io.LimitReader(in, 16<<20), &head))); err != nil {
		return nil, 0, err
	}
	return s.shade(decode(io.MultiReader(&head, in)))
}

// maxTIFF bounds a TIFF file, which is held whole because its size may stand at its end.
const maxTIFF = 300 << 20

func decodeTIFF[T any](in io.Reader, s *shading[T]) ([]T, int, error) {
	file, err := io.ReadAll(io.LimitReader(in, maxTIFF+1))
	if len(file) > maxTIFF {
		err = source.TooLarge("the file", maxTIFF>>20)
	}
	if err == nil {
		err = checkSize(tiff.DecodeConfig(bytes.NewReader(file)))
	}
	if err != nil {
		return nil, 0, err
	}
	return s.shade(tiff.Decode(bytes.NewReader(file)))
}

func checkSize(config image.Config, err error) error {
	if err != nil {
		return err
	}
	return grid.CheckSize(config.Width, config.Height)
}

// shade takes what a decoder returns.
func (s *shading[T]) shade(img image.Image, err error) ([]T, int, error) {
	if err != nil {
		return nil, 0, err
	}
	box, value := img.Bounds(), s.classifier(img)
	values := make([]T, 0, box.Dx()*box.Dy())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			values = append(values, value(x, y))
		}
	}
	return values, box.Dx(), nil
}

// classifier returns the value of each pixel of img, without an allocation for each.
func (s *shading[T]) classifier(img image.Image) func(x, y int) T {
	straight := func(c color.NRGBA) T {
		return s.colour(uint32(c.R)*257, uint32(c.G)*257, uint32(c.B)*257, uint32(c.A)*257)
	}
	switch img := img.(type) {
	case *image.Gray:
		return func(x, y int) T { return s.opaque(img.GrayAt(x, y).Y) }
	case *image.NRGBA:
		return func(x, y int) T { return straight(img.NRGBAAt(x, y)) }
	case *image.NRGBA64:
		return func(x, y int) T {
			c := img.NRGBA64At(x, y)
			return s.colour(uint32(c.R), uint32(c.G), uint32(c.B), uint32(c.A))
		}
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range img.Palette[:min(len(img.Palette), 256)] {
			palette[i], _ = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		return func(x, y int) T { return straight(palette[img.ColorIndexAt(x, y)]) }
	case image.RGBA64Image: // all others that the decoders return
		return func(x, y int) T {
			r, g, b, a := img.RGBA64At(x, y).RGBA()
			if a > 0 && a < 0xffff {
				r, g, b = min(r*0xffff/a, 0xffff), min(g*0xffff/a, 0xffff), min(b*0xffff/a, 0xffff)
			}
			return s.colour(r, g, b, a)
		}
	}
	return func(x, y int) T { return s.colour(img.At(x, y).RGBA()) }
}
