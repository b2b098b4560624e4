package places

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/table"
)

// A ListedTrip is the rows of a table that one trip serves, in order.
type ListedTrip struct {
	Robot int // from 1
	Rows  []int
}

// firstColumn returns the first of these columns that the table has, or -1.
func (t *Targets) firstColumn(names ...string) int {
	for _, name := range names {
		if column, ok := t.Column(name); ok {
			return column
		}
	}
	return -1
}

// Trips reads the table as a plan that gives each row a robot, a trip or both, as the CSV
// of a plan does. The CSV of a tour is one trip, and any other table without such a column
// has none. A row with neither is in no trip.
// The rows of a trip are in the order of their stop numbers, and numbered says whether they have any.
func (t *Targets) Trips() (trips []ListedTrip, numbered bool) {
	robot, trip := t.firstColumn("stop_robot", "robot", "picker"), t.firstColumn("stop_trip", "trip")
	stop := t.firstColumn("stop_order", "stop")
	// Anywhere else than where we write it, a column of that name holds a customer's order.
	if order := t.firstColumn("order"); stop < 0 && trip >= 0 && order == trip+1 {
		stop = order
	}
	oneTour := robot < 0 && trip < 0 && listsStops(t.Header)
	if oneTour {
		stop = 0
	}
	field := func(row, column int) string {
		if column < 0 {
			return ""
		}
		return strings.TrimSpace(t.Row(row)[column])
	}
	robots := tripColumns{named: map[string]int{}}
	places, stops := map[[2]string]int{}, make([]float64, len(t.Cells))
	numbered = stop >= 0
	for row := range t.Cells {
		key := [2]string{field(row, robot), field(row, trip)}
		if key == [2]string{} && (!oneTour || field(row, stop) == "") {
			continue
		}
		place, known := places[key]
		if !known {
			place = len(trips)
			places[key], trips = place, append(trips, ListedTrip{Robot: robots.number(key[0])})
		}
		trips[place].Rows = append(trips[place].Rows, row)
		number, ok := table.Number(field(row, stop))
		stops[row], numbered = number, numbered && ok
	}
	for i := 0; numbered && i < len(trips); i++ {
		slices.SortStableFunc(trips[i].Rows, func(a, b int) int { return cmp.Compare(stops[a], stops[b]) })
	}
	return trips, numbered
}

// Match returns, for each row, the row of list that it repeats, or -1: one with the same
// place, and the same value in every column that both have. Equal rows are paired off in order.
func (t *Targets) Match(list *Targets) []int {
	list = cmp.Or(list, new(Targets))
	var own, others []int
	for other, name := range list.Header {
		if column, ok := t.Column(name); ok {
			own, others = append(own, column), append(others, other)
		}
	}
	type key struct {
		cell   grid.Cell
		values string
	}
	keyOf := func(of *Targets, row int, columns []int) key {
		fields, values := of.Row(row), make([]string, len(columns))
		for i, column := range columns {
			// A CSV of ours puts a quote before what a spreadsheet would run.
			values[i] = strings.TrimPrefix(strings.TrimSpace(fields[column]), "'")
			if number, ok := table.Number(values[i]); ok {
				values[i] = strconv.FormatFloat(number, 'g', -1, 64)
			}
		}
		return key{of.Cells[row], strings.Join(values, "\x00")}
	}
	waiting := map[key][]int{}
	for row := range list.Cells {
		k := keyOf(list, row, others)
		waiting[k] = append(waiting[k], row)
	}
	matches := slices.Repeat([]int{-1}, len(t.Cells))
	for row := range matches {
		k := keyOf(t, row, own)
		rows := waiting[k]
		if len(rows) > 0 {
			matches[row] = rows[0]
		}
		// The last stays, so that a row too many is seen to repeat it.
		if len(rows) > 1 {
			waiting[k] = rows[1:]
		}
	}
	return matches
}
