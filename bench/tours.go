package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/tour"
)

// A race is one job, solved by us and by the peers.
type race struct {
	job     job
	usual   planned  // at the default effort
	matched *planned // in the time of the quickest peer; nil without peers
	answers []answer
	matrix  time.Duration
}

func (b *bench) tours(ctx context.Context) error {
	jobs := b.jobs(sized(b, []int{50, 200, 1000}, []int{25})...)
	if b.floors == nil && !b.quick {
		jobs = append(jobs, newJob(generate(mapgen.Clutter, 512, 512, 4), 10_000, false))
	}
	columns, peers := []string{"Map and targets", "tilewalk", "Stated gap"}, b.peersThat(false)
	about := "Closed routes with four moves, at the default effort: the length in steps, and the time."
	if len(peers) > 0 {
		columns = append(columns, "tilewalk, in the quickest peer's time", "Matrix")
		for _, p := range peers {
			columns = append(columns, p.name)
		}
		columns = append(columns, "Lost to")
		about += "\nA peer's time includes the distance matrix, worked out on all cores. It then makes one run on one core, with its\n" +
			"search capped at 4 s (12 s above 1,000 targets), and is stopped at three times that. A case is lost to a peer whose\n" +
			"route is shorter than both of ours, or that matches our default route sooner."
	}
	b.table("Tours", about, columns...)
	var races []race
	for _, j := range jobs {
		r, err := b.race(ctx, j, peers)
		if err != nil {
			return err
		}
		b.row(r.cells()...)
		races = append(races, r)
	}
	if len(peers) > 0 {
		b.summarise(races)
	}
	return b.writeChart(races)
}

func (b *bench) race(ctx context.Context, j job, peers []peer) (r race, err error) {
	r.job = j
	r.usual, err = j.plan(ctx, tour.Options{})
	if err != nil {
		return r, err
	}
	search := 4 * time.Second
	if len(j.Targets) > 1000 {
		search = 12 * time.Second
	}
	r.answers, r.matrix, err = b.ask(ctx, peers, j, search, 3*search)
	if err != nil || len(peers) == 0 {
		return r, err
	}
	quickest := r.matrix + search
	for _, a := range r.routes() {
		quickest = min(quickest, a.time)
	}
	matched, err := j.plan(ctx, tour.Options{TimeLimit: quickest})
	if err != nil {
		return r, err
	}
	r.matched = &matched
	return r, errors.Join(r.usual.checkBound(j, r.best()), matched.checkBound(j, r.best()))
}

// routes returns the answers that have a route.
func (r race) routes() []answer {
	return slices.DeleteFunc(slices.Clone(r.answers), func(a answer) bool { return a.failure != "" })
}

// ours returns the length of our better route.
func (r race) ours() float64 {
	if r.matched == nil {
		return r.usual.length
	}
	return min(r.usual.length, r.matched.length)
}

// best returns the length of anyone's best route.
func (r race) best() float64 {
	best := r.ours()
	for _, a := range r.routes() {
		best = min(best, a.length)
	}
	return best
}

// excess returns how far a length is above the best, in per cent.
func (r race) excess(length float64) float64 { return 100 * (length/r.best() - 1) }

func (r race) losses() []string {
	var lost []string
	for _, a := range r.routes() {
		if a.length < r.ours() {
			lost = append(lost, fmt.Sprintf("**%s** (%.2f%% shorter)", a.peer, 100*(1-a.length/r.ours())))
		} else if a.length <= r.usual.length && a.time < r.usual.time {
			lost = append(lost, fmt.Sprintf("**%s** (sooner)", a.peer))
		}
	}
	return lost
}

func (r race) cells() []string {
	own := func(p planned) string { return answer{outcome: outcome{p.length, p.time}}.String() }
	cells := []string{r.job.name, own(r.usual), r.usual.gap()}
	if r.matched == nil {
		return cells
	}
	cells = append(cells, own(*r.matched), seconds(r.matrix))
	for _, a := range r.answers {
		cells = append(cells, a.String())
	}
	return append(cells, strings.Join(r.losses(), ", "))
}

// summarise gives each solver's distance from the best route, over all the cases.
func (b *bench) summarise(races []race) {
	var names []string
	excesses, times := map[string][]float64{}, map[string]time.Duration{}
	for _, r := range races {
		ours := []answer{
			{peer: "tilewalk", outcome: outcome{r.usual.length, r.usual.time}},
			{peer: "tilewalk, in the quickest peer's time", outcome: outcome{r.matched.length, r.matched.time}},
		}
		for _, a := range append(ours, r.routes()...) {
			if excesses[a.peer] == nil {
				names = append(names, a.peer)
			}
			excesses[a.peer], times[a.peer] = append(excesses[a.peer], r.excess(a.length)), times[a.peer]+a.time
		}
	}
	b.table("Tours, in sum", "How far above the best route that anyone found, over the cases for which a solver gave one.", "Solver", "Cases", "Mean", "Worst", "Total time")
	for _, name := range names {
		all, total := excesses[name], 0.0
		for _, e := range all {
			total += e
		}
		b.row(name, number(len(all)), fmt.Sprintf("%.2f%%", total/float64(len(all))), fmt.Sprintf("%.2f%%", slices.Max(all)), seconds(times[name]))
	}
}
