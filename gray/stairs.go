package gray

// Stairs close a walk of two one-way axes, the rows and the columns of a plane, under
// layers that can be walked both ways. One cell of the plane, the last of its first
// row, is kept free as the way back down. Each layer walks all the other cells, from
// the first to the last, and flies back as it climbs.
//
// To miss that cell, each row begins in the column where the row before it ended, and
// goes round. So the beginnings fall back a column a row, and reach the first column
// in time only if the plane is no wider than it is high. Both must be at least 2.
type stairs struct {
	plane
	layers line
}

func newStairs(layers line, a, b ruler) stairs {
	if a.size() < b.size() {
		a, b = b, a
	}
	return stairs{cross(a, b), layers}
}

func (s stairs) size() int64 { return s.layers.size() * s.plane.size() }

// begins returns the first column of a row. That of the first row is the free cell.
func (s stairs) begins(row int64) int64 { return max(s.width-1-row, 0) }

func (s stairs) put(step int64, state []int64) {
	flight := s.plane.size() - 1
	layer, cell := step/flight, 1+step%flight
	if layer >= s.layers.size() {
		layer, cell = s.size()-1-step, 0
	}
	row := cell / s.width
	s.layers.put(layer, state)
	s.rows.put(row, state)
	s.columns.put((s.begins(row)+cell)%s.width, state)
}

func (s stairs) rank(state []int64) int64 {
	layer, row := s.layers.rank(state), s.rows.rank(state)
	cell := row*s.width + mod(s.columns.rank(state)-s.begins(row), s.width)
	if cell == 0 {
		return s.size() - 1 - layer
	}
	return layer*(s.plane.size()-1) + cell - 1
}

func (s stairs) travel(m meter, times int64) {
	flights := times * s.layers.size()
	s.layers.travel(m, 2*times)
	s.rows.travel(m, flights)
	m.jump(s.rows, s.height-1, 0, flights)
	s.columns.travel(m, flights*(s.height-1))
	m.jump(s.columns, s.width-1, 0, flights*(s.height-1)-times) // the last flight stays in its column
}
