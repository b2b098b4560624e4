package render

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A typeface is the Go font at one size and weight.
type typeface struct {
	size float64
	bold bool
}

var (
	regularFont = sync.OnceValue(func() *sfnt.Font { return parseFont(goregular.TTF) })
	boldFont    = sync.OnceValue(func() *sfnt.Font { return parseFont(gobold.TTF) })
)

func parseFont(ttf []byte) *sfnt.Font {
	f, err := sfnt.Parse(ttf)
	if err != nil {
		panic(err) // the fonts are compiled in
	}
	return f
}

func (t typeface) outlines() *sfnt.Font {
	if t.bold {
		return boldFont()
	}
	return regularFont()
}

// width measures text. A letter that the font lacks gets a full square, which is
// what a browser's fallback for Chinese or Japanese takes.
func (t typeface) width(text string) float64 {
	const em = 1024
	f, total := t.outlines(), fixed.Int26_6(0)
	var buf sfnt.Buffer
	for _, r := range text {
		advance := fixed.I(em)
		if glyph, err := f.GlyphIndex(&buf, r); err == nil && glyph != 0 {
			advance, _ = f.GlyphAdvance(&buf, glyph, fixed.I(em), font.HintingNone)
		}
		total += advance
	}
	return float64(total) / 64 / em * t.size
}

// wrap breaks text between words into at most maxLines lines that fit room.
func wrap(text string, room float64, maxLines int, width func(string) float64) []string {
	var lines []string
	for _, word := range strings.Fields(shorten(text, 200*maxLines)) {
		last := len(lines) - 1
		if last >= 0 && (len(lines) == maxLines || width(lines[last]+" "+word) <= room) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		for n := len([]rune(line)) - 1; n > 0 && width(lines[i]) > room; n -= 1 + n/20 {
			lines[i] = shorten(line, n)
		}
	}
	return lines
}

// shorten returns text as one printable line of at most limit characters.
func shorten(text string, limit int) string {
	var kept []rune
	for _, r := range text {
		if len(kept) == limit {
			kept[limit-1] = '…'
			break
		}
		kept = append(kept, printable(r))
	}
	return string(kept)
}

// printable replaces what would steer a terminal, reorder the text round it or
// make an XML file invalid.
func printable(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == 0xfffe, r == 0xffff:
		return unicode.ReplacementChar
	}
	return r
}
