package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile"
)

// editJob writes one change into a map, its keep-out mask or its list of targets, and
// returns the new files.
type editJob struct {
	onlyJSON
	options job.MapOptions
	targets job.TargetOptions
	change  string
}

func (j *editJob) Flags(flags *pflag.FlagSet) {
	flags.StringVar(&j.change, "change", "", "the edit, as the `JSON` of a Change")
	readingFlags(flags, &j.options, &j.targets)
}

// A change is one edit of one file. It gives a cell by its index: its row times the
// width of the map, plus its column.
type change struct {
	Field string `json:"field" enum:"map,keepout,targets"`
	Floor int    `json:"floor,omitempty"` // Of a file that has several, from 0.

	Paint []int `json:"paint,omitempty"` // Cells that become wall, or keep-out.
	Erase []int `json:"erase,omitempty"` // Cells that become plain floor.
	Right []int `json:"right,omitempty"` // Cells whose thin wall on the right is raised, or removed if it is there.
	Below []int `json:"below,omitempty"` // The same for the thin wall below.

	Rows []rowChange `json:"rows,omitempty"`
	// The map's scale has changed, and the list's places are to stay on the cells that they had under this one.
	Rescale *scale `json:"rescale,omitempty"`
}

// A rowChange moves, removes or adds a row of the list of targets.
type rowChange struct {
	Row int     `json:"row"`          // Its place among the list's targets, from 0; or -1 for a new row.
	To  *[2]int `json:"to,omitempty"` // The cell that it goes to. Without one, the row is removed.
	// A new row is empty but for its place and these values, by the heading of their column.
	Values map[string]string `json:"values,omitempty"`
}

// A scale is the flags resolution and cells.
type scale struct {
	Resolution string `json:"resolution"`
	Cells      bool   `json:"cells"`
}

// edited is what takes the place of the field's files.
type edited struct {
	Files []editedFile        `json:"files"`           // None if a mask or a list is left empty.
	Flags map[string][]string `json:"flags,omitempty"` // The values with which to read them, where those change.
}

// An editedFile is a part for the next request.
type editedFile struct {
	Field   string `json:"field"`
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

func (j *editJob) Run(_ context.Context, env job.Env, args []string, emit func(job.Result) error) error {
	var c change
	decoder := json.NewDecoder(strings.NewReader(j.change))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		return fault.New("/openapi.yaml describes a Change", "the field change cannot be read: %v", err)
	}
	if len(args) != 1 {
		return fault.New("send one map", "an edit has %s", spell.Count(len(args), "map"))
	}
	f, err := floorOf(env, &j.options, args, c.Floor)
	if err != nil {
		return err
	}
	cells := f.Grid.Width() * f.Grid.Height()
	for _, i := range slices.Concat(c.Paint, c.Erase, c.Right, c.Below) {
		if i < 0 || i >= cells {
			return fault.New("", "there is no cell %d on a map of %s", i, spell.Count(cells, "cell"))
		}
	}
	var reply edited
	switch c.Field {
	case "map":
		reply, err = j.editMap(env, f, c)
	case "keepout":
		reply, err = j.editMask(f, c)
	case "targets":
		reply, err = j.editList(env, f, c)
	default:
		err = fault.New("give map, keepout or targets", "a change cannot be of the field %q", c.Field)
	}
	if err != nil {
		return err
	}
	return emit(jsonReply{reply})
}

func (j *editJob) editMap(env job.Env, f *job.Floor, c change) (edited, error) {
	content, err := readUpload(env, f.File)
	if err != nil {
		return edited{}, err
	}
	g := f.Map.Grid
	edits := mapfile.Edits{Floor: c.Floor}
	for _, i := range c.Paint {
		edits.Wall = append(edits.Wall, g.Cell(i))
	}
	for _, i := range c.Erase {
		edits.Free = append(edits.Free, g.Cell(i))
	}
	toggle := func(cells []int, move grid.Move) {
		for _, i := range cells {
			side := mapfile.Side{Cell: g.Cell(i), Move: move}
			if g.Walls(side.Cell).Has(move) {
				edits.Remove = append(edits.Remove, side)
			} else {
				edits.Raise = append(edits.Raise, side)
			}
		}
	}
	toggle(c.Right, grid.Right)
	toggle(c.Below, grid.Down)
	result, err := mapfile.Edit(content, j.options.Reading(env, f.File), edits)
	if err != nil {
		return edited{}, err
	}
	values := func(value string) []string {
		if value == "" {
			return []string{}
		}
		return []string{value}
	}
	return edited{
		Files: renamed(result.Files),
		Flags: map[string][]string{"legend": values(result.Legend), "map-format": values(string(result.Format)), "sheet": {}},
	}, nil
}

// renamed gives a map and its image new names, so that a download cannot be taken for the user's own files.
func renamed(files []mapfile.File) []editedFile {
	m := editedFile{"map", editedName(files[0].Name), files[0].Data}
	if len(files) == 1 {
		return []editedFile{m}
	}
	image := editedFile{"image", editedName(files[1].Name), files[1].Data}
	mention := regexp.MustCompile(`(?m)^[^#\n]*image["']?\s*:\s*["']?(` + regexp.QuoteMeta(files[1].Name) + ")").FindSubmatchIndex(m.Content)
	if mention == nil {
		image.Name = files[1].Name
	} else {
		m.Content = slices.Concat(m.Content[:mention[2]], []byte(image.Name), m.Content[mention[3]:])
	}
	return []editedFile{m, image}
}

func editedName(name string) string { return stemOf(name) + "-edited" + path.Ext(name) }

// editMask writes the keep-outs as one Nav2 mask of the size of the map.
func (j *editJob) editMask(f *job.Floor, c change) (edited, error) {
	const forbidden, allowed = 0, 254
	g := f.Map.Grid
	pixels := bytes.Repeat([]byte{allowed}, g.Width()*g.Height())
	for _, mask := range f.Robot.KeepOut {
		for i := range pixels {
			if mask.Has(g.Cell(i)) {
				pixels[i] = forbidden
			}
		}
	}
	for _, i := range c.Paint {
		pixels[i] = forbidden
	}
	for _, i := range c.Erase {
		pixels[i] = allowed
	}
	if !slices.Contains(pixels, forbidden) {
		return edited{Files: []editedFile{}}, nil
	}
	name := stemOf(f.File) + "-keepout"
	image := append(fmt.Appendf(nil, "P5\n%d %d\n255\n", g.Width(), g.Height()), pixels...)
	// Without a place in the world, the mask lies on the map's cells at any scale that the user gives it.
	if f.Map.Format != mapfile.ROS {
		return edited{Files: []editedFile{{"keepout", name + ".pgm", image}}}, nil
	}
	quoted, err := json.Marshal(name + ".pgm")
	frame := f.Map.Frame
	yaml := fmt.Appendf(nil, "image: %s\nresolution: %v\norigin: [%v, %v, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
		quoted, frame.Resolution, frame.Origin.X, frame.Origin.Y)
	return edited{Files: []editedFile{{"keepout", name + ".yaml", yaml}, {"image", name + ".pgm", image}}}, err
}

func stemOf(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), "-edited")
}

func (j *editJob) editList(env job.Env, f *job.Floor, c change) (edited, error) {
	if len(j.targets.Files) != 1 {
		return edited{}, fault.New("send one in the field targets", "an edit has %s", spell.Count(len(j.targets.Files), "list"))
	}
	name := j.targets.Files[0]
	content, err := readUpload(env, name)
	if err != nil {
		return edited{}, err
	}
	edits := make([]mapfile.TargetEdit, len(c.Rows))
	for i, r := range c.Rows {
		edits[i] = mapfile.TargetEdit{Row: r.Row, Values: r.Values}
		if r.To != nil {
			edits[i].To = &grid.Cell{X: r.To[0], Y: r.To[1]}
		}
	}
	if c.Rescale != nil {
		edits = j.rescaled(env, f, *c.Rescale)
	}
	if len(edits) == 0 {
		return edited{Files: []editedFile{{"targets", name, content}}}, nil
	}
	opt := mapfile.PlaceOptions{Name: name, Cells: j.options.Cells, Encoding: j.options.Encoding}
	if len(j.targets.Sheets) > 0 {
		opt.Sheet = j.targets.Sheets[0]
	}
	file, rows, err := f.Map.EditTargets(content, opt, edits)
	switch {
	case err != nil:
		return edited{}, err
	case rows == 0:
		return edited{Files: []editedFile{}, Flags: map[string][]string{"group": {}, "targets-sheet": {}}}, nil
	}
	return edited{Files: []editedFile{{"targets", editedName(file.Name), file.Data}}}, nil
}

// rescaled returns the edits that keep each row on the cell that it had under an earlier
// scale. It returns none for a list that did not fit the map then, since the new scale
// is probably the one that the list was written for.
func (j *editJob) rescaled(env job.Env, now *job.Floor, before scale) []mapfile.TargetEdit {
	options := j.options
	options.Cells = before.Cells
	options.Resolution, _ = spell.ParseNumber(before.Resolution)
	f, err := floorOf(env, &options, []string{now.File}, 0)
	if err != nil || f.Units.Places == now.Units.Places {
		return nil
	}
	targets, err := j.targets.Targets(env, f)
	if err != nil {
		return nil
	}
	var edits []mapfile.TargetEdit
	for row, c := range targets.Table.Cells {
		if !f.Grid.Contains(c) {
			return nil
		}
		edits = append(edits, mapfile.TargetEdit{Row: row, To: &c})
	}
	return edits
}
