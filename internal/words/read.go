package words

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// The layout of a list is judged by this many rows.
const sampleRows = 64

// Options say how to read a list.
type Options struct {
	Table table.Options
	// Columns, if set, are those of a table that make a state: their names, or their numbers from 1.
	Columns []string
	KeepOwn bool // Columns is not for gray's own output, which says what its settings are
}

// Read reads a list of states: words or whole numbers, one or several to a line;
// a table with a row for each; JSON lines; or a list in brackets. A mistake that
// keeps it from being read is a [*fault.Error].
func Read(r io.Reader, opt Options) (*List, error) {
	tooLarge := tooLong(0, fmt.Sprintf("%d MiB", MaxListBytes>>20))
	if textfile.Size(r) > MaxListBytes {
		return nil, tooLarge
	}
	file, err := table.Open(r, opt.Table)
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: file, N: MaxListBytes + 1}
	text := bufio.NewReader(limited)
	head, _ := text.Peek(text.Size()) // An error will come up again.
	lines := textfile.NewScanner(text)
	source := tableRows(lines)
	for line := range strings.Lines(string(head)) {
		line = strings.TrimSpace(line)
		if isRemark(line) {
			continue
		}
		switch line[0] {
		case '{':
			source = jsonRows(lines)
		case '[':
			source = bracketRows(text)
		}
		break
	}
	l, err := collect(source, lines, opt)
	if limited.N == 0 {
		return nil, tooLarge
	}
	if err == nil {
		l.Warnings = append(file.Warnings(), l.Warnings...)
	}
	return l, err
}

// isRemark reports whether a line is blank, a comment or a Markdown fence.
func isRemark(line string) bool {
	return strings.TrimSpace(line) == "" || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "//") || textfile.IsFence([]byte(line))
}

type rowSource = iter.Seq2[table.Row, error]

func tooLong(line int, limit string) error {
	return &fault.Error{Line: line, Msg: "the list is past the limit of " + limit, Hint: "check a part of it"}
}

func collect(source rowSource, lines *textfile.Scanner, opt Options) (*List, error) {
	b := builder{opt: opt}
	var sample []table.Row
	var last table.Row
	for row, err := range source {
		last = row
		switch {
		case err != nil:
		case b.list != nil:
			err = b.add(row)
		default:
			sample = append(sample, row)
			if len(sample) == sampleRows {
				err = b.begin(sample)
				if err == nil {
					err = countAhead(lines, b.list.Len())
				}
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if b.list == nil && len(sample) > 0 {
		if err := b.begin(sample); err != nil {
			return nil, err
		}
	}
	if b.list == nil || b.list.Len() == 0 {
		return nil, &fault.Error{Msg: "the list is empty", Hint: "write one word on each line"}
	}
	b.list.settle()
	b.list.Warnings = append(b.list.Warnings, table.SumWarnings(last)...)
	// The first state sets the length of all.
	switch line, positions := int(b.list.lines[0]), len(b.list.Values(nil, 0)); {
	case positions == 0:
		return nil, &fault.Error{Line: line, Msg: "the first word is empty", Hint: "fill it in, or remove its line"}
	case positions > MaxPositions:
		return nil, tooLong(line, fmt.Sprintf("%d positions", MaxPositions))
	}
	return b.list, nil
}

// countAhead refuses too long a list before its rows are parsed. It counts only the
// lines that are sure to hold a state.
func countAhead(lines *textfile.Scanner, states int) error {
	start := lines.Hold()
	defer lines.Release()
	defer lines.Rewind(start)
	for line, ok := lines.Next(); ok && bytes.IndexByte(line, '"') < 0; line, ok = lines.Next() {
		if first, _ := utf8.DecodeRune(line); unicode.IsLetter(first) || unicode.IsDigit(first) {
			states++
			if states > MaxStates {
				return tooManyStates(lines.Line())
			}
		}
	}
	return nil
}

func tooManyStates(line int) error { return tooLong(line, fmt.Sprintf("%d states", MaxStates)) }

func tableRows(lines *textfile.Scanner) rowSource {
	return func(yield func(table.Row, error) bool) {
		reader := table.NewReader(lines)
		for row, ok := reader.Next(); ok; row, ok = reader.Next() {
			if reader.Separator == '\n' {
				row.Fields = strings.Fields(row.Fields[0])
			}
			if !isRemark(row.Text) && !yield(row, nil) {
				return
			}
		}
		if reader.Err() != nil {
			yield(table.Row{}, reader.Err())
		}
	}
}

// jsonRows reads an object from each line. The keys of the first are the header.
func jsonRows(lines *textfile.Scanner) rowSource {
	return func(yield func(table.Row, error) bool) {
		var keys []string
		for line, ok := lines.Next(); ok; line, ok = lines.Next() {
			if isRemark(string(line)) {
				continue
			}
			var object map[string]json.RawMessage
			if json.Unmarshal(line, &object) != nil || len(object) == 0 || object["rows"] != nil && object["found"] != nil ||
				slices.ContainsFunc(keys, func(key string) bool { return object[key] == nil }) {
				yield(table.Row{}, &fault.Error{Line: lines.Line(), Msg: "this is not the JSON of one state", Hint: "write one object on each line, all with the same keys"})
				return
			}
			if keys == nil {
				keys = slices.SortedFunc(maps.Keys(object), func(a, b string) int {
					return cmp.Or(bytes.Index(line, []byte(`"`+a+`"`))-bytes.Index(line, []byte(`"`+b+`"`)), strings.Compare(a, b))
				})
				if !yield(table.Row{Line: headerLine, Fields: keys}, nil) {
					return
				}
			}
			row := table.Row{Line: lines.Line()}
			for _, key := range keys {
				row.Fields = append(row.Fields, strings.Trim(string(object[key]), `"`))
			}
			if !yield(row, nil) {
				return
			}
		}
		if lines.Err() != nil {
			yield(table.Row{}, lines.Err())
		}
	}
}

// bracketRows reads a list as JSON or Python spells it, which is also YAML.
func bracketRows(r io.Reader) rowSource {
	const most = 4 << 20 // its nodes take a hundred times as much
	return func(yield func(table.Row, error) bool) {
		text, err := io.ReadAll(io.LimitReader(r, most+1))
		if len(text) > most {
			err = tooLong(0, fmt.Sprintf("%d MiB in brackets", most>>20))
		}
		var document yaml.Node
		text = []byte(strings.NewReplacer("(", "[", ")", "]", "```", "# ", "\n//", "\n# ").Replace("\n" + string(text))[1:])
		if err == nil && (yaml.Unmarshal(text, &document) != nil || len(document.Content) == 0) {
			err = &fault.Error{Msg: "the list in brackets cannot be read", Hint: "part its entries with commas, and close every bracket and quote"}
		}
		if err != nil {
			yield(table.Row{}, err)
			return
		}
		var keys []string
		for i, entry := range document.Content[0].Content {
			if i == 0 && entry.Kind == yaml.MappingNode {
				for pair := range slices.Chunk(entry.Content, 2) {
					keys = append(keys, pair[0].Value)
				}
				if !yield(table.Row{Line: headerLine, Fields: keys}, nil) {
					return
				}
			}
			if !yield(table.Row{Line: entry.Line, Fields: fieldsOf(entry, keys)}, nil) {
				return
			}
		}
	}
}

// fieldsOf returns the values of an entry: a word, a list, or a mapping with these keys.
func fieldsOf(entry *yaml.Node, keys []string) (fields []string) {
	switch entry.Kind {
	case yaml.MappingNode:
		fields = make([]string, min(len(keys), MaxPositions+3))
		for pair := range slices.Chunk(entry.Content, 2) {
			if i := slices.Index(keys[:len(fields)], pair[0].Value); i >= 0 {
				fields[i] = pair[1].Value
			}
		}
	case yaml.SequenceNode:
		for _, value := range entry.Content {
			fields = append(fields, value.Value)
		}
	default:
		fields = []string{entry.Value}
	}
	return fields
}
