package vrp

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/anneal"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A population is the strategy for a problem that is annealed whole. Annealing settles
// the shape of a plan early and by chance, so several plans are made. Then each in
// turn takes some trips from another, is annealed again, and is kept if that is better.
type population struct {
	p        *model.Problem
	annealer *anneal.Annealer
	random   *rand.Rand

	members, children []anneal.Outcome
	generation        int
	stale             int // generations since the best member was bettered
}

// fitsWhole reports whether a problem is small enough for a population.
func fitsWhole(p *model.Problem) bool {
	if p.Grouped() {
		return len(p.Jobs) <= int(tune("gwhole", 400)) && len(p.StopsOf(p.AllJobs())) <= regionStops
	}
	return len(p.Jobs) <= int(tune("whole", 350))
}

func newPopulation(p *model.Problem, first model.Plan, random *rand.Rand) *population {
	members := make([]anneal.Outcome, int(tune("pop", 8)))
	for i := range members {
		members[i] = anneal.Outcome{Plan: first, Score: p.Score(first)}
	}
	return &population{p: p, annealer: anneal.New(p), random: random, members: members}
}

func (g *population) best() anneal.Outcome {
	return slices.MinFunc(g.members, func(a, b anneal.Outcome) int { return a.Score.Compare(b.Score) })
}

func (g *population) tasks(ctx context.Context, b *budget) (tasks []func(), work int64) {
	hot, cold := temperatures(g.p, g.best().Plan)
	// A short first generation gives a fair plan at once, and times the machine.
	usual := int64(len(g.p.Jobs)*len(g.members)) * int64(tune("run", 200_000))
	switch g.generation {
	case 0:
		work = min(usual/8, b.size()/50)
		hot = cold
	case 1:
		work = min(int64(tune("first", 2))*usual, int64(float64(b.left())*tune("firstshare", 0.35)))
	default:
		work = min(usual*int64(1+g.stale/4), int64(float64(b.left())*0.7))
	}
	g.children = make([]anneal.Outcome, len(g.members))
	for i, member := range g.members {
		run := anneal.Run{Hot: hot, Cold: cold, Work: work / int64(len(g.members)), Seed: g.random.Uint64(), Prices: member.Prices}
		switch {
		case g.generation == 1:
			run.Start = member.Plan
		case g.generation > 1:
			other := g.members[(i+1+g.random.IntN(len(g.members)-1))%len(g.members)]
			if g.random.Float64() < tune("elite", 0.3) && g.best().Score != member.Score {
				other = g.best()
			}
			run.Start = cross(g.p, member.Plan, other.Plan, g.random)
			run.Hot = cold * math.Pow(hot/cold, tune("warm", 0.4)+tune("warmspread", 0.4)*g.random.Float64())
		}
		tasks = append(tasks, func() { g.children[i] = g.annealer.Anneal(ctx, run) })
	}
	return tasks, max(work, 1)
}

func (g *population) merge() []model.Plan {
	before := g.best().Score
	var better []model.Plan
	for i, child := range g.children {
		g.members[i].Prices = child.Prices
		// The first two generations replace all, or the members would stay alike.
		twin := slices.ContainsFunc(g.members, func(m anneal.Outcome) bool { return m.Score == child.Score })
		if g.generation < 2 || g.members[i].Score == model.Worst || child.Score.Compare(g.members[i].Score) < 0 && !twin {
			g.members[i] = child
			better = append(better, child.Plan)
		}
	}
	g.generation++
	g.stale++
	if g.best().Score != before {
		g.stale = 0
	}
	if tune("v", 0) > 0 {
		for _, m := range g.members {
			print(m.Score.Value/1000, " ")
		}
		println()
	}
	return better
}
