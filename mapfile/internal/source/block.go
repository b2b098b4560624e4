package source

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// An Alphabet gives each character outside ASCII a code of one byte.
type Alphabet []rune

// Code returns the byte for c. Past 127 characters, the rest share one.
func (a *Alphabet) Code(c rune) byte {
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

func (a *Alphabet) Symbol(code byte) rune {
	switch i := int(code) - utf8.RuneSelf; {
	case i < 0:
		return rune(code)
	case i < len(*a):
		return (*a)[i]
	}
	return utf8.RuneError
}

// Symbols returns the distinct characters that codes stand for.
func (a *Alphabet) Symbols(codes []byte) []rune {
	var seen [256]bool
	for _, c := range codes {
		seen[c] = true
	}
	symbols := make([]rune, 0, 8)
	for c, ok := range seen {
		if ok {
			symbols = append(symbols, a.Symbol(byte(c)))
		}
	}
	return symbols
}

// A Block is the lines of one floor.
type Block struct {
	source []byte
	Line   int    // the number of the first
	Text   []byte // source with one byte for each character
	Alphabet
}

func NewBlock(source []byte, line int) *Block {
	b := &Block{source: source, Line: line, Text: source}
	if isASCII(source) {
		return b
	}
	b.Text = make([]byte, 0, utf8.RuneCount(source))
	for _, c := range string(source) {
		b.Text = append(b.Text, b.Code(Plainer(c)))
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

// Plainer returns the ASCII for what word processors and box drawing put in its place.
func Plainer(c rune) rune {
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

// Rows yields each line that is not blank, without its trailing space, and its offset.
func (b *Block) Rows(yield func(int, []byte) bool) {
	offset := 0
	for line := range bytes.Lines(b.Text) {
		end := len(line)
		for end > 0 && IsSpace(line[end-1]) {
			end--
		}
		if end > 0 && !yield(offset, line[:end]) {
			return
		}
		offset += len(line)
	}
}

// At places an error at an offset into the text.
func (b *Block) At(offset int) *fault.Error {
	before := b.Text[:offset]
	n := bytes.Count(before, []byte{'\n'})
	e := &fault.Error{Line: b.Line + n, Col: offset - bytes.LastIndexByte(before, '\n')}
	for line := range bytes.Lines(b.source) {
		n--
		if n < 0 {
			e.Source = string(bytes.TrimSuffix(line, []byte{'\n'}))
			break
		}
	}
	return e
}
