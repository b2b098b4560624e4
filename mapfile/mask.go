package mapfile

import (
	"io"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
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
	mask, err := readOne(r, opt, layout.Options{Mask: true})
	if err != nil {
		return nil, err
	}
	onMask, err := m.lay(mask, mask.Grid.Width(), mask.Grid.Height())
	if err != nil {
		return nil, fault.InFile(opt.Name, err)
	}
	has := func(c grid.Cell) bool {
		c = onMask(c)
		return mask.Grid.Contains(c) && mask.Grid.Kind(c) == grid.Blocked
	}
	if !m.hasAny(has) {
		mask.Warn("the mask marks no cell of the map; it marks what is drawn in black, so check that and its origin")
	}
	return &Mask{Has: has, Warnings: mask.Warnings}, nil
}

// A SpeedMask has the values of a Nav2 speed mask on the map that it was read for.
type SpeedMask struct {
	// Value returns the value of the mask at the centre of a cell of the map, from 0
	// to 100. It is 0, which sets no limit, where the mask is unknown and off the mask.
	Value    func(grid.Cell) int
	Warnings []string
}

// ReadSpeedMask reads the YAML file of a Nav2 speed mask, and its image. It lies on
// m as the mask of [Map.ReadMask] does.
func (m *Map) ReadSpeedMask(r io.Reader, opt Options) (*SpeedMask, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	mask, err := readOne(r, opt, layout.Options{Mask: true, Costs: true})
	if err != nil {
		return nil, err
	}
	if mask.Format != layout.ROS {
		return nil, fault.InFile(opt.Name, fault.New("give the YAML file, whose mode and thresholds turn its greys into values", "a speed mask is a ROS map, and this is not one"))
	}
	width, height := len(mask.Costs)/mask.Frame.Rows, mask.Frame.Rows
	onMask, err := m.lay(mask, width, height)
	if err != nil {
		return nil, fault.InFile(opt.Name, err)
	}
	value := func(c grid.Cell) int {
		c = onMask(c)
		if c.X < 0 || c.Y < 0 || c.X >= width || c.Y >= height {
			return 0
		}
		return int(mask.Costs[c.Y*width+c.X])
	}
	if !m.hasAny(func(c grid.Cell) bool { return value(c) > 0 }) {
		mask.Warn("the speed mask limits no cell of the map; check its origin, and that it has mode: scale")
	}
	return &SpeedMask{Value: value, Warnings: mask.Warnings}, nil
}

// lay returns the function that finds the cell of a mask at the centre of a cell of m.
func (m *Map) lay(mask *layout.Map, width, height int) (func(grid.Cell) grid.Cell, error) {
	switch {
	case mask.Format == layout.ROS && m.Frame.Scaled():
		return func(c grid.Cell) grid.Cell { return mask.Frame.CellAt(m.Frame.ToWorld(c.Point())) }, nil
	case width != m.Grid.Width() || height != m.Grid.Height():
		return nil, fault.New("draw the mask over a copy of the map, or give both as ROS maps",
			"the mask has %d x %d cells and the map %d x %d, and nothing says how they lie", width, height, m.Grid.Width(), m.Grid.Height())
	}
	return func(c grid.Cell) grid.Cell { return c }, nil
}

func (m *Map) hasAny(accept func(grid.Cell) bool) bool {
	_, ok := m.Grid.Nearest(grid.Cell{}, float64(m.Grid.Width()+m.Grid.Height()), accept)
	return ok
}
