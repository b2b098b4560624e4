package apart

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// The tests run on the fake clock of synctest, so every time in them is exact.

func TestTheCallerLeavesAfterItsGrace(t *testing.T) {
	for name, c := range map[string]struct {
		wait             bool
		work, waited     time.Duration
		checkpoint, want string
	}{
		"finished early":        {false, time.Millisecond, time.Millisecond, "spare", "final"},
		"finished in the grace": {false, time.Second + grace/2, time.Second + grace/2, "spare", "final"},
		"late":                  {false, time.Hour, time.Second + grace, "spare", "spare"},
		"late with nothing":     {false, time.Hour, time.Second + grace, "", ""},
		"patient":               {true, time.Hour, time.Hour, "spare", "final"},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			began, called := time.Now(), false
			got, err := Run(ctx, c.wait, func(_ context.Context, caller *Caller[string]) (string, error) {
				if c.checkpoint != "" {
					caller.Checkpoint(func() string { return c.checkpoint })
				}
				time.Sleep(c.work)
				caller.Do(func() { called = true })
				return "final", caller.Waiting.Err()
			})
			if got != c.want || errors.Is(err, context.DeadlineExceeded) != (c.want == "") || time.Since(began) != c.waited {
				t.Errorf("%s: got %q, %v after %v", name, got, err, time.Since(began))
			}
			time.Sleep(2 * time.Hour)
			if called != (c.want == "final") {
				t.Errorf("%s: called is %v", name, called)
			}
		})
	}
}

func TestAPanicInTheCallerStopsTheWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stopped := make(chan error)
		defer func() {
			if cause, err := recover(), <-stopped; cause != "in a callback" || !errors.Is(err, context.Canceled) {
				t.Errorf("got %v and %v", cause, err)
			}
		}()
		_, _ = Run(t.Context(), false, func(ctx context.Context, caller *Caller[int]) (int, error) {
			caller.Do(func() { panic("in a callback") })
			<-ctx.Done()
			stopped <- ctx.Err()
			return 0, nil
		})
	})
}

func TestCheckpointsAreMadeOnlyAsOftenAsPays(t *testing.T) {
	const ms = time.Millisecond
	for cost, want := range map[time.Duration][]time.Duration{
		0:        {0, 60 * ms, 120 * ms, 180 * ms, 240 * ms, 300 * ms, 380 * ms, 480 * ms, 600 * ms, 750 * ms, 940 * ms, 1180 * ms, 1480 * ms, 1850 * ms, 2320 * ms, 2900 * ms},
		100 * ms: {0, 500 * ms, 1000 * ms, 1500 * ms, 2000 * ms, 2630 * ms},
	} {
		synctest.Test(t, func(t *testing.T) {
			var made []time.Duration
			began := time.Now()
			_, err := Run(t.Context(), false, func(_ context.Context, caller *Caller[int]) (int, error) {
				for ; time.Since(began) < 3*time.Second; time.Sleep(10 * ms) {
					caller.Checkpoint(func() int {
						made = append(made, time.Since(began))
						time.Sleep(cost)
						return 0
					})
				}
				return 0, nil
			})
			if err != nil || !slices.Equal(made, want) {
				t.Errorf("a result of %v was made at %v, %v", cost, made, err)
			}
		})
	}
}
