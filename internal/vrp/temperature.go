package vrp

import "github.com/tilewalk/tilewalk/internal/vrp/model"

// temperatures returns where an annealing of p should begin and end, going by a fair plan.
func temperatures(p *model.Problem, plan model.Plan) (hot, cold float64) {
	total, inner, legs := 1.0, 0.0, 0.0
	for _, t := range plan {
		if t.Cost >= model.Never {
			continue
		}
		total += float64(t.Cost)
		for i := 1; i < len(t.Stops); i++ {
			if leg := p.Leg(t.Stops[i-1], t.Stops[i]); leg > 0 {
				inner += float64(leg)
				legs++
			}
		}
	}
	perJob := total / float64(len(p.Jobs))
	if p.Grouped() {
		return 0.12 * perJob, 0.017 * perJob
	}
	// The long ways to and from a depot say little of what a move costs.
	leg := max(inner/max(legs, 1), perJob/10)
	return 3 * leg, 0.06 * leg
}
