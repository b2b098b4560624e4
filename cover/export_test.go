package cover

import "context"

// PlanBriefly is Plan with a small fixed effort.
func PlanBriefly(ctx context.Context, p Problem, opt Options) (Result, error) {
	return plan(ctx, p, opt, 100)
}

// PlanWithEffort is Plan with that many moves for each waypoint.
var PlanWithEffort = plan
