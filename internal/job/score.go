package job

import (
	"context"
	"math"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/mapfile"
)

// scores reports whether the route is to be judged as cleaning rather than as a
// tour, and refuses a mixture of the options of both.
func (j *CheckRoute) scores() (bool, error) {
	tool, t := j.Tool, j.Targets
	switch {
	case tool.Width == 0 && (tool.Coverage > 0 || len(tool.Zones)+len(tool.Done) > 0):
		return false, &fault.Error{Msg: "--coverage, --zone and --done are for a route that cleans", Hint: "give --tool-width too"}
	case tool.Width > 0 && (len(t.Files) > 0 || len(t.Places) > 0 || t.End != ""):
		return false, &fault.Error{Msg: "--tool-width scores the floor cleaned, not targets or an end", Hint: "check them in another run, without --tool-width"}
	}
	return tool.Width > 0, nil
}

// score measures a route as the job [Cover] measures its own.
func (j *CheckRoute) score(ctx context.Context, env Env, f *Floor, route *mapfile.Route) (Result, error) {
	p, err := j.Tool.problem(env, f)
	if err != nil {
		return nil, err
	}
	points, err := f.polyline(route)
	if err != nil {
		return nil, err
	}
	p.Return = j.Targets.Return
	if f.HasStart() {
		p.Start, err = f.Start()
		if err != nil {
			return nil, err
		}
	} else {
		// A route that begins with a collision still has a floor to be judged on.
		p.Start = grid.Frame{}.CellAt(points[0])
		if near, ok := f.Grid.Nearest(p.Start, math.Inf(1), f.Grid.Open); ok {
			p.Start = near
		}
	}
	r, err := cover.Score(ctx, p, points)
	if err != nil {
		return nil, f.explainCover(err)
	}
	return &report.Score{Cover: report.Cover{Title: f.Title(), Units: f.Units, Problem: p, Result: r}, HasStart: f.HasStart()}, nil
}
