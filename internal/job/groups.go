package job

import (
	"context"
	"errors"
	"fmt"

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

// planGroups plans one tour for each group, side by side on the cores.
func (j *Tour) planGroups(ctx context.Context, env Env, list tourTask) (*report.Groups, error) {
	groups, bad, err := j.split(env, list.targets)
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
	workers := max(min(j.Effort.workers(), len(groups)), 1)
	threads := j.Effort.workers() / workers
	err = inOrder(ctx, workers, sequence(groups, nil), func(ctx context.Context, i int, g group) (*report.Tour, error) {
		task := list.visiting(g)
		task.deadline = share(list.deadline, len(groups)-i, workers)
		return j.planGroup(ctx, task, g.name, threads)
	}, func(t *report.Tour) error {
		result.Tours = append(result.Tours, t)
		if env.Progress != nil {
			done := len(result.Tours)
			env.Progress(Progress{Done: float64(done) / float64(len(groups)), Status: fmt.Sprintf("%d of %d tours", done, len(groups))})
		}
		return nil
	})
	if err != nil && (!errors.Is(err, ctx.Err()) || len(result.Tours) == 0) {
		return nil, err
	}
	result.Unplanned = len(groups) - len(result.Tours)
	if result.Unplanned > 0 {
		env.warn(fmt.Sprintf("stopped after %d of %d tours", len(result.Tours), len(groups)))
	}
	env.warn(result.Warnings(env.Forms)...)
	return result, nil
}

func (j *Tour) planGroup(ctx context.Context, task tourTask, name string, threads int) (*report.Tour, error) {
	// This comes first so that the plan may use all of the time that is left. If
	// there is no route, the plan says why.
	given, err := tour.InOrder(ctx, task.problem)
	if _, unreachable := errors.AsType[*tour.UnreachableError](err); err != nil && !unreachable {
		return nil, task.floor.explain(err)
	}
	t, err := j.plan(ctx, Env{}, task, threads)
	if err != nil {
		return nil, err
	}
	t.Group, t.Given, t.Title = name, given, j.Group+" "+name
	return t, nil
}

// split returns the groups in the order in which the file first names them, and the
// bad rows that belong to none.
func (j *Tour) split(env Env, all *report.Targets) ([]group, []mapfile.BadRow, error) {
	if all.Table == nil || len(j.Targets.Places) > 0 {
		return nil, nil, &fault.Error{Msg: "--group takes its targets from files", Hint: "give --targets FILE, and no --target"}
	}
	if marks := len(all.Cells) - len(all.Rows); marks > 0 {
		env.warn(fmt.Sprintf("--group leaves out the %s marked in the map", spell.Count(marks, "target")))
	}
	grouping, err := all.Table.Groups(j.Group)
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
