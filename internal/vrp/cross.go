package vrp

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// cross returns plan with some of donor's trips in place of those most like them, as in
// Nagata and Kobayashi's selective route exchange. It lacks the jobs that neither then serves.
func cross(p *model.Problem, plan, donor model.Plan, random *rand.Rand) model.Plan {
	if len(plan) < 2 || len(donor) < 2 {
		return plan
	}
	tripOf := make([]int, len(p.Jobs))
	for t, trip := range plan {
		for _, j := range trip.Jobs {
			tripOf[j] = t
		}
	}
	// Donor's trips are taken one by one, each time the one that best fills up the
	// trips of plan that are already broken into.
	given, shared := make([]bool, len(p.Jobs)), make([]int, len(plan))
	donor = slices.Clone(donor)
	random.Shuffle(len(donor), func(a, b int) { donor[a], donor[b] = donor[b], donor[a] })
	count := 1 + random.IntN(min(len(donor), len(plan))/2)
	fit := func(t model.Trip) float64 {
		sum := 0.0
		for _, j := range t.Jobs {
			sum += float64(shared[tripOf[j]]) / float64(len(plan[tripOf[j]].Jobs))
		}
		return sum / float64(len(t.Jobs))
	}
	for i := range count {
		best := fit(donor[i])
		for k := i + 1; k < len(donor); k++ {
			if f := fit(donor[k]); f > best {
				best, donor[i], donor[k] = f, donor[k], donor[i]
			}
		}
		for _, j := range donor[i].Jobs {
			given[j] = true
			shared[tripOf[j]]++
		}
	}
	child := donor[:count:count]
	rest := make([]model.Trip, len(plan))
	for t, trip := range plan {
		trip.Jobs = slices.DeleteFunc(slices.Clone(trip.Jobs), func(j int32) bool { return given[j] })
		rest[t] = trip
	}
	slices.SortStableFunc(rest, func(a, b model.Trip) int { return cmp.Compare(len(a.Jobs), len(b.Jobs)) })
	child = append(child, slices.DeleteFunc(rest[count:], func(t model.Trip) bool { return len(t.Jobs) == 0 })...)
	if p.Repeat {
		return child
	}
	return oneTripEach(p, child)
}

// oneTripEach hands a robot's second trip to one that is alike and has none, or else drops it.
func oneTripEach(p *model.Problem, plan model.Plan) model.Plan {
	free := map[model.Robot][]int32{}
	for _, kind := range p.Kinds() {
		free[p.Robots[kind[0]]] = kind
	}
	kept := plan[:0]
	for _, t := range plan {
		robot := p.Robots[t.Robot]
		if left := free[robot]; len(left) > 0 {
			t.Robot, free[robot] = left[0], left[1:]
			kept = append(kept, t)
		}
	}
	return kept
}
