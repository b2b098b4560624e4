package vrp

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/internal/seeded"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// Nothing in this file calls a method of the problem: the checker and the brute force
// share no code with the search.

func TestMain(m *testing.M) { seeded.Main(m, 150) }

const never = model.Never

// anyTable draws the shortest ways in a random graph, in which some arcs may be missing.
func anyTable(t *rapid.T, places int) *model.Table {
	table := &model.Table{Places: places, Rows: make([]int64, places*places), OneWay: rapid.Bool().Draw(t, "one-way")}
	gaps, unit := rapid.IntRange(0, 3).Draw(t, "gaps") == 0, rapid.SampledFrom([]int64{1, 6, 1 << 22}).Draw(t, "unit")
	at := func(a, b int) *int64 { return &table.Rows[a*places+b] }
	for a := range places {
		for b := range places {
			switch {
			case a == b:
			case b < a && !table.OneWay:
				*at(a, b) = *at(b, a)
			case gaps && rapid.IntRange(0, places).Draw(t, "gap") > 1:
				*at(a, b) = never
			default:
				*at(a, b) = unit * rapid.Int64Range(1, 60).Draw(t, "cost")
			}
		}
	}
	for via := range places {
		for a := range places {
			for b := range places {
				*at(a, b) = min(*at(a, b), *at(a, via)+*at(via, b))
			}
		}
	}
	return table
}

// anyProblem draws a mix of every limit, and a legal trip for each job alone. It has
// at most that many jobs and stops in a job.
func anyProblem(t *rapid.T, jobs, stops int) (*model.Problem, []model.Trip) {
	table := anyTable(t, rapid.IntRange(2, min(jobs+3, 40)).Draw(t, "places"))
	unit := max(slices.Max(slices.DeleteFunc(slices.Clone(table.Rows), func(c int64) bool { return c == never }))/8, 1)
	place := rapid.Int32Range(0, int32(table.Places-1))
	some := func(name string) bool { return rapid.IntRange(0, 2).Draw(t, name) == 0 }
	p := &model.Problem{Costs: table, MaxCost: never, MaxWork: never, MaxShift: never, Longest: rapid.Bool().Draw(t, "longest")}
	ending, end, apart := rapid.IntRange(0, 2).Draw(t, "ending"), place.Draw(t, "end"), some("apart")
	for range rapid.IntRange(1, 3).Draw(t, "robots") {
		var r model.Robot
		if apart {
			r.Start = place.Draw(t, "start")
		}
		r.End = [3]int32{r.Start, end, model.Anywhere}[ending]
		p.Robots = append(p.Robots, r)
	}
	p.Capacity = rapid.SliceOfN(rapid.Int64Range(4, 4+2*int64(jobs)), 0, 2).Draw(t, "capacity")
	if some("range") {
		p.MaxCost = unit * rapid.Int64Range(8, 40).Draw(t, "most cost")
	}
	if some("time") {
		p.MaxWork = unit * rapid.Int64Range(8, 50).Draw(t, "most work")
	}
	p.Repeat = len(p.Capacity) > 0 || min(p.MaxCost, p.MaxWork) < never
	ranks, dwell := int32(0), int64(0)
	if some("ranked") {
		ranks = 2
	}
	if some("dwell") {
		dwell = 3 * unit
	}
	if !some("grouped") {
		stops = 1
	}
	stop := rapid.Custom(func(t *rapid.T) model.Stop {
		return model.Stop{Place: place.Draw(t, "place"), Rank: rapid.Int32Range(0, ranks).Draw(t, "rank")}
	})
	var alone []model.Trip
	for range jobs {
		job := model.Job{
			Stops: rapid.SliceOfNDistinct(stop, 1, min(stops, table.Places), rapid.ID).Draw(t, "stops"),
			Load:  rapid.SliceOfN(rapid.Int64Range(0, 4), len(p.Capacity), len(p.Capacity)).Draw(t, "load"),
			Dwell: rapid.Int64Range(0, dwell).Draw(t, "dwell"),
		}
		for r, robot := range p.Robots {
			order, cost := bestOrder(p, robot, job.Stops)
			if cost < never && cost <= p.MaxCost && cost+job.Dwell <= p.MaxWork {
				alone = append(alone, model.Trip{Robot: int32(r), Jobs: []int32{int32(len(p.Jobs))}, Stops: order, Cost: cost})
				p.Jobs = append(p.Jobs, job)
				break
			}
		}
	}
	if len(p.Jobs) == 0 {
		t.Skip("no job can be served")
	}
	return p, alone
}

func costOf(p *model.Problem, robot model.Robot, stops []model.Stop) int64 {
	table := p.Costs.(*model.Table)
	cost, at := int64(0), robot.Start
	for i, s := range stops {
		if i > 0 && s.Rank < stops[i-1].Rank {
			return never
		}
		cost += table.Rows[int(at)*table.Places+int(s.Place)]
		at = s.Place
	}
	if robot.End != model.Anywhere {
		cost += table.Rows[int(at)*table.Places+int(robot.End)]
	}
	return min(cost, never)
}

// bestOrder tries every order of the stops.
func bestOrder(p *model.Problem, robot model.Robot, stops []model.Stop) (best []model.Stop, least int64) {
	stops, least = slices.Clone(stops), math.MaxInt64
	var permute func(from int)
	permute = func(from int) {
		if from == len(stops) {
			if cost := costOf(p, robot, stops); cost < least {
				best, least = slices.Clone(stops), cost
			}
		}
		for i := from; i < len(stops); i++ {
			stops[from], stops[i] = stops[i], stops[from]
			permute(from + 1)
			stops[from], stops[i] = stops[i], stops[from]
		}
	}
	permute(0)
	return best, least
}

// needs returns the different stops of some jobs and their dwell, and whether their loads fit.
func needs(p *model.Problem, jobs []int32) (stops []model.Stop, dwell int64, fits bool) {
	room := slices.Clone(p.Capacity)
	for _, j := range jobs {
		dwell += p.Jobs[j].Dwell
		for d := range room {
			room[d] -= p.Jobs[j].Load[d]
		}
		for _, s := range p.Jobs[j].Stops {
			if !slices.Contains(stops, s) {
				stops = append(stops, s)
			}
		}
	}
	return stops, dwell, len(room) == 0 || slices.Min(room) >= 0
}

func scoreOf(p *model.Problem, shifts []int64, total int64) model.Score {
	if p.Longest {
		return model.Score{Value: slices.Max(shifts), Total: total}
	}
	return model.Score{Value: total, Total: total}
}

// bruteForce tries every way to put the jobs in trips, and to give those to the robots.
func bruteForce(p *model.Problem) model.Score {
	costs := map[[2]int]int64{}
	best, shifts, trips := model.Worst, make([]int64, len(p.Robots)), make([]int, len(p.Robots))
	var share func(left int, total int64)
	share = func(left int, total int64) {
		if s := scoreOf(p, shifts, total); left == 0 && (s.Value < best.Value || s.Value == best.Value && total < best.Total) {
			best = s
		}
		for set := left; set > 0; set = (set - 1) & left {
			if set&left&-left == 0 {
				continue
			}
			var jobs []int32
			for j := range int32(len(p.Jobs)) {
				if set>>j&1 == 1 {
					jobs = append(jobs, j)
				}
			}
			stops, dwell, fits := needs(p, jobs)
			for r := 0; fits && r < len(p.Robots); r++ {
				cost, known := costs[[2]int{set, r}]
				if !known {
					_, cost = bestOrder(p, p.Robots[r], stops)
					costs[[2]int{set, r}] = cost
				}
				if cost < never && cost <= p.MaxCost && cost+dwell <= p.MaxWork && (p.Repeat || trips[r] == 0) {
					shifts[r] += cost + dwell
					trips[r]++
					share(left^set, total+cost)
					shifts[r] -= cost + dwell
					trips[r]--
				}
			}
		}
	}
	share(1<<len(p.Jobs)-1, 0)
	return best
}

// verify returns what is wrong with a result.
func verify(p *model.Problem, r Result) error {
	served, trips := make([]int, len(p.Jobs)), make([]int, len(p.Robots))
	shifts, total := make([]int64, len(p.Robots)), int64(0)
	for _, t := range r.Plan {
		for _, j := range t.Jobs {
			served[j]++
		}
		trips[t.Robot]++
		stops, dwell, fits := needs(p, t.Jobs)
		cost := costOf(p, p.Robots[t.Robot], t.Stops)
		switch {
		case len(t.Jobs) == 0 || slices.ContainsFunc(stops, func(s model.Stop) bool { return !slices.Contains(t.Stops, s) }):
			return fmt.Errorf("trip %v is empty, or misses a stop", t)
		case cost != t.Cost:
			return fmt.Errorf("trip %v costs %d", t, cost)
		case !fits || cost >= never || cost > p.MaxCost || cost+dwell > p.MaxWork || !p.Repeat && trips[t.Robot] > 1:
			return fmt.Errorf("trip %v breaks a limit", t)
		}
		shifts[t.Robot] += cost + dwell
		total += cost
	}
	if slices.Min(served) != 1 || slices.Max(served) != 1 {
		return fmt.Errorf("the jobs are served %v times", served)
	}
	if s := scoreOf(p, shifts, total); s != r.Score || r.Bound > s.Value {
		return fmt.Errorf("the score is %v, not %v with a bound of %d", s, r.Score, r.Bound)
	}
	return nil
}
