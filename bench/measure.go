package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"time"
)

// A cost is what one piece of work took.
type cost struct {
	time time.Duration // by the clock
	peak uint64        // the most bytes that the process held from the system
}

// measure runs work once. Work that ctx cut short is no measurement, and an error.
func measure(ctx context.Context, work func() error) (cost, error) {
	debug.FreeOSMemory()
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		tick, most := time.NewTicker(5*time.Millisecond), uint64(0)
		defer tick.Stop()
		for {
			select {
			case <-tick.C:
				most = max(most, held())
			case <-done:
				peak <- max(most, held())
				return
			}
		}
	}()
	began := time.Now()
	err := work()
	took := time.Since(began)
	close(done)
	if err == nil {
		err = ctx.Err()
	}
	return cost{took, <-peak}, err
}

func held() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// median measures short work three times, and returns the run in the middle.
func median(ctx context.Context, work func() error) (cost, error) {
	var runs [3]cost
	for i := range runs {
		var err error
		runs[i], err = measure(ctx, work)
		if err != nil {
			return cost{}, err
		}
	}
	slices.SortFunc(runs[:], func(a, b cost) int { return cmp.Compare(a.time, b.time) })
	return runs[1], nil
}

func (b *bench) describeMachine(args []string) {
	processor := runtime.GOARCH
	// Only Linux has this file; elsewhere the architecture has to do.
	info, _ := os.ReadFile("/proc/cpuinfo")
	if name := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); name != nil {
		processor = string(name[1])
	}
	var found []string
	for _, p := range b.peers {
		found = append(found, p.name)
	}
	if found == nil {
		found = []string{"none on PATH"}
	}
	fmt.Fprintf(b.out, "Measured by `%s` on %s, %d cores, %s, %s. Peers: %s.\n",
		strings.Join(append([]string{"go run ./bench"}, args...), " "),
		processor, runtime.GOMAXPROCS(0), runtime.GOOS, runtime.Version(), strings.Join(found, ", "))
	fmt.Fprintln(b.out, "Times are by the clock. Memory is the most that the process held, its input included.")
}
