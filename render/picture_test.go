package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
)

var forms = map[string]func(io.Writer, ...Picture) error{
	"svg": SVG, "png": PNG, "gif": GIF,
	"text": func(w io.Writer, p ...Picture) error { return Text(w, TextOptions{}, p...) },
}

// floorOf reads rows of . (free), x (blocked) and ? (unknown).
func floorOf(t testing.TB, rows ...string) *grid.Grid {
	t.Helper()
	var kinds []grid.Kind
	for _, r := range strings.Join(rows, "") {
		kinds = append(kinds, grid.Kind(strings.IndexRune(".x?", r)))
	}
	g, err := grid.New(len(rows[0]), len(rows), kinds)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func drawn(t testing.TB, form string, pictures ...Picture) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := forms[form](&out, pictures...); err != nil {
		t.Fatalf("%s: %v", form, err)
	}
	return out.Bytes()
}

func laidOut(t *testing.T, pictures ...Picture) *page {
	t.Helper()
	pg, err := layOut(pictures)
	if err != nil {
		t.Fatal(err)
	}
	return pg
}

// svgTexts parses a drawing strictly, and returns what it says.
func svgTexts(t *testing.T, svg []byte) []string {
	t.Helper()
	var doc struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg, &doc); err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(svg, []byte(`"NaN`)) || bytes.Contains(svg, []byte("MNaN")) || bytes.Contains(svg, []byte(`Inf"`)) {
		t.Fatal("the drawing holds a number that is not finite")
	}
	return doc.Texts
}

func everywhere(grid.Cell) bool { return true }

func TestBadPicturesAreRefused(t *testing.T) {
	g, nan := floorOf(t, ".."), math.NaN()
	for name, pictures := range map[string][]Picture{
		"none":       nil,
		"no grid":    {{}},
		"empty grid": {{Grid: &grid.Grid{}}},
		"route":      {{Grid: g, Route: []point{pt(0, nan)}}},
		"mark":       {{Grid: g, Marks: []Mark{{At: pt(math.Inf(1), 0)}}}},
		"mark kind":  {{Grid: g, Marks: []Mark{{Kind: 200}}}},
		"area":       {{Grid: g, Areas: []Area{{}}}},
		"area kind":  {{Grid: g, Areas: []Area{{Kind: 200, Has: everywhere}}}},
		"tool":       {{Grid: g, ToolWidth: nan}},
		"frame":      {{Grid: g}, {Grid: g, Frame: grid.Frame{Resolution: nan}}},
	} {
		for form, write := range forms {
			var out bytes.Buffer
			if err := write(&out, pictures...); err == nil || out.Len() > 0 {
				t.Errorf("%s as %s: error %v after %d bytes", name, form, err, out.Len())
			}
		}
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	p := Picture{Grid: floorOf(t, "..")}
	r, closed := io.Pipe()
	r.Close()
	for form, write := range forms {
		if err := write(closed, p); !errors.Is(err, io.ErrClosedPipe) || write(nil, p) == nil {
			t.Errorf("%s: got %v", form, err)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile, shown = "<b a=\"1\">&\x1b[2J\x00\u202e\xff\n", "<b a=\"1\">&\ufffd[2J\ufffd\ufffd\ufffd"
	p := Picture{
		Grid: mapgen.New(mapgen.Open, 9, 5, 0), Title: hostile, Caption: []string{hostile},
		Marks: []Mark{{At: pt(1, 2), Name: hostile}}, Areas: []Area{{Label: hostile, Has: everywhere}},
	}
	if n := strings.Count(strings.Join(svgTexts(t, drawn(t, "svg", p)), "|"), shown); n != 4 {
		t.Errorf("the SVG shows the text %d times, want 4", n)
	}
	if text := string(drawn(t, "text", p)); strings.Count(text, shown) != 3 || strings.Contains(text, "\x1b") {
		t.Errorf("got %q", text)
	}
}

func TestUnknownBorderIsCropped(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat("?", 30)}, 30)
	rows[10] = strings.Repeat("?", 12) + "x..x" + strings.Repeat("?", 14)
	p := Picture{Grid: floorOf(t, rows...)}
	if got := p.crop(); got != image.Rect(10, 8, 18, 13) {
		t.Errorf("got %v", got)
	}
	p.Marks = []Mark{{Kind: Skipped, At: pt(-40, 20)}}
	if got := p.crop(); got != image.Rect(0, 8, 18, 23) {
		t.Errorf("with a mark off the map, got %v", got)
	}
}

func TestAxesAreInTheUsersUnits(t *testing.T) {
	p := Picture{Grid: mapgen.New(mapgen.Open, 200, 100, 0), Frame: grid.Frame{Resolution: 0.05, Origin: pt(-4, 10), Rows: 100}}
	pg := laidOut(t, p)
	for _, tick := range pg.panels[0].rowTicks() {
		if tick.text == "14" && math.Abs(tick.at-pg.panels[0].box.h/5) > 1e-6 {
			t.Errorf("y = 14 m is %v from the top of %v", tick.at, pg.panels[0].box.h)
		}
	}
	texts := svgTexts(t, drawn(t, "svg", p))
	for _, want := range []string{"-3", "5", "14", "1 m"} {
		if !slices.Contains(texts, want) {
			t.Errorf("no %q among %q", want, texts)
		}
	}
}

func TestRasterPutsThingsOnTheirCells(t *testing.T) {
	pg := laidOut(t, Picture{
		Grid: floorOf(t, "...", "x.?", "..."), Route: []point{pt(0, 0), pt(2, 0)},
		Areas: []Area{{Has: func(c grid.Cell) bool { return c == grid.Cell{X: 2, Y: 2} }}},
	})
	img := pg.canvas().raster(2)
	for at, want := range map[point]ink{pt(0, 1): wallInk, pt(1, 1): paper, pt(2, 2): areaShades[Cleaned].ground, pt(0, 0): firstInk.mix(lastInk, 1.0/48)} {
		pixel := mul(pg.panels[0].place(at), 2)
		if got := img.RGBAAt(int(pixel.X), int(pixel.Y)); got != want.rgba() {
			t.Errorf("cell %v is %v, want %v", at, got, want)
		}
	}
}

func TestWayOutAndWayBackLieApart(t *testing.T) {
	p := laidOut(t, Picture{Grid: floorOf(t, "....", "...."), Route: []point{pt(0, 0), pt(3, 0), pt(1, 0), pt(1, 1)}}).panels[0]
	line, middle := p.tracks[0].line, p.place(pt(1, 0))
	if out, back := line[0].Y-middle.Y, line[2].Y-middle.Y; out < p.tracks[0].width/2 || back != -out {
		t.Errorf("the lanes are %v and %v from the middle", out, back)
	}
	if last := line[len(line)-1]; last != p.place(pt(1, 1)) {
		t.Errorf("the leg that is driven once ends at %v", last)
	}
}

func TestSymbolsNeverOverlap(t *testing.T) {
	g := mapgen.New(mapgen.Open, 300, 300, 0)
	for _, n := range []int{12, 200, 5000} {
		p := Picture{Grid: g}
		for i, c := range mapgen.Clustered(g, grid.Cell{}, n, 1) {
			p.Marks = append(p.Marks, Mark{At: c.Point(), Number: i + 1})
		}
		if n <= fewMarks {
			p.Marks[1].At = p.Marks[0].At
		}
		items, _ := laidOut(t, p).panels[0].pins(new(legend))
		var numbers []point
		for _, it := range items {
			if l, ok := it.(label); ok {
				if slices.ContainsFunc(numbers, func(at point) bool { return distance(at, l.at) < 13 }) {
					t.Errorf("of %d stops, %s lies on another", n, l.text)
				}
				numbers = append(numbers, l.at)
			}
		}
		if len(numbers) < 12 {
			t.Errorf("of %d stops, %d are numbered", n, len(numbers))
		}
	}
}

// playTo plays an animation up to a frame.
func playTo(film *gif.GIF, frame int) *image.RGBA {
	img := image.NewRGBA(film.Image[0].Rect)
	for _, f := range film.Image[:frame+1] {
		draw.Draw(img, f.Rect, f, f.Rect.Min, draw.Over)
	}
	return img
}

func TestGIFCleansTheFloorAsItGoes(t *testing.T) {
	p := Picture{Grid: floorOf(t, "......", "xxxxxx"), Route: []point{pt(0, 0), pt(5, 0)}, ToolWidth: 3}
	film, err := gif.DecodeAll(bytes.NewReader(drawn(t, "gif", p)))
	if err != nil {
		t.Fatal(err)
	}
	panel, last := laidOut(t, p).panels[0], len(film.Image)-1
	for _, c := range []struct {
		frame int
		at    point
		want  ink
	}{
		{0, pt(0, 0.3), dirtShade.ground},
		{last / 2, pt(0, 0.3), areaShades[Cleaned].ground},
		{last / 2, pt(0, 1), wallInk},
		{last / 2, pt(5, 0.3), dirtShade.ground},
		{last, pt(5, 0.3), areaShades[Cleaned].ground},
	} {
		pixel := mul(panel.place(c.at), 1.5)
		got, want := playTo(film, c.frame).RGBAAt(int(pixel.X), int(pixel.Y)), c.want.rgba()
		if key := func(k color.RGBA) int { return colourKey([]uint8{k.R, k.G, k.B}) }; key(got) != key(want) {
			t.Errorf("frame %d at %v is %v, want %v", c.frame, c.at, got, want)
		}
	}
}

func TestManyPicturesAreThinnedOut(t *testing.T) {
	pictures := slices.Repeat([]Picture{{Grid: floorOf(t, "..")}}, 100)
	pictures[0].Title, pictures[99].Title = "first", "last"
	texts, text := svgTexts(t, drawn(t, "svg", pictures...)), string(drawn(t, "text", pictures...))
	for _, want := range []string{"first", "last", "24 of 100 are shown"} {
		if !slices.Contains(texts, want) || !strings.Contains(text, want) {
			t.Errorf("%q is missing", want)
		}
	}
}

// busy is a large map with a route of n points and a stop on each.
func busy(side, n int) Picture {
	p := Picture{Grid: mapgen.New(mapgen.Clutter, side, side, 0)}
	for i := range n {
		at := pt(float64(i%side), float64(i/side*2%side+i%2))
		p.Route, p.Marks = append(p.Route, at), append(p.Marks, Mark{At: at, Number: i + 1})
	}
	return p
}

func TestSVGOfABusyPictureIsBounded(t *testing.T) {
	svg := drawn(t, "svg", busy(700, 150_000))
	if len(svgTexts(t, svg)) > 500 || len(svg) > 3e6 || !bytes.Contains(svg, []byte("<image")) {
		t.Errorf("%d bytes", len(svg))
	}
}

func TestOddPicturesAreDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	odd := []float64{0, 0, 1, 1, 2, 3, 0.5, -1, 1e-300, 7e9, -1e90}
	number := func() float64 { return odd[random.IntN(len(odd))] }
	for round := range 150 {
		sizes := [][2]int{{1, 1}, {1, 7}, {3, 2}, {4, 4}, {3000, 1}, {2, 3000}}[round%6]
		p := Picture{Grid: mapgen.New(mapgen.Style(round%5), sizes[0], sizes[1], 0), ToolWidth: number()}
		if random.IntN(2) == 0 {
			p.Grid = p.Grid.WithWalls(func(c grid.Cell, _ grid.Move) bool { return c.X%2 == 0 })
		}
		p.Frame = grid.Frame{Resolution: number(), Origin: pt(number(), number()), Rows: round - 9}
		for range random.IntN(8) {
			p.Route = append(p.Route, pt(number(), number()))
			p.Marks = append(p.Marks, Mark{MarkKind(random.IntN(int(markKinds))), pt(number(), number()), int(random.Int32()>>random.IntN(32)) - 1, "n", pt(number(), 0), pt(number(), number())})
		}
		p.Areas = []Area{{Kind: AreaKind(random.IntN(int(areaKinds))), Has: everywhere}}
		svgTexts(t, drawn(t, "svg", p))
		var text strings.Builder
		width := 16 + random.IntN(20)
		if err := Text(&text, TextOptions{Width: width}, p, p); err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(text.String()) {
			if len([]rune(line)) > width+1 {
				t.Fatalf("round %d: %q is wider than %d", round, line, width)
			}
		}
		if round%37 == 0 {
			drawn(t, "gif", p)
		}
	}
}

func BenchmarkLargest(b *testing.B) {
	p := busy(8192, 2_000_000)
	for form := range forms {
		b.Run(form, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(len(drawn(b, form, p))), "file-bytes")
			}
		})
	}
}
