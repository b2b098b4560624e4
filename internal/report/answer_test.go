package report

import (
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/tour"
)

func TestAnswerClaimsWhatTheTextDoes(t *testing.T) {
	g, err := grid.New(2, 1, []grid.Kind{grid.Free, grid.Free})
	if err != nil {
		t.Fatal(err)
	}
	r := tour.Result{Path: grid.Path{{X: 0}, {X: 1}}, Length: 10007, Cost: 10007, Bound: 10000}
	result := &Tour{Problem: tour.Problem{Grid: g}, Targets: new(Targets), Result: r}
	a := AnswerOf(result, nil)
	if got := strings.ToLower(a.Headline + ", " + a.Verdict); got != result.headline() || !strings.Contains(got, "0.07%") {
		t.Errorf("the page says %q, and the text %q", got, result.headline())
	}
}
