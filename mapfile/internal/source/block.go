package source

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// An Alphabet gives each word, and each character outside ASCII, a code of one byte.
type Alphabet []string

// Overflow is the code that all share for which an alphabet has no room.
const Overflow = 255

// Code returns the byte for a character or a word.
func (a *Alphabet) Code(symbol string) byte {
	if len(symbol) == 1 && symbol[0] < utf8.RuneSelf {
		return symbol[0]
	}
	i := slices.Index(*a, symbol)
	if i < 0 {
		i = len(*a)
		if utf8.RuneSelf+i == Overflow {
			return Overflow
		}
		*a = append(*a, strings.Clone(symbol))
	}
	return byte(utf8.RuneSelf + i)
}

// Spell returns the character or the word of a code.
func (a *Alphabet) Spell(code byte) string {
	switch i := int(code) - utf8.RuneSelf; {
	case i < 0:
		return string([]byte{code})
	case i < len(*a):
		return (*a)[i]
	}
	return string(utf8.RuneError)
}

// Symbol returns the character of a code.
func (a *Alphabet) Symbol(code byte) rune {
	if code < utf8.RuneSelf {
		return rune(code)
	}
	c, _ := utf8.DecodeRuneInString(a.Spell(code))
	return c
}

// Distinct returns the codes that stand in text, in their own order.
func Distinct(text []byte) []byte {
	var seen [256]bool
	for _, code := range text {
		seen[code] = true
	}
	codes := make([]byte, 0, 16)
	for code, ok := range seen {
		if ok {
			codes = append(codes, byte(code))
		}
	}
	return codes
}

// A Block is the lines of one floor.
type Block struct {
	source []byte
	Line   int    // the number of the first
	Text   []byte // source with one byte for each character
	Alphabet
}

// NewBlock returns the block of lines whose first is numbered line.
func NewBlock(source []byte, line int) *Block {
	b := &Block{source: source, Line: line, Text: source}
	if isASCII(source) {
		return b
	}
	b.Text = make([]byte, 0, utf8.RuneCount(source))
	for _, c := range string(source) {
		if c >= utf8.RuneSelf {
			c = rune(b.Code(string(Plainer(c))))
		}
		b.Text = append(b.Text, byte(c))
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

// Original returns a piece of the text in its own characters.
func (b *Block) Original(piece []byte) string {
	if isASCII(piece) {
		return string(piece)
	}
	var text strings.Builder
	for _, code := range piece {
		text.WriteString(b.Spell(code))
	}
	return text.String()
}
