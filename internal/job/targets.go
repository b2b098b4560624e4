package job

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/tour"
)

// TargetOptions says what a tour must visit, and how it ends.
type TargetOptions struct {
	File            string // or "all"
	Places          []string
	Return          bool
	End             string
	SkipUnreachable bool
	Reach           float64 // in the user's unit
}

// Flags declares the options.
func (o *TargetOptions) Flags(flags *pflag.FlagSet) {
	flags.StringVar(&o.File, "targets", "", "visit the places in this `FILE` (CSV, TSV or Nav2 waypoints), or all: every cell that can be reached")
	flags.StringArrayVar(&o.Places, "target", nil, "visit this `PLACE` (repeatable)")
	flags.BoolVar(&o.Return, "return", false, "end at the start")
	flags.StringVar(&o.End, "end", "", "end at this `PLACE` (default: anywhere)")
	flags.BoolVar(&o.SkipUnreachable, "skip-unreachable", false, "leave out the targets that cannot be visited, and visit the rest")
	flags.Var(distanceFlag(&o.Reach), "reach", "serve a target that cannot be visited from the nearest reachable cell within `D`")
}

func (o *TargetOptions) all() bool { return strings.EqualFold(o.File, "all") }

// Targets returns the rows of the file, then the places given one by one, then
// the marks of the map.
func (o *TargetOptions) Targets(env Env, f *Floor) (*report.Targets, error) {
	t := &report.Targets{}
	if o.File != "" && !o.all() {
		table, err := readFile(env, o.File, func(r io.Reader) (*mapfile.Targets, error) {
			return f.Map.ReadTargets(r, f.placeOptions(o.File))
		})
		if err != nil {
			return nil, err
		}
		env.warn(table.Warnings...)
		t.Table, t.Cells, t.Rows = table, slices.Clip(table.Cells), make([]int, len(table.Cells))
		for i := range t.Rows {
			t.Rows[i] = i
		}
	}
	for _, text := range o.Places {
		c, err := f.place("--target", text)
		if err != nil {
			return nil, err
		}
		shelf, _ := f.Map.Shelf(text)
		t.Cells, t.Names = append(t.Cells, c), append(t.Names, shelf.Name)
	}
	t.Cells = append(t.Cells, f.Map.Targets...)
	if len(t.Cells) > tour.MaxTargets {
		return nil, f.fault(fmt.Sprintf("%s are past the limit of %s", spell.Count(len(t.Cells), "target"), spell.Thousands(tour.MaxTargets)), "")
	}
	return t, nil
}

func (f *Floor) placeOptions(name string) mapfile.PlaceOptions {
	return mapfile.PlaceOptions{Name: displayName(name), Cells: f.options.Cells}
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
	}
	targets, err := o.Targets(env, f)
	if err != nil {
		return p, nil, err
	}
	p.Targets = targets.Cells
	return p, targets, nil
}
