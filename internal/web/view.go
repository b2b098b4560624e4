package web

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/mapfile"
)

// viewJob reads a map and its targets as the other jobs do, and returns every
// cell, so that the page needs no reader of its own.
type viewJob struct {
	options job.MapOptions
	targets job.TargetOptions
	floor   string
}

func (j *viewJob) Flags(flags *pflag.FlagSet) {
	j.options.Flags(flags)
	flags.StringArrayVar(&j.targets.Files, "targets", nil, "read the places in this `FILE`")
	flags.StringArrayVar(&j.targets.Sheets, "targets-sheet", nil, "read them from the worksheet of this `NAME`")
	flags.BoolVar(&j.options.PreferExits, "prefer-exits", false, "read the map as escape does")
	flags.StringVar(&j.floor, "floor", "1", "which of the file's floors to return")
}

func (j *viewJob) Forms() []report.Form { return []report.Form{report.JSON} }

func (j *viewJob) Run(ctx context.Context, env job.Env, args []string, emit func(job.Result) error) error {
	var floors []*job.Floor
	for f, err := range j.options.Floors(env, args) {
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
		floors = append(floors, f)
	}
	i, err := index("floor", j.floor, len(floors))
	if err != nil {
		return err
	}
	targets, err := j.targets.Targets(env, floors[i])
	if err != nil {
		return err
	}
	v := viewOf(floors[i])
	v.Floor, v.Floors, v.List = i+1, len(floors), listOf(targets.Table)
	return emit(v)
}

// A view is every cell of a map, and what its file marks. All its places are cells.
type view struct {
	Format     mapfile.Format `json:"format"`
	Floor      int            `json:"floor"`
	Floors     int            `json:"floors"`
	Width      int            `json:"width"`
	Height     int            `json:"height"`
	Free       int            `json:"free"`
	Blocked    int            `json:"blocked"`
	Unknown    int            `json:"unknown"`
	Resolution float64        `json:"resolution"`       // Metres a cell; 0 if lengths are in cells.
	Origin     []float64      `json:"origin,omitempty"` // The bottom-left corner, if places are in metres.
	Warnings   []string       `json:"warnings"`
	// A byte for each cell, row by row: 0 free, 1 blocked, 2 unknown, 3 keep-out, 4 too
	// near a wall for the body, 5 shelf; plus 8 for a thin wall on its right, and 16 for one below it.
	Cells   []byte      `json:"cells"`
	Start   []int       `json:"start,omitempty"`
	Targets [][]int     `json:"targets"`
	Exits   [][]int     `json:"exits"`
	Shelves []viewShelf `json:"shelves"`
	List    *viewList   `json:"list,omitempty"`
}

type viewShelf struct {
	Name  string  `json:"name"`
	Cells [][]int `json:"cells"`
	Aisle []int   `json:"aisle,omitempty"`
}

type viewList struct {
	Columns []string  `json:"columns"`
	Rows    []viewRow `json:"rows"`
}

type viewRow struct {
	X      int      `json:"x"`
	Y      int      `json:"y"`
	Name   string   `json:"name,omitempty"`
	Values []string `json:"values,omitempty"`
}

func (v *view) No() bool { return false }

func (v *view) Write(w io.Writer, _ report.Form, _ report.Style) error {
	return json.NewEncoder(w).Encode(v)
}

// A byte of view.Cells holds a grid.Kind or shelfKind, and the thin walls.
const (
	shelfKind = 5
	wallRight = 8
	wallBelow = 16
)

func viewOf(f *job.Floor) *view {
	m, g := f.Map, f.Grid
	v := &view{
		Format: m.Format, Width: g.Width(), Height: g.Height(), Resolution: f.Units.Scale,
		Warnings: append([]string{}, f.Warnings...), Cells: make([]byte, g.Width()*g.Height()),
		Targets: pairs(m.Targets), Exits: pairs(m.Exits), Shelves: []viewShelf{},
	}
	v.Free, v.Blocked, v.Unknown = m.Counts()
	if frame := f.Units.Places; frame.Scaled() {
		v.Origin = []float64{frame.Origin.X, frame.Origin.Y}
	}
	if m.Start != nil {
		v.Start = pair(*m.Start)
	}
	for i := range v.Cells {
		c := g.Cell(i)
		v.Cells[i] = byte(g.Kind(c))
		if g.Walls(c).Has(grid.Right) {
			v.Cells[i] |= wallRight
		}
		if g.Walls(c).Has(grid.Down) {
			v.Cells[i] |= wallBelow
		}
	}
	for _, s := range m.Shelves {
		shelf := viewShelf{Name: s.Name, Cells: pairs(s.Cells)}
		if s.Served {
			shelf.Aisle = pair(s.Aisle)
		}
		v.Shelves = append(v.Shelves, shelf)
		for _, c := range s.Cells {
			v.Cells[g.Index(c)] = shelfKind
		}
	}
	return v
}

// listOf leaves out the columns x and y, which the page writes anew when a target moves.
func listOf(t *mapfile.Targets) *viewList {
	if t == nil {
		return nil
	}
	others := func(row []string) []string {
		kept := []string{}
		for i, heading := range t.Header {
			if !slices.Contains([]string{"x", "y"}, strings.ToLower(strings.TrimSpace(heading))) {
				kept = append(kept, row[i])
			}
		}
		return kept
	}
	list := &viewList{Columns: others(t.Header), Rows: make([]viewRow, len(t.Cells))}
	for i, c := range t.Cells {
		list.Rows[i] = viewRow{c.X, c.Y, t.Label(i), others(t.Row(i))}
	}
	return list
}

func pair(c grid.Cell) []int { return []int{c.X, c.Y} }

func pairs(cells []grid.Cell) [][]int {
	out := make([][]int, len(cells))
	for i, c := range cells {
		out[i] = pair(c)
	}
	return out
}
