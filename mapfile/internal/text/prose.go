package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// isProse tells a title or a note from a row of a map, even from one with a slip in it.
func isProse(ls layout.Legends, line []byte) bool {
	if len(line) < 3 || len(line) > 1000 {
		return false
	}
	if bytes.Contains(line, []byte(" = ")) && ls[0].Role('=') == layout.NoRole {
		return true
	}
	symbols := layout.SymbolsIn(line)
	letters := 0
	for _, c := range symbols {
		if source.IsWordy(c) {
			// Two characters make a word in some scripts.
			letters += min(utf8.RuneLen(c), 2)
		}
	}
	if letters < 3 || !hasWord(line) {
		return false
	}
	l, unknown := ls.Best(symbols)
	known, all := l.KnownIn(line)
	return unknown > 2 || 4*known < 3*all
}

// hasWord reports whether two different letters or digits stand side by side.
func hasWord(line []byte) bool {
	before := ' '
	for _, c := range string(line) {
		if c != before && source.IsWordy(c) && source.IsWordy(before) {
			return true
		}
		before = c
	}
	return false
}

// isRule reports whether line is a code fence, a brace or the underline of a title.
func isRule(line []byte) bool {
	return len(line) > 0 && (len(bytes.Trim(line, "=~_{}")) == 0 || textfile.IsFence(line))
}

// isTitle reports whether the line just read stands above a floor, not in it.
func (r *Reader) isTitle(line []byte, afterTitle bool) bool {
	if isRule(line) {
		_, unknown := r.Legends.Best(layout.SymbolsIn(line))
		return unknown > 0
	}
	line = bytes.Clone(line)
	if afterTitle && len(bytes.Trim(line, "-")) == 0 {
		// Dashes are floor in the compass legend, and an underline elsewhere.
		next := r.peek()
		l, _ := r.Legends.Best(layout.SymbolsIn(next))
		return l.Role('-') == layout.NoRole || isFramed(r.Legends, next) || len(next) != len(line)
	}
	if _, unknown := r.Legends.Best(layout.SymbolsIn(line)); unknown == 0 || len(line) > 1000 {
		return false
	}
	next := r.peek()
	if isProse(r.Legends, line) {
		return !passesForRow(r.Legends, line, len(next))
	}
	// A title too short to be prose, such as #1, is still unlike the row below it.
	l, unknown := r.Legends.Best(layout.SymbolsIn(next))
	known, all := l.KnownIn(line)
	return len(next) > 0 && (unknown == 0 || len(numbers(next)) > 1) && 2*known <= all && len(line) < 40 &&
		len(line) != len(next) && (countGaps(next) == 0 || all != len(next)-countGaps(next))
}

// passesForRow reports whether a line that reads as prose is better taken for a
// row with foreign symbols, which gets an error where a title would vanish.
func passesForRow(ls layout.Legends, line []byte, width int) bool {
	if len(line) != width {
		return false
	}
	l, _ := ls.Best(layout.SymbolsIn(line))
	known := 0
	for _, c := range string(line) {
		if c > ' ' && !source.IsWordy(c) && l.Role(c) != layout.NoRole {
			known++
		}
	}
	return known > 1 || known == 1 && !bytes.ContainsRune(line, ' ')
}
