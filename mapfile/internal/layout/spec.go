package layout

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// A Spec is what the user has said of a map's symbols. It becomes legends only with
// the map at hand: wall=12 is one word to a sheet that holds 12, and two characters
// to a text.
type Spec struct {
	// Legends are the candidates for a map with one character for each cell.
	Legends
	Others     Role // from an item such as wall=others
	SpaceGiven bool // an item says floor=space

	bases       []Legend // the one that was named, or all that are built in
	items       []item
	terrain     []string
	preferExits bool
	conflict    error // why the items cannot all be characters
}

// An item is one role=value of a legend.
type item struct {
	role  Role
	value string
}

// ParseSpec reads a legend. terrain lists symbols that are floor whatever it says.
func ParseSpec(text string, terrain []string, preferExits bool) (*Spec, error) {
	s := &Spec{bases: builtIn(), terrain: terrain, preferExits: preferExits}
	if preferExits {
		s.bases[0], s.bases[2] = s.bases[2], s.bases[0]
	}
	if strings.HasPrefix(text, "'") { // as pasted from a hint, where no shell removes the quotes
		text = strings.TrimSuffix(text[1:], "'")
	}
	parts := strings.Split(text, ",")
	named := slices.IndexFunc(s.bases, func(l Legend) bool { return strings.EqualFold(l.Name, strings.TrimSpace(parts[0])) })
	if named >= 0 {
		s.bases = s.bases[named : named+1]
	}
	if named >= 0 || text == "" {
		parts = parts[1:]
	}
	role := NoRole
	for _, part := range parts {
		name, value, found := strings.Cut(part, "=")
		if found {
			role = RoleNamed(name)
		} else if isNumber(strings.TrimSpace(part)) { // as in wall=12,13
			value = strings.TrimSpace(part)
		}
		if role == NoRole || value == "" {
			return nil, fmt.Errorf("the legend's %s is not mclean, compass, countluck, blocks or binary, nor like wall=#, floor=., start=@, target=$ or exit=E", fault.Quote(part))
		}
		s.add(role, value)
	}
	if _, err := s.resolve(s.bases, func(value string) bool { return !IsCharacter(value) }); err != nil {
		return nil, err
	}
	s.Legends, s.conflict = s.resolve(s.bases, isColour)
	return s, nil
}

func (s *Spec) add(role Role, value string) {
	switch value {
	case "others":
		s.Others = role
		return
	case "space":
		value = " "
	case "comma":
		value = ","
	}
	s.SpaceGiven = s.SpaceGiven || role == FloorRole && value == " "
	s.items = append(s.items, item{role, value})
}

func isNumber(word string) bool {
	digits := strings.TrimPrefix(word, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

func isColour(word string) bool {
	return len(word) == 7 && word[0] == '#' && strings.Trim(word[1:], "0123456789abcdefABCDEF") == ""
}

// Names reports whether the user has named word, in the legend or as terrain.
func (s *Spec) Names(word string) bool {
	if len(s.items)+len(s.terrain) == 0 {
		return false
	}
	key := wordKey(word)
	return slices.ContainsFunc(s.items, func(it item) bool { return wordKey(it.value) == key }) ||
		slices.ContainsFunc(s.terrain, func(name string) bool { return wordKey(name) == key })
}

// For returns the candidates for a map whose cells hold these words, besides
// single characters. Where the user leaves the choice open, extra ones come last.
func (s *Spec) For(words []string, extra ...Legend) (Legends, error) {
	if len(words)+len(extra) == 0 {
		return s.Legends, s.conflict
	}
	held, numbers := map[string]bool{}, false
	for _, word := range words {
		key := wordKey(word)
		held[key] = true
		numbers = numbers || isNumber(key) && !IsCharacter(key)
	}
	bases := s.bases
	if len(bases) > 1 {
		bases = slices.Concat(bases, extra)
	}
	return s.resolve(bases, func(value string) bool {
		return !IsCharacter(value) && (held[wordKey(value)] || numbers && isNumber(value) || isColour(value))
	})
}

// resolve applies the items to bases. The value of an item is a word if isWord says
// so, and otherwise a list of characters. The legends come back even with an error.
func (s *Spec) resolve(bases []Legend, isWord func(value string) bool) (ls Legends, err error) {
	words := map[string]Role{}
	var given Legend
	complete := s.Others != NoRole // the user's list stands alone
	for _, it := range s.items {
		key := wordKey(it.value)
		if isWord(it.value) && !IsCharacter(key) {
			if r, ok := words[key]; ok && r != it.role {
				err = fmt.Errorf("the legend gives %s two meanings", fault.Quote(it.value))
			}
			words[key] = it.role
			complete = complete || it.role == FloorRole && isNumber(key)
			continue
		}
		if !isWord(it.value) {
			key = it.value
		}
		for _, c := range key {
			if r := given.exactRole(c); r != NoRole && r != it.role {
				err = fmt.Errorf("the legend gives %q two meanings", string(c))
			}
		}
		given.assign(it.role, key)
		complete = true
	}
	if complete && len(bases) > 1 {
		bases = []Legend{{}}
	}
	for _, l := range bases {
		l.words, l.others = words, s.Others
		if complete {
			l.Name = CustomLegend
		}
		if s.Others == NoRole || len(s.bases) == 1 {
			l.Symbols[ArrowRole] = "><^v→←↑↓"
		}
		s.extend(&l, &given)
		ls = append(ls, l)
	}
	return ls, err
}

// extend adds to l the characters that the user has given, and the terrain.
func (s *Spec) extend(l, given *Legend) {
	if l.Symbols[FloorRole]+given.Symbols[FloorRole] == "" {
		l.Symbols[FloorRole] = ". "
	}
	for r, symbols := range given.Symbols {
		if symbols != "" {
			l.assign(Role(r), symbols)
		}
	}
	if given.exactRole('V') != NoRole {
		l.Symbols[ArrowRole] = without(l.Symbols[ArrowRole], "v")
	}
	for _, name := range s.terrain {
		key := wordKey(name)
		if !IsCharacter(key) {
			l.words[key] = TerrainRole
		} else if r := l.exactRole([]rune(key)[0]); r != FloorRole && r != ArrowRole {
			l.assign(TerrainRole, key)
		}
	}
	for _, c := range strings.Join(l.Symbols[:], "") {
		for _, form := range [2]rune{unicode.ToLower(c), unicode.ToUpper(c)} {
			if form < utf8.RuneSelf {
				l.ascii[form] = l.findRole(form)
			}
		}
	}
}

// Extend returns a format's own legend, with the user's terrain.
func (s *Spec) Extend(l Legend) *Legend {
	l.words = map[string]Role{}
	s.extend(&l, new(Legend))
	return &l
}
