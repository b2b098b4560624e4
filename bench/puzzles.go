package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/internal/words"
)

func (b *bench) escape(ctx context.Context) error {
	b.table("Escape", "From the top left to the bottom right, on one core. Every answer is exact.",
		"Map", "Fewest", "Decisions", "Turns", "Steps", "Time", "Memory")
	side := sized(b, 4001, 41)
	for _, style := range []mapgen.Style{mapgen.Maze, mapgen.Rooms} {
		f, exit := generate(style, side, side, 1), grid.Cell{X: side - 1, Y: side - 1}
		for _, fewest := range []escape.Measure{escape.Decisions, escape.Turns, escape.Steps} {
			var r escape.Result
			took, err := measure(ctx, func() (err error) {
				r, err = escape.Plan(ctx, escape.Problem{Grid: f.grid, Exits: []grid.Cell{exit}}, escape.Options{Fewest: fewest})
				return err
			})
			if err == nil && (r.Path[0] != grid.Cell{} || r.Path[len(r.Path)-1] != exit) {
				err = errors.New("the route begins or ends in the wrong place")
			}
			if err := errors.Join(err, f.grid.CheckPath(r.Path)); err != nil {
				return fmt.Errorf("%s: %w", f.name, err)
			}
			b.row(f.name, fewest.String(), number(len(r.Decisions)), number(r.Path.Turns()), number(r.Path.Steps()), seconds(took.time), megabytes(took.peak))
		}
	}
	return nil
}

func (b *bench) gray(ctx context.Context) error {
	b.table("Gray", "On one core. Text is formatted and thrown away.", "Task", "States", "Time", "States a second")
	wide, table, size := sized(b, 26, 8), sized(b, gray.MaxTableBits, 6), sized[int64](b, 10, 2)
	axes := make([]gray.Axis, 7)
	states := int64(1)
	for i := range axes {
		axes[i], states = gray.Axis{Size: size, Cost: float64(i + 1)}, states*size
	}
	for _, task := range []struct {
		name   string
		states int64
		work   func() error
	}{
		{fmt.Sprintf("Write the reflected code of %d bits", wide), 1 << wide, func() error {
			return words.Style{Bits: wide, Zero: "0", One: "1"}.WriteReflected(ctx, io.Discard, 0, 1<<wide)
		}},
		{fmt.Sprintf("Build and check a balanced code of %d bits", table), 1 << table, func() error { return checkCode(table, gray.Balanced) }},
		{fmt.Sprintf("Build and check a long-run code of %d bits", table), 1 << table, func() error { return checkCode(table, gray.LongRun) }},
		{fmt.Sprintf("Walk a sweep of %d axes", len(axes)), states, func() error { return walkSweep(axes, states) }},
	} {
		took, err := median(ctx, task.work)
		if err != nil {
			return fmt.Errorf("%s: %w", task.name, err)
		}
		b.row(task.name, number(task.states), seconds(took.time), number(float64(task.states)/took.time.Seconds()/1e6)+" million")
	}
	return nil
}

func checkCode(width int, order gray.Order) error {
	code, err := gray.NewCode(width, order)
	if err != nil {
		return err
	}
	seen, before := make([]bool, 1<<width), code.Word(-1)
	for step, word := range code.Words(0) {
		if seen[word] || bits.OnesCount64(word^before) != 1 {
			return fmt.Errorf("step %d repeats a word, or does not change one bit", step)
		}
		seen[word], before = true, word
	}
	return nil
}

func walkSweep(axes []gray.Axis, states int64) error {
	walk, err := gray.Plan(axes, gray.Options{})
	if err != nil {
		return err
	}
	for range walk.States(0) {
		states--
	}
	if states != 0 {
		return fmt.Errorf("the walk is %d states short", states)
	}
	return nil
}
