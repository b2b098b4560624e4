package nav2

import (
	"encoding/json"
	"io"
	"iter"
	"math"
)

// missionSpacing is the most metres between poses. Nav2's MPPI controller aligns
// the robot to a path only if its poses are about this dense.
const missionSpacing = 0.025

// A Leg is one FollowPath goal. It begins where the one before it ended.
type Leg struct {
	Poses []Pose // only one, if the robot is at the stop already
	Stop  *Stop  // at the last pose; nil if the leg ends only to keep the controller on course
}

// Legs cuts the route into goals that a controller follows to their ends. Poses
// are at most 0.025 m apart. A leg ends at each stop, and at the last corner
// before it would come back on itself: any two of its poses that are s apart along
// it are at least min(s/2, 0.3 m) apart in a straight line. Its last pose has the
// heading that [Route.Pose] gives.
//
// A route that [Route.WriteMission] refuses has no legs.
func (r Route) Legs() iter.Seq[Leg] {
	return func(yield func(Leg) bool) {
		if r.checkDrivable() != nil {
			return
		}
		var driven trail
		end := func(at int, stop *Stop) bool {
			leg := Leg{Poses: append(driven.poses, r.Pose(at)), Stop: stop}
			driven = trail{}
			return yield(leg)
		}
		last := len(r.Points) - 1
		for i := range last {
			stop, next := r.stopAt(i), r.line(i, missionSpacing)
			if (stop != nil || driven.comesBack(next)) && !end(i, stop) {
				return
			}
			driven.extend(next)
		}
		if stop := r.stopAt(last); stop != nil || len(driven.poses) > 0 || len(r.Stops) == 0 {
			end(last, stop)
		}
	}
}

// A trail is a leg so far, but for its last pose.
type trail struct {
	poses   []Pose
	length  float64
	squares map[[2]int32][]mark // the poses, sorted into squares to find those near a place
}

// squareOf returns the square that holds a place. All that is within the
// clearance of a place lies in four squares.
func squareOf(x, y float64) [2]int32 {
	const side = 2.02 * clearance
	return [2]int32{int32(math.Floor(x / side)), int32(math.Floor(y / side))}
}

func (t *trail) extend(l line) {
	if t.squares == nil {
		t.squares = map[[2]int32][]mark{}
	}
	for k := range l.steps {
		m := l.mark(k, t.length)
		square := squareOf(m.x, m.y)
		t.squares[square] = append(t.squares[square], m)
		t.poses = append(t.poses, l.pose(k))
	}
	t.length += l.length
}

// comesBack reports whether a controller could confuse a pose of l with one of the trail.
func (t *trail) comesBack(l line) bool {
	const near = 1.01 * clearance
	for k := 1; k <= l.steps && len(t.poses) > 0; k++ {
		m := l.mark(k, t.length)
		first := squareOf(m.x-near, m.y-near)
		for i := range int32(4) {
			for _, earlier := range t.squares[[2]int32{first[0] + i%2, first[1] + i/2}] {
				if confusable(earlier, m) {
					return true
				}
			}
		}
	}
	return false
}

// WriteMission writes [Route.Legs] as JSON, a leg to a line:
//
//	{"frame":"map","legs":[
//	{"poses":[[1,2,0],[1.025,2,1.57]],"stop":{"name":"desk","yaw":1.57,"dwell":5}}
//	]}
//
// A pose is x, y and yaw. A stop has no yaw if any heading will do.
func (r Route) WriteMission(w io.Writer) error {
	if err := r.checkDrivable(); err != nil {
		return err
	}
	p := &printer{w: w}
	p.text(`{"frame":"map","legs":[`)
	separator := "\n"
	for leg := range r.Legs() {
		p.text(separator)
		separator = ",\n"
		leg.write(p)
		if !p.more() {
			break
		}
	}
	p.text("\n]}\n")
	return p.flush()
}

func (leg Leg) write(p *printer) {
	p.text(`{"poses":[`)
	for i := 0; i < len(leg.Poses) && p.more(); i++ {
		if i > 0 {
			p.text(",")
		}
		p.fill("[#,#,#]", 6, leg.Poses[i].X, leg.Poses[i].Y, leg.Poses[i].Yaw)
	}
	p.text("]")
	if stop := leg.Stop; stop != nil {
		name, _ := json.Marshal(stop.Name) // a string always has a JSON form
		p.text(`,"stop":{"name":` + string(name))
		if stop.Yaw != nil {
			p.fill(`,"yaw":#`, 6, *stop.Yaw)
		}
		p.fill(`,"dwell":#}`, 6, stop.Dwell)
	}
	p.text("}")
}
