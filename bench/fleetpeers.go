package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tilewalk/tilewalk/fleet"
)

// A fleetPeer is another solver of trips. Each uses one core.
type fleetPeer struct {
	name, program string
	straight      bool // it measures straight lines between coordinates, and takes no matrix
}

// installedFleetPeers returns those on PATH. LKH-3 must be renamed, since its build has the name of LKH 2.
func installedFleetPeers() []fleetPeer {
	return slices.DeleteFunc([]fleetPeer{{"HGS-CVRP", "hgs", true}, {"LKH-3", "LKH3", false}}, func(p fleetPeer) bool {
		_, err := exec.LookPath(p.program)
		return err != nil
	})
}

func (b *bench) askFleetPeer(ctx context.Context, p fleetPeer, s shift, search time.Duration) answer {
	a := answer{peer: p.name}
	m, err := newMatrix(ctx, s.job, false)
	if err == nil {
		a.outcome, err = p.solve(ctx, s, m, search)
		err = errors.Join(err, os.RemoveAll(m.folder))
	}
	if err != nil {
		a.failure = "failed"
		fmt.Fprintf(b.log, "%s on %s: %v\n", p.name, s.name, err)
	}
	return a
}

func (p fleetPeer) solve(ctx context.Context, s shift, m *matrix, search time.Duration) (outcome, error) {
	tour, err := os.ReadFile(filepath.Join(m.folder, problemFile))
	if err != nil {
		return outcome{}, err
	}
	problem, settings := s.forLKH(string(tour), search)
	args := []string{settingsFile}
	if p.straight {
		problem, args = s.forHGS(), []string{problemFile, routeFile, "-round", "0", "-log", "0", "-t", fmt.Sprint(search.Seconds())}
	}
	write := func(name, text string) error { return os.WriteFile(filepath.Join(m.folder, name), []byte(text), 0o600) }
	if err := errors.Join(write(problemFile, problem), write(settingsFile, settings)); err != nil {
		return outcome{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*search)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.program, args...)
	cmd.Dir = m.folder
	began := time.Now()
	exit := cmd.Run()
	took := time.Since(began)
	text, err := os.ReadFile(filepath.Join(m.folder, routeFile))
	if err != nil {
		return outcome{}, errors.Join(exit, err)
	}
	trips := hgsTrips(string(text))
	if !p.straight {
		trips, took = lkhTrips(string(text), len(m.rows)), took+m.time
	}
	value, err := s.value(context.WithoutCancel(ctx), trips)
	return outcome{value, took}, err
}

// demands returns the end of a file in the format of CVRPLIB.
func (s shift) demands() string {
	var b strings.Builder
	b.WriteString("DEMAND_SECTION\n1 0\n")
	for i, t := range s.fleet.Targets {
		fmt.Fprintf(&b, "%d %.0f\n", i+2, t.Loads[0])
	}
	return b.String() + "DEPOT_SECTION\n1\n-1\nEOF\n"
}

func (s shift) forHGS() string {
	var b strings.Builder
	fmt.Fprintf(&b, "NAME : job\nCOMMENT : none\nTYPE : CVRP\nDIMENSION : %d\nEDGE_WEIGHT_TYPE : EUC_2D\nCAPACITY : %.0f\nNODE_COORD_SECTION\n",
		len(s.stops()), s.fleet.Capacities[0].Most)
	for i, c := range s.stops() {
		fmt.Fprintf(&b, "%d %d %d\n", i+1, c.X, c.Y)
	}
	return b.String() + s.demands()
}

// forLKH turns the file of a tour into that of the shift.
func (s shift) forLKH(tour string, search time.Duration) (problem, settings string) {
	settings = fmt.Sprintf("SPECIAL\nPROBLEM_FILE = %s\nTOUR_FILE = %s\nOUTPUT_TOUR_FILE = %[2]s\nRUNS = 1\nMAX_TRIALS = 1000000000\nTIME_LIMIT = %g\n",
		problemFile, routeFile, search.Seconds())
	if len(s.fleet.Capacities) == 0 {
		return tour, settings + fmt.Sprintf("SALESMEN = %d\nMTSP_OBJECTIVE = MINMAX\n", len(s.fleet.Robots))
	}
	most, load := s.fleet.Capacities[0].Most, 0.0
	for _, t := range s.fleet.Targets {
		load += t.Loads[0]
	}
	problem = strings.Replace(strings.TrimSuffix(tour, "EOF\n"), "TYPE: TSP\n", fmt.Sprintf("TYPE: CVRP\nCAPACITY: %.0f\n", most), 1)
	// A cart to spare, which may stay empty, lets it use as many as we may.
	return problem + s.demands(), settings + fmt.Sprintf("SALESMEN = %.0f\nMTSP_MIN_SIZE = 0\n", math.Ceil(load/most)+1)
}

// hgsTrips reads lines such as "Route #1: 4 2 9", in which the first target is 1.
func hgsTrips(text string) (trips [][]int) {
	for line := range strings.Lines(text) {
		if _, stops, ok := strings.Cut(line, ":"); ok && strings.HasPrefix(line, "Route") {
			trips = append(trips, integers(stops))
		}
	}
	return trips
}

// lkhTrips reads one tour, in which the nodes past the stops are copies of the start.
func lkhTrips(text string, stops int) (trips [][]int) {
	for _, node := range tsplibOrder(text) {
		switch {
		case node == 0 || node >= stops:
			trips = append(trips, nil)
		case len(trips) > 0:
			trips[len(trips)-1] = append(trips[len(trips)-1], node)
		}
	}
	return slices.DeleteFunc(trips, func(trip []int) bool { return len(trip) == 0 })
}

// value checks a peer's trips, in which the first target is 1, and measures them.
func (s shift) value(ctx context.Context, trips [][]int) (float64, error) {
	var plan []fleet.Outing
	for i, stops := range trips {
		o := fleet.Outing{Robot: i % len(s.fleet.Robots)}
		for _, stop := range stops {
			if stop < 1 || stop > len(s.Targets) {
				return 0, fmt.Errorf("its plan has a stop %d", stop)
			}
			o.Calls = append(o.Calls, fleet.Call{Cell: s.Targets[stop-1], Targets: []int{stop - 1}})
		}
		plan = append(plan, o)
	}
	v, err := fleet.Check(ctx, s.fleet, plan, fleet.Options{TimeLimit: 1})
	if err == nil && !v.OK() {
		err = errors.New("its plan breaks a limit, or misses a target")
	}
	return v.Value(), err
}
