package report

import (
	"encoding/json"
	"io"
	"strconv"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// An object writes the fields of a JSON object. Keys must need no escaping.
type object struct{ stream }

// writeJSON writes one object on one line.
func writeJSON(w io.Writer, fields func(*object)) error {
	o := &object{stream{w: w, buf: make([]byte, 0, 2048)}}
	o.braces(func() { fields(o) })
	o.raw("\n")
	return o.flush()
}

func (o *object) braces(fields func()) {
	o.raw("{")
	fields()
	o.raw("}")
}

// key begins a field. The buffer is empty only between the items of a list, so
// its last byte tells whether this field is the first.
func (o *object) key(name string) {
	if o.buf[len(o.buf)-1] != '{' {
		o.raw(",")
	}
	o.buf = append(append(append(o.buf, '"'), name...), '"', ':')
}

func (o *object) flag(name string, v bool) {
	o.key(name)
	o.buf = strconv.AppendBool(o.buf, v)
}

func (o *object) count(name string, n int) {
	o.key(name)
	o.integer(n)
}

func (o *object) number(name string, v float64, decimals int) {
	o.key(name)
	o.decimal(v, decimals)
}

// value writes anything that encoding/json can, strings among them.
func (o *object) value(name string, v any) {
	o.key(name)
	text, err := json.Marshal(v)
	if o.err == nil {
		o.err = err
	}
	o.buf = append(o.buf, text...)
}

// point writes the fields x and y.
func (o *object) point(p grid.Point) {
	o.number("x", p.X, spell.PlaceDecimals)
	o.number("y", p.Y, spell.PlaceDecimals)
}

// list writes n items, each of which item appends whole.
func (o *object) list(name string, n int, item func(i int)) {
	o.key(name)
	o.raw("[")
	for i := 0; i < n && o.more(); i++ {
		if i > 0 {
			o.raw(",")
		}
		item(i)
	}
	o.raw("]")
}

// objects writes a list of n objects.
func (o *object) objects(name string, n int, fields func(i int)) {
	o.list(name, n, func(i int) { o.braces(func() { fields(i) }) })
}

// cells writes a list of [x,y] pairs.
func (o *object) cells(name string, cells []grid.Cell) {
	o.list(name, len(cells), func(i int) {
		o.raw("[")
		o.integer(cells[i].X)
		o.raw(",")
		o.integer(cells[i].Y)
		o.raw("]")
	})
}

// waypoints writes the field of that name, in the user's coordinates.
func (o *object) waypoints(r Route) {
	o.objects("waypoints", len(r.Points), func(i int) {
		at, yaw := r.pose(r.Units.Places, i)
		o.point(at)
		o.number("yaw", yaw, spell.AngleDecimals)
	})
}
