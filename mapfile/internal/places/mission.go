package places

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
)

// A jsonMission is a route in legs, as package nav2 writes it.
type jsonMission struct {
	Frame *string
	Legs  []struct{ Poses [][]*float64 }
}

// missionRoute returns the corners of a mission, and the ends of its legs.
func (p *placeReader) missionRoute(m jsonMission) (*Route, error) {
	const maxGap = 0.025 // metres between poses
	if m.Frame != nil && *m.Frame != "map" && *m.Frame != "/map" {
		p.warnOnce("the mission is in the frame %s, not in map; its poses are taken for places on this map", fault.Quote(*m.Frame))
	}
	// Poses are metres whatever the user's own places are, if the map has any scale.
	frame := p.m.Frame
	if !frame.Scaled() {
		frame = grid.Frame{Resolution: p.m.Resolution, Rows: p.m.Grid.Height()}
	}
	var corners []grid.Point
	for n, leg := range m.Legs {
		if len(leg.Poses) == 0 {
			return nil, fault.New(`write each leg as {"poses": [[x, y, yaw], ...]}`, "leg %d of the mission has no poses", n+1)
		}
		for i, pose := range leg.Poses {
			if len(pose) < 2 || len(pose) > 3 || pose[0] == nil || pose[1] == nil {
				return nil, fault.New("a pose is [x, y, yaw]", "pose %d of leg %d is not two or three numbers", i+1, n+1)
			}
			at, last := grid.Point{X: *pose[0], Y: *pose[1]}, len(corners)-1
			switch {
			case last < 0:
			case at == corners[last]:
				continue
			case i == 0 && math.Hypot(at.X-corners[last].X, at.Y-corners[last].Y) > maxGap:
				p.warnOnce("leg %d does not begin where the one before it ends; a straight line is taken between them", n+1)
			case i >= 2 && last > 0 && sameYaw(leg.Poses[i-2], leg.Poses[i-1]) && isBetween(corners[last-1], corners[last], at):
				corners = corners[:last]
			}
			corners = append(corners, at)
		}
	}
	for i, at := range corners {
		corners[i] = frame.FromWorld(at)
	}
	return &Route{Points: corners}, nil
}

// sameYaw tells a straight line from a bend too slight to show in two close poses.
func sameYaw(a, b []*float64) bool {
	return len(a) < 3 || len(b) < 3 || a[2] == nil || b[2] == nil || *a[2] == *b[2]
}

// isBetween reports whether b is on the way from a to c, but for the rounding of six decimals.
func isBetween(a, b, c grid.Point) bool {
	inX, inY, outX, outY := b.X-a.X, b.Y-a.Y, c.X-b.X, c.Y-b.Y
	return inX*outX+inY*outY > 0 && math.Abs(inX*outY-inY*outX) < 3e-6*math.Hypot(c.X-a.X, c.Y-a.Y)
}
