package bound

import (
	"testing"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// Ten groups wait so long at one bin beside the start that each needs a trip of its own.
// Those trips are cheap, and must not be taken for trips to the stops of the far group.
func TestGroupsThatShareAStopDoNotRaiseTheBound(t *testing.T) {
	along := []int64{0, 1, 50, 51, 52, 53, 54, 55}
	costs := &model.Table{Places: len(along)}
	for _, from := range along {
		for _, to := range along {
			costs.Rows = append(costs.Rows, max(from-to, to-from))
		}
	}
	p := &model.Problem{Costs: costs, Robots: []model.Robot{{}}, Repeat: true, MaxCost: model.Never, MaxWork: 500, MaxShift: model.Never}
	for range 10 {
		p.Jobs = append(p.Jobs, model.Job{Stops: []model.Stop{{Place: 1}}, Dwell: 300})
	}
	p.Jobs = append(p.Jobs, model.Job{Stops: []model.Stop{{Place: 2}, {Place: 3}, {Place: 4}, {Place: 5}, {Place: 6}, {Place: 7}}})
	var alone model.Plan
	for _, j := range p.AllJobs() {
		alone = append(alone, p.NewTrip(0, []int32{j}, p.Jobs[j].Stops))
	}
	s := New(p)
	s.wanted = true
	s.Raise(t.Context(), alone, 1e7)
	// The best plan takes one near group along on the far trip.
	const best = 9*2 + 2*55
	if got := s.Value(p.Score(alone).Value); got < 2*55 || got > best {
		t.Errorf("the bound is %d, and the best plan costs %d", got, best)
	}
}
