package mapfile_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/mapfile"
)

// noise returns n rows of n cells, each drawn from cells and followed by gap.
func noise(n int, cells, gap, end string) string {
	rng := rand.New(rand.NewPCG(1, 2))
	var b strings.Builder
	for range n {
		for range n {
			b.WriteByte(cells[rng.IntN(len(cells))])
			b.WriteString(gap)
		}
		b.WriteString(end)
	}
	return b.String()
}

func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]func() string{
		"pgm 4000":      func() string { return "P5 4000 4000 255\n" + noise(4000, "\xfe\xfe\xcd\x00", "", "") },
		"blocks 4001":   func() string { return noise(4001, "# ", "", "#\n") },
		"mclean 4001":   func() string { return "4001 4001\n" + noise(4001, "x.", "", "\n") },
		"movingai 4000": func() string { return "type octile\nheight 4000\nwidth 4000\nmap\n" + noise(4000, "..@", "", "\n") },
		"sheet 2000":    func() string { return noise(2000, "001", ",", "\n") },
		"drawing 2000": func() string {
			posts := strings.Repeat("+--+  ", 1000) + "+\n"
			return posts + strings.Repeat(strings.Repeat("|     ", 1000)+"|\n"+posts, 2000)
		},
	} {
		b.Run(name, func(b *testing.B) {
			file := text()
			b.SetBytes(int64(len(file)))
			b.ReportAllocs()
			for b.Loop() {
				read(b, file, mapfile.Options{})
			}
		})
	}
}

func BenchmarkManyFloors(b *testing.B) {
	file := strings.Repeat("20 20\n"+noise(20, "...x", "", "\n"), 10_000)
	b.SetBytes(int64(len(file)))
	b.ReportAllocs()
	for b.Loop() {
		for _, err := range mapfile.ReadAll(strings.NewReader(file), mapfile.Options{}) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkTargets(b *testing.B) {
	var text strings.Builder
	text.WriteString("name,x,y\n")
	for i := range 2_000_000 {
		fmt.Fprintf(&text, "t%d,%d,%d\n", i, i%2000, i/2000)
	}
	m := read(b, "o*", mapfile.Options{})
	b.ReportAllocs()
	for b.Loop() {
		if _, err := m.ReadTargets(strings.NewReader(text.String()), mapfile.PlaceOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkWaypoints(b *testing.B) {
	var text strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&text, "- name: t%d\n  pose: {position: {x: %d, y: 0, z: 0}, orientation: {x: 0, y: 0, z: 0, w: 1}}\n", i, i)
	}
	m := read(b, "o*", mapfile.Options{})
	b.ReportAllocs()
	for b.Loop() {
		if _, err := m.ReadTargets(strings.NewReader(text.String()), mapfile.PlaceOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}
