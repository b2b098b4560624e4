package job

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/report"
)

// Info is the job of telling and drawing how a map was read.
type Info struct{ Map MapOptions }

// Flags implements [Job].
func (j *Info) Flags(flags *pflag.FlagSet) { j.Map.GroundFlags(flags) }

// Forms implements [Job].
func (j *Info) Forms() []report.Form {
	return []report.Form{report.Text, report.JSON, report.SVG, report.PNG}
}

// Run implements [Job]. Its results are [*report.Info].
func (j *Info) Run(ctx context.Context, env Env, args []string, emit func(Result) error) error {
	for f, err := range j.Map.Floors(env, args) {
		if err != nil {
			return err
		}
		info := &report.Info{Title: f.Title(), Map: f.Map, Grid: f.Grid, Units: f.Units, Start: f.Map.Start, Warnings: f.Warnings}
		if j.Map.Start != "" {
			start, err := f.Start()
			if err != nil {
				return err
			}
			info.Start = &start
		}
		if err := emit(info); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
