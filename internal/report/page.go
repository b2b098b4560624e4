package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
)

// A page writes the text form: lines, then drawings and tables set off by empty lines.
type page struct {
	stream
	style Style
	rows  int // the most that a table shows
}

// A route's stops are skimmed, so a screenful will do. A list in which the user
// looks things up is cut short only where nobody would read on.
const screenful, longList = 50, 1000

func newPage(w io.Writer, style Style) *page { return &page{stream{w: w}, style, screenful} }

func (p *page) line(text string) {
	p.raw(Printable(text) + "\n")
	p.more()
}

func (p *page) headline(text string) { p.raw(p.style.bold(Printable(text)) + "\n") }

// caption writes a headline, and the lines under it.
func (p *page) caption(lines []string) {
	p.headline(lines[0])
	for _, line := range lines[1:] {
		p.line(line)
	}
}

// drawing draws a picture less its title and caption, which the page has said.
func (p *page) drawing(picture render.Picture) {
	picture.Title, picture.Caption = "", nil
	p.raw("\n")
	if p.flush() == nil {
		p.err = render.Text(p.w, render.TextOptions{Width: p.style.Columns, Colour: p.style.Color}, picture)
	}
}

// indented writes lines that detail the one before.
func (p *page) indented(lines []string) {
	for _, line := range lines {
		p.line("  " + line)
	}
}

func rest(n int, things string) string {
	return fmt.Sprintf("(%s more; --format json lists all the %s)", spell.Thousands(n), things)
}

// table writes the first of n rows, and says how many more things
// there are. A heading that begins with > is aligned to the right, and a last
// column that is empty is left out.
func (p *page) table(headings []string, n int, things string, row func(i int) []string) {
	if n == 0 {
		return
	}
	rows := [][]string{nil}
	for i := range min(n, p.rows) {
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
	if n > p.rows {
		p.line(rest(n-p.rows, things))
	}
}
