package tour

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/internal/testcase"
)

func randomLists(g *grid.Grid, count, longest int, random *rand.Rand) [][]grid.Cell {
	lists := make([][]grid.Cell, count)
	for i := range lists {
		for range random.IntN(longest + 1) {
			lists[i] = append(lists[i], grid.Cell{X: random.IntN(g.Width()), Y: random.IntN(g.Height())})
		}
	}
	return lists
}

func TestGroupsAgreeWithSinglePlans(t *testing.T) {
	for seed := range uint64(3 * testcase.Mixes) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := problemOf(testcase.Ground(seed, testcase.Mix(seed/3), 9, 7, 2))
		p.Targets, p.SkipUnreachable, p.Reach = nil, seed%7 > 0, float64(seed%5/3)
		lists := randomLists(p.Grid, 6, 9, random)
		lists = append(lists, randomLists(p.Grid, int(seed%7/6), 30, random)...)
		groups, err := PlanGroups(t.Context(), p, lists, Options{Threads: 1 + int(seed%3)})
		if err != nil || len(groups) != len(lists) {
			t.Fatalf("seed %d: %d groups, %v", seed, len(groups), err)
		}
		for i, got := range groups {
			p.Targets = lists[i]
			want, err := Plan(t.Context(), p, Options{})
			if got.Unreachable != nil || err != nil {
				if !reflect.DeepEqual(error(got.Unreachable), err) {
					t.Errorf("seed %d, group %d: %v, but alone %v", seed, i, got.Unreachable, err)
				}
				continue
			}
			near := func(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-5*b }
			// At any angle, a line may also have a waypoint on another group's target.
			same := reflect.DeepEqual(got.Result, want) ||
				p.Grid.AnyAngle() && near(got.Cost, want.Cost) && got.Optimal == want.Optimal && len(got.Stops) == len(want.Stops)
			if given, _ := InOrder(t.Context(), p); !same || !near(got.InOrder, given) {
				t.Errorf("seed %d, group %d: got %+v, want %+v and %v in order", seed, i, got, want, given)
			}
		}
	}
}

func TestStoppedGroupsAreTheFirstOnes(t *testing.T) {
	p := large(0)
	p.SkipUnreachable = true
	lists := randomLists(p.Grid, 50_000, 12, rand.New(rand.NewPCG(1, 0)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for name, opt := range map[string]Options{
		"cancelled": {Progress: func(Progress) { cancel() }},
		"time":      {TimeLimit: time.Nanosecond},
	} {
		use := t.Context()
		if name == "cancelled" {
			use = ctx
		}
		groups, err := PlanGroups(use, p, lists, opt)
		if err != nil || len(groups) == 0 || len(groups) == len(lists) {
			t.Fatalf("%s: %d groups, %v", name, len(groups), err)
		}
		for i, group := range groups {
			own := p
			own.Targets = lists[i]
			if err := fault(own, group.Result); err != nil {
				t.Fatalf("%s, group %d: %v", name, i, err)
			}
		}
	}
	if _, err := PlanGroups(ctx, p, lists, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("with no time at all: %v", err)
	}
	if _, err := PlanGroups(t.Context(), large(3), lists, Options{}); err == nil {
		t.Error("targets beside the lists were dropped in silence")
	}
}

func BenchmarkPlanGroups(b *testing.B) {
	g := mapgen.New(mapgen.Warehouse, 340, 164, 1)
	p := Problem{Grid: g, Start: mapgen.Start(g, 1), Return: true, Reach: 5}
	lists := randomLists(g, 5000, 12, rand.New(rand.NewPCG(1, 0)))
	for b.Loop() {
		if _, err := PlanGroups(b.Context(), p, lists, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
