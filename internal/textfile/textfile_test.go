package textfile

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func all(s *Scanner) string {
	var lines []string
	for line, ok := s.Next(); ok; line, ok = s.Next() {
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "|")
}

func TestLines(t *testing.T) {
	for _, text := range []string{
		"a\n\né", "a\n\né\n", "a\r\n\r\né\r\n", "a\r\r\n\r\r\né\r", "\ufeffa\n\né",
		"\xff\xfea\x00\n\x00\n\x00\xe9\x00", "\xfe\xff\x00a\x00\n\x00\n\x00\xe9",
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if s := NewScanner(r); all(s) != "a||é" || s.Line() != 3 || s.Err() != nil {
				t.Errorf("%q is misread: %d lines, error %v", text, s.Line(), s.Err())
			}
		}
	}
}

func TestZeroByte(t *testing.T) {
	s := NewScanner(strings.NewReader("a\nb\nc\x00\nd"))
	if got := all(s); got != "a|b" || s.Err() == nil || !strings.HasPrefix(s.Err().Error(), "line 3:") {
		t.Errorf("got %q, then %v", got, s.Err())
	}
}

func TestHeldLinesOutliveTheBuffer(t *testing.T) {
	long := strings.Repeat("row\n", 100_000)
	s := NewScanner(strings.NewReader("title\n" + long))
	s.Next()
	start := s.Hold()
	all(s)
	if string(s.Since(start)) != long {
		t.Error("the held lines have changed")
	}
	s.Rewind(start)
	if line, _ := s.Next(); string(line) != "row" || s.Line() != 2 || start.NextLine() != 2 {
		t.Errorf("after rewinding: %q on line %d", line, s.Line())
	}
}
