package report

import (
	"slices"
	"strconv"
)

// A crewTable describes the robots and the trips of a plan, whose routes are already in the answer.
type crewTable struct {
	worker      string   // "robot" or "picker"
	robots      int      // idle ones included
	sumColumns  []string // the headings of what sums returns
	sums        func(trips []int) []string
	tripColumns []string   // more headings for the trips,
	tripCells   [][]string // and their cells
}

// shareOut names each route, and adds the tables that choose one robot's trips, or one trip.
func (a *Answer) shareOut(crew crewTable) {
	a.Together = true
	var all []int
	byRobot := make([][]int, crew.robots)
	for i, route := range a.Routes {
		all = append(all, i)
		byRobot[route.Robot] = append(byRobot[route.Robot], i)
	}
	robots := Choices{ID: "robots", Title: capital(crew.worker) + "s", Columns: slices.Concat([]string{"Who", "Trips"}, crew.sumColumns)}
	trips := Choices{ID: "trips", Title: "Trips", Columns: slices.Concat([]string{"Trip"}, crew.sumColumns, crew.tripColumns)}
	row := func(name string, own []int) Choice {
		return Choice{Cells: append([]string{name, strconv.Itoa(len(own))}, crew.sums(own)...), Routes: own}
	}
	robots.Rows = []Choice{row("All", all)}
	if crew.robots == 1 {
		trips.Rows = []Choice{{Cells: slices.Concat([]string{"All"}, crew.sums(all), make([]string, len(crew.tripColumns))), Routes: all}}
	}
	for robot, own := range byRobot {
		who := capital(crew.worker) + " " + strconv.Itoa(robot+1)
		robots.Rows = append(robots.Rows, row(who, own))
		for _, i := range own {
			number := strconv.Itoa(i + 1)
			switch {
			case crew.robots == 1:
				a.Routes[i].Name = "Trip " + number
			case len(own) == 1:
				a.Routes[i].Name = who
			default:
				a.Routes[i].Name = who + ", trip " + number
			}
			trip := Choice{Cells: append([]string{number}, crew.sums([]int{i})...), Routes: []int{i}}
			if crew.tripCells != nil {
				trip.Cells = append(trip.Cells, crew.tripCells[i]...)
			}
			trips.Rows = append(trips.Rows, trip)
		}
	}
	if crew.robots > 1 {
		a.Choices = append(a.Choices, robots)
	}
	if len(all) > 0 {
		a.Choices = append(a.Choices, trips)
	}
}
