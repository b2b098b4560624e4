package places

import (
	"math"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
)

// A heading is the way to face at a place. The zero value is none.
type heading struct {
	angle float64
	unit  angleUnit
}

type angleUnit uint8

const (
	noHeading angleUnit = iota
	radians
	degrees
	unstated // radians, unless the file has an angle that is too large for that
)

// rotationWords mark a column or a key that says which way something faces.
var rotationWords = []string{"orientation", "orient", "ori", "rotation", "rot", "quaternion", "quat", "q", "rpy", "euler", "attitude"}

// angleWords name a heading that is one number, the likeliest first.
var angleWords = []string{"yaw", "theta", "heading", "θ", "th", "psi", "phi", "angle", "orientation", "rotation", "rot"}

// A headingPlan says which columns hold the heading.
type headingPlan struct {
	angle      int // or -1
	unit       angleUnit
	quaternion [4]int // x, y, z and w; -1 for each that is missing
	// A lone w may be a width or a weight, so it is no mistake if it is no rotation.
	doubtful bool
	lacksW   bool // the angle is the z of a rotation, which might be half a quaternion
}

var noHeadings = headingPlan{angle: -1, quaternion: [4]int{-1, -1, -1, -1}}

func planHeading(header []string) headingPlan {
	header = header[:min(len(header), 1000)] // The search for a quaternion is quadratic.
	plan, split := noHeadings, make([][]string, len(header))
	for i, h := range header {
		split[i] = words(h)
		if w := split[i]; len(w) == 1 && len(w[0]) == 2 && strings.Contains("qo", w[0][:1]) && strings.Contains("xyzw", w[0][1:]) {
			split[i] = []string{"q", w[0][1:]}
		}
	}
	find := func(prefix []string, last string) int {
		return slices.IndexFunc(split, func(w []string) bool {
			return len(w) == len(prefix)+1 && w[len(prefix)] == last && slices.Equal(w[:len(prefix)], prefix)
		})
	}
	for _, w := range split {
		if len(w) == 0 || w[len(w)-1] != "w" || len(w) > 1 && !hasAny(w, rotationWords) || plan.quaternion[3] >= 0 && !plan.doubtful {
			continue
		}
		prefix := w[:len(w)-1]
		if z := find(prefix, "z"); z >= 0 && len(prefix) > 0 {
			plan.quaternion, plan.doubtful = [4]int{find(prefix, "x"), find(prefix, "y"), z, find(prefix, "w")}, false
		} else if z >= 0 {
			plan.quaternion, plan.doubtful = [4]int{-1, -1, z, find(nil, "w")}, true
		}
	}
	for _, name := range angleWords {
		for i, w := range split {
			unit, bare := unitIn(w)
			if plan.angle < 0 && len(bare) > 0 && bare[len(bare)-1] == name && (len(bare) == 1 || name == "yaw" && !hasAny(bare, settingWords) || hasAny(bare, positionWords)) {
				plan.angle, plan.unit = i, unit
			}
		}
	}
	if plan.angle >= 0 && strings.Contains(header[plan.angle], "°") {
		plan.unit = degrees
	}
	if plan.angle < 0 && plan.quaternion[3] < 0 {
		// With no w, a rotation about z is one of Euler's angles.
		plan.unit = unstated
		plan.angle = slices.IndexFunc(split, func(w []string) bool {
			return len(w) > 1 && w[len(w)-1] == "z" && w[0] != "q" && hasAny(w, rotationWords)
		})
		plan.lacksW = plan.angle >= 0
	}
	return plan
}

// unitIn takes the unit off the end of a name such as "yaw (deg)".
func unitIn(name []string) (angleUnit, []string) {
	if len(name) > 1 {
		switch name[len(name)-1] {
		case "deg", "degree", "degrees":
			return degrees, name[:len(name)-1]
		case "rad", "radian", "radians":
			return radians, name[:len(name)-1]
		}
	}
	return unstated, name
}

// read returns the heading of a row, or else the text that stands in its place.
func (h headingPlan) read(row table.Row) (_ heading, unread string) {
	if field := row.Field(h.angle); field != "" {
		return readAngle(field, h.unit)
	}
	if row.Field(h.quaternion[2]) == "" && row.Field(h.quaternion[3]) == "" {
		return heading{}, ""
	}
	var q [4]float64
	var fields []string
	for i, column := range h.quaternion {
		if field := row.Field(column); field != "" {
			q[i], _ = table.Number(field)
			fields = append(fields, field)
		}
	}
	if isRotation(q) {
		return yawOf(q), ""
	}
	if h.doubtful {
		return heading{}, ""
	}
	return heading{}, strings.Join(fields, " ")
}

func readAngle(field string, unit angleUnit) (_ heading, unread string) {
	number := strings.TrimRight(field, "°degra ")
	switch strings.TrimSpace(field[len(number):]) {
	case "":
	case "°", "deg":
		unit = degrees
	case "rad":
		unit = radians
	default:
		return heading{}, field
	}
	if v, ok := table.Number(number); ok {
		return heading{v, unit}, ""
	}
	return heading{}, field
}

// isRotation allows for a quaternion that was typed with one or two decimals.
func isRotation(q [4]float64) bool {
	return math.Abs(math.Hypot(math.Hypot(q[0], q[1]), math.Hypot(q[2], q[3]))-1) < 0.02
}

// yawOf takes x, y, z and w.
func yawOf(q [4]float64) heading {
	x, y, z, w := q[0], q[1], q[2], q[3]
	return heading{math.Atan2(2*(w*z+x*y), w*w+x*x-y*y-z*z), radians}
}

func (p *placeReader) headingOf(plan headingPlan, row table.Row) heading {
	h, unread := plan.read(row)
	p.warnOfHeading(unread, row.Line)
	if plan.lacksW && h.angle != 0 && p.targets {
		p.warnOnce("a rotation with a z and no w is read as an angle, not as a quaternion: line %d", row.Line)
	}
	return h
}

// warnOfHeading speaks once of the headings that are neither angles nor rotations.
func (p *placeReader) warnOfHeading(unread string, line int) {
	if unread != "" && p.targets {
		p.warnOnce("headings that are no angle and no unit quaternion are left out: %s on line %d", fault.Quote(unread), line)
	}
}

// A headingList collects the headings of a file, whose unit is known only at its end.
type headingList struct {
	all       []heading // may stop short
	large     float64   // the first angle that is too large for radians
	largeLine int
}

func (l *headingList) add(row, line int, h heading) {
	if h.unit == noHeading {
		return
	}
	l.all = append(append(l.all, make([]heading, row-len(l.all))...), h)
	const fullTurn = 6.3 // as it is typed
	if h.unit == unstated && math.Abs(h.angle) > fullTurn && l.largeLine == 0 {
		l.large, l.largeLine = h.angle, line
	}
}

// radians returns NaN for a row that has no heading.
func (l *headingList) radians(warn func(string, ...any)) []float64 {
	if l.largeLine > 0 {
		warn("headings are read as degrees, because %v on line %d is too large for radians; to say so, name them yaw_deg", l.large, l.largeLine)
	}
	yaws := make([]float64, len(l.all))
	for i, h := range l.all {
		switch {
		case h.unit == noHeading:
			yaws[i] = math.NaN()
		case h.unit == degrees || h.unit == unstated && l.largeLine > 0:
			yaws[i] = h.angle / 180 * math.Pi
		default:
			yaws[i] = h.angle
		}
	}
	return yaws
}
