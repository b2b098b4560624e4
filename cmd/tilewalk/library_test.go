package main

import (
	"bytes"
	"context"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/render"
	"github.com/tilewalk/tilewalk/tour"
)

// These tests hold all the public packages to the promises that they share.

func TestOneGridServesManyGoroutines(t *testing.T) {
	g := mapgen.New(mapgen.Rooms, 14, 12, 1).WithDiagonals()
	start := mapgen.Start(g, 1)
	places := mapgen.Scattered(g, start, 30, 1)
	jobs := []func() (any, error){
		func() (any, error) {
			return tour.Plan(t.Context(), tour.Problem{Grid: g, Start: start, Targets: places}, tour.Options{})
		},
		func() (any, error) {
			near := func(c grid.Cell) bool { return max(c.X-start.X, start.X-c.X, c.Y-start.Y, start.Y-c.Y) < 2 }
			return cover.Plan(t.Context(), cover.Problem{Grid: g, Start: start, ToolWidth: 1, Zone: near}, cover.Options{})
		},
		func() (any, error) {
			return escape.Tradeoffs(t.Context(), escape.Problem{Grid: g, Start: start, Exits: places[:2]})
		},
		func() (any, error) {
			var svg bytes.Buffer
			err := render.SVG(&svg, render.Picture{Grid: g.WithRadius(1)})
			return svg.String(), err
		},
	}
	var wg sync.WaitGroup
	results := make([][3]any, len(jobs))
	for i, job := range jobs {
		for run := range results[i] {
			wg.Go(func() {
				var err error
				results[i][run], err = job()
				if err != nil {
					t.Error(err)
				}
			})
		}
	}
	wg.Wait()
	for i, runs := range results {
		if !reflect.DeepEqual(runs[0], runs[1]) || !reflect.DeepEqual(runs[0], runs[2]) {
			t.Errorf("the runs of job %d differ", i)
		}
	}
}

// awkward makes values of any type out of nils, zeros, extremes and a few sound ones.
type awkward struct {
	*rand.Rand
	choices map[reflect.Type][]any
}

func (a awkward) value(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	pick := func(from ...any) {
		if choice := from[a.IntN(len(from))]; choice != nil {
			v.Set(reflect.ValueOf(choice).Convert(t))
		}
	}
	if from, ok := a.choices[t]; ok {
		pick(from...)
		return v
	}
	if a.IntN(3) == 0 && t.Kind() != reflect.Struct {
		return v
	}
	switch t.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int, reflect.Int64, reflect.Uint8, reflect.Uint64:
		pick(1, 1, 2, 2, 3, 4, 9, -1, math.MaxInt, math.MinInt)
	case reflect.Float64:
		pick(0.5, 1.0, 1.0, 2.0, 3.0, -1.0, 1e-300, 1e300, math.NaN(), math.Inf(1), math.Inf(-1))
	case reflect.String:
		pick("a", "blocks", "\xff<\x00")
	case reflect.Pointer:
		v.Set(a.value(t.Elem()).Addr())
	case reflect.Slice:
		for range a.IntN(3) {
			v.Set(reflect.Append(v, a.value(t.Elem())))
		}
	case reflect.Struct:
		for i := range t.NumField() {
			if t.Field(i).IsExported() {
				v.Field(i).Set(a.value(t.Field(i).Type))
			}
		}
	}
	return v
}

func TestNoArgumentCausesAPanic(t *testing.T) {
	g := mapgen.New(mapgen.Open, 5, 4, 0)
	m, err := mapfile.Read(strings.NewReader("S.*\n"), mapfile.Options{})
	walk, _ := gray.Plan([]gray.Axis{{Size: 2}, {Size: 3}}, gray.Options{})
	code, _ := gray.NewCode(3, gray.Balanced)
	if err != nil {
		t.Fatal(err)
	}
	calls := []any{
		tour.Plan, tour.Shortest, tour.InOrder, cover.Plan, cover.Score, cover.Check, cover.Cleaner.Problem, cover.Problem.StartingAs, escape.Plan, escape.Tradeoffs,
		gray.Plan, gray.NewCode, gray.NewCodeOfLength, grid.New, grid.CheckSize, mapfile.Read, mapfile.ReadAll,
		render.SVG, render.Text, render.Line, render.Chart.SVG, escape.Result.Directions,
		grid.Path.Moves, grid.Path.TurnsAt, grid.Path.Length, grid.Frame.CellAt, grid.Cell.MoveTo, grid.Cell.Step,
	}
	for _, receiver := range []any{g, new(grid.Grid), m, new(mapfile.Map), new(mapfile.Targets), walk, new(gray.Walk), code, new(gray.Code)} {
		for i, v := 0, reflect.ValueOf(receiver); i < v.NumMethod(); i++ {
			calls = append(calls, v.Method(i).Interface())
		}
	}
	a := awkward{rand.New(rand.NewPCG(1, 0)), map[reflect.Type][]any{
		reflect.TypeFor[*grid.Grid]():           {g, g, g, g.WithDiagonals(), nil, new(grid.Grid)},
		reflect.TypeFor[io.Writer]():            {io.Discard, io.Discard, nil},
		reflect.TypeFor[func(grid.Cell) bool](): {g.Open, nil},
	}}
	for _, call := range calls {
		f := reflect.ValueOf(call)
		for range 400 {
			// The deadline only keeps a sound problem from being planned at length.
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
			a.choices[reflect.TypeFor[context.Context]()] = []any{ctx, ctx, ctx, nil}
			a.choices[reflect.TypeFor[io.Reader]()] = []any{strings.NewReader("S.*\n"), strings.NewReader("1,0\n"), nil}
			var args []reflect.Value
			for i := range f.Type().NumIn() {
				args = append(args, a.value(f.Type().In(i)))
			}
			if p := panicOf(f, args); p != nil {
				t.Fatalf("%v panics with %v on %v", f.Type(), p, args)
			}
			cancel()
		}
	}
}

func panicOf(f reflect.Value, args []reflect.Value) (p any) {
	defer func() { p = recover() }()
	if f.Type().IsVariadic() {
		f.CallSlice(args)
	} else {
		f.Call(args)
	}
	return nil
}
