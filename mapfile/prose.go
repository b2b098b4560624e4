package mapfile

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/textfile"
)

// isProse tells a title or a note from a row of a map, even from one with a slip in it.
func (ls legends) isProse(line []byte) bool {
	if len(line) < 3 || len(line) > 1000 {
		return false
	}
	if bytes.Contains(line, []byte(" = ")) && ls[0].role('=') == noRole {
		return true
	}
	symbols := symbolsIn(line)
	letters := 0
	for _, c := range symbols {
		if isWordy(c) {
			// Two characters make a word in some scripts.
			letters += min(utf8.RuneLen(c), 2)
		}
	}
	if letters < 3 || !hasWord(line) {
		return false
	}
	l, unknown := ls.best(symbols)
	known, all := l.knownIn(line)
	return unknown > 2 || 4*known < 3*all
}

// hasWord reports whether two different letters or digits stand side by side.
func hasWord(line []byte) bool {
	before := ' '
	for _, c := range string(line) {
		if c != before && isWordy(c) && isWordy(before) {
			return true
		}
		before = c
	}
	return false
}

func isWordy(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// isRule reports whether line is a code fence, a brace or the underline of a title.
func isRule(line []byte) bool {
	return len(line) > 0 && (len(bytes.Trim(line, "=~_{}")) == 0 || textfile.IsFence(line))
}

// isTitle reports whether the line just read stands above a floor, not in it.
func (r *reader) isTitle(line []byte, afterTitle bool) bool {
	if isRule(line) {
		_, unknown := r.legends.best(symbolsIn(line))
		return unknown > 0
	}
	line = bytes.Clone(line)
	if afterTitle && len(bytes.Trim(line, "-")) == 0 {
		// Dashes are floor in the compass legend, and an underline elsewhere.
		next := r.peek()
		l, _ := r.legends.best(symbolsIn(next))
		return l.role('-') == noRole || r.legends.isFramed(next) || len(next) != len(line)
	}
	if _, unknown := r.legends.best(symbolsIn(line)); unknown == 0 || len(line) > 1000 {
		return false
	}
	next := r.peek()
	if r.legends.isProse(line) {
		return !r.legends.passesForRow(line, len(next))
	}
	// A title too short to be prose, such as #1, is still unlike the row below it.
	l, unknown := r.legends.best(symbolsIn(next))
	known, all := l.knownIn(line)
	return len(next) > 0 && (unknown == 0 || len(numbers(next)) > 1) && 2*known <= all && len(line) < 40 &&
		len(line) != len(next) && (countGaps(next) == 0 || all != len(next)-countGaps(next))
}

// knownIn counts the characters of line that l has a role for, and all but its gaps.
func (l *legend) knownIn(line []byte) (known, all int) {
	for _, c := range string(line) {
		if c > '~' || !isGap(byte(c)) {
			all++
			if l.role(c) != noRole {
				known++
			}
		}
	}
	return known, all
}

// passesForRow reports whether a line that reads as prose is better taken for a
// row with foreign symbols, which gets an error where a title would vanish.
func (ls legends) passesForRow(line []byte, width int) bool {
	if len(line) != width {
		return false
	}
	l, _ := ls.best(symbolsIn(line))
	known := 0
	for _, c := range string(line) {
		if c > ' ' && !isWordy(c) && l.role(c) != noRole {
			known++
		}
	}
	return known > 1 || known == 1 && !bytes.ContainsRune(line, ' ')
}
