package workbook

import (
	"fmt"
	"strconv"
	"strings"
)

// A workbook spells a character that XML cannot hold as _x000D_.
const escapeSize = len("_x000D_")

// escaped returns the character that text begins by spelling, if it does.
func escaped(text string) (rune, bool) {
	if len(text) < escapeSize || !strings.HasPrefix(text, "_x") || text[escapeSize-1] != '_' {
		return 0, false
	}
	c, err := strconv.ParseUint(text[2:escapeSize-1], 16, 16)
	return rune(c), err == nil
}

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if c, ok := escaped(text[i:]); ok {
			b.WriteRune(c)
			i += escapeSize - 1
		} else {
			b.WriteByte(text[i])
		}
	}
	return b.String()
}

func escape(text string) string {
	var b strings.Builder
	for i, c := range text {
		if _, looksEscaped := escaped(text[i:]); looksEscaped || c < ' ' && c != '\n' && c != '\t' {
			fmt.Fprintf(&b, "_x%04X_", c)
		} else {
			b.WriteRune(c)
		}
	}
	return b.String()
}
