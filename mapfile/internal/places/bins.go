package places

import (
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// levelMarks may stand between the name of a shelf and that of a bin on it.
const levelMarks = `-_./\:|#– `

// maxName is the longest name that is searched for a shelf, or for a slip.
const maxName = 100

// FindBin finds the shelf of that name or, failing that, the shelf with the longest
// name that it continues after a separator, as A-03-2 continues A-03.
func FindBin(m *layout.Map, name string) (int, bool) {
	name = strings.TrimSpace(name)
	i, ok := m.FindShelf(name)
	if ok || len(m.Shelves) == 0 || len(name) > maxName {
		return i, ok
	}
	for name = strings.TrimRight(name, levelMarks); ; {
		cut := strings.LastIndexAny(name, levelMarks)
		if cut <= 0 {
			return 0, false
		}
		name = name[:cut]
		if i, ok := m.FindShelf(name); ok {
			return i, true
		}
	}
}

// aisle returns the cell that serves a bin, or a mistake without its place.
func (p *placeReader) aisle(bin string) (grid.Point, *fault.Error) {
	if i, ok := FindBin(p.m, bin); ok {
		return p.m.Shelves[i].Aisle.Point(), nil
	}
	if strings.TrimSpace(bin) == "" {
		return grid.Point{}, fault.New("fill it in", "this row has no place")
	}
	e := fault.New("tilewalk info lists the map's names", "no cell of the map is named %s", fault.Quote(bin))
	if nearest := p.speller.nearest(bin); nearest != "" {
		e.Msg += "; the nearest name is " + fault.Quote(nearest)
	}
	return grid.Point{}, e
}

// A speller finds the shelves that unknown names may have been meant for.
type speller struct {
	m     *layout.Map
	keys  [][]rune // of the shelves
	known map[string]string
	work  int
}

// maxSpelling bounds the pairs of letters that are compared for one file: a second's work.
const maxSpelling = 300_000_000

// nearest returns the name that the fewest edits lead to, or "" once its work is spent.
func (s *speller) nearest(name string) string {
	if nearest, ok := s.known[name]; ok || s.work > maxSpelling {
		return nearest
	}
	if s.known == nil {
		s.known = map[string]string{}
		for _, shelf := range s.m.Shelves {
			s.keys = append(s.keys, spelling(shelf.Name))
		}
	}
	typed, nearest, least := spelling(name), "", 0
	row := make([]int, len(typed)+1)
	for i, key := range s.keys {
		s.work += len(key)*len(typed) + 1
		if edits := editsToBin(key, typed, row); nearest == "" || edits < least {
			nearest, least = s.m.Shelves[i].Name, edits
		}
	}
	s.known[strings.Clone(name)] = nearest
	return nearest
}

func spelling(name string) []rune {
	letters := []rune(layout.ShelfKey(name))
	return letters[:min(len(letters), maxName)]
}

// editsToBin is Levenshtein's distance from a shelf's name to what was typed, which
// may go on with a level. Leaving out a separator or a zero is half a slip.
func editsToBin(shelf, typed []rune, row []int) int {
	price := func(c rune) int {
		if c == '0' || c == '-' || c == ' ' || c == '_' || c == '.' {
			return 1
		}
		return 2
	}
	row[0] = 0
	for j, c := range typed {
		row[j+1] = row[j] + price(c)
	}
	for _, a := range shelf {
		diagonal := row[0]
		row[0] += price(a)
		for j, b := range typed {
			if a != b {
				diagonal += 2
			}
			best := min(diagonal, row[j]+price(b), row[j+1]+price(a))
			diagonal, row[j+1] = row[j+1], best
		}
	}
	edits := row[len(typed)]
	for j, c := range typed {
		if j > 0 && strings.ContainsRune(levelMarks, c) {
			edits = min(edits, row[j]+1)
		}
	}
	return edits
}
