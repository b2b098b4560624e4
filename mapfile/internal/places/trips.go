package places

import (
	"cmp"
	"strconv"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/table"
)

// A Trip is the part of a route that one robot drives in one go.
type Trip struct {
	Robot int // from 1
	Route
}

// tripColumns divides the rows of a table by its columns robot and trip, if it has either.
type tripColumns struct {
	robot, trip int               // the columns, or -1
	last        [2]string         // their values in the last row
	places      map[[2]string]int // in trips, of each pair of their values
	named       map[string]int    // robots that have a name and no number are counted as they come
	trips       []Trip
}

// add takes the next row, whose point is at. The rows of different trips may be
// mixed, as in a log of several robots. An empty field means the same as the one above.
func (c *tripColumns) add(header []string, row table.Row, at grid.Point) {
	if c.places == nil {
		c.robot, c.trip = headingIn(header, "robot"), headingIn(header, "trip")
		c.places, c.named = map[[2]string]int{}, map[string]int{}
	}
	if c.robot < 0 && c.trip < 0 {
		return
	}
	for i, column := range [2]int{c.robot, c.trip} {
		if column >= 0 {
			c.last[i] = cmp.Or(row.Field(column), c.last[i])
		}
	}
	place, known := c.places[c.last]
	if !known {
		place = len(c.trips)
		c.places[c.last] = place
		c.trips = append(c.trips, Trip{Robot: c.number(c.last[0])})
	}
	c.trips[place].Points = append(c.trips[place].Points, at)
}

func (c *tripColumns) number(robot string) int {
	if n, err := strconv.Atoi(robot); err == nil && n > 0 && len(c.named) == 0 {
		return n
	}
	c.named[robot] = cmp.Or(c.named[robot], len(c.named)+1)
	return c.named[robot]
}
