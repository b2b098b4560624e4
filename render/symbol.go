package render

import (
	"math"
	"strconv"
)

// markLooks gives each kind of mark its name, and its look in a terminal.
var markLooks = [markKinds]struct {
	name   string
	letter rune
	style  style
}{
	Stop:      {"stop", '*', yellow},
	Start:     {"start", 'S', green},
	End:       {"end", 'E', green},
	Exit:      {"exit", 'E', green},
	Target:    {"target", '*', yellow},
	Skipped:   {"not visited", 'X', red},
	Decision:  {"decision", '◆', yellow},
	Collision: {"illegal step", '!', red},
	Shelf:     {"shelf", '#', yellow},
}

// byImportance orders the kinds by their claim to room.
var byImportance = [markKinds]MarkKind{Collision, Start, End, Exit, Skipped, Stop, Decision, Target, Shelf}

// numeral returns the number that the mark shows, if any.
func (m Mark) numeral() string {
	if m.Number > 0 && (m.Kind == Stop || m.Kind == Decision) {
		return strconv.Itoa(m.Number)
	}
	return ""
}

// A symbol is a mark at full size.
type symbol struct {
	kind    MarkKind
	numeral string
	radius  float64
}

func (s symbol) font() typeface {
	if s.kind == Decision {
		return typeface{s.radius * 1.05, true}
	}
	return typeface{s.radius * 1.2, true}
}

// stretch is how far a long number pushes out each side of the symbol.
func (s symbol) stretch() float64 {
	return max(float64(len(s.numeral))*0.28*s.font().size-0.68*s.radius, 0)
}

func (s symbol) box(at point) box {
	r := s.radius
	if s.kind == Collision {
		r *= 1.15
	}
	return boxAround(at, 2*(r+s.stretch()), 2*r)
}

func (s symbol) draw(at point) []item {
	r, wide := s.radius, pt(s.stretch(), 0)
	text := func(text string, k ink) item { return label{at, text, s.font(), alignCentre, k} }
	outlined := func(fill, edge ink, ring []point) []item {
		return []item{filled(fill, ring), polyline(edge, 1.25, append(ring, ring[0])...)}
	}
	switch s.kind {
	case Start:
		return []item{disc(paper, at, r+1.25), disc(goodInk, at, r), text("S", paper)}
	case End:
		return append(outlined(textInk, paper, regular(at, r*1.35, 4, math.Pi/4)), text("E", paper))
	case Exit:
		return append(outlined(goodInk, paper, regular(at, r*1.35, 4, math.Pi/4)), text("E", paper))
	case Target:
		return []item{disc(textInk, at, r*0.75), disc(noticeInk, at, r*0.75-1.25), disc(textInk, at, r*0.22)}
	case Skipped:
		c := regular(at, r*0.85, 4, math.Pi/4)
		cross := [][]point{{c[0], c[2]}, {c[1], c[3]}}
		return []item{stroke{cross, r*0.36 + 3, paper}, stroke{cross, r * 0.36, faultInk}}
	case Collision:
		return append(outlined(faultInk, paper, regular(add(at, pt(0, r*0.1)), r*1.45, 3, -math.Pi/2)), text("!", paper))
	case Shelf:
		return outlined(shelfInk, textInk, regular(at, r, 4, math.Pi/4))
	case Decision:
		if s.numeral == "" {
			return outlined(noticeInk, textInk, regular(at, r*0.8, 4, 0))
		}
		c := regular(at, r*1.25, 4, 0)
		ring := []point{add(c[0], wide), add(c[1], wide), sub(c[1], wide), sub(c[2], wide), sub(c[3], wide), add(c[3], wide)}
		return append(outlined(noticeInk, textInk, ring), text(s.numeral, textInk))
	}
	if s.numeral == "" {
		return []item{disc(paper, at, r*0.45+1), disc(textInk, at, r*0.45)}
	}
	spine := []point{at}
	if wide.X > 0 {
		spine = []point{sub(at, wide), add(at, wide)}
	}
	return []item{polyline(textInk, 2*r, spine...), polyline(paper, 2*r-2.5, spine...), text(s.numeral, textInk)}
}

const shelfInk ink = 0xe3b873

// specks draws marks too crowded for their symbols, as small shapes in one stroke.
func specks(kind MarkKind, places []point, radius float64) stroke {
	s := stroke{width: 2 * radius, ink: textInk}
	for _, at := range places {
		switch kind {
		case Skipped, Collision:
			c := regular(at, radius*1.6+0.5, 4, math.Pi/4)
			s.lines, s.width, s.ink = append(s.lines, []point{c[0], c[2]}, []point{c[1], c[3]}), radius*0.7, faultInk
		case Decision:
			c := regular(at, radius, 4, 0)
			s.lines, s.width, s.ink = append(s.lines, append(c, c[0])), radius, noticeInk.mix(textInk, 0.25)
		case Start, Exit:
			s.lines, s.ink = append(s.lines, []point{at}), goodInk
		case Shelf:
			s.lines, s.ink = append(s.lines, []point{at}), shelfInk
		default:
			s.lines = append(s.lines, []point{at})
		}
	}
	return s
}
