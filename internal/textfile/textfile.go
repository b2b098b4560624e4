// Package textfile reads users' text files line by line, however they were saved.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// MaxHeld bounds a Scanner's buffer. The largest map takes this much as a drawing.
const MaxHeld = 520 << 20

// readSize is the least that a buffer holds once the text has proved to be long.
const readSize = 64 << 10

// checkEvery is such that a large buffer is checked as it becomes full, and before it grows.
const checkEvery = 65 << 20 / 2

// Decode returns r as UTF-8, following and dropping its byte order mark.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, readSize), unicode.BOMOverride(transform.Nop))
}

// Size returns the bytes in r if it is a file on disk, and otherwise 0. A limit on
// bytes can then be applied before any is read.
func Size(r io.Reader) int64 {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

// IsFence reports whether line opens or closes a block of code in Markdown, as
// text pasted from a page or a chat does.
func IsFence(line []byte) bool { return bytes.HasPrefix(line, []byte("```")) }

// BlankFence overwrites line with spaces if it is a fence, so that what follows
// keeps its place for a parser.
func BlankFence(line []byte) {
	if IsFence(line) {
		copy(line, bytes.Repeat([]byte{' '}, len(bytes.TrimRight(line, "\r\n"))))
	}
}

// A Scanner yields lines as soon as they arrive, and can go back over them.
type Scanner struct {
	// Check, if set, sees the text that is held whenever it has grown by another
	// checkEvery bytes. Its error ends the text, so that a reader can refuse what cannot
	// be within its limits.
	Check func(held []byte) error

	r       io.Reader // nil until the first read
	source  io.Reader
	buf     []byte // every line in it ends in \n alone
	pos     int
	line    int
	held    Mark
	holding bool
	dropped int64 // bytes that have left the front of buf
	checked int   // how many times checkEvery bytes were held at the last read
	afterCR bool
	err     error
	stopped bool // Next has come as far as err
}

// A Mark is a place between two lines.
type Mark struct {
	offset int64
	line   int
}

// NextLine returns the number of the line that follows m.
func (m Mark) NextLine() int { return m.line + 1 }

// NewScanner returns a Scanner of the text in r.
func NewScanner(r io.Reader) *Scanner { return &Scanner{source: r} }

// Next returns the next line without its ending, or false at the end or on an
// error. The bytes are good until the next call.
func (s *Scanner) Next() ([]byte, bool) {
	for searched := 0; ; s.fill() {
		rest := s.buf[s.pos:]
		if i := bytes.IndexByte(rest[searched:], '\n'); i >= 0 {
			s.pos += searched + i + 1
			s.line++
			return rest[:searched+i], true
		}
		s.stopped = s.err != nil
		if s.stopped {
			return nil, false
		}
		searched = len(rest)
	}
}

// Line returns the number of the last line read, from 1.
func (s *Scanner) Line() int { return s.line }

// Err returns what stopped Next, unless that was the end of the text.
func (s *Scanner) Err() error {
	if !s.stopped || errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// Hold keeps all lines from here on in memory, and lets go of the earlier ones.
func (s *Scanner) Hold() Mark {
	s.held, s.holding = s.Mark(), true
	return s.held
}

// HoldFrom is Hold for a place that is already held.
func (s *Scanner) HoldFrom(m Mark) { s.held, s.holding = m, true }

// Buffered reports whether any of the next line has arrived.
func (s *Scanner) Buffered() bool { return s.pos < len(s.buf) }

// Release undoes Hold.
func (s *Scanner) Release() { s.holding = false }

// Mark returns the present place.
func (s *Scanner) Mark() Mark { return Mark{s.dropped + int64(s.pos), s.line} }

// Rewind goes back to a place that is held.
func (s *Scanner) Rewind(m Mark) { s.pos, s.line = int(m.offset-s.dropped), m.line }

// Since returns the lines read since a place that is held, each ending in \n.
// The bytes are good until the next call of Next.
func (s *Scanner) Since(m Mark) []byte { return s.buf[m.offset-s.dropped : s.pos] }

// Between is Since for the lines from one place to another.
func (s *Scanner) Between(from, to Mark) []byte {
	return s.buf[from.offset-s.dropped : to.offset-s.dropped]
}

func (s *Scanner) fill() {
	if s.r == nil {
		s.r, s.buf = Decode(s.source), make([]byte, 0, 4<<10)
	}
	s.makeRoom()
	if s.err != nil {
		return
	}
	end := len(s.buf)
	n, err := s.r.Read(s.buf[end:min(cap(s.buf), end+1<<20)])
	fresh := s.unixEndings(s.buf[end : end+n])
	if i := bytes.IndexByte(fresh, 0); i >= 0 {
		fresh = fresh[:i]
		line := s.line + 1 + bytes.Count(s.buf[s.pos:end+i], []byte{'\n'})
		err = &fault.Error{Line: line, Msg: "this is not text: it holds a zero byte", Hint: "save the file as UTF-8 text"}
	}
	s.buf, s.err = s.buf[:end+len(fresh)], err
	if errors.Is(err, io.EOF) && len(s.buf) > s.pos && s.buf[len(s.buf)-1] != '\n' {
		s.buf = append(s.buf, '\n')
	}
}

func (s *Scanner) makeRoom() {
	keep := s.pos
	if s.holding {
		keep = int(s.held.offset - s.dropped)
	}
	steps := (len(s.buf) - keep) / checkEvery
	if steps > s.checked && s.Check != nil {
		s.err = s.Check(s.buf[keep:])
	}
	s.checked = steps
	if s.err != nil || len(s.buf) < min(cap(s.buf), MaxHeld) {
		return
	}
	s.buf = s.buf[:copy(s.buf, s.buf[keep:])]
	s.pos -= keep
	s.dropped += int64(keep)
	switch n := len(s.buf); {
	case n >= MaxHeld:
		s.err = &fault.Error{Line: s.line + 1, Msg: fmt.Sprintf("the text is past the limit of %d MB", MaxHeld>>20)}
	case n > cap(s.buf)/2 || cap(s.buf) < readSize:
		s.grow()
	}
}

// largeBuffers are the sizes of a long text's buffer. They are few, because an
// outgrown buffer still counts against a cap on memory, and each is just enough
// for the largest map at 1, 2, 4 or 8 bytes a cell.
var largeBuffers = [...]int{16 << 20, 65 << 20, 130 << 20, 260 << 20, MaxHeld}

func (s *Scanner) grow() {
	size := max(2*len(s.buf), readSize)
	if size > largeBuffers[0]/4 {
		next, _ := slices.BinarySearch(largeBuffers[:], cap(s.buf)+1)
		if next == len(largeBuffers) {
			return
		}
		size = largeBuffers[next]
	}
	s.buf = append(make([]byte, 0, size), s.buf...)
}

// unixEndings turns \r\n, \r\r\n and a lone \r into \n, in place.
func (s *Scanner) unixEndings(text []byte) []byte {
	if !s.afterCR && bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	out := text[:0]
	for _, c := range text {
		switch {
		case c != '\r' && c != '\n':
			out = append(out, c)
		case !s.afterCR:
			out = append(out, '\n')
		}
		s.afterCR = c == '\r'
	}
	return out
}
