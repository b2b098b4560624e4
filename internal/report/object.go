package report

import (
	"encoding/json"
	"io"
	"strconv"
)

// An object writes the fields of a JSON object. Keys must need no escaping.
type object struct{ stream }

// writeObject writes one object on one line.
func writeObject(w io.Writer, fields func(*object)) error {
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

// value writes anything that encoding/json can, strings among them.
func (o *object) value(name string, v any) {
	o.key(name)
	text, err := json.Marshal(v)
	if o.err == nil {
		o.err = err
	}
	o.buf = append(o.buf, text...)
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
