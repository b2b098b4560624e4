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

// The work for each job of a member's first full annealing, and of a later one.
const firstRun, laterRun = 2_500_000, 500_000

// fitsWhole reports whether a problem is small enough for a population.
func fitsWhole(p *model.Problem) bool {
	if p.Grouped() {
		return len(p.Jobs) <= 150 && len(p.StopsOf(p.AllJobs())) <= regionStops
	}
	return len(p.Jobs) <= 350
}

// newPopulation begins with that many members, and takes more if the budget has room.
func newPopulation(p *model.Problem, first model.Plan, members int, random *rand.Rand) *population {
	outcome := anneal.Outcome{Plan: first, Score: p.Score(first)}
	return &population{p: p, annealer: anneal.New(p), random: random, members: slices.Repeat([]anneal.Outcome{outcome}, members)}
}

func (g *population) best() anneal.Outcome {
	return slices.MinFunc(g.members, func(a, b anneal.Outcome) int { return a.Score.Compare(b.Score) })
}

func (g *population) tasks(ctx context.Context, b *budget) (tasks []func(), work int64) {
	const mostMembers, firstShare = 16, 0.42
	hot, cold := temperatures(g.p, g.best().Plan)
	// heated returns the temperature that is a share of the way from cold to hot.
	heated := func(share float64) float64 { return cold * math.Pow(hot/cold, share) }
	jobs := int64(len(g.p.Jobs))
	switch g.generation {
	case 0:
		// A short run gives a fair plan at once, and times the machine.
		work = min(jobs*int64(len(g.members))*laterRun/16, b.size()/50)
	case 1:
		// A few long runs find tight packings that many short ones miss.
		work = int64(firstShare * float64(b.left()))
		for int64(len(g.members)) < min(work/(jobs*firstRun), mostMembers) {
			g.members = append(g.members, g.members[g.random.IntN(len(g.members))])
		}
		work = min(work, 2*firstRun*jobs*int64(len(g.members)))
	default:
		work = min(laterRun*jobs*int64(len(g.members)*(1+g.stale/4)), b.left()*2/3)
	}
	g.children = make([]anneal.Outcome, len(g.members))
	for i, member := range g.members {
		run := anneal.Run{Hot: cold, Cold: cold, Work: work / int64(len(g.members)), Seed: g.random.Uint64(), Prices: member.Prices}
		switch {
		case g.generation == 1:
			run.Start, run.Hot = member.Plan, heated(0.85)
		case g.generation > 1:
			run.Start, run.Hot = cross(g.p, member.Plan, g.mate(i), g.random), heated(0.3+0.4*g.random.Float64())
		}
		tasks = append(tasks, func() { g.children[i] = g.annealer.Anneal(ctx, run) })
	}
	return tasks, max(work, 1)
}

// mate returns the plan of another member, which is the best one somewhat more often.
func (g *population) mate(member int) model.Plan {
	if best := g.best(); g.random.IntN(3) == 0 && best.Score != g.members[member].Score {
		return best.Plan
	}
	return g.members[(member+1+g.random.IntN(len(g.members)-1))%len(g.members)].Plan
}

func (g *population) merge() []model.Plan {
	before := g.best().Score
	var better []model.Plan
	for i, child := range g.children {
		member := &g.members[i]
		member.Prices = child.Prices
		twin := slices.ContainsFunc(g.members, func(m anneal.Outcome) bool { return m.Score == child.Score })
		// The first two generations replace all, or the members would stay alike.
		if g.generation < 2 || member.Score == model.Worst || child.Score.Compare(member.Score) < 0 && !twin {
			*member = child
			better = append(better, child.Plan)
		}
	}
	g.generation++
	g.stale++
	if g.best().Score != before {
		g.stale = 0
	}
	return better
}
