package nav2

import (
	"io"
	"strings"

	"github.com/tilewalk/tilewalk/internal/spell"
)

// A printer passes text on in blocks, and keeps the first error for flush.
type printer struct {
	w   io.Writer
	buf []byte
	err error
}

func (p *printer) text(text string) { p.buf = append(p.buf, text...) }

// fill writes pattern with each # replaced by the next value.
func (p *printer) fill(pattern string, decimals int, values ...float64) {
	for _, v := range values {
		before, after, _ := strings.Cut(pattern, "#")
		p.text(before)
		p.buf = spell.AppendDecimal(p.buf, v, decimals)
		pattern = after
	}
	p.text(pattern)
}

// more writes a full block, if there is one, and reports whether to go on.
func (p *printer) more() bool {
	if len(p.buf) >= 64<<10 {
		return p.flush() == nil
	}
	return p.err == nil
}

func (p *printer) flush() error {
	if p.err == nil {
		_, p.err = p.w.Write(p.buf)
	}
	p.buf = p.buf[:0]
	return p.err
}
