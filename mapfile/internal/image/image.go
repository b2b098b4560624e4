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

// A shading classes pixels, and notes what it has met.
type shading struct {
	kinds [256]grid.Kind // of each opaque grey
	// translucent classes a pixel with any transparency.
	translucent func(grey, alpha uint8) grid.Kind

	met            [256]bool
	metTranslucent bool
}

// newShading follows Nav2's map_io.cpp from Jazzy on, down to its 32-bit arithmetic.
// Any cost under 100 counts as free.
func newShading(mode string, negate bool, free, occupied float32) *shading {
	s := &shading{translucent: func(_, _ uint8) grid.Kind { return grid.Unknown }}
	for grey := range s.kinds {
		p := float32(grey) / 255
		if !negate {
			p = 1 - p
		}
		kind := grid.Unknown
		switch {
		case mode == "raw":
			if grey <= 100 {
				kind = kindOfCost(float64(grey))
			}
		case p <= free:
			kind = grid.Free
		case p >= occupied:
			kind = grid.Blocked
		case mode == "scale":
			kind = kindOfCost(math.Round(float64((p - free) / (occupied - free) * 100)))
		}
		s.kinds[grey] = kind
	}
	if mode == "raw" {
		s.translucent = func(grey, _ uint8) grid.Kind { return s.kinds[grey] }
	}
	return s
}

func kindOfCost(cost float64) grid.Kind {
	if cost < 100 {
		return grid.Free
	}
	return grid.Blocked
}

func (s *shading) opaque(grey uint8) grid.Kind {
	s.met[grey] = true
	return s.kinds[grey]
}

// colour classes a pixel of 16-bit channels, not multiplied by its alpha.
func (s *shading) colour(r, g, b, a uint32) grid.Kind {
	// These are the weights of GraphicsMagick, which Nav2 leaves the conversion to.
	grey := uint8((306*r + 601*g + 117*b) >> 10 / 257)
	if a == 0xffff {
		return s.opaque(grey)
	}
	s.metTranslucent = true
	return s.translucent(grey, uint8(a/257))
}

// Read reads a floor plan that comes with no YAML file.
func Read(in *bufio.Reader, r layout.Options) (*layout.Map, error) {
	free := usualFree
	if r.FreeThresh != nil {
		free = *r.FreeThresh
	}
	s := newShading("trinary", false, float32(free), usualOccupied)
	// Drawing programs leave the paper transparent.
	s.translucent = func(grey, alpha uint8) grid.Kind { return s.kinds[255-int(255-grey)*int(alpha)/255] }
	g, err := decodeImage(in, s)
	if err != nil {
		return nil, err
	}
	m := &layout.Map{Format: layout.Image, Grid: g, Resolution: r.Resolution}
	if r.Resolution > 0 {
		m.Frame = grid.Frame{Resolution: r.Resolution, Rows: g.Height()}
	}
	if s.metTranslucent && !r.Mask {
		m.Warn("the image has transparent pixels, which are read as if it lay on white paper")
	}
	return m, nil
}

func decodeImage(in *bufio.Reader, s *shading) (g *grid.Grid, err error) {
	kind := source.ImageKind(in)
	switch kind {
	case "PGM":
		g, err = decodePGM(in, s)
	case "PNG":
		g, err = decodeWith(in, s, png.DecodeConfig, png.Decode)
	case "JPEG":
		g, err = decodeWith(in, s, jpeg.DecodeConfig, jpeg.Decode)
	case "BMP":
		g, err = decodeWith(in, s, bmp.DecodeConfig, bmp.Decode)
	case "":
		return nil, fault.New("", "this is not a PGM, PNG, BMP or JPEG image")
	default:
		return nil, fault.New("save it as PNG, PGM, BMP or JPEG", "%s images are not read", kind)
	}
	if err != nil {
		return nil, fault.New("", "cannot read the %s image: %v", kind, cutShort(err))
	}
	return g, nil
}

// decodeWith checks an image's size first: decoders allocate what the header claims.
func decodeWith(in io.Reader, s *shading, configure func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) (*grid.Grid, error) {
	var head bytes.Buffer
	config, err := configure(io.TeeReader(io.LimitReader(in, 16<<20), &head))
	if err == nil {
		err = grid.CheckSize(config.Width, config.Height)
	}
	if err != nil {
		return nil, err
	}
	img, err := decode(io.MultiReader(&head, in))
	if err != nil {
		return nil, err
	}
	box, classify := img.Bounds(), s.classifier(img)
	kinds := make([]grid.Kind, 0, box.Dx()*box.Dy())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			kinds = append(kinds, classify(x, y))
		}
	}
	return grid.New(box.Dx(), box.Dy(), kinds)
}

// classifier returns the class of each pixel of img, without an allocation for each.
func (s *shading) classifier(img image.Image) func(x, y int) grid.Kind {
	straight := func(c color.NRGBA) grid.Kind {
		return s.colour(uint32(c.R)*257, uint32(c.G)*257, uint32(c.B)*257, uint32(c.A)*257)
	}
	switch img := img.(type) {
	case *image.Gray:
		return func(x, y int) grid.Kind { return s.opaque(img.GrayAt(x, y).Y) }
	case *image.NRGBA:
		return func(x, y int) grid.Kind { return straight(img.NRGBAAt(x, y)) }
	case *image.NRGBA64:
		return func(x, y int) grid.Kind {
			c := img.NRGBA64At(x, y)
			return s.colour(uint32(c.R), uint32(c.G), uint32(c.B), uint32(c.A))
		}
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range img.Palette[:min(len(img.Palette), 256)] {
			palette[i], _ = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		return func(x, y int) grid.Kind { return straight(palette[img.ColorIndexAt(x, y)]) }
	case image.RGBA64Image: // all others that the decoders return, none with transparency
		return func(x, y int) grid.Kind { return s.colour(img.RGBA64At(x, y).RGBA()) }
	}
	return func(x, y int) grid.Kind { return s.colour(img.At(x, y).RGBA()) }
}
