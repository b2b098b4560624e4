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

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// The layout of a list is judged by this many rows.
const sampleRows = 64

// Read reads a list of states: words or whole numbers, one or several to a line;
// a table with a row for each; JSON lines; or a list in brackets. A mistake that
// keeps it from being read is a [*textfile.Error].
func Read(r io.Reader) (*List, error) {
	limited := &io.LimitedReader{R: r, N: MaxListBytes + 1}
	text := bufio.NewReader(textfile.Decode(limited))
	head, _ := text.Peek(256) // An error will come up again.
	var source rowSource
	switch head = bytes.TrimSpace(head); {
	case bytes.HasPrefix(head, []byte("{")):
		source = jsonRows(text)
	case bytes.HasPrefix(head, []byte("[")):
		source = bracketRows(text)
	default:
		source = tableRows(text)
	}
	l, err := collect(source)
	if limited.N == 0 {
		return nil, tooLong(0, fmt.Sprintf("%d MiB", MaxListBytes>>20))
	}
	return l, err
}

type rowSource = iter.Seq2[table.Row, error]

func tooLong(line int, limit string) error {
	return &textfile.Error{Line: line, Msg: "the list is past the limit of " + limit, Hint: "check a part of it"}
}

func collect(source rowSource) (*List, error) {
	var b builder
	var sample []table.Row
	for row, err := range source {
		switch {
		case err != nil:
		case b.list != nil:
			err = b.add(row)
		default:
			if sample = append(sample, row); len(sample) == sampleRows {
				err = b.begin(sample)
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
		return nil, &textfile.Error{Msg: "the list is empty", Hint: "write one word on each line"}
	}
	b.list.settle()
	if len(b.list.Values(nil, 0)) > MaxPositions {
		return nil, tooLong(int(b.list.lines[0]), fmt.Sprintf("%d positions", MaxPositions))
	}
	return b.list, nil
}

func tableRows(r io.Reader) rowSource {
	return func(yield func(table.Row, error) bool) {
		reader := table.NewReader(textfile.NewScanner(r))
		for row, ok := reader.Next(); ok; row, ok = reader.Next() {
			if reader.Separator == '\n' {
				row.Fields = strings.Fields(row.Fields[0])
			}
			if !strings.HasPrefix(row.Text, "# ") && !strings.HasPrefix(row.Text, "//") && !yield(row, nil) {
				return
			}
		}
		if reader.Err() != nil {
			yield(table.Row{}, reader.Err())
		}
	}
}

// jsonRows reads an object from each line. The keys of the first are the header.
func jsonRows(r io.Reader) rowSource {
	return func(yield func(table.Row, error) bool) {
		lines := textfile.NewScanner(r)
		var keys []string
		for line, ok := lines.Next(); ok; line, ok = lines.Next() {
			if len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			var object map[string]json.RawMessage
			if json.Unmarshal(line, &object) != nil || len(object) == 0 || keys != nil && len(object) != len(keys) {
				yield(table.Row{}, &textfile.Error{Line: lines.Line(), Msg: "this is not the JSON of one state", Hint: "write one object on each line, all with the same keys"})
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
		if err == nil && (yaml.Unmarshal([]byte(strings.NewReplacer("(", "[", ")", "]").Replace(string(text))), &document) != nil || len(document.Content) == 0) {
			err = &textfile.Error{Msg: "the list in brackets cannot be read", Hint: "part its entries with commas, and close every bracket and quote"}
		}
		if err != nil {
			yield(table.Row{}, err)
			return
		}
		for _, entry := range document.Content[0].Content {
			row := table.Row{Line: entry.Line}
			if len(entry.Content) == 0 {
				row.Fields = []string{entry.Value}
			}
			for _, value := range entry.Content {
				row.Fields = append(row.Fields, value.Value)
			}
			if !yield(row, nil) {
				return
			}
		}
	}
}
