package render

import (
	"slices"
	"strconv"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/tour"
)

// Fleet returns the picture of all the trips of a plan, each with its number, or of the
// targets if there are no trips. Frame, Title and Caption are left for the caller to fill in.
func Fleet(p fleet.Problem, r fleet.Result, names Names) Picture {
	skips := make([]tour.Skip, len(r.Skipped))
	for i, s := range r.Skipped {
		skips[i] = s.Skip
	}
	return trips(p, r.Trips, skips, names)
}

// FleetVerdict returns the picture of a plan that [fleet.Check] has judged.
func FleetVerdict(p fleet.Problem, v fleet.Verdict, names Names) Picture {
	picture := trips(p, v.Trips, v.Missed, names)
	for _, f := range v.Faults {
		if f.Step != nil {
			picture.Marks = append(picture.Marks, Marks(Collision, f.Step.To)...)
		}
	}
	return picture
}

func trips(p fleet.Problem, trips []fleet.Trip, skips []tour.Skip, names Names) Picture {
	picture := Picture{Grid: p.Grid}
	for i, t := range trips {
		alone := Picture{Grid: p.Grid}
		alone.SetRoute(t.Route.Path, t.Route.Line)
		label := "trip " + strconv.Itoa(i+1)
		if len(p.Robots) > 1 {
			label += ", robot " + strconv.Itoa(t.Robot+1)
		}
		picture.Trips = append(picture.Trips, Trip{Route: alone.Route, Links: alone.Links, Label: label, Robot: t.Robot})
	}
	// The numbers on the map are the trips', so stops have none, and only a few have their names.
	const mostNamed = 60
	shown := map[grid.Cell]bool{}
	for _, s := range skips {
		shown[s.Cell] = true
	}
	for i, t := range p.Targets {
		if shown[t.Cell] {
			continue
		}
		shown[t.Cell] = true
		picture.Marks = append(picture.Marks, Mark{Kind: Target, At: t.Cell.Point()})
		if len(p.Targets) <= mostNamed {
			picture.Marks[len(picture.Marks)-1].Name = names.of(i)
		}
	}
	picture.Marks = slices.Concat(picture.Marks, skipMarks(skips, names), Marks(Start, distinct(p.Robots)...))
	if p.End != nil {
		picture.Marks = append(picture.Marks, Marks(End, *p.End)...)
	}
	return picture
}

func distinct(cells []grid.Cell) []grid.Cell {
	seen := make(map[grid.Cell]bool, len(cells))
	return slices.DeleteFunc(slices.Clone(cells), func(c grid.Cell) bool {
		again := seen[c]
		seen[c] = true
		return again
	})
}
