package bound

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// On a line, with the start at one end and carts of three, the best plan takes the stops
// in threes from the far end: 24 + 18 + 12 + 6 steps.
func TestWrongMultipliersNeverGiveAFalseBound(t *testing.T) {
	const stops, step, optimum = 12, 1000, 60 * 1000
	table := &model.Table{Places: stops + 1}
	for a := range int64(stops + 1) {
		for b := range int64(stops + 1) {
			table.Rows = append(table.Rows, step*max(a-b, b-a))
		}
	}
	p := &model.Problem{
		Costs: table, Robots: make([]model.Robot, 1), Repeat: true, Capacity: []int64{3},
		MaxCost: model.Never, MaxWork: model.Never, MaxShift: model.Never,
	}
	var plan model.Plan
	for j := range int32(stops) {
		p.Jobs = append(p.Jobs, model.Job{Stops: []model.Stop{{Place: j + 1}}, Load: []int64{1}})
		plan = append(plan, p.NewTrip(0, []int32{j}, p.Jobs[j].Stops))
	}
	g, best := newProgram(p, newDepots(p), plan), int64(0)
	for !g.finished {
		best = max(best, g.round())
	}
	if best > optimum || best < optimum-step/10 {
		t.Fatalf("the bound is %d, and the optimum %d", best, optimum)
	}
	g.Solve(1000, 1e9)
	random := rand.New(rand.NewPCG(1, 1))
	for name, damage := range map[string]func(float64) float64{
		"scaled":    func(y float64) float64 { return 1.3 * y },
		"noisy":     func(y float64) float64 { return y + random.NormFloat64()/50 },
		"negated":   func(y float64) float64 { return -y },
		"huge":      func(y float64) float64 { return 1e5 * (y + 1) },
		"no number": func(float64) float64 { return math.NaN() },
	} {
		duals := g.Duals()
		for i, y := range duals {
			duals[i] = damage(y)
		}
		if bound, _ := g.price(duals); bound > optimum {
			t.Errorf("%s multipliers give the bound %d", name, bound)
		}
	}
}
