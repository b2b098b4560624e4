package image

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A rosFile is what the YAML file of a ROS map says.
type rosFile struct {
	*source.Document
	rule
	m *layout.Map
}

func readROSFile(lines *textfile.Scanner, opt layout.Options) (*rosFile, error) {
	doc, err := source.ReadDocument(lines, 1, source.OpensROS)
	if err != nil {
		return nil, err
	}
	f := &rosFile{Document: doc, m: &layout.Map{Format: layout.ROS}}
	if err := f.checkKeys(); err != nil {
		return nil, err
	}
	if err := cmp.Or(f.readFrame(), f.readMode(), f.readThresholds()); err != nil {
		return nil, err
	}
	if opt.FreeThresh != nil {
		f.free = *opt.FreeThresh
	}
	return f, nil
}

// ReadROS reads the YAML file of a ROS map, and the image that it names.
func ReadROS(lines *textfile.Scanner, opt layout.Options) (*layout.Map, error) {
	f, err := readROSFile(lines, opt)
	if err != nil {
		return nil, err
	}
	in, path, err := f.openImage(opt)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	m := f.m
	if opt.Costs {
		costs, width, err := decode(bufio.NewReader(in), newShading(f.rule, func(cost int) uint8 { return uint8(max(cost, 0)) }))
		if err != nil {
			return nil, fault.InFile(path, err)
		}
		m.Costs, m.Frame.Rows = costs, len(costs)/width
		return m, nil
	}
	s := newShading(f.rule, kindOf)
	m.Grid, err = decodeGrid(bufio.NewReader(in), s)
	if err != nil {
		return nil, fault.InFile(path, err)
	}
	m.Frame.Rows = m.Grid.Height()
	if f.mode == "trinary" && !f.negate && !opt.Mask && s.met[unexploredGrey] && s.values[unexploredGrey] == grid.Free {
		m.Warn("grey 205, which ROS saves for unexplored space, counts as free under free_thresh %g; to keep routes out of it, set free_thresh: 0.196 or use Options.FreeThresh 0.196", f.free)
	}
	return m, nil
}

func (f *rosFile) checkKeys() error {
	for _, example := range []string{"image: map.pgm", "resolution: 0.05", "origin: [0, 0, 0]", "negate: 0", "occupied_thresh: 0.65", "free_thresh: 0.196"} {
		if key, _, _ := strings.Cut(example, ":"); source.Child(f.Root, key) == nil {
			return fault.New("add a line such as "+example, "the ROS map has no %s", key)
		}
	}
	seen := map[string]bool{}
	for i := 0; i < len(f.Root.Content); i += 2 {
		key := f.Root.Content[i]
		if seen[key.Value] {
			return fault.Saying(f.At(key), "keep one of the two", "%s is given twice", fault.Quote(key.Value))
		}
		seen[key.Value] = true
	}
	return nil
}

func (f *rosFile) readFrame() error {
	node := source.Child(f.Root, "resolution")
	resolution, err := f.Number(node, "resolution")
	if err != nil {
		return err
	}
	if resolution <= 0 {
		return fault.Saying(f.At(node), "it is the side of a pixel in metres, such as 0.05", "resolution must be above 0")
	}
	origin := source.Child(f.Root, "origin")
	if origin.Kind != yaml.SequenceNode || len(origin.Content) != 3 {
		return fault.Saying(f.At(origin), "write it with decimal points, as in origin: [-1.5, -2.0, 0]", "origin must be three numbers: x, y and yaw")
	}
	x, errX := f.Number(origin.Content[0], "the origin's x")
	y, errY := f.Number(origin.Content[1], "the origin's y")
	f.m.Resolution, f.m.Frame = resolution, grid.Frame{Resolution: resolution, Origin: grid.Point{X: x, Y: y}}
	return cmp.Or(errX, errY, f.readYaw(origin.Content[2]))
}

func (f *rosFile) readYaw(node *yaml.Node) error {
	if strings.EqualFold(strings.TrimLeft(node.Value, "+-."), "nan") {
		f.m.Warn("the origin's yaw is %s, and is read as 0; write 0 there, or Nav2 will not load the map", node.Value)
		return nil
	}
	yaw, err := f.Number(node, "the origin's yaw")
	if yaw != 0 {
		f.m.Warn("the origin's yaw of %g is ignored, as Nav2's costmap ignores it, but RViz draws the map turned; set it to 0 and turn the image instead", yaw)
	}
	return err
}

func (f *rosFile) readMode() error {
	f.mode = "trinary"
	if node := source.Child(f.Root, "mode"); node != nil {
		f.mode = strings.ToLower(node.Value)
		if !slices.Contains([]string{"trinary", "scale", "raw"}, f.mode) {
			return fault.Saying(f.At(node), "", "mode must be trinary, scale or raw, not %s", fault.Quote(node.Value))
		}
	}
	node := source.Child(f.Root, "negate")
	word := strings.ToLower(node.Value)
	n, err := strconv.Atoi(word)
	f.negate = n != 0 || slices.Contains([]string{"true", "yes", "on", "y"}, word)
	if err != nil && !f.negate && !slices.Contains([]string{"false", "no", "off", "n"}, word) {
		return fault.Saying(f.At(node), "write 0 if black is the obstacle, and 1 if white is", "negate must be 0, 1, true or false, not %s", fault.Quote(node.Value))
	}
	return nil
}

func (f *rosFile) readThresholds() error {
	var errFree, errOccupied error
	f.free, errFree = f.Number(source.Child(f.Root, "free_thresh"), "free_thresh")
	f.occupied, errOccupied = f.Number(source.Child(f.Root, "occupied_thresh"), "occupied_thresh")
	if f.mode != "raw" && (f.free < 0 || f.occupied > 1 || f.free >= f.occupied) {
		f.m.Warn("free_thresh %g and occupied_thresh %g are not in order between 0 and 1; the usual values are 0.196 and 0.65", f.free, f.occupied)
	}
	return cmp.Or(errFree, errOccupied)
}

// openImage opens the image where the file says, or else beside the file: savers
// have written the path as it was typed, on another machine.
func (f *rosFile) openImage(opt layout.Options) (in io.ReadCloser, path string, err error) {
	node := source.Child(f.Root, "image")
	name := node.Value
	switch {
	case name == "":
		return nil, "", fault.Saying(f.At(node), "write image: map.pgm", "image names no file")
	case opt.Open == nil:
		return nil, "", fault.Saying(f.At(node), "use ReadFile, or set Options.Open", "there is no way to open the image %s", fault.Quote(name))
	}
	folder := filepath.Dir(opt.Name)
	path = name
	if !filepath.IsAbs(name) {
		path = filepath.Join(folder, name)
	}
	in, err = opt.Open(path)
	if err == nil {
		return in, path, nil
	}
	base := name[strings.LastIndexAny(name, `/\`)+1:]
	if beside := filepath.Join(folder, base); beside != path && base != "" {
		if in, err := opt.Open(beside); err == nil {
			f.m.Warn("the image %q is not there, so %q beside the YAML file is used; write image: %s", name, base, base)
			return in, beside, nil
		}
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return nil, "", fault.Saying(f.At(node), "keep the image beside the YAML file", "cannot open the image %q: %v", path, err)
}
