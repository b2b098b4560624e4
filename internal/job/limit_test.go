package job

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
)

// A largeJob is large in one way, so that one phase would take minutes if it ignored the clock.
type largeJob struct {
	name string
	job  func() Job
	line string
}

func largeJobs() ([]largeJob, memory) {
	random := rand.New(rand.NewPCG(1, 0))
	floor := func(side, open int) string {
		return strings.Repeat(strings.Repeat(".", open)+strings.Repeat("#", side-open)+"\n", side)
	}
	// list returns rows at random in a square, so many to an order.
	list := func(rows, perOrder, left, side int) string {
		text := []byte("order,x,y\n")
		for i := range rows {
			text = fmt.Appendf(text, "%d,%d,%d\n", i/perOrder, left+random.IntN(side), random.IntN(side))
		}
		return string(text)
	}
	files := memory{
		"open.txt": floor(300, 300), "strip.txt": floor(1000, 20),
		"far.csv": list(20_000, 1, 500, 500), "orders.csv": list(60_000, 16, 0, 300), "long.csv": list(20_000, 500, 0, 300),
		"some.csv": list(3000, 1, 0, 300), "floors.txt": strings.Repeat("40 40\no"+strings.Repeat(".", 39)+"\n"+strings.Repeat(strings.Repeat(".**.*", 8)+"\n", 39), 20),
	}
	zones := ""
	for i := range 2000 {
		zones += fmt.Sprintf(" --zone %d,%d,%d,%d", 6*(i%45), 6*(i/45), 6*(i%45)+2, 6*(i/45)+2)
	}
	states := []byte("a,b,c\n")
	for i := range 2000 {
		states = fmt.Appendf(states, "%d,%d,%d\n", i, random.IntN(1000), random.IntN(1000))
	}
	files["states.csv"], files["day.csv"] = string(states), list(9000, 3, 0, 40)
	sweeping := func() Job { return &Gray{} }
	touring, covering := func() Job { return &Tour{} }, func() Job { return &Cover{} }
	return []largeJob{
		{"targets far out of reach", touring, "strip.txt --start 1,1 --targets far.csv --reach 1000"},
		{"many short groups", touring, "open.txt --start 1,1 --targets orders.csv --group order"},
		{"long groups", touring, "open.txt --start 1,1 --targets long.csv --group order --prove"},
		{"many targets", touring, "open.txt --start 1,1 --targets all --moves 8"},
		{"a hard proof", touring, "open.txt --start 1,1 --targets some.csv --prove"},
		{"many floors", touring, "floors.txt --prove"},
		{"many carts", touring, "open.txt --start 1,1 --targets day.csv --capacity 5"},
		{"a crew on batteries", touring, "open.txt --start 1,1 --targets day.csv --robots 8 --range 300 --return"},
		{"many batches", touring, "open.txt --start 1,1 --targets day.csv --group order --capacity 4"},
		{"many states", sweeping, "--states states.csv --rate a=1 --rate b=2,5 --rate c=3"},
		{"cleaners on batteries", covering, "open.txt --start 1,1 --tool-width 3 --robots 3 --range 3000"},
		{"many zones", covering, "open.txt --start 1,1 --tool-width 3" + zones},
		{"a narrow tool", covering, "open.txt --start 1,1 --tool-width 1"},
	}, files
}

// The jobs end within a second or so. The allowance is wide enough for the race detector on a busy machine.
func TestLargeJobsObeyTheLimitAndASignal(t *testing.T) {
	const soon, allowance = 100 * time.Millisecond, 30 * time.Second
	jobs, files := largeJobs()
	for _, c := range jobs {
		for how, flags := range map[string]string{"limit": " --time-limit " + soon.String(), "signal": " --time-limit 1h"} {
			t.Run(c.name+"/"+how, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				if how == "signal" {
					defer time.AfterFunc(soon, cancel).Stop()
				}
				j, set := c.job(), pflag.NewFlagSet("", pflag.ContinueOnError)
				j.Flags(set)
				if err := set.Parse(strings.Fields(c.line + flags)); err != nil {
					t.Fatal(err)
				}
				defer time.AfterFunc(allowance, cancel).Stop()
				began, results := time.Now(), 0
				err := j.Run(ctx, Env{Open: files.open, Began: began}, set.Args(), func(Result) error {
					results++
					return nil
				})
				answered := err == nil && results > 0 || how == "signal" && errors.Is(err, context.Canceled)
				if took := time.Since(began); !answered || took >= allowance {
					t.Errorf("%d results and %v after %v", results, err, took)
				}
			})
		}
	}
}

func TestAHugeTourLeavesTimeToWriteIt(t *testing.T) {
	for _, c := range []struct {
		limit  time.Duration
		stops  int
		sooner time.Duration
	}{{10 * time.Second, 1000, 0}, {10 * time.Second, 1e6, time.Second}, {2 * time.Second, 1e6, 400 * time.Millisecond}, {0, 1e6, 0}} {
		e := Effort{TimeLimit: c.limit}
		usual := e.deadline(Env{})
		if got := usual.Sub(e.soonerFor(c.stops, usual)); got != c.sooner {
			t.Errorf("%d stops in %v: %v sooner, not %v", c.stops, c.limit, got, c.sooner)
		}
	}
}

func TestALateAnswerSaysSo(t *testing.T) {
	for took, want := range map[time.Duration]string{
		5 * time.Second:  "",
		90 * time.Second: "the time limit of 1m0s was too short for a first answer, which took 1m3",
	} {
		got := ""
		env, release := Env{Began: time.Now().Add(-took), Warn: func(msg string) { got = msg }}.Until(t.Context(), time.Minute)
		if late := env.WarnIfLate(FirstAnswer); late != (want != "") || !strings.HasPrefix(got, want) {
			t.Errorf("after %v: %v, %q", took, late, got)
		}
		release()
	}
}
