package web

import (
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

// An Endpoint is a route that runs a job. The OpenAPI file and the page's types
// are generated from the endpoints.
type Endpoint struct {
	Path    string // after /v1/
	Summary string
	New     func() job.Job
	// Arguments names the parts of the form that hold what the command takes
	// without a flag, in the command's order.
	Arguments []string
	Plans     bool  // it searches a map, which takes far more memory than reading one
	Replies   []any // a value of each type that its JSON can have
}

// Endpoints lists every route that runs a job.
func Endpoints() []Endpoint {
	aMap := []string{"map"}
	return []Endpoint{
		{
			Path: "tour", Summary: "The shortest route that visits every target",
			New: func() job.Job { return new(job.Tour) }, Arguments: aMap, Plans: true,
			Replies: []any{report.TourJSON{}, report.GroupsJSON{}, report.FleetJSON{}, report.TourTripJSON{}},
		},
		{
			Path: "cover", Summary: "The quickest way to clean a whole floor",
			New: func() job.Job { return new(job.Cover) }, Arguments: aMap, Plans: true,
			Replies: []any{report.CoverJSON{}},
		},
		{
			Path: "escape", Summary: "The way out with the fewest decisions, turns or steps",
			New: func() job.Job { return new(job.Escape) }, Arguments: aMap,
			Replies: []any{report.EscapeJSON{}},
		},
		{
			Path: "gray", Summary: "Every state once, changing one thing at a time",
			New:     func() job.Job { return new(job.Gray) },
			Replies: []any{report.GrayRowJSON{}, report.GrayJSON{}},
		},
		{
			Path: "check/route", Summary: "Whether a route is legal and complete, and how far from the best",
			New: func() job.Job { return new(job.CheckRoute) }, Arguments: []string{"map", "route"}, Plans: true,
			Replies: []any{report.CheckJSON{}, report.FleetCheckJSON{}, report.ScoreJSON{}},
		},
		{
			Path: "check/gray", Summary: "Whether a list changes one thing at a time, and repeats nothing",
			New: func() job.Job { return new(job.CheckGray) }, Arguments: []string{"list"},
			Replies: []any{report.GrayCheckJSON{}},
		},
		{
			Path: "info", Summary: "How a map was read",
			New: func() job.Job { return new(job.Info) }, Arguments: aMap,
			Replies: []any{report.InfoJSON{}},
		},
		{
			Path: "view", Summary: "Every cell and mark of a map, for a client that draws it",
			New: func() job.Job { return new(viewJob) }, Arguments: aMap,
			Replies: []any{view{}},
		},
		{
			Path: "identify", Summary: "What files could be, beside the map that is open",
			New:     func() job.Job { return new(identifyJob) },
			Replies: []any{identified{}},
		},
		{
			Path: "edit", Summary: "A map, its keep-out mask or its list of targets, after one change",
			New: func() job.Job { return new(editJob) }, Arguments: aMap,
			Replies: []any{edited{}},
		},
	}
}

// Embedded returns a value of each type that a field of a form holds as JSON.
func Embedded() []any { return []any{change{}} }

// Envelopes returns a value of the types that all endpoints share: a line of a
// stream, and a refusal.
func Envelopes() (line, refusal any) { return event{}, failure{} }
