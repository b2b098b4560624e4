package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/render"
)

// A page writes the text form: lines, then drawings and tables set off by empty lines.
type page struct {
	stream
	style Style
}

func newPage(w io.Writer, style Style) *page { return &page{stream{w: w}, style} }

func (p *page) line(text string) {
	p.raw(Printable(text) + "\n")
	p.more()
}

func (p *page) headline(text string) { p.raw(p.style.bold(Printable(text)) + "\n") }

// drawing draws a picture less its title and caption, which the page has said.
func (p *page) drawing(picture render.Picture) {
	picture.Title, picture.Caption = "", nil
	p.raw("\n")
	if p.flush() == nil {
		p.err = render.Text(p.w, render.TextOptions{Width: p.style.Columns, Colour: p.style.Color}, picture)
	}
}

// omitted lists n targets that are left out. Each is the user's to mend, so the
// list is cut short only where nobody would read it.
func (p *page) omitted(n int, line func(i int) string) {
	const most = 200
	for i := range min(n, most) {
		p.line("  " + line(i))
	}
	p.rest(n-most, "targets")
}

func (p *page) rest(n int, things string) {
	if n > 0 {
		p.line(fmt.Sprintf("(%s more; --format json lists all the %s)", Thousands(n), things))
	}
}

// table writes the first screenful of n rows, and says how many more things
// there are. A heading that begins with > is aligned to the right, and a last
// column that is empty is left out.
func (p *page) table(headings []string, n int, things string, row func(i int) []string) {
	const screenful = 50
	if n == 0 {
		return
	}
	rows := make([][]string, 1, screenful+1)
	for i := range min(n, screenful) {
		rows = append(rows, row(i))
	}
	last := len(headings) - 1
	if !slices.ContainsFunc(rows[1:], func(r []string) bool { return r[last] != "" }) {
		headings = headings[:last]
	}
	widths := make([]int, len(headings))
	for c, heading := range headings {
		rows[0] = append(rows[0], strings.TrimPrefix(heading, ">"))
		for _, r := range rows {
			widths[c] = max(widths[c], utf8.RuneCountInString(r[c]))
		}
		if !strings.HasPrefix(heading, ">") {
			widths[c] = -widths[c]
		}
	}
	p.line("")
	for _, r := range rows {
		var b strings.Builder
		for c, width := range widths {
			fmt.Fprintf(&b, "%*s  ", width, r[c])
		}
		p.line(strings.TrimRight(b.String(), " "))
	}
	p.rest(n-screenful, things)
}
