package gray

// A line visits every joint value of some of the axes once. Every walk is made of
// lines laid across each other, so each can turn a step into a state and back,
// and count its moves, by arithmetic alone.
type line interface {
	size() int64
	put(step int64, state []int64) // sets its own axes, and leaves the others
	rank(state []int64) int64
	travel(m meter, times int64) // adds the moves from its first state to its last
}

// A meter adds up the moves of each axis.
type meter struct {
	axes  axes
	moves []int64
}

func (all axes) newMeter() meter { return meter{all, make([]int64, len(all))} }

// jump adds the moves between two steps of a line.
func (m meter) jump(l line, from, to, times int64) {
	a, b := make([]int64, len(m.axes)), make([]int64, len(m.axes))
	l.put(from, a)
	l.put(to, b)
	m.add(a, b, times)
}

// add adds the moves between two states.
func (m meter) add(from, to []int64, times int64) {
	for i, axis := range m.axes {
		m.moves[i] += times * axis.moves(from[i], to[i])
	}
}

// A point is the line of no axes.
type point struct{}

func (point) size() int64         { return 1 }
func (point) put(int64, []int64)  {}
func (point) rank([]int64) int64  { return 0 }
func (point) travel(meter, int64) {}

// A ruler is the line of one axis.
type ruler struct {
	axis   int
	values int64
}

func (all axes) ruler(axis int) ruler { return ruler{axis, all[axis].Size} }

func (r ruler) size() int64                   { return r.values }
func (r ruler) put(step int64, state []int64) { state[r.axis] = step }
func (r ruler) rank(state []int64) int64      { return state[r.axis] }
func (r ruler) travel(m meter, times int64)   { m.moves[r.axis] += times * (r.values - 1) }

// backwards is a line walked from its other end.
type backwards struct{ line }

func (b backwards) put(step int64, state []int64) { b.line.put(b.size()-1-step, state) }
func (b backwards) rank(state []int64) int64      { return b.size() - 1 - b.line.rank(state) }

// A plane is two lines across each other.
type plane struct {
	rows, columns line
	height, width int64
}

func cross(rows, columns line) plane { return plane{rows, columns, rows.size(), columns.size()} }

func (p plane) size() int64 { return p.height * p.width }

// A turnabout says where a row begins, after the row before it.
type turnabout uint8

const (
	snake   turnabout = iota // where that one ended, going back the other way
	flyBack                  // at the first column
	carryOn                  // where that one ended, going on round a wheel
)

// nested walks each row of a plane in turn.
type nested struct {
	plane
	turnabout turnabout
}

func (n nested) put(step int64, state []int64) {
	row, column := step/n.width, step%n.width
	switch n.turnabout {
	case snake:
		column = mirrored(row, column, n.width)
	case carryOn:
		column = mod(column-row, n.width)
	case flyBack:
	}
	n.rows.put(row, state)
	n.columns.put(column, state)
}

func (n nested) rank(state []int64) int64 {
	row, column := n.rows.rank(state), n.columns.rank(state)
	switch n.turnabout {
	case snake:
		column = mirrored(row, column, n.width)
	case carryOn:
		column = (column + row) % n.width
	case flyBack:
	}
	return row*n.width + column
}

func (n nested) travel(m meter, times int64) {
	n.rows.travel(m, times)
	n.columns.travel(m, times*n.height)
	if n.turnabout == flyBack {
		m.jump(n.columns, n.width-1, 0, times*(n.height-1))
	}
}

// mirrored returns a column as counted in that row of a snake.
func mirrored(row, column, width int64) int64 {
	if row%2 == 1 {
		return width - 1 - column
	}
	return column
}

// nest lays each of the inner axes in turn inside a line. If closing, the result
// must be a cycle whenever the line is one of even length.
func (all axes) nest(outer line, inner []int, closing bool) line {
	for _, i := range inner {
		n := nested{cross(outer, all.ruler(i)), snake}
		if all[i].OneWay {
			n.turnabout = flyBack
			// A wheel falls one value behind on each row, and must have come right round to close.
			if all[i].Wrap && (!closing || n.height%n.width == 0) {
				n.turnabout = carryOn
			}
		}
		outer = n
	}
	return outer
}
