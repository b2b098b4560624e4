package report

import (
	"io"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/render"
	"github.com/tilewalk/tilewalk/tour"
)

func (f Form) picture() bool { return f == SVG || f == PNG || f == GIF }

// draw writes the pictures as [SVG], [PNG] or [GIF].
func draw(w io.Writer, form Form, pictures ...render.Picture) error {
	switch form {
	case SVG:
		return render.SVG(w, pictures...)
	case PNG:
		return render.PNG(w, pictures...)
	case GIF:
		return render.GIF(w, pictures...)
	}
	return unsupported(form)
}

// marks returns a plain mark on each of cells.
func marks(kind render.MarkKind, cells ...grid.Cell) []render.Mark {
	list := make([]render.Mark, len(cells))
	for i, c := range cells {
		list[i] = render.Mark{Kind: kind, At: c.Point()}
	}
	return list
}

func (t *Targets) skipMarks(skips []tour.Skip) []render.Mark {
	list := make([]render.Mark, len(skips))
	for i, s := range skips {
		list[i] = render.Mark{Kind: render.Skipped, At: s.Cell.Point(), Name: t.Name(s.Target)}
	}
	return list
}
