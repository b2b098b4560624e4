package places

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// maxRouteMB bounds a route in JSON or in moves.
const maxRouteMB = 256

// A Route is anyone's route, not yet checked. It has either Points or Moves.
type Route struct {
	Points []grid.Point // in cell coordinates, where a cell's centre is a whole number
	// Stepwise says that Points is the path of a result in JSON, which lists
	// every cell entered. Other files may list only the corners.
	Stepwise bool
	// OnlyStops says that the file is a tour's table of stops, so that Points has
	// neither the start nor the corners.
	OnlyStops bool
	// Waypoints are those of such a result, which at any angle are the route itself.
	Waypoints []grid.Point
	Moves     []grid.Move // from a start that the file does not give
	// Trips is set if the file divides the route into trips. Points then holds them all in turn.
	// It is empty, but not nil, for a plan that needs no trip.
	Trips []Trip
	// Stops and Groups are what a result in JSON says that the route serves.
	Stops    []Stop
	Groups   []string
	Warnings []string
}

// idle reports whether r is a plan that needs no trip, as for a list with no targets.
func (r *Route) idle() bool { return r.Trips != nil && len(r.Trips) == 0 }

// A Stop is a place where a route serves targets.
type Stop struct {
	At      grid.Point
	Targets []int // their places in the list, from 0; nil if the file does not say
}

// ReadRoute reads a route on m: the JSON of a result, a JSON list of points, a
// table as for [Map.ReadTargets], a mission, Nav2 waypoints, a FollowPath goal, or moves
// spelt as [grid.Path.Moves] spells them.
func ReadRoute(m *layout.Map, r io.Reader, opt Options) (*Route, error) {
	p, err := openPlaces(m, r, opt)
	if err != nil {
		return nil, fault.InFile(opt.Name, err)
	}
	route, err := p.readRoute()
	if err == nil && len(route.Points)+len(route.Moves) == 0 && !route.idle() {
		err = fault.New("list one point to a line, as in 5,1", "the file holds no points and no moves")
	}
	if err != nil {
		return nil, fault.InFile(opt.Name, err)
	}
	route.Warnings = p.allWarnings()
	return route, nil
}

func (p *placeReader) readRoute() (*Route, error) {
	head := p.head()
	if titles, ok := findDocument(head, p.opt.Name); ok && !isJSON([]byte(strings.TrimSpace(head[titles]))) {
		return p.readPoints()
	}
	start := p.lines.Hold()
	from, tabular := start, false
	var parse func([]byte, int) (*Route, error)
	for n := 0; n < source.SniffLines && len(p.lines.Since(start)) < source.SniffBytes; n++ {
		here := p.lines.Mark()
		line, _ := p.lines.Next()
		line = bytes.TrimSpace(line)
		switch {
		case len(line) == 0:
		case isJSON(line) && !tabular:
			parse, from, n = p.parseJSON, here, source.SniffLines
		case p.isMoves(line):
			if parse == nil && !tabular {
				parse, from = parseMoves, here
			}
		case bytes.ContainsAny(line, ",;\t") && bytes.ContainsAny(line, "0123456789"):
			parse, from, tabular = nil, start, true // a table, whatever its title spells
		}
	}
	p.lines.Rewind(from)
	if parse != nil {
		if p.bytes > maxRouteMB<<20 {
			return nil, source.TooLarge("the route", maxRouteMB)
		}
		text, err := source.ReadRest(p.lines, "the route", maxRouteMB)
		if err != nil {
			return nil, err
		}
		route, err := parse(text, from.NextLine())
		if !errors.Is(err, errOtherJSON) {
			return route, err
		}
		p.lines.Rewind(from) // It is JSON of some other shape.
	}
	return p.readPoints()
}

// readPoints reads a route from any file of places.
func (p *placeReader) readPoints() (*Route, error) {
	route := new(Route)
	var trips tripColumns
	err := p.read(func(found place) {
		trips.add(p.header, found.row, p.frame.FromWorld(found.at))
		route.Points = append(slices.Grow(route.Points, max(p.rows-len(route.Points), 0)), p.frame.FromWorld(found.at))
	})
	route.Trips, route.OnlyStops = trips.trips, listsStops(p.header)
	return route, err
}

// listsStops reports whether a table has the columns that the CSV of a tour adds.
func listsStops(header []string) bool {
	has := func(headings []string, name string) bool {
		return slices.Contains(headings, name) || slices.Contains(headings, "stop_"+name)
	}
	return len(header) > 0 && has(header[:1], "order") && has(header, "distance")
}

// isJSON tells JSON from a goal in YAML's braces, and from rows such as [5, 1].
func isJSON(line []byte) bool {
	if len(line) == 0 {
		return false
	}
	rest := bytes.TrimSpace(line[1:])
	switch line[0] {
	case '{':
		return len(rest) == 0 || rest[0] == '"'
	case '[':
		return len(rest) == 0 || rest[0] == '[' || rest[0] == '{' || rest[0] == ']'
	}
	return false
}

// isMoves reports whether line is moves, if perhaps with a slip among them.
func (p *placeReader) isMoves(line []byte) bool {
	if _, ok := p.m.FindShelf(string(line[:min(len(line), 100)])); ok {
		return false
	}
	moves, others := 0, 0
	for _, c := range line {
		switch {
		case strings.IndexByte("RDLUrdlu", c) >= 0:
			moves++
		case strings.IndexByte(moveGaps+"()", c) < 0:
			others++
		}
	}
	return moves > 2*others
}

const moveGaps = " \t\n,;\""

// parseMoves reads text, whose first line is numbered line.
func parseMoves(text []byte, line int) (*Route, error) {
	b := source.NewBlock(text, line)
	route := new(Route)
	for i := 0; i < len(b.Text); i++ {
		if strings.IndexByte(moveGaps, b.Text[i]) >= 0 {
			continue
		}
		move, size := grid.Right, 0
		for ; move <= grid.UpRight; move++ {
			name := move.String()
			word := string(b.Text[i:min(i+len(name), len(b.Text))])
			if strings.EqualFold(word, name) || len(word) == 4 && strings.EqualFold(word, "("+name[2:3]+name[1:2]+")") {
				size = len(name)
				break
			}
		}
		if size == 0 {
			return nil, fault.Saying(b.At(i), "moves are R, D, L and U, and diagonals such as (DR)", "%q is not a move", b.Symbol(b.Text[i]))
		}
		route.Moves = append(route.Moves, move)
		i += size - 1
	}
	return route, nil
}
