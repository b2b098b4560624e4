package job

import (
	"cmp"
	"context"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/mapfile"
)

// scores reports whether the route is to be judged as cleaning rather than as a
// tour, and refuses a mixture of the options of both.
func (j *CheckRoute) scores() (bool, error) {
	tool, t := j.Tool, j.Targets
	switch {
	case tool.ToolWidth == 0 && (tool.Coverage > 0 || len(tool.Zones)+len(tool.Done) > 0):
		return false, &fault.Error{Msg: "--coverage, --zone and --done are for a route that cleans", Hint: "give --tool-width too"}
	case tool.ToolWidth == 0 && (tool.Accel+tool.TurnAccel+tool.Margin+tool.Overlap > 0 || tool.Edges || tool.Rooms):
		return false, fault.New("give --tool-width too", "--accel, --turn-accel, --margin, --overlap, --edges and --rooms are for a route that cleans")
	case tool.ToolWidth > 0 && (j.Trips.limited(&Crew{}) || j.Trips.dwells() || j.Trips.Priority+j.Group+string(j.Trips.Minimize) != ""):
		return false, fault.New("leave out --tool-width", "--capacity, --dwell, --priority, --group and --minimize are for a route that visits targets")
	case tool.ToolWidth > 0 && (len(t.Files) > 0 || len(t.Places) > 0):
		return false, &fault.Error{Msg: "--tool-width scores the floor cleaned, not targets", Hint: "check them in another run, without --tool-width"}
	}
	return tool.ToolWidth > 0, nil
}

// score measures a route as the job [Cover] measures its own.
func (j *CheckRoute) score(ctx context.Context, env Env, f *Floor, route *mapfile.Route) (Result, error) {
	p, err := j.Tool.problem(env, f, j.Crew)
	if err != nil {
		return nil, err
	}
	trips, err := f.cleaningTrips(route)
	if err != nil {
		return nil, err
	}
	p = p.StartingAs(trips)
	switch {
	case f.HasStart() || len(j.Crew.Starts) > 0:
		err = f.station(&p, j.Crew)
	case j.Crew.Robots > 0:
		p.Crew = p.Crew[:min(len(p.Crew), j.Crew.Robots-1)]
	}
	if err := cmp.Or(err, f.finish(&p, j.Targets.Return, j.Targets.End)); err != nil {
		return nil, err
	}
	verdict, err := cover.Check(ctx, p, trips)
	if err != nil {
		return nil, f.explainCover(err)
	}
	env.warn(verdict.Warnings...)
	measured := report.Cover{Title: f.Title(), Units: f.Units, Problem: p, Result: verdict.Result, AsTrips: j.Crew.given() || p.End != nil}
	return &report.Score{Cover: measured, Faults: verdict.Faults}, nil
}
