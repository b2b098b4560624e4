package proof

import "github.com/tilewalk/tilewalk/internal/graph"

// With straight moves only, the colour of its end decides whether a route's
// length is odd or even. A fixed end makes all lengths differ by two steps, so a
// bound within two steps of the best route proves it.
//
// A free end gets the same from a surcharge. If the best route has U steps, a
// shorter one has at most U-1, and at most U-2 if it ends on the same colour as
// the best. So ending there is made to cost one step more, and still every
// shorter route costs at most U-1.

// fixed may ask the route about our numbers: they run along a tour, which keeps ties in place.
func (s *Solver) fixed(a, b int32) bool { return s.route.Fixed(a, b) }

func (s *Solver) surcharges() bool { return s.route.Odd != nil && !s.route.FixedEnd }

// cost returns an edge's length and its surcharge.
func (s *Solver) cost(e graph.Edge) int64 {
	if int(e.B) == s.n-1 && s.surcharges() && (s.route.Odd[s.nodes[e.A]] != s.route.Odd[0]) == (s.best.Length/s.unit%2 == 1) {
		return e.Length + s.unit
	}
	return e.Length
}

func (s *Solver) columnCost(e graph.Edge) float64 { return float64(s.cost(e) / s.unit) }

// mostCost returns the most that a route shorter than the best can cost.
func (s *Solver) mostCost() int64 {
	if s.route.Odd != nil && s.route.FixedEnd {
		return s.best.Length - 2*s.unit
	}
	return s.best.Length - s.unit
}

// lengthFor turns a bound on the cost of routes shorter than the best into a
// bound on the length of all routes.
func (s *Solver) lengthFor(cost int64) int64 {
	if cost > s.mostCost() {
		return s.best.Length
	}
	if s.surcharges() {
		// Costs go in steps of two from the most, and a length is at most one less.
		cost = s.mostCost() - (s.mostCost()-cost)/(2*s.unit)*2*s.unit - s.unit
	}
	return s.route.RoundUp(cost)
}
