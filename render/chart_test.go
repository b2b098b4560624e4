package render

import (
	"bytes"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"
)

// A sensor on a ring of the disc must read the level of each step.
func TestDiscReadsBack(t *testing.T) {
	c := Chart{Disc: true, Tracks: []Track{{Levels: []float64{0, 0, 0, 1, 1, 1}}, {Levels: []float64{0, 1, 1, 1, 1, 0}}, {Levels: []float64{1, 1, 0, 0, 1, 1}}}}
	var file bytes.Buffer
	if err := c.PNG(&file); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	for ring, track := range c.Tracks {
		for step, want := range track.Levels {
			sin, cos := math.Sincos(2 * math.Pi * (float64(step) + 0.5) / 6)
			radius := 2 * (hubRadius + (float64(ring)+0.5)*(discRadius-hubRadius)/3)
			if red, _, _, _ := picture.At(size.X/2+int(sin*radius), size.Y/2-int(cos*radius)).RGBA(); (red < 0x8000) != (want == 1) {
				t.Errorf("ring %d does not read %v at step %d", ring, want, step)
			}
		}
	}
}

func TestChartKeepsNamesAsText(t *testing.T) {
	var file strings.Builder
	c := Chart{First: 1 << 62, Fault: new(int64(1<<62 + 1)), Tracks: []Track{{Name: "<b>", Low: "a&b", Levels: []float64{0, 0.5, 1}}}}
	if err := c.SVG(&file); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{">&lt;b&gt;<", ">a&amp;b<", ">fault<", ">4611686018427387904<"} {
		if !strings.Contains(file.String(), want) {
			t.Errorf("the chart lacks %s", want)
		}
	}
}

func TestBadCharts(t *testing.T) {
	one := Track{Levels: []float64{0}}
	for name, c := range map[string]Chart{
		"no track":       {},
		"no step":        {Tracks: []Track{{}}},
		"ragged":         {Tracks: []Track{one, {}}},
		"not a number":   {Tracks: []Track{{Levels: []float64{math.NaN()}}}},
		"too long":       {Tracks: []Track{{Levels: make([]float64, MaxChartSteps+1)}}},
		"negative first": {Tracks: []Track{one}, First: -1},
	} {
		if c.SVG(io.Discard) == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
