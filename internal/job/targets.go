package job

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/tour"
)

// TargetOptions says what a tour must visit, and how it ends.
type TargetOptions struct {
	Files           []string // or "all"
	Sheets          []string // of those files
	Places          []string
	Return          bool
	End             string
	SkipUnreachable bool
	Reach           float64 // in the user's unit
}

// Flags declares the options.
func (o *TargetOptions) Flags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&o.Files, "targets", nil, "visit the places in this `FILE` (CSV, TSV, xlsx, YAML or JSON; repeatable), or all: every cell that can be reached")
	flags.StringArrayVar(&o.Sheets, "targets-sheet", nil, "read the targets from the worksheet of this `NAME` (repeatable; default: the first)")
	flags.StringArrayVar(&o.Places, "target", nil, "visit this `PLACE` (repeatable)")
	flags.BoolVar(&o.Return, "return", false, "end at the start")
	flags.StringVar(&o.End, "end", "", "end at this `PLACE`; the word exit is the exit that the map marks (default: anywhere)")
	flags.BoolVar(&o.SkipUnreachable, "skip-unreachable", false, "leave out the targets that cannot be visited and the rows that name no place, and visit the rest")
	flags.Var(distanceFlag(&o.Reach), "reach", "serve a target that cannot be visited from the nearest reachable cell within `D`")
}

func isAll(name string) bool { return strings.EqualFold(name, "all") }

func (o *TargetOptions) all() bool { return slices.ContainsFunc(o.Files, isAll) }

// table returns the rows of all the files, or nil if there is none. One worksheet's
// name serves for several files, and one file for several names.
func (o *TargetOptions) table(env Env, f *Floor) (*mapfile.Targets, error) {
	files := slices.DeleteFunc(slices.Clone(o.Files), func(name string) bool { return name == "" || isAll(name) })
	sheets := o.Sheets
	switch {
	case len(sheets) == 0:
		sheets = []string{""}
	case len(files) == 0:
		return nil, fault.New("give the workbook with --targets; --sheet names the map's worksheet", "--targets-sheet has no file to read from")
	case len(files) > 1 && len(sheets) > 1 && len(files) != len(sheets):
		return nil, fault.New("give one name, or one for each file", "%d files of --targets have %d names of --targets-sheet", len(files), len(sheets))
	}
	if len(files) == 0 {
		return nil, nil
	}
	var tables []*mapfile.Targets
	rows := 0
	for i := range max(len(files), len(sheets)) {
		name := files[i%len(files)]
		opt := f.placeOptions(name)
		opt.Sheet, opt.KeepBad = sheets[i%len(sheets)], o.SkipUnreachable
		if len(sheets) > 1 {
			opt.Name += " [" + opt.Sheet + "]"
		}
		table, err := readFile(env, name, func(r io.Reader) (*mapfile.Targets, error) { return f.Map.ReadTargets(r, opt) })
		if err != nil {
			return nil, nameSheetFlag("--targets-sheet", err)
		}
		warnNamingSheetFlag(env, "--targets-sheet", table.Warnings)
		tables, rows = append(tables, table), rows+len(table.Cells)
		if rows > tour.MaxTargets {
			return nil, f.tooManyTargets(rows)
		}
	}
	if len(tables) == 1 {
		return tables[0], nil
	}
	return tables[0].Join(tables[1:]...), nil
}

func nameSheetFlag(flag string, err error) error {
	table.NameSheetOption(flag, err, nil)
	return err
}

func warnNamingSheetFlag(env Env, flag string, warnings []string) {
	warnings = slices.Clone(warnings)
	table.NameSheetOption(flag, nil, warnings)
	env.warn(warnings...)
}

func (f *Floor) tooManyTargets(n int) error {
	return f.fault(fmt.Sprintf("%s are past the limit of %s", spell.Count(n, "target"), spell.Thousands(tour.MaxTargets)), "")
}

// Targets returns the rows of the files, then the places given one by one, then
// the marks of the map.
func (o *TargetOptions) Targets(env Env, f *Floor) (*report.Targets, error) {
	table, err := o.table(env, f)
	if err != nil {
		return nil, err
	}
	t := &report.Targets{Table: table}
	if table != nil {
		t.Cells, t.Rows, t.Bad = slices.Clip(table.Cells), make([]int, len(table.Cells)), table.Bad
		for i := range t.Rows {
			t.Rows[i] = i
		}
	}
	for _, text := range o.Places {
		c, err := f.place("--target", text)
		if err != nil {
			return nil, err
		}
		t.Cells, t.Names = append(t.Cells, c), append(t.Names, f.nameOf(text, c))
	}
	t.Cells = append(t.Cells, f.Map.Targets...)
	if len(t.Cells) > tour.MaxTargets {
		return nil, f.tooManyTargets(len(t.Cells))
	}
	return t, nil
}

// nameOf returns the name of the shelf or the bin that text gave as c, or "" for a point.
func (f *Floor) nameOf(text string, c grid.Cell) string {
	if shelf, ok := f.Map.Shelf(text); ok {
		return shelf.Name
	}
	if shelf, ok := f.Map.Bin(text); ok && shelf.Aisle == c {
		return strings.TrimSpace(text)
	}
	return ""
}

func (f *Floor) placeOptions(name string) mapfile.PlaceOptions {
	return mapfile.PlaceOptions{Name: displayName(name), Cells: f.options.Cells, Encoding: f.options.Encoding}
}

// problem returns the tour that the options ask for on f, less its start.
func (o *TargetOptions) problem(env Env, f *Floor) (tour.Problem, *report.Targets, error) {
	p := tour.Problem{Grid: f.Grid, All: o.all(), Return: o.Return, Reach: f.Units.ToCells(o.Reach), SkipUnreachable: o.SkipUnreachable}
	if o.End != "" {
		if o.Return {
			return p, nil, &fault.Error{Msg: "--return and --end both say where to end", Hint: "give one of them"}
		}
		end, err := f.Stand("end", o.End)
		if err != nil {
			return p, nil, err
		}
		p.End = &end
	} else if f.throughGaps {
		p.End = &f.Map.Exits[0]
	}
	f.warnOfUnusedExits(env, p.End)
	targets, err := o.Targets(env, f)
	if err != nil {
		return p, nil, err
	}
	p.Targets = targets.Cells
	return p, targets, nil
}

// none reports whether the options leave a tour nothing to do.
func (o *TargetOptions) none() bool {
	return len(o.Files)+len(o.Places) == 0 && o.End == "" && !o.Return
}

// warnOfUnusedExits speaks up if the map marks exits, and a tour ends at none of them.
func (f *Floor) warnOfUnusedExits(env Env, end *grid.Cell) {
	switch exits := f.Map.Exits; {
	case len(exits) == 0 || end != nil && slices.Contains(exits, *end):
	case len(exits) == 1:
		env.warn(fmt.Sprintf("the exit marked at %s is ignored; to finish there, give --end exit", f.Units.Place(exits[0])))
	default:
		env.warn(fmt.Sprintf("the %d marked exits are ignored; to finish at one, name it, as in --end %s", len(exits), f.Units.Place(exits[0])))
	}
}
