package table

import (
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/textfile"
)

// The separator is judged by this much of the table.
const sampleLines, sampleBytes = 50, 1 << 20

// sniff finds the separator, and leaves lines at the first row.
func sniff(lines *textfile.Scanner) Separator {
	start := lines.Hold()
	defer lines.Release()
	var sample []string
	for len(sample) < sampleLines && len(lines.Since(start)) < sampleBytes {
		line, ok := lines.Next()
		if !ok {
			break
		}
		text := string(line[:min(len(line), sampleBytes)])
		// Excel takes this first line as an order, so other programs write it.
		if sep, ok := strings.CutPrefix(strings.ToLower(strings.Trim(text, `" `)), "sep="); ok && sample == nil && len(sep) == 1 {
			return Separator(sep[0])
		}
		if strings.Trim(text, " ") != "" && !textfile.IsFence(line) {
			sample = append(sample, text)
		}
	}
	lines.Rewind(start)
	return choose(sample)
}

// choose returns the separator that gives the most lines one number of fields.
// Commas lose a tie, as they also stand in numbers and in prose.
func choose(sample []string) Separator {
	candidates := []Separator{'\t', ';', '|', ','}
	if !slices.ContainsFunc(sample, func(line string) bool { return strings.Contains(strings.TrimSpace(line), "\t") }) {
		candidates = []Separator{';', '|', ',', '\t'}
	}
	best, most := Separator('\n'), 0
	for _, s := range candidates {
		if n := s.agreement(sample); n > most {
			best, most = s, n
		}
	}
	if numericLines(sample) > most {
		return ' '
	}
	return best
}

// agreement counts the rows that have the commonest number of fields above one.
func (s Separator) agreement(sample []string) int {
	var fields []string
	withCount, most, rows := map[int]int{}, 0, 0
	for ; len(sample) > 0; rows++ {
		// A quoted field may run over several lines, none of which is a row of its own.
		for text, closed := "", false; !closed && len(sample) > 0; sample = sample[1:] {
			text += sample[0]
			fields, closed = s.Split(fields[:0], text)
			text += "\n"
		}
		if len(fields) > 1 {
			withCount[len(fields)]++
			most = max(most, withCount[len(fields)])
		}
	}
	if len(fields) < 2 && 2*most < rows {
		return 0 // a title's punctuation, above a single column
	}
	return most
}

// numericLines counts the lines in which spaces part two numbers or more. Words
// are no evidence: a name may hold a space.
func numericLines(sample []string) int {
	lines := 0
	for _, line := range sample {
		numbers := 0
		for word := range strings.SplitSeq(line, " ") {
			if _, ok := Number(word); ok && !strings.HasSuffix(word, ",") {
				numbers++
			}
		}
		if numbers > 1 {
			lines++
		}
	}
	if 2*lines < len(sample) {
		return 0
	}
	return lines
}
