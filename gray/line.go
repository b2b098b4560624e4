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
	for i, axis := range m.axes {
		apart := max(a[i]-b[i], b[i]-a[i])
		if axis.Wrap {
			apart = min(apart, axis.Size-apart)
		}
		m.moves[i] += times * apart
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

// A comb goes down the first column of a plane, and snakes back up through the
// others. It ends on the first row: in the second column if the rows are even in
// number, and otherwise in the last.
type comb struct{ plane }

func (c comb) put(step int64, state []int64) {
	row, column := step, int64(0)
	if step >= c.height {
		tooth, along := (step-c.height)/(c.width-1), (step-c.height)%(c.width-1)
		row, column = c.height-1-tooth, 1+mirrored(tooth, along, c.width-1)
	}
	c.rows.put(row, state)
	c.columns.put(column, state)
}

func (c comb) rank(state []int64) int64 {
	row, column := c.rows.rank(state), c.columns.rank(state)
	if column == 0 {
		return row
	}
	tooth := c.height - 1 - row
	return c.height + tooth*(c.width-1) + mirrored(tooth, column-1, c.width-1)
}

func (c comb) travel(m meter, times int64) {
	c.rows.travel(m, 2*times)
	c.columns.travel(m, times*c.height)
	m.jump(c.columns, 0, 1, -times*(c.height-1)) // only one row leaves the first column
}

// A triangle walks an odd number of layers, each a plane odd both ways, and ends
// above the corner where it began. No such plane has a cycle, so the layers snake
// to and fro, and the last two go home by way of a third corner.
type triangle struct {
	layers line
	ways   [4]line // there, back, on to the third corner, home
}

func newTriangle(layers, rows, columns line) triangle {
	there := nested{cross(rows, columns), snake}
	return triangle{layers, [4]line{
		there, backwards{there},
		comb{cross(backwards{columns}, backwards{rows})}, backwards{comb{cross(rows, columns)}},
	}}
}

func (t triangle) way(layer int64) line {
	if left := t.layers.size() - layer; left <= 2 {
		return t.ways[4-left]
	}
	return t.ways[layer%2]
}

func (t triangle) size() int64 { return t.layers.size() * t.ways[0].size() }

func (t triangle) put(step int64, state []int64) {
	area := t.ways[0].size()
	t.layers.put(step/area, state)
	t.way(step/area).put(step%area, state)
}

func (t triangle) rank(state []int64) int64 {
	layer := t.layers.rank(state)
	return layer*t.ways[0].size() + t.way(layer).rank(state)
}

func (t triangle) travel(m meter, times int64) {
	t.layers.travel(m, times)
	t.ways[0].travel(m, times*(t.layers.size()-2))
	t.ways[2].travel(m, times)
	t.ways[3].travel(m, times)
}
