package report

import (
	"fmt"
	"io"

	"github.com/tilewalk/tilewalk/cover"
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
		return writeJSON(w, s.json())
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

// ScoreJSON is the verdict on a route that is meant to clean a floor.
type ScoreJSON struct {
	VerdictJSON
	CleaningJSON
	Collisions List[CollisionJSON] `json:"collisions"`
}

// CollisionJSON is a cell that a route enters and should not.
type CollisionJSON struct {
	PlaceJSON
	Waypoint int    `json:"waypoint"` // The one that the robot is driving to, from 1.
	Reason   string `json:"reason"`
}

func (s *Score) json() ScoreJSON {
	faults, collisions := s.faults(), s.Result.Collisions
	return ScoreJSON{
		VerdictJSON:  VerdictJSON{len(faults) == 0, len(collisions) == 0, faults, s.Units.Name()},
		CleaningJSON: s.cleaningJSON(),
		Collisions: listOf(collisions, func(_ int, c cover.Collision) CollisionJSON {
			return CollisionJSON{placeJSON(s.Units, c.Cell), c.Waypoint + 1, c.Reason}
		}),
	}
}

func (s *Score) picture() render.Picture {
	p := s.Cover.picture()
	if faults := s.faults(); len(faults) > 0 {
		faults[0] = "failed: " + faults[0]
		p.Caption = append(faults, p.Caption...)
	} else {
		p.Caption[0] = "no collision: " + p.Caption[0]
	}
	return p
}
