package job

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

// ToolOptions says how a robot cleans, and which floor.
type ToolOptions struct {
	cover.Cleaner
	Coverage     float64
	Edges, Rooms bool
	Zones        []string
	Done         []string
}

// Flags declares the options. Planning and checking word two of them differently.
func (o *ToolOptions) Flags(flags *pflag.FlagSet, widthUsage, coverageUsage string) {
	o.Speed, o.TurnRate = cover.DefaultSpeed, cover.DefaultTurnRate
	flags.Var(positiveFlag(&o.ToolWidth), "tool-width", widthUsage)
	flags.Var(coverageFlag(&o.Coverage), "coverage", coverageUsage)
	flags.StringArrayVar(&o.Zones, "zone", nil, "clean only this `ZONE`: two corners X,Y,X,Y, a polygon X,Y,X,Y,X,Y..., or a file of a mask or of corners (repeatable)")
	flags.StringArrayVar(&o.Done, "done", nil, "count as clean a mask, or a route already driven, in this `FILE` (repeatable)")
	flags.Var(positiveFlag(&o.Speed), "speed", "the robot drives `V` metres a second; cells on a map with no scale")
	flags.Var(positiveFlag(&o.TurnRate), "turn-rate", "the robot turns `RADIANS` a second")
	flags.Var(positiveFlag(&o.Accel), "accel", "the robot speeds up and brakes by `A` metres a second squared, on every leg (default: no limit)")
	flags.Var(positiveFlag(&o.TurnAccel), "turn-accel", "every turn speeds up and brakes by `B` radians a second squared (default: no limit)")
	flags.Var(distanceFlag(&o.Margin), "margin", "keep `M` further from obstacles than --radius")
	flags.Var(distanceFlag(&o.Overlap), "overlap", "lanes overlap by `D`, so that a robot that strays still cleans")
	flags.BoolVar(&o.Edges, "edges", false, "drive along the walls and round the obstacles, as well as the lanes")
	flags.BoolVar(&o.Rooms, "rooms", false, "finish each room before the next: the zones in their order, or else rooms found at the doors")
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

// problem returns the cleaning that the options and the crew's range ask for on f. It has no start yet.
func (o *ToolOptions) problem(env Env, f *Floor, crew Crew) (cover.Problem, error) {
	cleaner := o.Cleaner
	cleaner.Range, cleaner.RangeLength = crew.RangeTime, crew.Range
	p, err := cleaner.Problem(f.Grid, f.Units)
	if err != nil {
		return p, err
	}
	if moves := f.options.Moves; moves != 0 {
		env.warn(fmt.Sprintf("a robot that cleans drives at any angle, so --moves %d has no effect", moves))
	}
	p.Coverage, p.Edges, p.Rooms = o.Coverage, o.Edges, o.Rooms
	var zones []*mapfile.Zone
	for _, text := range o.Zones {
		zone, err := f.zone(env, "--zone", text)
		if err != nil {
			return p, err
		}
		zones = append(zones, zone)
		if o.Rooms {
			p.Zones = append(p.Zones, zone.Cells())
		}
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
		trips, err := f.cleaningTrips(route)
		if err != nil {
			return err
		}
		for _, trip := range trips {
			p.Driven = append(p.Driven, trip.Waypoints)
		}
	}
	if masks != nil {
		p.Done = func(c grid.Cell) bool {
			return slices.ContainsFunc(masks, func(m *mapfile.Mask) bool { return m.Has(c) })
		}
	}
	return nil
}

// cleaningTrips returns the trips of a route, which are one if its file names none.
func (f *Floor) cleaningTrips(route *mapfile.Route) ([]cover.Trip, error) {
	if len(route.Trips) == 0 {
		line, err := f.polyline(route)
		return []cover.Trip{{Waypoints: line}}, err
	}
	var trips []cover.Trip
	for _, t := range route.Trips {
		trips = append(trips, cover.Trip{Robot: t.Robot - 1, Waypoints: t.Points})
	}
	return trips, nil
}

// station gives p the starts of the crew.
func (f *Floor) station(p *cover.Problem, crew Crew) error {
	starts, err := crew.starts(f, cover.MaxRobots)
	if err == nil {
		p.Start, p.Crew = starts[0], starts[1:]
	}
	return err
}

// finish tells p where its trips end: back at the start, at the place end, or anywhere.
func (f *Floor) finish(p *cover.Problem, back bool, end string) error {
	p.Return = back
	if end == "" {
		return nil
	}
	cell, err := f.Stand("end", end)
	p.End = &cell
	return err
}
