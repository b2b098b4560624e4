package textfile

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// DecodeFrom is [Decode] for text in the encoding of that name, as in windows-1252.
// A byte order mark overrules the name. option is what an error calls the name.
func DecodeFrom(r io.Reader, name, option string) (io.Reader, error) {
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, fault.New(option+" takes names such as utf-8, windows-1252, iso-8859-2, macintosh, shift_jis and gbk", "there is no encoding %s", fault.Quote(name))
	}
	return transform.NewReader(bufio.NewReaderSize(r, readSize), unicode.BOMOverride(encoding.NewDecoder())), nil
}

// A Checker passes text on as it is, and notes where it first fails to be UTF-8.
type Checker struct {
	R       io.Reader
	BadLine int // from 1; 0 while all is well

	lines   int
	partial []byte // the first bytes of a character that the last read cut in two
}

// Read implements [io.Reader].
func (c *Checker) Read(p []byte) (int, error) {
	n, err := c.R.Read(p)
	if c.BadLine == 0 {
		c.check(p[:n], err != nil)
	}
	return n, err
}

func (c *Checker) check(text []byte, last bool) {
	if len(c.partial) > 0 {
		text, c.partial = append(c.partial, text...), nil
	}
	valid := len(text)
	if !utf8.Valid(text) {
		valid = validPrefix(text)
	}
	c.lines += bytes.Count(text[:valid], []byte{'\n'})
	switch rest := text[valid:]; {
	case len(rest) == 0:
	case last || utf8.FullRune(rest):
		c.BadLine = c.lines + 1
	default:
		c.partial = bytes.Clone(rest)
	}
}

func validPrefix(text []byte) int {
	for i := 0; i < len(text); {
		c, size := utf8.DecodeRune(text[i:])
		if c == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
	return len(text)
}
