package places

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A jsonPoint is [x, y] or {"x": x, "y": y}.
type jsonPoint grid.Point

var errPoint = errors.New(`a point must be [x, y] or {"x": x, "y": y}`)

// errOtherJSON is for JSON that is neither a result nor a plain list, and so is read
// as any list of places is.
var errOtherJSON = errors.New("other JSON")

func (p *jsonPoint) UnmarshalJSON(text []byte) error {
	var named struct{ X, Y *float64 }
	if text[0] == '[' {
		var list []*float64
		if json.Unmarshal(text, &list) == nil && len(list) > 1 {
			named.X, named.Y = list[0], list[1]
		}
	} else if json.Unmarshal(text, &named) != nil {
		return errPoint
	}
	if named.X == nil || named.Y == nil {
		return errPoint
	}
	*p = jsonPoint{*named.X, *named.Y}
	return nil
}

// A jsonNumber is that of a robot or a target. Some programs save 1 as 1.0 or as "1".
type jsonNumber int

func (n *jsonNumber) UnmarshalJSON(text []byte) error {
	var number json.Number
	if err := json.Unmarshal(text, &number); err == nil && number == "" {
		return nil // null
	}
	value, err := number.Float64()
	if err != nil || value != math.Trunc(value) || math.Abs(value) > math.MaxInt32 {
		return fault.New("robots and targets are numbered 1, 2, 3 and so on", "%s is not the number of a robot or a target", fault.Quote(string(text)))
	}
	*n = jsonNumber(value)
	return nil
}

// A jsonStop is a point, and the targets that are served there.
type jsonStop struct {
	at      jsonPoint
	targets []int // from 0
}

func (s *jsonStop) UnmarshalJSON(text []byte) error {
	// A stop such as [5, 1] names no targets.
	var named struct{ Targets []jsonNumber }
	if json.Unmarshal(text, &named) == nil {
		for _, number := range named.Targets {
			s.targets = append(s.targets, int(number)-1)
		}
	}
	return s.at.UnmarshalJSON(text)
}

func (p *placeReader) parseJSON(text []byte, line int) (*Route, error) {
	var result struct {
		Found *bool
		Unit  string
		jsonTrip
		Trips []jsonTrip
		jsonMission
	}
	var err error
	if bytes.TrimSpace(text)[0] == '[' {
		err = json.Unmarshal(text, &result.Waypoints)
	} else {
		err = json.Unmarshal(text, &result)
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset := min(max(int(e.Offset)-1, 0), len(text)-1)
		begin := bytes.LastIndexByte(text[:offset], '\n') + 1
		whole, _, _ := bytes.Cut(text[begin:], []byte{'\n'})
		return nil, fault.Saying(source.AtByte(line+bytes.Count(text[:begin], []byte{'\n'}), whole, offset-begin), "a file holds one route", "this is not valid JSON: %v", err)
	}
	frame := p.m.Frame
	_, isFault := errors.AsType[*fault.Error](err)
	switch {
	case result.Legs != nil && result.Frame != nil && err != nil:
		return nil, fault.New(`write each leg as {"poses": [[x, y, yaw], ...]}`, "the mission has a leg or a pose of the wrong shape")
	case result.Found == nil && err == nil && len(result.Legs) > 0 && (result.Frame != nil || result.Legs[0].Poses != nil):
		return p.missionRoute(result.jsonMission)
	case result.Found == nil && (err != nil || len(result.Path)+len(result.Waypoints)+len(result.Trips) == 0):
		return nil, errOtherJSON
	case isFault:
		return nil, err
	case err != nil:
		return nil, fault.New(errPoint.Error(), "the JSON has no list of points as its path or its waypoints")
	case result.Found != nil && !*result.Found:
		return nil, fault.New("", "this result says that no route was found")
	case result.Unit == "cell" || result.Unit == "" && p.opt.Cells:
		frame = grid.Frame{}
	}
	route := result.route(frame)
	if len(result.Trips) > 0 || result.Trips != nil && len(route.Points) == 0 {
		route = &Route{Trips: []Trip{}}
	}
	for _, t := range result.Trips {
		trip := Trip{Robot: max(int(t.Robot), 1), Route: *t.route(frame)}
		route.Points, route.Trips = append(route.Points, trip.Points...), append(route.Trips, trip)
	}
	return route, nil
}

// A jsonTrip is the route of a result, or of one of its trips.
type jsonTrip struct {
	Robot           jsonNumber
	Path, Waypoints []jsonPoint
	Stops, Groups   json.RawMessage // They are left aside unless they have the shape of ours.
}

// route converts the trip to cells, from the frame that its waypoints are in.
func (t jsonTrip) route(frame grid.Frame) *Route {
	route := t.way(frame)
	var stops []jsonStop
	if json.Unmarshal(t.Stops, &stops) == nil {
		for _, s := range stops {
			route.Stops = append(route.Stops, Stop{At: frame.FromWorld(grid.Point(s.at)), Targets: s.targets})
		}
	}
	if json.Unmarshal(t.Groups, &route.Groups) != nil {
		route.Groups = nil
	}
	return route
}

func (t jsonTrip) way(frame grid.Frame) *Route {
	inCells := func(points []jsonPoint, frame grid.Frame) []grid.Point {
		cells := make([]grid.Point, len(points))
		for i, at := range points {
			cells[i] = frame.FromWorld(grid.Point(at))
		}
		return cells
	}
	if len(t.Path) == 0 {
		return &Route{Points: inCells(t.Waypoints, frame)}
	}
	return &Route{Points: inCells(t.Path, grid.Frame{}), Stepwise: true, Waypoints: inCells(t.Waypoints, frame)}
}
