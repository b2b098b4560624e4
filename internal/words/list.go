package words

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The largest list that can be read: every word of 22 bits, and the first again.
const (
	MaxStates    = 1<<22 + 1
	MaxPositions = 1024
	MaxListBytes = 128 << 20
)

// fieldMark joins the values of a table's row. No text that is read holds it.
const fieldMark = "\x00"

// A Kind says how a list was read.
type Kind string

// The kinds of list.
const (
	Words   Kind = "words"   // a letter for each position
	Numbers Kind = "numbers" // whole numbers, checked in binary
	Rows    Kind = "rows"    // a column for each position
)

// A List is states in the order of a walk.
type List struct {
	Kind     Kind
	Names    []string // of the columns, if it is a table with a header
	Own      bool     // its header is that of gray's own output, whose settings stand between step and changed
	Warnings []string

	states  []string
	lines   []int32
	columns []Column // once they have been asked for
	resumed bool     // its steps are numbered, and not from 0
}

// Len returns the number of entries, repeats included.
func (l *List) Len() int { return len(l.states) }

// Values appends to dst the value of each position of entry i.
func (l *List) Values(dst []string, i int) []string {
	state := l.states[i]
	if l.Kind == Rows {
		return slices.AppendSeq(dst, strings.SplitSeq(state, fieldMark))
	}
	for state != "" {
		_, n := utf8.DecodeRuneInString(state)
		dst, state = append(dst, state[:n]), state[n:]
	}
	return dst
}

// Name returns what to call a position, which is counted from 0 at the left.
func (l *List) Name(position int) string {
	if position < len(l.Names) && l.Names[position] != "" {
		return l.Names[position]
	}
	return "position " + strconv.Itoa(position+1)
}

// spell returns entry i for a message.
func (l *List) spell(i int) string {
	state := l.states[i]
	if l.Kind == Numbers {
		n, _ := strconv.ParseUint(state, 2, 64)
		return fmt.Sprintf("%d (%s)", n, state)
	}
	return fmt.Sprintf("%.80s", strings.ReplaceAll(state, fieldMark, ","))
}

// settle decides what kind of list it is, once all of it is in.
func (l *List) settle() {
	if l.Kind != Rows {
		l.settleWords()
		return
	}
	spacedApart := func(state string) bool {
		return utf8.RuneCountInString(state) == 2*strings.Count(state, fieldMark)+1
	}
	if l.Names == nil && !slices.ContainsFunc(l.states, func(state string) bool { return !spacedApart(state) }) {
		l.Kind = Words
		for i, state := range l.states {
			l.states[i] = strings.ReplaceAll(state, fieldMark, "")
		}
	}
}

// settleWords decides whether entries of one field are words or numbers.
func (l *List) settleWords() {
	l.Kind = Words
	for i, state := range l.states {
		if word, ok := strings.CutPrefix(state, "0b"); ok && isBinary(word) {
			l.states[i] = word
		}
	}
	even, binary := true, true
	for _, state := range l.states {
		if state == "" || strings.Trim(state, "0123456789") != "" || len(state) > 1 && state[0] == '0' {
			return
		}
		even = even && len(state) == len(l.states[0])
		binary = binary && isBinary(state)
	}
	switch {
	case binary: // A spreadsheet drops the zeros in front.
		l.pad(len(slices.MaxFunc(l.states, func(a, b string) int { return len(a) - len(b) })))
	case !even || len(l.states[0]) == 1:
		l.toBinary()
	}
}

func (l *List) pad(width int) {
	if width > 64 {
		return
	}
	for i, state := range l.states {
		l.states[i] = strings.Repeat("0", width-len(state)) + state
	}
}

func (l *List) toBinary() {
	spelt, all := make([]string, len(l.states)), uint64(1)
	for i, state := range l.states {
		n, err := strconv.ParseUint(state, 10, 64)
		if err != nil {
			return
		}
		spelt[i], all = strconv.FormatUint(n, 2), all|n
	}
	l.Kind, l.states = Numbers, spelt
	l.pad(bits.Len64(all))
}

func isBinary(word string) bool { return word != "" && strings.Trim(word, "01") == "" }
