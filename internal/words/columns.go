package words

import (
	"iter"
	"maps"
	"slices"
	"unicode/utf8"
)

// A Column is the values that a list has in one position.
type Column struct {
	// Values are in the order in which they first appear. In a list of words they
	// are sorted, and all positions have the same.
	Values []string
	Lines  []int // in a table: where each first appears

	places map[string]int
}

// Columns returns one for each position of the first state. Entries of another length do not count.
func (l *List) Columns() []Column {
	if l.columns == nil && l.Kind == Rows {
		l.columns = l.tableColumns()
	} else if l.columns == nil {
		l.columns = slices.Repeat([]Column{l.alphabet()}, utf8.RuneCountInString(l.states[0]))
	}
	return l.columns
}

func (l *List) tableColumns() []Column {
	values := l.Values(nil, 0)
	columns := make([]Column, len(values))
	for i := range columns {
		columns[i].places = map[string]int{}
	}
	for step := range l.states {
		values = l.Values(values[:0], step)
		for i := 0; i < len(values) && len(values) == len(columns); i++ {
			c := &columns[i]
			if _, known := c.places[values[i]]; !known {
				c.places[values[i]] = len(c.Values)
				c.Values, c.Lines = append(c.Values, values[i]), append(c.Lines, int(l.lines[step]))
			}
		}
	}
	return columns
}

func (l *List) alphabet() Column {
	var ascii [utf8.RuneSelf]bool
	places, length := map[string]int{}, utf8.RuneCountInString(l.states[0])
	for _, word := range l.states {
		if utf8.RuneCountInString(word) != length {
			continue
		}
		for at, letter := range word {
			if letter >= utf8.RuneSelf || !ascii[letter] {
				_, size := utf8.DecodeRuneInString(word[at:])
				places[word[at:at+size]] = 0
			}
			if letter < utf8.RuneSelf {
				ascii[letter] = true
			}
		}
	}
	letters := slices.Sorted(maps.Keys(places))
	for _, pair := range [][]string{{"0", "1"}, {"O", "X"}} {
		if len(letters) == 1 && slices.Contains(pair, letters[0]) {
			letters = pair
		}
	}
	for place, letter := range letters {
		places[letter] = place
	}
	return Column{Values: letters, places: places}
}

// States yields the entries from that step on, with numbers[i][k] in place of value k
// of column i. An entry of the wrong length is yielded as nil. The slice is reused.
func (l *List) States(numbers [][]int64, from int) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		columns := l.Columns()
		state, before := make([]int64, len(columns)), []string(nil)
		var values []string
		for step := from; step < l.Len(); step++ {
			values = l.Values(values[:0], step)
			if len(values) != len(columns) {
				if !yield(nil) {
					return
				}
				continue
			}
			for i, value := range values {
				// Most values are those of the step before, and need no looking up.
				if before == nil || !same(value, before[i]) {
					state[i] = numbers[i][columns[i].places[value]]
				}
			}
			before, values = values, before
			if !yield(state) {
				return
			}
		}
	}
}

// same is a == b, but quicker for single letters.
func same(a, b string) bool {
	if len(a) == 1 && len(b) == 1 {
		return a[0] == b[0]
	}
	return a == b
}
