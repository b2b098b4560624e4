package report

import (
	"fmt"
	"io"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
)

// A Score is the verdict on someone's route for cleaning. Its Problem has a
// Coverage only if the user asked for one.
type Score struct {
	Cover
	HasStart bool // the user or the map said where the route must begin
}

// No reports whether the route collides, or fails anything that was asked of it.
func (s *Score) No() bool { return len(s.faults()) > 0 }

// Write writes [Text], [JSON] or a picture.
func (s *Score) Write(w io.Writer, form Form, style Style) error {
	switch form {
	case Text:
		return writeCaptioned(w, style, s.picture())
	case JSON:
		return writeJSON(w, s.fields)
	}
	return draw(w, form, s.picture())
}

// faults returns each way in which the route fails, the gravest first.
func (s *Score) faults() []string {
	var faults []string
	r, p, place := s.Result, s.Problem, s.Units.Place
	if len(r.Collisions) > 0 {
		c := r.Collisions[0]
		faults = append(faults, fmt.Sprintf("the route collides in %s; the first, %s, on the way to waypoint %d, is %s",
			spell.Count(len(r.Collisions), "cell"), place(c.Cell), c.Waypoint+1, c.Reason))
	}
	first, last := grid.Frame{}.CellAt(r.Waypoints[0]), grid.Frame{}.CellAt(r.Waypoints[len(r.Waypoints)-1])
	if s.HasStart && first != p.Start {
		faults = append(faults, fmt.Sprintf("the route begins at %s, not at the start %s", place(first), place(p.Start)))
	}
	if p.Return && last != first {
		faults = append(faults, fmt.Sprintf("the route ends at %s, not back at the start %s", place(last), place(first)))
	}
	if r.Coverage < p.Coverage {
		faults = append(faults, fmt.Sprintf("the route cleans %s, not the %s%% asked", share(r.Coverage), spell.Decimal(100*p.Coverage, 6)))
	}
	return faults
}

func (s *Score) fields(o *object) {
	faults, collisions := s.faults(), s.Result.Collisions
	o.flag("ok", len(faults) == 0)
	o.flag("legal", len(collisions) == 0)
	o.value("faults", append([]string{}, faults...))
	o.value("unit", s.Units.Name())
	s.measure(o)
	o.objects("collisions", len(collisions), func(i int) {
		o.point(s.Units.Places.ToWorld(collisions[i].Cell.Point()))
		o.count("waypoint", collisions[i].Waypoint+1)
		o.value("reason", collisions[i].Reason)
	})
}

func (s *Score) picture() render.Picture {
	p := s.Cover.picture()
	if faults := s.faults(); len(faults) > 0 {
		faults[0] = "failed: " + faults[0]
		p.Caption = append(faults, p.Caption...)
	} else {
		p.Caption[0] = "no collision: " + p.Caption[0]
	}
	// One mark for each run of cells, or the marks would bury the map.
	collisions := s.Result.Collisions
	for i, c := range collisions {
		if _, adjacent := c.Cell.MoveTo(collisions[max(i-1, 0)].Cell); !adjacent {
			p.Marks = append(p.Marks, marks(render.Collision, c.Cell)...)
		}
	}
	return p
}
