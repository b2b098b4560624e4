package text

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A kind is what a line looks like by itself.
type kind uint8

const (
	end     kind = iota // of the text; no line
	blank               // nothing but white space
	numbers             // one to three whole numbers: a header, or a row of digits
	symbols             // a row that one legend knows in full
	mixed               // a row with separators or foreign symbols, or a very short title
	opening             // the start of a list of rows, as in Python or JSON
	rule                // a code fence, a brace or an underline
	prose               // a title or a note
)

// A line is one line of the text. A long run of blank lines may share one.
type line struct {
	kind     kind
	from, to textfile.Mark
	numbers  []string // if it has nothing else, and at most three
}

func (l line) number() int { return l.from.NextLine() }

// longestProse is the length past which a line is a row, whatever it holds.
const longestProse = 1000

// peek returns the i-th line that has not been taken. Like any reading, it may
// move the bytes that were returned before.
func (r *Reader) peek(i int) line {
	for len(r.ahead) <= i {
		l := line{from: r.lines.Mark()}
		text, ok := r.lines.Next()
		l.to = r.lines.Mark()
		if !ok {
			return l
		}
		l.kind, l.numbers = r.classify(bytes.TrimSpace(text))
		if last := len(r.ahead) - 1; last > 2*source.SniffLines && l.kind == blank && r.ahead[last].kind == blank {
			r.ahead[last].to = l.to
			continue
		}
		r.ahead = append(r.ahead, l)
	}
	return r.ahead[i]
}

// filled returns the first line that is not blank, from the i-th on.
func (r *Reader) filled(i int) line {
	for r.peek(i).kind == blank {
		i++
	}
	return r.peek(i)
}

func (r *Reader) take() line {
	l := r.peek(0)
	if l.kind != end {
		r.ahead = append(r.ahead[:0], r.ahead[1:]...)
	}
	return l
}

// begin returns the next line, and lets go of all before it.
func (r *Reader) begin() line {
	if len(r.ahead) == 0 {
		r.lines.Hold()
	} else {
		r.lines.HoldFrom(r.ahead[0].from)
	}
	return r.peek(0)
}

// leaveOut takes the next line, and reports it unless it is blank.
func (r *Reader) leaveOut(readAs string) {
	if l := r.take(); l.kind > blank {
		text := r.text(l)
		r.LeftOut.Add(l.number(), string(text[:min(len(text), longestProse)]), readAs)
	}
}

// whole returns a line as it stands in the file.
func (r *Reader) whole(l line) []byte {
	return bytes.TrimSuffix(r.lines.Between(l.from, l.to), []byte{'\n'})
}

// text returns a line without the space round it.
func (r *Reader) text(l line) []byte { return bytes.TrimSpace(r.lines.Between(l.from, l.to)) }

func (r *Reader) classify(text []byte) (kind, []string) {
	if len(text) == 0 {
		return blank, nil
	}
	words := numbersIn(text)
	known := r.isKnown(text[:min(len(text), longestProse)])
	switch {
	case words != nil && (!known || !r.spacesAreFloor(text)):
		return numbers, words
	case known:
		return symbols, words
	case listOpening(text) >= 0:
		return opening, nil
	case len(bytes.Trim(text, "=~_{}")) == 0 || textfile.IsFence(text):
		return rule, nil
	case r.isProse(text):
		return prose, nil
	}
	return mixed, nil
}

// isKnown reports whether one legend has a role for every symbol of text.
func (r *Reader) isKnown(text []byte) bool {
	legends := ^uint8(0)
	for _, c := range text {
		if c >= utf8.RuneSelf {
			_, unknown := r.Spec.Best(layout.SymbolsIn(text))
			return unknown == 0
		}
		legends &= r.knownTo[c]
	}
	return legends != 0
}

// legendOf returns the legend that knows the most of text.
func (r *Reader) legendOf(text []byte) *layout.Legend {
	l, _ := r.Spec.Best(layout.SymbolsIn(text))
	return l
}

// spacesAreFloor reports whether rows draw their floor with spaces.
func (r *Reader) spacesAreFloor(rows []byte) bool {
	used := layout.SymbolsIn(rows)
	l, _ := r.Spec.Best(used)
	return l.Role(' ') == layout.FloorRole && !spellsFloor(l, used)
}

// numbersIn returns the words of a line of one to three whole numbers, or nil.
func numbersIn(text []byte) []string {
	if len(text) > 100 || !source.IsDigit(text[0]) || len(bytes.Trim(text, "0123456789 \t")) > 0 {
		return nil
	}
	var words []string
	for word := range bytes.FieldsSeq(text) {
		words = append(words, string(word))
	}
	if len(words) > 3 {
		return nil
	}
	return words
}

// isProse tells a title or a note from a row of a map, even from one with a slip in it.
func (r *Reader) isProse(text []byte) bool {
	if len(text) < 3 || len(text) > longestProse {
		return false
	}
	if bytes.Contains(text, []byte(" = ")) && r.Spec.Legends[0].Role('=') == layout.NoRole {
		return true
	}
	used := layout.SymbolsIn(text)
	letters := 0
	for _, c := range used {
		if source.IsWordy(c) {
			// Two characters make a word in some scripts.
			letters += min(utf8.RuneLen(c), 2)
		}
	}
	if letters < 3 || !hasWord(text) {
		return false
	}
	l, unknown := r.Spec.Best(used)
	known, all := countKnown(l, text)
	return unknown > 2 || 4*known < 3*all
}

// hasWord reports whether two different letters or digits stand side by side.
func hasWord(text []byte) bool {
	before := ' '
	for _, c := range string(text) {
		if c != before && source.IsWordy(c) && source.IsWordy(before) {
			return true
		}
		before = c
	}
	return false
}

// countKnown counts the characters of text that l has a role for, and all but its gaps.
func countKnown(l *layout.Legend, text []byte) (known, all int) {
	for _, c := range string(text) {
		if c > '~' || !source.IsGap(byte(c)) {
			all++
			if l.Role(c) != layout.NoRole {
				known++
			}
		}
	}
	return known, all
}

// isRow reports whether l can be a row, beside rows of that width. Prose passes
// for one if it has their width and some of their signs: it then gets an error
// for its foreign symbols.
func (r *Reader) isRow(l line, width int) bool {
	if l.kind != prose && l.kind != rule {
		return l.kind > blank && l.kind != opening
	}
	text := r.text(l)
	if len(text) != width || textfile.IsFence(text) {
		return false
	}
	legend, signs := r.legendOf(text), 0
	for _, c := range string(text) {
		if c > ' ' && !source.IsWordy(c) && legend.Role(c) != layout.NoRole {
			signs++
		}
	}
	return r.Spec.Others != layout.NoRole || signs > 1 || signs == 1 && !bytes.ContainsRune(text, ' ')
}

// isTitle reports whether the next line stands above a floor, not in it.
func (r *Reader) isTitle(afterTitle bool) bool {
	l := r.peek(0)
	dashes := afterTitle && len(bytes.Trim(r.text(l), "-")) == 0
	if !dashes && (len(r.text(l)) > longestProse || r.isKnown(r.text(l))) {
		return false
	}
	next := r.filled(1)
	letters := l.kind == prose && next.kind == prose && !slices.Contains([]kind{symbols, numbers, opening, blank}, r.peek(2).kind)
	text, below := r.text(l), r.text(next)
	switch {
	case dashes: // They are floor in the compass legend, and an underline elsewhere.
		return r.legendOf(below).Role('-') == layout.NoRole || r.isFramed(below) || len(below) != len(text)
	case letters && len(text) == len(below) && !bytes.ContainsRune(text, ' ') && !bytes.ContainsRune(below, ' '):
		return false // rows of letters
	case l.kind == prose, l.kind == rule:
		return !r.isRow(l, len(below))
	}
	// A title too short to be prose, such as #1, is still unlike the row below it.
	known, all := countKnown(r.legendOf(below), text)
	gaps := countGaps(below)
	return (next.kind == symbols || next.kind == numbers && (len(next.numbers) > 1 || r.isKnown(below))) &&
		2*known <= all && len(text) < 40 && len(text) != len(below) && (gaps == 0 || all != len(below)-gaps)
}

func countGaps(text []byte) (n int) {
	for _, c := range text {
		if source.IsGap(c) {
			n++
		}
	}
	return n
}
