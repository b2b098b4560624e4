package job

import (
	"context"
	"fmt"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/tour"
)

// A group is the rows of the targets that share a value: one pick list.
type group struct {
	name    string
	targets *report.Targets
}

// visiting returns the task with only the targets of g.
func (t tourTask) visiting(g group) tourTask {
	t.targets, t.problem.Targets = g.targets, g.targets.Cells
	return t
}

// planGroups plans one tour for each group.
func (j *Tour) planGroups(ctx context.Context, env Env, list tourTask) (*report.Groups, error) {
	if list.problem.All {
		return nil, fault.New("give --targets FILE alone", "--group makes a tour for each group of rows, and --targets all has no rows")
	}
	groups, bad, err := j.Targets.split(env, j.Group, list.targets)
	if err != nil {
		return nil, err
	}
	result := &report.Groups{Column: j.Group, Units: list.floor.Units, Table: list.targets.Table, Bad: bad}
	forecast := Forecast{Result: list.floor.Index, Whole: result.Holds, Parts: []string{}}
	for _, g := range groups {
		forecast.Parts = append(forecast.Parts, g.name)
	}
	if err := env.expect(forecast); err != nil {
		return nil, err
	}
	planned, err := j.planLists(ctx, env, list, groups)
	if err != nil {
		return nil, list.floor.explain(err)
	}
	for i, p := range planned {
		t := j.result(list.visiting(groups[i]), p.Result, p.Unreachable)
		t.Group, t.Given, t.Title = groups[i].name, p.InOrder, j.Group+" "+groups[i].name
		result.Tours = append(result.Tours, t)
	}
	result.Unplanned = len(groups) - len(result.Tours)
	switch {
	case result.Unplanned > 0 && ctx.Err() != nil:
		env.warn(fmt.Sprintf("stopped after %d of %d tours", len(result.Tours), len(groups)))
	case result.Unplanned > 0:
		env.warn(fmt.Sprintf("the time ran out after %d of %d tours; give a longer --time-limit, or none", len(result.Tours), len(groups)))
	}
	env.warn(result.Warnings(env.Forms)...)
	return result, nil
}

func (j *Tour) planLists(ctx context.Context, env Env, task tourTask, groups []group) ([]tour.Group, error) {
	if j.Trips.Priority != "" {
		return j.planListsByPriority(ctx, task, groups)
	}
	lists := make([][]grid.Cell, len(groups))
	for i, g := range groups {
		lists[i] = g.targets.Cells
	}
	opt := j.options(task)
	if env.Progress != nil {
		opt.Progress = func(p tour.Progress) {
			env.Progress(Progress{Done: p.Done, Status: fmt.Sprintf("%.0f of %d tours", p.Done*float64(len(groups)), len(groups))})
		}
	}
	task.problem.Targets = nil
	return tour.PlanGroups(ctx, task.problem, lists, opt)
}

// split returns the groups in the order in which the file first names them, and the
// bad rows that belong to none.
func (o *TargetOptions) split(env Env, column string, all *report.Targets) ([]group, []mapfile.BadRow, error) {
	if all.Table == nil || len(o.Places) > 0 {
		return nil, nil, &fault.Error{Msg: "--group takes its targets from files", Hint: "give --targets FILE, and no --target"}
	}
	if marks := len(all.Cells) - len(all.Rows); marks > 0 {
		env.warn(fmt.Sprintf("--group leaves out the %s marked in the map", spell.Count(marks, "target")))
	}
	grouping, err := all.Table.Groups(column)
	if err != nil {
		return nil, nil, err
	}
	env.warn(grouping.Warnings...)
	groups := make([]group, len(grouping.Groups))
	for i, g := range grouping.Groups {
		groups[i] = group{g.Name, &report.Targets{Table: all.Table, Rows: g.Rows, Cells: g.Cells, Bad: g.Bad}}
	}
	return groups, grouping.Bad, nil
}
