package mapfile

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"
)

// An alphabet gives each character outside ASCII a code of one byte.
type alphabet []rune

// code returns the byte for c. Past 127 characters, the rest share one.
func (a *alphabet) code(c rune) byte {
	if c < utf8.RuneSelf {
		return byte(c)
	}
	i := slices.Index(*a, c)
	if i < 0 {
		i = len(*a)
		if i == 127 {
			return 255
		}
		*a = append(*a, c)
	}
	return byte(utf8.RuneSelf + i)
}

func (a *alphabet) symbol(code byte) rune {
	switch i := int(code) - utf8.RuneSelf; {
	case i < 0:
		return rune(code)
	case i < len(*a):
		return (*a)[i]
	}
	return utf8.RuneError
}

// symbols returns the distinct characters that codes stand for.
func (a *alphabet) symbols(codes []byte) []rune {
	var seen [256]bool
	for _, c := range codes {
		seen[c] = true
	}
	symbols := make([]rune, 0, 8)
	for c, ok := range seen {
		if ok {
			symbols = append(symbols, a.symbol(byte(c)))
		}
	}
	return symbols
}

// A block is the lines of one floor.
type block struct {
	source []byte
	line   int    // the number of the first
	text   []byte // source with one byte for each character
	alphabet
}

func newBlock(source []byte, line int) *block {
	b := &block{source: source, line: line, text: source}
	if isASCII(source) {
		return b
	}
	b.text = make([]byte, 0, utf8.RuneCount(source))
	for _, c := range string(source) {
		b.text = append(b.text, b.code(plainer(c)))
	}
	return b
}

func isASCII(text []byte) bool {
	var bits uint64
	for ; len(text) >= 8; text = text[8:] {
		bits |= binary.LittleEndian.Uint64(text)
	}
	for _, c := range text {
		bits |= uint64(c)
	}
	return bits&0x8080808080808080 == 0
}

// plainer returns the ASCII for what word processors and box drawing put in its place.
func plainer(c rune) rune {
	switch {
	case c < utf8.RuneSelf:
	case unicode.IsSpace(c):
		return ' '
	case c == '─' || c == '━' || c == '═':
		return '-'
	case c == '│' || c == '┃' || c == '║':
		return '|'
	case c >= '┌' && c <= '╰':
		return '+'
	case c == '‘' || c == '’':
		return '\''
	case c == '“' || c == '”':
		return '"'
	}
	return c
}

// rows yields each line that is not blank, without its trailing space, and its offset.
func (b *block) rows(yield func(int, []byte) bool) {
	offset := 0
	for line := range bytes.Lines(b.text) {
		end := len(line)
		for end > 0 && isSpace(line[end-1]) {
			end--
		}
		if end > 0 && !yield(offset, line[:end]) {
			return
		}
		offset += len(line)
	}
}

// at places an error at an offset into the text.
func (b *block) at(offset int) *ParseError {
	before := b.text[:offset]
	n := bytes.Count(before, []byte{'\n'})
	e := &ParseError{Line: b.line + n, Col: offset - bytes.LastIndexByte(before, '\n')}
	for line := range bytes.Lines(b.source) {
		n--
		if n < 0 {
			e.Source = string(bytes.TrimSuffix(line, []byte{'\n'}))
			break
		}
	}
	return e
}
