package places

import (
	"bytes"
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// maxWaypointMB bounds a YAML file of places, whose nodes take fifty times its size.
const maxWaypointMB = 16

// opensWaypoints recognises the file of Nav2's RViz panel, and the goals of its actions.
func opensWaypoints(line []byte) bool {
	line = bytes.TrimLeft(line, "{\"' \t")
	for _, key := range [...]string{"waypoints", "path", "poses"} {
		if len(line) > len(key) && strings.EqualFold(string(line[:len(key)]), key) {
			rest, ok := bytes.CutPrefix(bytes.TrimLeft(line[len(key):], `"'`), []byte{':'})
			rest = bytes.TrimSpace(rest)
			return ok && (len(rest) == 0 || rest[0] == '{' || rest[0] == '[' || rest[0] == '#')
		}
	}
	return false
}

// readWaypoints hands on the poses in file order, as rows of a name, x and y.
func (p *placeReader) readWaypoints(sink placeSink) error {
	doc, err := source.ReadDocument(p.lines, maxWaypointMB, opensWaypoints)
	if err != nil {
		return err
	}
	p.sep, p.header, p.label = ',', []string{"name", "x", "y"}, 0
	list := cmp.Or(source.Child(doc.Root, "waypoints"), source.Child(doc.Root, "path", "poses"), source.Child(doc.Root, "poses", "goals"), source.Child(doc.Root, "poses"))
	if list == nil {
		return fault.Saying(doc.At(doc.Root), "list them under waypoints:", "the file has no poses")
	}
	// Poses are metres whatever the user's own places are, if the map has any scale.
	frame := p.m.Frame
	if !frame.Scaled() {
		frame = grid.Frame{Resolution: p.m.Resolution, Rows: p.m.Grid.Height()}
	}
	for i := 0; i < len(list.Content); i++ {
		name, line := "", list.Content[i].Line
		if list.Kind == yaml.MappingNode {
			name = list.Content[i].Value
			i++
		}
		x, y := poseOf(list.Content[i])
		if x == nil || y == nil {
			return fault.Saying(doc.At(list.Content[i]), "write pose: [1.25, -0.5, 0], with decimal points", "this waypoint has no pose of x, y and z")
		}
		var at grid.Point
		var errX, errY error
		at.X, errX = doc.Number(x, "x")
		at.Y, errY = doc.Number(y, "y")
		if err := cmp.Or(errX, errY); err != nil {
			return err
		}
		text := `"` + strings.ReplaceAll(name, `"`, `""`) + `",` + source.Child(x).Value + "," + source.Child(y).Value
		sink(table.Row{Line: line, Text: text}, at, frame)
	}
	return nil
}

func poseOf(entry *yaml.Node) (x, y *yaml.Node) {
	pose := cmp.Or(source.Child(entry, "pose", "position"), source.Child(entry, "pose"), source.Child(entry, "position"), source.Child(entry))
	if pose.Kind == yaml.SequenceNode && (len(pose.Content) == 2 || len(pose.Content) == 3) {
		return pose.Content[0], pose.Content[1]
	}
	return source.Child(pose, "x"), source.Child(pose, "y")
}
