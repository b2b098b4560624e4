package fleet

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/tour"
)

// An Outing is a trip of anyone's plan, not yet checked.
type Outing struct {
	Robot int // its place in [Problem.Robots]
	// The way that it takes is Path, or at any angle Line. With neither, it takes the
	// cheapest way from each call to the next.
	Path grid.Path
	Line grid.Line
	// Calls are its stops, in order. With none, it calls wherever it passes a target.
	Calls  []Call
	Groups []string // those that it serves; nil if that is not said
}

// A Call is a stop of an [Outing].
type Call struct {
	Cell grid.Cell
	// Targets are those that it serves, as places in [Problem.Targets]. With none, it serves
	// those of its cell that still wait, but leaves what does not fit to a later call there.
	Targets []int
}

// A Verdict says whether someone's plan solves a problem.
type Verdict struct {
	Faults []Fault     // in the order of the trips
	Missed []tour.Skip // the targets that no trip serves
	Trips  []Trip      // one for each outing, as it was understood
	Totals

	// Ours is the answer of [Plan], to compare with. It has no trips if there is no plan.
	Ours Result
}

// OK reports whether the plan is legal and complete. It may be worse than ours.
func (v Verdict) OK() bool { return len(v.Faults)+len(v.Missed) == 0 }

// A Fault is a rule that a trip breaks. Its kind says which other fields are set.
type Fault struct {
	Kind     FaultKind
	Trip     int // its place among the outings
	Step     *grid.StepError
	Cell     grid.Cell
	Target   int
	Figure   float64
	Capacity int
}

// A FaultKind is a rule of [Problem].
type FaultKind int

// The kinds of [Fault].
const (
	NoSuchRobot FaultKind = iota
	SecondTrip            // trips have no limit, so each robot makes one
	IllegalStep           // Step
	NoWay                 // there is none to the call at Cell
	WrongStart            // it begins at Cell
	WrongEnd              // it ends at Cell
	NotPassed             // its way does not pass the call at Cell, after the call before
	WrongCell             // Target is not served from Cell
	ServedTwice           // Target
	SplitGroup            // another trip serves some of Target's group
	OutOfOrder            // Target comes after one of a higher priority value
	OverCount             // Figure
	OverLoad              // Figure and Capacity
	OverRange             // Figure
	OverTime              // Figure
)

// Check judges a plan by the rules of p, and makes one of its own with opt.
// A faulty plan is a verdict, and not an error.
func Check(ctx context.Context, p Problem, plan []Outing, opt Options) (Verdict, error) {
	if err := p.validate(); err != nil {
		return Verdict{}, err
	}
	for _, o := range plan {
		for _, c := range o.Calls {
			if slices.ContainsFunc(c.Targets, func(i int) bool { return i < 0 || i >= len(p.Targets) }) {
				return Verdict{}, fmt.Errorf("the stop at %v names a target that is not in the list of %d", c.Cell, len(p.Targets))
			}
		}
	}
	// Our own plan also settles which targets cannot be served.
	lenient := p
	lenient.SkipUnreachable = true
	ours, err := Plan(ctx, lenient, opt)
	if unserved, ok := errors.AsType[*UnservedError](err); ok {
		ours = Result{Skipped: unserved.Targets}
	} else if err != nil && !errors.Is(err, ErrNoPlan) {
		return Verdict{}, err
	}
	// The verdict is quick, and is owed even if ctx has cut our own plan short.
	ctx = context.WithoutCancel(ctx)
	s, err := newSite(ctx, p.clone())
	if err != nil {
		return Verdict{}, err
	}
	j := newJudge(s, plan, par.Threads(opt.Threads))
	j.Ours = ours
	return j.judge(ctx)
}
