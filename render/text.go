package render

import (
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// TextOptions tunes [Text]. The zero value asks for plain text, 80 columns wide.
type TextOptions struct {
	Width  int  // the most characters in a line
	Colour bool // use ANSI colours; the text says the same without them
}

// Text draws the pictures with box characters, side by side as far as they fit,
// over a legend. A map too large for the width is drawn reduced, several cells
// to a character, and the legend says by how much.
func Text(w io.Writer, opt TextOptions, pictures ...Picture) error {
	const gap = 3
	chosen, note, err := choose(pictures)
	if err != nil {
		return err
	}
	width := 80
	if opt.Width > 0 {
		width = min(max(opt.Width, 16), 1000)
	}
	var key textLegend
	var shared survey
	var lines, band []textLine
	for i := range chosen {
		block := textBlock(&chosen[i], width, &key, &shared)
		left := widest(band) + gap
		if band == nil {
			left = 0
		} else if left+widest(block) > width {
			lines, band, left = append(append(lines, band...), nil), nil, 0
		}
		for y, line := range block {
			if y == len(band) {
				band = append(band, nil)
			}
			band[y] = slices.Concat(band[y], styled(strings.Repeat(" ", left-len(band[y])), plain), line)
		}
	}
	key.add("", plain, note)
	var out strings.Builder
	for _, line := range slices.Concat(lines, band, key.lines(width)) {
		line.write(&out, opt.Colour)
	}
	return send(w, []byte(out.String()))
}

// textBlock draws one picture under its title and caption.
func textBlock(p *Picture, width int, key *textLegend, shared *survey) []textLine {
	var block []textLine
	write := func(text string, s style) {
		for _, line := range wrap(text, float64(width), 3, func(s string) float64 { return float64(utf8.RuneCountInString(s)) }) {
			block = append(block, styled(line, s))
		}
	}
	write(p.Title, bold)
	for _, line := range p.Caption {
		write(line, plain)
	}
	s := newScreen(p, width, key)
	s.drawFloor(shared.kinds(p.Grid, s.tiling))
	s.drawRoute()
	s.drawLinkEnds()
	s.drawMarks()
	return append(block, s.lines...)
}

// A style is the parameters of an ANSI escape sequence that sets a colour.
type style uint8

const (
	plain style = iota
	bold
	dim
	red
	green
	yellow
	blue
)

var styleCodes = [...]string{plain: "0", bold: "0;1", dim: "0;90", red: "0;1;31", green: "0;1;32", yellow: "0;1;33", blue: "0;36"}

type glyph struct {
	letter rune
	style  style
}

type textLine []glyph

func styled(text string, s style) textLine {
	var line textLine
	for _, r := range text {
		line = append(line, glyph{r, s})
	}
	return line
}

func widest(lines []textLine) int {
	width := 0
	for _, line := range lines {
		width = max(width, len(line))
	}
	return width
}

func (line textLine) write(out *strings.Builder, colour bool) {
	for len(line) > 0 && line[len(line)-1].letter == ' ' {
		line = line[:len(line)-1]
	}
	current := plain
	for _, g := range slices.Concat(line, textLine{{'\n', plain}}) {
		if colour && g.style != current && g.letter != ' ' {
			current = g.style
			out.WriteString("\x1b[" + styleCodes[current] + "m")
		}
		out.WriteRune(g.letter)
	}
}

// A textLegend lists what the characters stand for, each once.
type textLegend []textLine

func (l *textLegend) add(sample string, s style, name string) {
	if sample != "" {
		sample += " "
	}
	e := slices.Concat(styled(sample, s), styled(name, plain))
	if name != "" && !slices.ContainsFunc(*l, func(old textLine) bool { return slices.Equal(old, e) }) {
		*l = append(*l, e)
	}
}

func (l textLegend) lines(width int) []textLine {
	var lines []textLine
	for _, e := range l {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+3+len(e) <= width {
			lines[last] = slices.Concat(lines[last], styled("   ", plain), e)
		} else {
			lines = slices.AppendSeq(lines, slices.Chunk(e, width))
		}
	}
	return lines
}
