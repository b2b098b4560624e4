package report

import (
	"io"

	"github.com/tilewalk/tilewalk/render"
)

// Picture reports whether the form is a drawing, which is slow to write.
func (f Form) Picture() bool { return f == SVG || f == PNG || f == GIF }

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
