package par_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tilewalk/tilewalk/internal/par"
)

func TestTeamDoesEachTaskOnceWhetherOrNotItsHelpersHaveLeft(t *testing.T) {
	const workers = 4
	team := par.NewTeam(workers)
	for round := range 400 {
		// The race detector would see two calls at once with the same worker.
		var byWorker [workers]int
		times := make([]int, round%23)
		team.For(len(times), func(worker, task int) {
			byWorker[worker]++
			times[task]++
		})
		if !slices.Equal(times, slices.Repeat([]int{1}, len(times))) {
			t.Fatalf("round %d: tasks were done %v times, by workers %v", round, times, byWorker)
		}
		time.Sleep(time.Duration(round%5) * 150 * time.Microsecond)
	}
}
