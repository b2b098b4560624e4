package mapfile

import (
	"io"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
)

// A Mask marks cells of the map that it was read for.
type Mask struct {
	// Has reports whether the mask is blocked at the centre of a cell of the map.
	// It suits [grid.Grid.WithKeepOut].
	Has      func(grid.Cell) bool
	Warnings []string
}

// ReadMask reads a map in any format as a mask over m.
//
// If both are placed in the world, the mask has its own size, resolution and
// origin, as Nav2's keep-out masks do. Otherwise it must have the size of m. Its
// unknown cells, its costs under 100 and all that lies off it mark nothing.
func (m *Map) ReadMask(r io.Reader, opt Options) (*Mask, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	mask, err := one(opt, readAll(r, opt, true))
	if err != nil {
		return nil, err
	}
	has := func(c grid.Cell) bool { return mask.Grid.Contains(c) && mask.Grid.Kind(c) == grid.Blocked }
	width, height := m.Grid.Width(), m.Grid.Height()
	switch {
	case mask.Format == ROS && m.Frame.Scaled():
		onMask := has
		has = func(c grid.Cell) bool { return onMask(mask.Frame.CellAt(m.Frame.ToWorld(c.Point()))) }
	case mask.Grid.Width() != width || mask.Grid.Height() != height:
		return nil, fault.InFile(opt.Name, fault.New("draw the mask over a copy of the map, or give both as ROS maps",
			"the mask has %d x %d cells and the map %d x %d, and nothing says how they lie", mask.Grid.Width(), mask.Grid.Height(), width, height))
	}
	if _, ok := m.Grid.Nearest(grid.Cell{}, float64(width+height), has); !ok {
		mask.warn("the mask marks no cell of the map; it marks what is drawn in black, so check that and its origin")
	}
	return &Mask{Has: has, Warnings: mask.Warnings}, nil
}
