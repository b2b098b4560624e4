// Package motion is the one cost of driving: how long a robot takes for a straight
// leg and for a turn on the spot, each from rest to rest.
//
// A cost is a time, given as the distance that the robot drives in it at top speed.
// So costs compare with the lengths of a floor, whatever the robot.
package motion

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A Model prices the legs and turns of one robot.
type Model struct {
	speed     float64
	perRadian float64 // the cost of turning one radian at the top rate
	ramp      float64 // the distance of speeding up to the top and braking again
	turnRamp  float64 // the same for a turn, in radians
}

// New returns the model of a robot with those limits, in cells, radians and
// seconds. An acceleration of 0 stands for no limit.
func New(speed, turnRate, accel, turnAccel float64) Model {
	m := Model{speed: speed, perRadian: speed / turnRate}
	if accel > 0 {
		m.ramp = speed * speed / accel
	}
	if turnAccel > 0 {
		m.turnRamp = turnRate * turnRate / turnAccel
	}
	return m
}

// restToRest returns how far the top speed would go in the time that way takes.
func restToRest(way, ramp float64) float64 {
	if way >= ramp {
		return way + ramp
	}
	return 2 * math.Sqrt(way*ramp) // It brakes before it is at top speed.
}

// Drive returns the cost of a leg of that length.
func (m *Model) Drive(length float64) float64 { return restToRest(length, m.ramp) }

// Spin returns the cost of turning by that many radians.
func (m *Model) Spin(angle float64) float64 { return m.perRadian * restToRest(angle, m.turnRamp) }

// Leg returns the cost of driving from a to b.
func (m *Model) Leg(a, b grid.Point) float64 { return m.Drive(sight.Distance(a, b)) }

// Turn returns the cost of turning at b, on the way from a to c, by [Angle].
func (m *Model) Turn(a, b, c grid.Point) float64 { return m.Spin(Angle(a, b, c)) }

// Bend returns the cost of a typical bend in a leg: one more stop, and a radian's turn.
func (m *Model) Bend() float64 { return m.ramp + m.Spin(1) }

// Cost returns the cost of a route with no leg of no length, by [Angle].
func (m *Model) Cost(route []grid.Point) float64 {
	cost := 0.0
	for i := 1; i < len(route); i++ {
		cost += m.Leg(route[i-1], route[i])
		if i > 1 {
			cost += m.Turn(route[i-2], route[i-1], route[i])
		}
	}
	return cost
}

// Seconds converts a cost to a time.
func (m *Model) Seconds(cost float64) float64 { return cost / m.speed }

// Measure returns the exact length, radians of turning and cost of any route.
func (m *Model) Measure(route []grid.Point) (length, turning, cost float64) {
	var before grid.Point // the waypoint that the last leg began on
	for i := 1; i < len(route); i++ {
		a, b := route[i-1], route[i]
		if a == b {
			continue
		}
		if length > 0 {
			angle := ExactAngle(before, a, b)
			turning += angle
			cost += m.Spin(angle)
		}
		way := sight.Distance(a, b)
		length += way
		cost += m.Drive(way)
		before = a
	}
	return length, turning, cost
}

// ExactCost returns the cost of [Model.Measure].
func (m *Model) ExactCost(route []grid.Point) float64 {
	_, _, cost := m.Measure(route)
	return cost
}

// A Range is the most that one trip may cost.
type Range struct {
	Model
	Limit float64
}

// For returns the range of a robot that can drive and turn for that many seconds.
func (m *Model) For(seconds float64) *Range { return &Range{*m, seconds * m.speed} }

// Far returns the range of a robot that can drive that many cells, however it turns.
func Far(length float64) *Range { return &Range{Model{speed: 1}, length} }

// Allows reports whether a trip may cost that much. It overlooks the error of
// adding up the same legs in another order.
func (r *Range) Allows(cost float64) bool { return cost <= r.Limit*(1+1e-12) }

// ExactAngle returns the change of heading at b, from 0 to π. It is 0 beside a leg of no length.
func ExactAngle(a, b, c grid.Point) float64 {
	if a == b || b == c {
		return 0
	}
	ux, uy, vx, vy := b.X-a.X, b.Y-a.Y, c.X-b.X, c.Y-b.Y
	return math.Abs(math.Atan2(ux*vy-uy*vx, ux*vx+uy*vy))
}

// Angle returns [ExactAngle] to within 0.004. That is
// near enough to choose between routes, and several times faster than Atan2.
func Angle(a, b, c grid.Point) float64 {
	ux, uy, vx, vy := b.X-a.X, b.Y-a.Y, c.X-b.X, c.Y-b.Y
	dot, cross := ux*vx+uy*vy, math.Abs(ux*vy-uy*vx)
	sum := math.Abs(dot) + cross
	if sum == 0 {
		return 0
	}
	// z is the tangent of the angle's distance from the middle of its quadrant.
	z := (math.Abs(dot) - cross) / sum
	return math.Pi/2 - math.Copysign(math.Pi/4+z*(math.Pi/4+0.273*(1-math.Abs(z))), dot)
}
