package report

import (
	"io"
	"strings"

	"github.com/tilewalk/tilewalk/internal/spell"
)

// A stream gathers output and passes it on in blocks, so that a result of any
// size is written in constant memory. It keeps the first error for flush.
type stream struct {
	w   io.Writer
	buf []byte
	err error
}

func (s *stream) raw(text string) { s.buf = append(s.buf, text...) }

func (s *stream) decimal(v float64, decimals int) { s.buf = spell.AppendDecimal(s.buf, v, decimals) }

// fill writes pattern with each # replaced by the next value.
func (s *stream) fill(pattern string, decimals int, values ...float64) {
	for _, v := range values {
		before, after, _ := strings.Cut(pattern, "#")
		s.raw(before)
		s.decimal(v, decimals)
		pattern = after
	}
	s.raw(pattern)
}

// more writes a full block, if there is one, and reports whether to go on.
func (s *stream) more() bool {
	if len(s.buf) >= 64<<10 {
		return s.flush() == nil
	}
	return s.err == nil
}

func (s *stream) flush() error {
	if s.err == nil {
		_, s.err = s.w.Write(s.buf)
	}
	s.buf = s.buf[:0]
	return s.err
}
