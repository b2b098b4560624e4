package table

import "strings"

// Raw returns the fields of text as they are written, with their quotes and their
// spaces, so that joining them with the separator gives the same row again.
func (s Separator) Raw(text string) []string {
	var fields []string
	for {
		if s == ' ' {
			text = strings.Trim(text, " ")
		}
		_, rest, more, _ := s.cut(text)
		if !more {
			return append(fields, text)
		}
		fields = append(fields, text[:len(text)-len(rest)-1])
		text = rest
	}
}
