package image

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A pixel is all that a map's reading depends on.
type pixel struct{ grey, alpha uint8 }

// Repainted is an image in greys, with some pixels changed.
type Repainted struct {
	Data      []byte
	Extension string // ".pgm" for what was a Netpbm image, and otherwise ".png"
}

// Repaint makes pixels of a plain image free or blocked. They must be on it.
func Repaint(in *bufio.Reader, opt layout.Options, free, wall []grid.Cell) (Repainted, error) {
	return repaint(in, plainRule(opt), free, wall)
}

// RepaintROS is [Repaint] for the image of a ROS map.
func RepaintROS(lines *textfile.Scanner, opt layout.Options, free, wall []grid.Cell) (Repainted, error) {
	f, err := readROSFile(lines, opt)
	if err != nil {
		return Repainted{}, err
	}
	in, _, err := f.openImage(opt)
	if err != nil {
		return Repainted{}, err
	}
	defer in.Close()
	return repaint(bufio.NewReader(in), f.rule, free, wall)
}

// NameOf returns the image that the YAML file of a ROS map names, and its line. It
// returns "" if the file does not get as far.
func NameOf(lines *textfile.Scanner) (name string, line int) {
	doc, err := source.ReadDocument(lines, 1, source.OpensROS)
	if err != nil || source.Child(doc.Root, "image") == nil {
		return "", 0
	}
	node := source.Child(doc.Root, "image")
	return node.Value, node.Line
}

func repaint(in *bufio.Reader, r rule, free, wall []grid.Cell) (Repainted, error) {
	netpbm := slices.Contains([]string{"PBM", "PGM", "PPM"}, source.ImageKind(in))
	s := &shading[pixel]{translucent: func(grey, alpha uint8) pixel { return pixel{grey, min(alpha, 254)} }}
	for grey := range s.values {
		s.values[grey] = pixel{uint8(grey), 255}
	}
	pixels, width, err := decode(in, s)
	if err != nil {
		return Repainted{}, err
	}
	for cost, cells := range [...][]grid.Cell{0: free, 100: wall} {
		if len(cells) == 0 {
			continue
		}
		// The first two are the greys that the ROS savers write.
		greys := []uint8{254, 0, 255, 100}
		i := slices.IndexFunc(greys, func(grey uint8) bool { return r.cost(grey) == cost })
		if i < 0 {
			return Repainted{}, fault.New("put free_thresh and occupied_thresh in order between 0 and 1", "no grey has the cost %d in this map", cost)
		}
		for _, c := range cells {
			pixels[c.Y*width+c.X] = pixel{greys[i], 255}
		}
	}
	return encode(pixels, width, netpbm, s.metTranslucent)
}

func encode(pixels []pixel, width int, netpbm, translucent bool) (Repainted, error) {
	box := image.Rect(0, 0, width, len(pixels)/width)
	var img image.Image
	if translucent {
		nrgba := image.NewNRGBA(box)
		for i, p := range pixels {
			copy(nrgba.Pix[4*i:], []uint8{p.grey, p.grey, p.grey, p.alpha})
		}
		img = nrgba
	} else {
		grey := image.NewGray(box)
		for i, p := range pixels {
			grey.Pix[i] = p.grey
		}
		if netpbm {
			return Repainted{append(fmt.Appendf(nil, "P5\n%d %d\n255\n", box.Dx(), box.Dy()), grey.Pix...), ".pgm"}, nil
		}
		img = grey
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img)
	return Repainted{file.Bytes(), ".png"}, err
}
