package web

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile"
)

// viewJob reads a map and its targets as the other jobs do, and returns every
// cell, so that the page needs no reader of its own.
type viewJob struct {
	onlyJSON
	options    job.MapOptions
	targets    job.TargetOptions
	floor      string
	zone, done string
}

func (j *viewJob) Flags(flags *pflag.FlagSet) {
	readingFlags(flags, &j.options, &j.targets)
	flags.StringVar(&j.floor, "floor", "1", "which of the file's floors to return")
	flags.StringVar(&j.zone, "zone", "", "refuse this `FILE` unless cover could take it as a zone")
	flags.StringVar(&j.done, "done", "", "refuse this `FILE` unless cover could take it as what is done")
}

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
	if err := j.tryCoverFiles(env, floors[i]); err != nil {
		return err
	}
	v := viewOf(floors[i])
	v.Floor, v.Floors, v.List = i+1, len(floors), listOf(targets.Table)
	v.Sheets = sheetsIn(env, floors[i].File)
	if v.List != nil {
		v.List.Sheets = sheetsIn(env, targets.Table.File(0))
	}
	v.Facts = factsOf(v)
	return emit(jsonReply{v})
}

func (j *viewJob) tryCoverFiles(env job.Env, f *job.Floor) (err error) {
	if j.zone != "" {
		_, err = f.Zone(j.zone, env.Open)
	}
	if j.done != "" && err == nil {
		_, _, err = f.MaskOrRoute(j.done, env.Open)
	}
	return err
}

func sheetsIn(env job.Env, name string) []string {
	content, _ := readUpload(env, name) // It has just been read.
	return sheetsOf(content)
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

	Gaps    [][]int   `json:"gaps,omitempty"`    // The two between which a maze with no marks runs.
	Arrows  []byte    `json:"arrows,omitempty"`  // A byte for each cell: 0 for none, or 1 east, 2 south, 3 west, 4 north.
	Terrain []byte    `json:"terrain,omitempty"` // A byte for each cell: its place in factors.
	Factors []float64 `json:"factors,omitempty"` // The first is 1. Past 256 of them, the nearest stands for the rest.
	Links   [][][]int `json:"links,omitempty"`   // The cells that each joins.

	Sheets []string      `json:"sheets,omitempty"` // The worksheets of the map's file.
	Facts  []report.Fact `json:"facts"`            // How the map was read, in words.
}

type viewShelf struct {
	Name  string  `json:"name"`
	Cells [][]int `json:"cells"`
	Aisle []int   `json:"aisle,omitempty"`
}

type viewList struct {
	Columns []string  `json:"columns"`
	Rows    []viewRow `json:"rows"`
	Holds   string    `json:"holds" enum:"cells,shelves"` // How it gives its places.
	Sheets  []string  `json:"sheets,omitempty"`           // The worksheets of its file.
}

type viewRow struct {
	X      int      `json:"x"`
	Y      int      `json:"y"`
	Name   string   `json:"name,omitempty"`
	Values []string `json:"values,omitempty"`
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
	if maze, ok := m.ThroughGaps(); ok {
		v.Gaps = [][]int{pair(*maze.Start), pair(maze.Exits[0])}
	}
	v.addGround(g)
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

func (v *view) addGround(g *grid.Grid) {
	for _, link := range g.Links() {
		v.Links = append(v.Links, pairs(link.Cells))
	}
	if g.HasArrows() {
		v.Arrows = make([]byte, len(v.Cells))
		clockwise := []grid.Move{grid.Right, grid.Down, grid.Left, grid.Up}
		for i := range v.Arrows {
			if move, ok := g.Arrow(g.Cell(i)); ok {
				v.Arrows[i] = byte(slices.Index(clockwise, move) + 1)
			}
		}
	}
	if !g.HasTerrain() {
		return
	}
	v.Terrain, v.Factors = make([]byte, len(v.Cells)), []float64{1}
	places := map[float64]byte{1: 0}
	for i := range v.Terrain {
		if c := g.Cell(i); g.Open(c) {
			v.Terrain[i] = v.placeOf(g.Factor(c), places)
		}
	}
}

// placeOf returns the place of a factor in v.Factors, which it joins if there is room.
func (v *view) placeOf(factor float64, places map[float64]byte) byte {
	if place, ok := places[factor]; ok {
		return place
	}
	if len(v.Factors) <= math.MaxUint8 {
		v.Factors = append(v.Factors, factor)
	}
	nearest := slices.MinFunc(v.Factors, func(a, b float64) int { return cmp.Compare(math.Abs(a-factor), math.Abs(b-factor)) })
	places[factor] = byte(slices.Index(v.Factors, nearest))
	return places[factor]
}

var formatNames = map[mapfile.Format]string{
	mapfile.ROS: "a ROS map", mapfile.Image: "an image", mapfile.MovingAI: "a Moving AI map",
	mapfile.Text: "text", mapfile.Drawing: "a maze drawing", mapfile.Sheet: "a spreadsheet",
}

func factsOf(v *view) []report.Fact {
	facts := []report.Fact{
		{Name: "Read as", Value: formatNames[v.Format]},
		{Name: "Size", Value: spell.Thousands(v.Width) + " × " + spell.Thousands(v.Height) + " cells"},
	}
	add := func(name, value string) { facts = append(facts, report.Fact{Name: name, Value: value}) }
	count := func(name string, n int) {
		if n > 0 {
			add(name, spell.Thousands(n))
		}
	}
	if v.Resolution > 0 {
		add("Scale", spell.Decimal(v.Resolution, 4)+" m a cell")
	}
	if v.Origin != nil {
		add("Origin", spell.Decimal(v.Origin[0], 3)+", "+spell.Decimal(v.Origin[1], 3)+" m")
	}
	count("Free", v.Free)
	count("Blocked", v.Blocked)
	count("Unknown", v.Unknown)
	count("Shelves", len(v.Shelves))
	if v.List != nil {
		add("Targets", spell.Count(len(v.List.Rows), "row"))
	}
	return facts
}

// listOf leaves out the columns x and y, as each row has its cell.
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
	list.Holds = "cells"
	if t.NamesShelves() {
		list.Holds = "shelves"
	}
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
