package render

import (
	"image"
	"slices"
)

// drawMarks writes each mark on its tile: its number if that fits, else its letter.
func (s *screen) drawMarks() {
	taken := make([][]bool, len(s.lines))
	for y := range taken {
		taken[y] = make([]bool, len(s.lines[y]))
	}
	var lettered, numbered [markKinds]bool
	var byKind [markKinds][]Mark
	for _, m := range s.Marks {
		if at := s.middle(s.tileAt(m.At)); len(byKind[m.Kind]) < 4*s.columns*s.rows || !taken[at.Y][at.X] {
			byKind[m.Kind], taken[at.Y][at.X] = append(byKind[m.Kind], m), true
		}
	}
	written := map[image.Point]bool{}
	for _, kind := range byImportance {
		look := markLooks[kind]
		for _, m := range byKind[kind] {
			at := s.middle(s.tileAt(m.At))
			switch {
			case written[at]:
				// The start may be a decision, and the end a stop: S1, E9.
				beside := at.Add(image.Pt(1+(len(m.numeral())-1)/2, 0))
				if s.pitch.X > len(m.numeral()) && beside.X+len(m.numeral())/2 < len(taken[at.Y]) && !taken[at.Y][beside.X] {
					numbered[kind] = s.writeNumber(beside, m.numeral(), look.style, taken) || numbered[kind]
				}
			case s.writeNumber(at, m.numeral(), look.style, taken):
				numbered[kind] = true
			case kind == Shelf:
				s.fill(s.tileAt(m.At), look.letter, look.style)
				lettered[kind] = true
			default:
				s.set(at, look.letter, look.style)
				lettered[kind] = true
			}
			written[at] = true
		}
	}
	for _, kind := range byImportance {
		if numbered[kind] {
			s.key.add("1 2 3", markLooks[kind].style, markLooks[kind].name+"s, in order")
		}
		if lettered[kind] {
			s.key.add(string(markLooks[kind].letter), markLooks[kind].style, markLooks[kind].name)
		}
	}
}

// writeNumber writes a number over at, unless it would hide a mark or touch a number.
func (s *screen) writeNumber(at image.Point, numeral string, st style, taken [][]bool) bool {
	line, n := s.lines[at.Y], len(numeral)
	left := min(max(at.X-(n-1)/2, 0), len(line)-n)
	if n == 0 || left < 0 {
		return false
	}
	for x := left; x < left+n; x++ {
		if x != at.X && taken[at.Y][x] {
			return false
		}
	}
	if slices.ContainsFunc(line[max(left-1, 0):min(left+n+1, len(line))], func(g glyph) bool { return g.letter >= '0' && g.letter <= '9' }) {
		return false
	}
	copy(line[left:], styled(numeral, st))
	return true
}
