package table

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/internal/workbook"
)

// Options says what a file cannot say of itself.
type Options struct {
	Sheet    string // the worksheet to read; by default the first
	Encoding string // of text, as in windows-1252; by default UTF-8
	// Prefix is how messages name these options, with the dot. The default is "Options.".
	Prefix string
}

// A File is a user's text or workbook, and reads as UTF-8 text either way. A
// worksheet reads as fields parted by tabs, in which line n is row n.
type File struct {
	Sheet *workbook.Sheet // nil for text

	opt      Options
	text     io.Reader
	checker  textfile.Checker
	warnings []string
}

// Open reads a workbook at once, and of text only as much as tells that it is text.
func Open(r io.Reader, opt Options) (*File, error) {
	opt.Prefix = cmp.Or(opt.Prefix, "Options.")
	f, buffered := &File{opt: opt}, bufio.NewReader(r)
	var err error
	switch {
	case begins(buffered, workbook.Magic):
		f.Sheet, err = workbook.Read(buffered, opt.Sheet, opt.Prefix+"Sheet")
	case begins(buffered, "\xd0\xcf\x11\xe0"):
		err = fault.New("save it as .xlsx with no password, or as CSV", "this is an old workbook (.xls), or one with a password")
	case opt.Encoding != "":
		f.text, err = textfile.DecodeFrom(buffered, opt.Encoding, opt.Prefix+"Encoding")
	default:
		f.checker.R = textfile.Decode(buffered)
		f.text = &f.checker
	}
	if err != nil {
		return nil, err
	}
	if f.Sheet != nil {
		f.warnings = f.Sheet.Warnings
	} else if opt.Sheet != "" {
		f.warnings = []string{opt.Prefix + "Sheet is ignored: the file is not a workbook"}
	}
	return f, nil
}

// begins waits for no byte that it does not need, as somebody may be typing them.
func begins(r *bufio.Reader, magic string) bool {
	for i := range len(magic) {
		if head, err := r.Peek(i + 1); err != nil || head[i] != magic[i] {
			return false
		}
	}
	return true
}

// Read implements [io.Reader].
func (f *File) Read(p []byte) (int, error) {
	if f.text == nil {
		f.fillDown()
		f.text = &sheetText{sheet: f.Sheet, width: f.Sheet.Width()}
	}
	return f.text.Read(p)
}

// Warnings returns what the user should know of all that has been read so far.
func (f *File) Warnings() []string {
	if f.checker.BadLine == 0 {
		return f.warnings
	}
	return append(slices.Clip(f.warnings), fmt.Sprintf("line %d is not UTF-8, so its letters may be garbled; set %sEncoding to the file's encoding, such as windows-1252", f.checker.BadLine, f.opt.Prefix))
}

// NameSheetOption rewrites the hint of an error, and warnings, where they name the option
// that chooses a worksheet. A job reads several kinds of file, and has a name for each.
func NameSheetOption(name string, err error, warnings []string) {
	renamer := strings.NewReplacer("PlaceOptions.Sheet", name, "Options.Sheet", name)
	if e, ok := errors.AsType[*fault.Error](err); ok {
		e.Hint = renamer.Replace(e.Hint)
	}
	for i, warning := range warnings {
		warnings[i] = renamer.Replace(warning)
	}
}

// fillDown gives the value of merged cells to each of their rows, as where an order's
// number stands once beside its picks.
func (f *File) fillDown() {
	var filled []string
	for _, m := range f.Sheet.Merges {
		top := f.Sheet.At(m.Min.X, m.Min.Y)
		if m.Dy() == 1 || top.Text == "" {
			continue
		}
		for y := m.Min.Y + 1; y < m.Max.Y; y++ {
			f.Sheet.Set(m.Min.X, y, top)
		}
		filled = append(filled, fmt.Sprintf("%s in rows %d to %d", fault.Quote(top.Text), m.Min.Y+1, m.Max.Y))
	}
	if len(filled) > 0 {
		f.warnings = append(f.warnings, fmt.Sprintf("the value of merged cells is read into each of their rows: %s (%d in all)", filled[0], len(filled)))
	}
}

// A sheetText spells a worksheet as it is read, since one long string may stand
// in a great many cells.
type sheetText struct {
	sheet    *workbook.Sheet
	width    int
	row, col int
	pending  bytes.Buffer
}

func (t *sheetText) Read(p []byte) (int, error) {
	for t.pending.Len() < len(p) && t.row < len(t.sheet.Rows) {
		t.pending.WriteString(fieldOf(t.sheet.At(t.col, t.row)))
		t.col++
		if t.col < t.width {
			t.pending.WriteByte('\t')
		} else {
			t.pending.WriteByte('\n')
			t.row, t.col = t.row+1, 0
		}
	}
	return t.pending.Read(p)
}

// fieldOf quotes whatever could pass for a separator or for YAML, and keeps to one line.
func fieldOf(c workbook.Cell) string {
	isSpecial := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_.#", c)
	}
	if c.Kind == workbook.Number || !strings.ContainsFunc(c.Text, isSpecial) {
		return c.Text
	}
	oneLine := strings.Map(func(c rune) rune {
		if c < ' ' {
			return ' '
		}
		return c
	}, c.Text)
	return `"` + strings.ReplaceAll(oneLine, `"`, `""`) + `"`
}
