package places

import (
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// splitPair returns the two or three numbers of a text such as "[1.0, 2.0]", "1,5; 2",
// "x=1, y=2" or "POINT (1 2)". It returns nil for any other.
func splitPair(text string) []string {
	if len(text) > 5 && strings.EqualFold(text[:5], "point") {
		text = text[5:]
	}
	text = strings.Trim(text, "()[]{} \t")
	if strings.HasPrefix(strings.TrimLeft(text, `"'`), "x") {
		text = withoutAxes(text)
	}
	for _, separator := range []string{";", ", ", " ", "\t", ","} {
		if !strings.Contains(text, separator) {
			continue
		}
		numbers := slices.DeleteFunc(strings.SplitN(text, separator, 40), func(part string) bool { return part == "" && separator == " " })
		for i, part := range numbers {
			numbers[i] = strings.TrimSpace(part)
			if _, ok := table.Number(part); !ok {
				return nil
			}
		}
		if len(numbers) <= 3 {
			return numbers
		}
		break
	}
	return nil
}

// withoutAxes turns "x: 1, y: 2" into "1, 2".
func withoutAxes(text string) string {
	parts := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(`"':=, `, c) })
	if len(parts) == 4 && parts[0] == "x" && parts[2] == "y" {
		return parts[1] + ", " + parts[3]
	}
	return text
}

// isPlainPair reports whether text is a pair that cannot be one number, such as 1,5 or 1 200.
func isPlainPair(text string) bool {
	return splitPair(text) != nil && (strings.ContainsAny(text, "([{;.") || strings.Contains(text, ", "))
}

func hasPairs(rows []table.Row, column int, sep table.Separator) bool {
	return slices.ContainsFunc(rows, func(row table.Row) bool { return splitPair(joinBrackets(row, sep).Field(column)) != nil })
}

// joinBrackets puts together again the fields of a pair that has brackets but no quotes.
func joinBrackets(row table.Row, sep table.Separator) table.Row {
	for i := range row.Fields {
		if strings.IndexAny(row.Field(i), "([") != 0 || strings.ContainsAny(row.Field(i), ")]") {
			continue
		}
		for j := i + 1; j < min(i+3, len(row.Fields)); j++ {
			if pair := strings.Join(row.Fields[i:j+1], string(rune(sep))); strings.ContainsAny(row.Field(j), ")]") && splitPair(pair) != nil {
				row.Fields = slices.Concat(row.Fields[:i], []string{pair}, row.Fields[j+1:])
				row.Text = joinFields(row.Fields, sep)
				return row
			}
		}
	}
	return row
}

// joinFields is the opposite of sep.Split.
func joinFields(fields []string, sep table.Separator) string {
	var b strings.Builder
	for i, field := range fields {
		if i > 0 {
			b.WriteByte(byte(sep))
		}
		if strings.ContainsAny(field, "\"\n"+string(rune(sep))) {
			field = `"` + strings.ReplaceAll(field, `"`, `""`) + `"`
		}
		b.WriteString(field)
	}
	return b.String()
}

// planPairs looks for a column that holds both x and y, and returns the rows from the
// first of data. They are nil if there is no such column.
func (p *placeReader) planPairs(sample []table.Row) ([]table.Row, error) {
	joined := make([]table.Row, len(sample))
	for i, row := range sample {
		joined[i] = joinBrackets(row, p.sep)
	}
	for first, row := range joined {
		var header table.Row
		// Rows with no digit in them are the header and the titles.
		top := slices.IndexFunc(joined, func(r table.Row) bool {
			return r.Filled() >= min(row.Filled(), 2) && strings.ContainsAny(r.Text, "0123456789")
		})
		for top >= 0 && top < first && (joined[top].Filled() == 1 || headingIn(joined[top].Fields, positionWords...) >= 0) {
			top++
		}
		if top > 0 && top <= first && joined[top-1].Filled() >= min(row.Filled(), 2) {
			header = joined[top-1]
		}
		var named, plain []int
		for i := range row.Fields {
			w := words(header.Field(i))
			switch {
			case splitPair(row.Field(i)) == nil, hasAny(w, settingWords), hasAny(w, rotationWords):
			case hasAny(w, positionWords) || slices.Contains(w, "x") && slices.Contains(w, "y"):
				named = append(named, i)
			case isPlainPair(row.Field(i)) || p.sep == '\n':
				plain = append(plain, i)
			}
		}
		if named == nil {
			named = plain
		}
		switch {
		case named == nil:
			continue
		case header.Fields == nil && len(p.numberColumns(sample[first])) > 1:
			return nil, nil // These are columns of numbers, with brackets round them.
		case len(named) > 1:
			return nil, fault.Saying(source.AtField(row, p.sep, named[1]), "head the one to visit with the word position", "columns %d and %d both hold pairs of numbers", named[0]+1, named[1]+1)
		}
		return sample[top:], p.usePairs(header, joined[top:], named[0])
	}
	return nil, nil
}

func (p *placeReader) usePairs(header table.Row, rows []table.Row, column int) error {
	p.pair, p.label = column, headingIn(header.Fields, labelHeadings...)
	if p.label == p.pair || p.label < 0 {
		p.label = slices.IndexFunc(rows[0].Fields, func(field string) bool {
			_, isNumber := table.Number(field)
			return !isNumber && strings.TrimSpace(field) != "" && splitPair(field) == nil
		})
	}
	if header.Fields == nil {
		p.inventHeader(rows)
	} else {
		p.setHeader(header.Fields)
	}
	return p.setFrame(header, column, false)
}
