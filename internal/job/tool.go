package job

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile"
)

// ToolOptions says how a robot cleans, and which floor.
type ToolOptions struct {
	Width    float64 // in the user's unit; 0 if not given
	Coverage float64
	Speed    float64 // metres a second; cells on a map with no scale
	TurnRate float64
	Zones    []string
	Done     []string
}

// Flags declares the options. Planning and checking word two of them differently.
func (o *ToolOptions) Flags(flags *pflag.FlagSet, widthUsage, coverageUsage string) {
	o.Speed, o.TurnRate = cover.DefaultSpeed, cover.DefaultTurnRate
	flags.Var(positiveFlag(&o.Width), "tool-width", widthUsage)
	flags.Var(coverageFlag(&o.Coverage), "coverage", coverageUsage)
	flags.StringArrayVar(&o.Zones, "zone", nil, "clean only this `ZONE`: two corners X,Y,X,Y, a polygon X,Y,X,Y,X,Y..., or a file of a mask or of corners (repeatable)")
	flags.StringArrayVar(&o.Done, "done", nil, "count as clean a mask, or a route already driven, in this `FILE` (repeatable)")
	flags.Var(positiveFlag(&o.Speed), "speed", "the robot drives `V` metres a second; cells on a map with no scale")
	flags.Var(positiveFlag(&o.TurnRate), "turn-rate", "the robot turns `RADIANS` a second")
}

func coverageFlag(to *float64) pflag.Value {
	flag := percentFlag(to).(value[float64])
	percent := flag.parse
	flag.parse = func(text string) (float64, error) {
		if share, err := percent(text); err == nil && share > 0 && share <= 1 {
			return share, nil
		}
		return 0, errors.New("give a percentage above 0 and up to 100, with its sign, as in 99%")
	}
	return flag
}

// problem returns the cleaning that the options ask for on f, less its start.
func (o *ToolOptions) problem(env Env, f *Floor) (p cover.Problem, err error) {
	p = cover.Problem{
		Grid: f.Grid, ToolWidth: cmp.Or(f.Units.ToCells(o.Width), 1), Coverage: o.Coverage,
		Speed: o.Speed / cmp.Or(f.Map.Resolution, 1), TurnRate: o.TurnRate,
	}
	switch {
	case o.Width == 0 && f.Units.Scale > 0:
		return p, &fault.Error{Msg: "the width of the tool is not given", Hint: "give it in metres, as in --tool-width 0.35"}
	case p.ToolWidth < cover.MinToolWidth || p.ToolWidth > cover.MaxToolWidth:
		e := &fault.Error{
			Msg: fmt.Sprintf("--tool-width %v is past the limits of %v to %v cells", o.Width, cover.MinToolWidth, cover.MaxToolWidth),
		}
		if f.Units.Scale > 0 {
			limit := func(cells float64) string { return spell.Decimal(f.Units.FromCells(cells), 6) }
			e.Hint = fmt.Sprintf("on this map, give %s to %s m", limit(cover.MinToolWidth), limit(cover.MaxToolWidth))
		}
		return p, e
	}
	var zones []*mapfile.Zone
	for _, text := range o.Zones {
		zone, err := f.zone(env, "--zone", text)
		if err != nil {
			return p, err
		}
		zones = append(zones, zone)
	}
	if zones != nil {
		p.Zone = mapfile.Union(zones...).Has
	}
	return p, o.readDone(env, f, &p)
}

// readDone gives p the masks and the routes of --done.
func (o *ToolOptions) readDone(env Env, f *Floor, p *cover.Problem) error {
	var masks []*mapfile.Mask
	for _, name := range o.Done {
		mask, route, err := f.MaskOrRoute(name, env.Open)
		if err != nil {
			return err
		}
		if mask != nil {
			env.warn(mask.Warnings...)
			masks = append(masks, mask)
			continue
		}
		env.warn(route.Warnings...)
		line, err := f.polyline(route)
		if err != nil {
			return err
		}
		p.Driven = append(p.Driven, line)
	}
	if masks != nil {
		p.Done = func(c grid.Cell) bool {
			return slices.ContainsFunc(masks, func(m *mapfile.Mask) bool { return m.Has(c) })
		}
	}
	return nil
}
