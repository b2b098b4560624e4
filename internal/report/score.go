package report

import (
	"fmt"
	"io"
	"strconv"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
)

// A Score is the verdict on someone's route for cleaning. Its Problem has a
// Coverage only if the user asked for one.
type Score struct {
	Cover
	Faults []cover.Fault
}

// No reports whether the route collides, or fails anything that was asked of it.
func (s *Score) No() bool { return len(s.Faults)+len(s.Result.Collisions) > 0 }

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
	r := s.Result
	if len(r.Collisions) > 0 {
		c := r.Collisions[0]
		waypoint := strconv.Itoa(c.Waypoint + 1)
		if len(r.Trips) > 1 {
			waypoint += " of " + s.tripName(c.Trip)
		}
		faults = append(faults, fmt.Sprintf("the route collides in %s; the first, %s, on the way to waypoint %s, is %s",
			spell.Count(len(r.Collisions), "cell"), s.Units.Place(c.Cell), waypoint, c.Reason))
	}
	for _, f := range s.Faults {
		faults = append(faults, s.fault(f))
	}
	return faults
}

func (s *Score) tripName(trip int) string {
	if len(s.Result.Trips) == 1 {
		return "the route"
	}
	return fmt.Sprintf("trip %d", trip+1)
}

func (s *Score) fault(f cover.Fault) string {
	p, u := s.Problem, s.Units
	name, trip := s.tripName(f.Trip), s.Result.Trips[f.Trip]
	switch {
	case f.Kind == cover.NoSuchRobot:
		return fmt.Sprintf("%s is robot %d's, and the crew has %s", name, trip.Robot+1, spell.Count(len(p.Crew)+1, "robot"))
	case f.Kind == cover.WrongStart:
		return fmt.Sprintf("%s begins at %s, not at the start %s", name, u.Place(f.Got), u.Place(f.Want))
	case f.Kind == cover.WrongEnd && p.End != nil:
		return fmt.Sprintf("%s ends at %s, not at the end %s", name, u.Place(f.Got), u.Place(f.Want))
	case f.Kind == cover.WrongEnd:
		return fmt.Sprintf("%s ends at %s, not back at the start %s", name, u.Place(f.Got), u.Place(f.Want))
	case f.Kind == cover.PastRange && p.RangeLength > 0:
		return fmt.Sprintf("%s is %s long, past the range of %s", name, u.Length(trip.Length), u.Length(p.RangeLength))
	case f.Kind == cover.PastRange:
		return fmt.Sprintf("%s takes %s s, past the range of %s s", name, spell.Decimal(trip.Seconds, 2), spell.Decimal(p.Range, 2))
	}
	return fmt.Sprintf("the route cleans %s, not the %s%% asked", share(s.Result.Coverage), spell.Decimal(100*p.Coverage, 6))
}

// ScoreJSON is the verdict on a route that is meant to clean a floor.
type ScoreJSON struct {
	VerdictJSON
	CleaningJSON
	Collisions List[CollisionJSON]    `json:"collisions"`
	Trips      List[CleaningTripJSON] `json:"trips,omitzero"` // If there are several, or with range, robots, robot or end.
}

// CollisionJSON is a cell that a route enters and should not.
type CollisionJSON struct {
	PlaceJSON
	Waypoint int    `json:"waypoint"` // The one that the robot is driving to, from 1.
	Reason   string `json:"reason"`
	Trip     int    `json:"trip,omitzero"` // From 1, if there are several.
}

func (s *Score) json() ScoreJSON {
	faults, collisions := s.faults(), s.Result.Collisions
	out := ScoreJSON{
		VerdictJSON:  VerdictJSON{len(faults) == 0, len(collisions) == 0, faults, s.Units.Name()},
		CleaningJSON: s.cleaningJSON(),
		Collisions: listOf(collisions, func(_ int, c cover.Collision) CollisionJSON {
			collision := CollisionJSON{PlaceJSON: placeJSON(s.Units, c.Cell), Waypoint: c.Waypoint + 1, Reason: c.Reason}
			if len(s.Result.Trips) > 1 {
				collision.Trip = c.Trip + 1
			}
			return collision
		}),
	}
	if s.listsTrips() {
		out.Trips = listOf(s.Result.Trips, s.tripJSON)
	}
	return out
}

func (s *Score) picture() render.Picture {
	p := s.Cover.picture()
	p.Caption = s.measure()
	faults := s.faults()
	if len(faults) == 0 {
		p.Caption[0] = "no collision: " + p.Caption[0]
		return p
	}
	const shown = 5
	if len(faults) > shown {
		faults = append(faults[:shown-1], fmt.Sprintf("and %s, which JSON lists", spell.Count(len(faults)-shown+1, "more fault")))
	}
	faults[0] = "failed: " + faults[0]
	p.Caption = append(faults, p.Caption...)
	return p
}
