package main

import (
	"context"
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/tour"
)

func (b *bench) proofs(ctx context.Context) error {
	const limit = 10 * time.Second
	columns, peers := []string{"Map and targets", "Length", "Result", "Time"}, b.peersThat(true)
	about := "Closed routes with four moves and `--prove`, given up after " + seconds(limit) + "."
	for _, p := range peers {
		columns = append(columns, p.name, "Times as fast")
		about += " " + p.name + " has the same limit on one core; its time includes the distance matrix."
	}
	b.table("Proofs", about, columns...)
	var ours, theirs time.Duration
	both := 0
	for _, j := range b.jobs(sized(b, []int{50, 100, 200, 500}, []int{14})...) {
		p, err := j.plan(ctx, tour.Options{Prove: true, TimeLimit: limit})
		if err != nil {
			return err
		}
		answers, _, err := b.ask(ctx, peers, j, limit, limit)
		if err != nil {
			return err
		}
		cells := []string{j.name, number(p.length), p.gap(), seconds(p.time)}
		for _, a := range answers {
			verdict := "**lost**"
			if a.failure != "" {
				verdict = ""
			} else if err := p.checkBound(j, a.length); err != nil {
				return err
			} else if p.proved() {
				verdict, ours, theirs, both = speedUp(p.time, a.time), ours+p.time, theirs+a.time, both+1
			}
			cells = append(cells, a.String(), verdict)
		}
		b.row(cells...)
	}
	if both > 0 {
		b.row(fmt.Sprintf("The %d that both proved", both), "", "", seconds(ours), seconds(theirs), speedUp(ours, theirs))
	}
	return nil
}

func (b *bench) scale(ctx context.Context) error {
	b.table("Scale", "Routes that end anywhere, with four moves, at the default effort.",
		"Map and targets", "Length", "Stated gap", "Time", "Memory")
	side := sized(b, 1024, 12)
	f := generate(mapgen.Clutter, side, side, sized(b, 8, 1))
	all := newJob(f, 0, false)
	all.All = true
	cells := 0
	for _, reached := range f.grid.Reachable(all.Start) {
		if reached {
			cells++
		}
	}
	all.name = fmt.Sprintf("%s, all %s cells", f.name, number(cells))
	many := sized(b, 10_000, 25)
	for _, j := range []job{newJob(f, many, false), groundJob(muddy(f), many), groundJob(oneWay(f, sized(b, 16, 1)), many), newJob(f, sized(b, 100_000, 50), false), all} {
		j.Return = false
		p, err := j.plan(ctx, tour.Options{})
		if err != nil {
			return err
		}
		b.row(j.name, number(p.length), p.gap(), seconds(p.time), megabytes(p.peak))
	}
	return nil
}
