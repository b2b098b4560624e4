package mapfile_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

const (
	rosYAML = "image: m.pgm\nresolution: 0.5\norigin: [1, -2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
	// The greys on both sides of both thresholds.
	rosPGM = "P2 4 1 255 206 205 90 89"
)

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(rosYAML) }

func encoded(encode func(io.Writer, image.Image) error, img image.Image) string {
	var b bytes.Buffer
	if err := encode(&b, img); err != nil {
		panic(err)
	}
	return b.String()
}

func encodeTIFF(w io.Writer, img image.Image) error {
	return tiff.Encode(w, img, &tiff.Options{Compression: tiff.Deflate})
}

// strip paints colours along the one row of img.
func strip[I interface {
	image.Image
	Set(x, y int, c color.Color)
}](img I, colours ...color.Color) I {
	for x, c := range colours {
		img.Set(x, 0, c)
	}
	return img
}

type rosCase struct{ name, yaml, image, want, warning string }

func rosCases() []rosCase {
	box := image.Rect(0, 0, 4, 1)
	greys := []color.Color{color.Gray{206}, color.Gray{205}, color.Gray{90}, color.Gray{89}}
	colours := strip(image.NewNRGBA(box), color.NRGBA{255, 255, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{255, 255, 255, 254}, color.NRGBA{0, 0, 255, 255})
	return []rosCase{
		{"text", rosYAML, rosPGM, ".??#", ""},
		{"comments", rosYAML, "P5\n# saver\n4 # wide\n1\n255\n\xce\xcd\x5a\x59", ".??#", ""},
		{"first pixel is a newline", rosYAML, "P5 2 1 255\n\n\xfe", "#.", ""},
		{"sixteen bits", rosYAML, "P5 2 1 65535\n\xce\xce\xce\xcd", ".?", ""},
		{"small maxval", rosYAML, "P2 3 1 4 4 3 1", ".?#", ""},
		{"pbm", rosYAML, "P1\n# plain\n4 1\n0 011", "..##", ""},
		{"pbm of two bytes", rosYAML, "P4 9 1\n\x41\x7f", ".#.....#.", ""},
		{"ppm", rosYAML, "P6 3 1 255\n\xff\xff\x00\x00\xff\x00\x00\x00\xff", ".?#", ""},
		{"ppm in text", rosYAML, "P3 2 1 7 7 7 7 0 0 7", ".#", ""},
		{"ppm of sixteen bits", rosYAML, "P6 1 1 65535\n\xff\xff\xff\xff\xff\xff", ".", ""},
		{"tiff", rosYAML, encoded(encodeTIFF, strip(image.NewGray(box), greys...)), ".??#", ""},
		{"tiff with colour and alpha", rosYAML, encoded(encodeTIFF, colours), ".??#", ""},
		{"png", rosYAML, encoded(png.Encode, strip(image.NewGray(box), greys...)), ".??#", ""},
		{"deep png", rosYAML, encoded(png.Encode, strip(image.NewGray16(box), greys...)), ".??#", ""},
		{"palette", rosYAML, encoded(png.Encode, strip(image.NewPaletted(box, greys), greys...)), ".??#", ""},
		{"bmp", rosYAML, encoded(bmp.Encode, strip(image.NewRGBA(box), greys...)), ".??#", ""},
		{"colour and alpha", rosYAML, encoded(png.Encode, colours), ".??#", ""},
		{"negate", edited("negate: 0", "negate: Yes"), "P2 3 1 255 49 50 166", ".?#", ""},
		{"scale", rosYAML + "mode: Scale\n", rosPGM, "...#", ""},
		{"scale that rounds to 100", edited("0.65", "1.0", "0.196", "0.0") + "mode: scale", "P2 2 1 255 1 2", "#.", ""},
		{"raw", edited("negate: 0", "negate: 1") + "mode: raw\n", "P2 4 1 255 0 99 100 101", "..#?", ""},
		{"unexplored grey", edited("0.196", "0.25"), rosPGM, "..?#", "Options.FreeThresh 0.196"},
		{"no unexplored grey", edited("0.196", "0.25"), "P2 1 1 255 254", ".", ""},
		{"yaw", edited("-2, 0", "-2, 1.57"), rosPGM, ".??#", "yaw of 1.57"},
		{"yaw of -nan", edited("-2, 0", "-2, -nan"), rosPGM, ".??#", "read as 0"},
		{"another's folder", edited("m.pgm", "/home/a/m.pgm"), rosPGM, ".??#", "beside the YAML"},
		{"windows path", edited("m.pgm", `C:\maps\m.pgm`), rosPGM, ".??#", "beside the YAML"},
		{"block list, quotes, banner", "#####\n# Lab\n#####\n\n" + edited("[1, -2, 0]", "\n- 1e0\n- '-2'\n- 0"), rosPGM, ".??#", ""},
		{"title", "Map of the lab\n\nmode: trinary\n" + rosYAML, rosPGM, ".??#", "Map of the lab"},
		{"code fence", "```yaml\n" + rosYAML + "```\n", rosPGM, ".??#", "line 1"},
		{"mode above the rest", "mode: scale\n" + rosYAML, rosPGM, "...#", ""},
		{"json", `{"image": "m.pgm", "resolution": 0.5, "origin": [1, -2, 0], "negate": 0, "occupied_thresh": 0.65, "free_thresh": 0.196}`, rosPGM, ".??#", ""},
	}
}

func TestROS(t *testing.T) {
	for _, c := range rosCases() {
		t.Run(c.name, func(t *testing.T) {
			m := read(t, c.yaml, withImage(c.image))
			frame := grid.Frame{Resolution: 0.5, Origin: grid.Point{X: 1, Y: -2}, Rows: 1}
			if got := show(m); got != c.want || m.Frame != frame || m.Moves() != 8 {
				t.Errorf("got %s in %v, want %s", got, m.Frame, c.want)
			}
			wantWarning(t, m.Warnings, c.warning)
		})
	}
}

func TestROSMistakes(t *testing.T) {
	for _, c := range []rosCase{
		{yaml: edited("0.5", "0,05"), want: "maps/m.yaml:2:13: resolution has a decimal comma"},
		{yaml: edited("0.5", "0"), want: "above 0"},
		{yaml: edited("0.5", ".inf"), want: "must be a number"},
		{yaml: edited("1, -2", "1,5, -2"), want: "three numbers"},
		{yaml: edited("negate: 0\n", ""), want: "has no negate"},
		{yaml: edited("negate: 0", "negate: 0.0"), want: "negate must be"},
		{yaml: edited("image: m.pgm\n", ""), want: "has no image"},
		{yaml: edited("m.pgm", "other.pgm"), want: "cannot open the image"},
		{yaml: edited("0]", "0"), want: "not valid YAML"},
		{yaml: rosYAML + "mode: ternary\n", want: "m.yaml:7:7: mode must be"},
		{yaml: rosYAML + "resolution: 1\n", want: "twice"},
		{yaml: rosYAML, image: "P5 900000 900000 255\n", want: "m.pgm: cannot read the PGM image: a map of 900000 x 900000"},
		{yaml: rosYAML, image: "P5 8192 8192 255\n\xfe", want: "ends too soon"},
		{yaml: rosYAML, image: "P2 2 1 9 1 10", want: "pixel 1,0 is 10"},
		{yaml: rosYAML, image: "P2 1 1 0 0", want: "maxval"},
		{yaml: rosYAML, image: "GIF89a", want: "GIF images are not read"},
		{yaml: rosYAML, image: "version https://git-lfs", want: "not a PNG"},
		{yaml: rosYAML, image: "\x89PNG\r\n\x1a\n", want: "cannot read the PNG"},
	} {
		_, err := mapfile.Read(strings.NewReader(c.yaml), withImage(c.image))
		wantMistake(t, err, c.want)
	}
	_, err := mapfile.Read(strings.NewReader(rosYAML), mapfile.Options{})
	wantMistake(t, err, "Options.Open")
}

func TestOverrides(t *testing.T) {
	opt := withImage(rosPGM)
	opt.FreeThresh, opt.Resolution = new(0.196), 2
	m := read(t, edited("0.196", "0.25"), opt)
	if free, blocked, unknown := m.Counts(); free != 1 || blocked != 1 || unknown != 2 || m.Resolution != 0.5 {
		t.Errorf("got %s at %v", show(m), m.Resolution)
	}
	wantWarning(t, m.Warnings, "Options.Resolution 2 is ignored")
	if m := read(t, "o*", opt); m.Resolution != 2 || m.Frame.Scaled() {
		t.Errorf("a text has resolution %v and frame %v", m.Resolution, m.Frame)
	}
}

func jpegPlan() string {
	plan := image.NewGray(image.Rect(0, 0, 16, 1))
	copy(plan.Pix, bytes.Repeat([]byte{255}, 8))
	return encoded(func(w io.Writer, img image.Image) error { return jpeg.Encode(w, img, nil) }, plan)
}

func TestPlainImages(t *testing.T) {
	m := read(t, jpegPlan(), mapfile.Options{Resolution: 0.1})
	if show(m) != "........########" || m.Frame != (grid.Frame{Resolution: 0.1, Rows: 1}) {
		t.Errorf("got %s in %v", show(m), m.Frame)
	}
	ink := strip(image.NewNRGBA(image.Rect(0, 0, 2, 1)), color.Transparent, color.NRGBA{A: 250})
	checkMaps(t, []mapCase{{"transparent paper", encoded(png.Encode, ink), ".#", "transparent"}, {"pgm", rosPGM, ".??#", ""}})
}

func TestMasks(t *testing.T) {
	m := read(t, rosYAML, withImage("P2 4 1 255 254 254 254 254"))
	for _, c := range []rosCase{
		{"coarser, and further right", edited("0.5", "1", "[1,", "[2,"), "P2 2 1 255 0 254", "..##", ""},
		{"unknown marks nothing", edited("0.196", "0.25"), "P2 4 1 255 205 128 0 254", "..#.", ""},
		{"elsewhere", edited("[1,", "[9,"), "P2 1 1 255 0", "....", "marks no cell"},
		{"text of the same size", "#...", "", "#...", ""},
	} {
		mask, err := m.ReadMask(strings.NewReader(c.yaml), withImage(c.image))
		if err != nil {
			t.Fatal(err)
		}
		for x, want := range c.want {
			if mask.Has(grid.Cell{X: x}) != (want == '#') {
				t.Errorf("%s: wrong at column %d", c.name, x)
			}
		}
		wantWarning(t, mask.Warnings, c.warning)
	}
	_, err := m.ReadMask(strings.NewReader("#.."), mapfile.Options{})
	wantMistake(t, err, "3 x 1 cells and the map 4 x 1")
}

func TestBadArguments(t *testing.T) {
	for _, opt := range []mapfile.Options{{Resolution: -1}, {Resolution: math.NaN()}, {Resolution: math.Inf(1)}, {FreeThresh: new(math.NaN())}} {
		if _, err := mapfile.Read(strings.NewReader("o*"), opt); err == nil {
			t.Errorf("%+v is accepted", opt)
		}
	}
	var none *mapfile.Map
	_, errRead := mapfile.Read(nil, mapfile.Options{})
	_, errFile := mapfile.ReadFile("no such file", mapfile.Options{})
	_, errMask := none.ReadMask(strings.NewReader("#"), mapfile.Options{})
	_, errTargets := none.ReadTargets(strings.NewReader("1,1"), mapfile.PlaceOptions{})
	_, errRoute := read(t, "o*", mapfile.Options{}).ReadRoute(nil, mapfile.PlaceOptions{})
	for i, err := range []error{errRead, errFile, errMask, errTargets, errRoute} {
		if err == nil {
			t.Errorf("call %d gives no error", i)
		}
	}
}
