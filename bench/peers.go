package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The files of one run of a peer, beside problemFile.
const settingsFile, routeFile = "job.par", "job.tour"

// A peer is another solver. Each uses one core.
type peer struct {
	name, program string
	exact         bool // it ends only with a proof
	// command returns its arguments, and the text of settingsFile.
	command func(search time.Duration) (args []string, settings string)
	// order reads routeFile, and numbers the stops from 0.
	order func(route string) []int
}

func knownPeers() []peer {
	lkh := func(more string) func(time.Duration) ([]string, string) {
		return func(search time.Duration) ([]string, string) {
			return []string{settingsFile}, fmt.Sprintf("PROBLEM_FILE = %s\nTOUR_FILE = %s\nOUTPUT_TOUR_FILE = %[2]s\nRUNS = 1\nTIME_LIMIT = %g\n%s",
				problemFile, routeFile, search.Seconds(), more)
		}
	}
	return []peer{
		{name: "LKH", program: "LKH", command: lkh(""), order: tsplibOrder},
		// The short first period of the ascent is what makes these candidates cheap on large jobs.
		{name: "LKH POPMUSIC", program: "LKH", command: lkh("CANDIDATE_SET_TYPE = POPMUSIC\nINITIAL_PERIOD = 100\n"), order: tsplibOrder},
		{name: "linkern", program: "linkern", order: edgeListOrder, command: func(search time.Duration) ([]string, string) {
			return []string{"-Q", "-s", "1", "-t", fmt.Sprint(search.Seconds()), "-o", routeFile, problemFile}, ""
		}},
		{name: "Concorde", program: "concorde", exact: true, order: listOrder, command: func(time.Duration) ([]string, string) {
			return []string{"-s", "1", "-o", routeFile, problemFile}, ""
		}},
	}
}

func installedPeers() []peer {
	return slices.DeleteFunc(knownPeers(), func(p peer) bool {
		_, err := exec.LookPath(p.program)
		return err != nil
	})
}

// peersThat returns the exact peers, or the others.
func (b *bench) peersThat(exact bool) []peer {
	return slices.DeleteFunc(slices.Clone(b.peers), func(p peer) bool { return p.exact != exact })
}

// integers returns the numbers with which a text begins.
func integers(text string) []int {
	var all []int
	for _, field := range strings.Fields(text) {
		n, err := strconv.Atoi(field)
		if err != nil {
			break
		}
		all = append(all, n)
	}
	return all
}

// tsplibOrder reads stops numbered from 1, and ended by -1.
func tsplibOrder(route string) []int {
	_, section, _ := strings.Cut(route, "TOUR_SECTION")
	var order []int
	for _, n := range integers(section) {
		if n > 0 {
			order = append(order, n-1)
		}
	}
	return order
}

// edgeListOrder reads two counts, and then "from to length" for each leg in turn.
func edgeListOrder(route string) []int {
	var order []int
	for i, all := 2, integers(route); i < len(all); i += 3 {
		order = append(order, all[i])
	}
	return order
}

// listOrder reads a count, and then the stops.
func listOrder(route string) []int {
	all := integers(route)
	return all[min(1, len(all)):]
}

// An answer is what a peer made of a job. Its time includes the matrix.
type answer struct {
	peer string
	outcome
	failure string // why there is no route, if there is none
}

func (a answer) String() string {
	if a.failure != "" {
		return a.failure
	}
	return number(a.length) + " in " + seconds(a.time)
}

// solve runs a peer. Asked to search for no longer than search, it is stopped at
// limit, since reading and preparing do not count towards its own clock.
func (p peer) solve(ctx context.Context, m *matrix, search, limit time.Duration) (outcome, error) {
	args, settings := p.command(search)
	route := filepath.Join(m.folder, routeFile)
	if err := errors.Join(os.RemoveAll(route), os.WriteFile(filepath.Join(m.folder, settingsFile), []byte(settings), 0o600)); err != nil {
		return outcome{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.program, args...)
	cmd.Dir = m.folder
	began := time.Now()
	exit := cmd.Run()
	took := m.time + time.Since(began)
	if p.exact && exit != nil {
		return outcome{time: took}, errors.Join(exit, ctx.Err())
	}
	// LKH saves each better route as it goes, so one that was stopped may have an answer.
	length := 0.0
	text, err := os.ReadFile(route)
	if err == nil {
		length, err = m.length(p.order(string(text)))
	}
	if err != nil {
		err = errors.Join(exit, ctx.Err(), err)
	}
	return outcome{length, took}, err
}

// ask runs the peers on a job one after another, and returns the time of the matrix too.
func (b *bench) ask(ctx context.Context, peers []peer, j job, search, limit time.Duration) ([]answer, time.Duration, error) {
	if len(peers) == 0 {
		return nil, 0, nil
	}
	m, err := newMatrix(ctx, j, peers[0].exact)
	if err != nil {
		return nil, 0, err
	}
	var answers []answer
	for _, p := range peers {
		a := answer{peer: p.name}
		a.outcome, err = p.solve(ctx, m, search, limit)
		if errors.Is(err, context.DeadlineExceeded) {
			a.failure = "none in " + seconds(a.time)
		} else if err != nil {
			a.failure = "failed"
			fmt.Fprintf(b.log, "%s on %s: %v\n", p.name, j.name, err)
		}
		answers = append(answers, a)
	}
	return answers, m.time, errors.Join(os.RemoveAll(m.folder), ctx.Err())
}
