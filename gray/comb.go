package gray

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
