package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// FaultText returns the message of f, the offending line with a caret, any
// further mistakes, and the hint.
func FaultText(f *fault.Error, style Style) string {
	var b strings.Builder
	if f.File == "" && f.Line == 0 {
		b.WriteString("tilewalk: ")
	}
	b.WriteString(style.bold(Printable(f.Error())) + "\n")
	if f.Source != "" {
		line, caret := excerpt(f.Source, f.Col)
		fmt.Fprintf(&b, "  %s\n", line)
		if f.Col > 0 {
			fmt.Fprintf(&b, "  %*s%s\n", caret, "", style.bold("^"))
		}
	}
	for next := f.Next; next != nil; next = next.Next {
		b.WriteString(Printable(next.Error()) + "\n")
	}
	if f.Hint != "" {
		fmt.Fprintf(&b, "hint: %s\n", Printable(f.Hint))
	}
	return b.String()
}

// excerpt cuts a long line down to the part round column col, and returns how
// many characters of that part come before the column.
func excerpt(source string, col int) (line string, before int) {
	const width, cut = 100, "..."
	runes := []rune(source)
	at := min(max(col-1, 0), len(runes))
	from := max(min(at-width/2, len(runes)-width), 0)
	to := min(from+width, len(runes))
	line, before = Printable(string(runes[from:to])), at-from
	if from > 0 {
		line, before = cut+line, before+len(cut)
	}
	if to < len(runes) {
		line += cut
	}
	return line, before
}

// Printable turns each control character into a space, so that a user's text
// keeps to its line and cannot command the terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

func (s Style) bold(text string) string {
	if !s.Color {
		return text
	}
	return "\x1b[1m" + text + "\x1b[0m"
}
