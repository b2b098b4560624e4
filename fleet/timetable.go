package fleet

import "github.com/tilewalk/tilewalk/tour"

// A Timetable says when a robot is where, in seconds from the beginning of its trip.
type Timetable struct {
	Dwells   []float64 // by stop: the sum of its targets'
	Waits    []float64 // of each target, in the order of the stops and their Targets
	Arrivals []float64 // by stop; nil without a speed
	Seconds  float64   // of the whole trip; 0 without a speed
}

// Time returns the timetable of any route, such as one of [tour.Plan], at a speed in cells
// a second. dwell returns the time spent on a target, and may be nil.
func Time(route tour.Result, speed float64, dwell func(target int) float64) Timetable {
	t := Timetable{Dwells: make([]float64, len(route.Stops))}
	waited := 0.0
	for i, stop := range route.Stops {
		if speed > 0 {
			t.Arrivals = append(t.Arrivals, stop.Cost/speed+waited)
		}
		for k := 0; dwell != nil && k < len(stop.Targets); k++ {
			wait := dwell(stop.Targets[k])
			t.Dwells[i], t.Waits = t.Dwells[i]+wait, append(t.Waits, wait)
		}
		waited += t.Dwells[i]
	}
	if speed > 0 {
		t.Seconds = route.Cost/speed + waited
	}
	return t
}
