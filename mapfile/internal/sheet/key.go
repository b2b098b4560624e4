package sheet

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// anySheet serves a layout whose symbols fit no other legend.
var anySheet = layout.NewLegend("sheet", ".-0", "#x█1", "S@o", "*$", "E")

// key chooses the legend, and turns the words, letters and digits outside it into names.
func (s *sheet) key() (*layout.Key, error) {
	k, characters, words := s.spec.NewKey(s.Picture, s.Alphabet)
	k.At = s.at
	legends, err := s.spec.For(words, anySheet)
	if err != nil {
		return nil, fault.New("give each symbol one role", "%v", err)
	}
	l, guessed := &legends[0], false
	if last := len(legends) - 1; last > 0 {
		characters = slices.DeleteFunc(characters, func(c rune) bool { return c == utf8.RuneError })
		var unknown int
		l, unknown = legends[:last].Best(characters)
		guessed = unknown > 0 || slices.ContainsFunc(k.Used, s.isName) && l.Name != "mclean" && l.Name != "blocks"
		if guessed {
			l = &legends[last]
		}
	}
	k.Use(l)
	names := s.findNames(k, guessed)
	if err := s.checkNames(k, names); err != nil {
		return nil, err
	}
	return k, s.label(k, names)
}

// findNames returns the codes that name shelves, and leaves them with no role.
func (s *sheet) findNames(k *layout.Key, guessed bool) (names []byte) {
	for _, code := range k.Used {
		symbol, c := k.Spell(code), rune(code)
		if role := layout.RoleNamed(symbol); role != layout.NoRole && !s.spec.Names(symbol) {
			k.Roles[code] = role
		}
		// Shelves lettered A, B, C run into the letters of the marks.
		inSeries := c < utf8.RuneSelf && unicode.IsLetter(c) && (slices.Contains(names, code-1) || slices.Contains(k.Used, code+1) && k.Roles[code+1] == layout.NoRole)
		inSeries = guessed && !s.spec.Names(symbol) && (inSeries || c == '1' && !slices.Contains(k.Used, '0'))
		if inSeries && k.Roles[code] == layout.ArrowRole {
			s.warn("v is read as a name, like the letters next to it in the alphabet; for an arrow, write ↓")
		} else if inSeries && k.Roles[code] > layout.WallRole {
			s.warn("%c is read as a name, like the letters next to it in the alphabet; for a mark, write the word %s", c, k.Roles[code])
		}
		if inSeries || k.Roles[code] == layout.NoRole && (s.isName(code) || strings.ContainsFunc(symbol, source.IsWordy)) {
			names, k.Roles[code] = append(names, code), layout.NoRole
		}
	}
	return names
}

// checkNames speaks up where what would be shelves are more likely the symbols of
// a matrix, in which no cell is empty.
func (s *sheet) checkNames(k *layout.Key, names []byte) error {
	if len(names) == 0 || k.Used[0] == layout.Blank {
		return nil
	}
	number := func(code byte) (float64, bool) { return table.Number(k.Spell(code)) }
	var numbered [layout.TerrainRole + 1]bool // a number has this role
	open := false
	for _, code := range k.Used {
		_, ok := number(code)
		numbered[k.Roles[code]] = numbered[k.Roles[code]] || ok
		open = open || k.Roles[code] != layout.NoRole && k.Roles[code] != layout.WallRole
	}
	negative := slices.IndexFunc(names, func(code byte) bool {
		v, _ := number(code)
		return v < 0
	})
	switch {
	case negative >= 0 && k.Roles['0'] == layout.FloorRole && k.Legend.Name != layout.CustomLegend:
		value, _ := number(names[negative])
		return fault.Saying(s.at(s.find(names[negative])), "if it is floor, as from Tiled, use Options.Legend floor="+k.Canonical(names[negative])+",wall=others; if 0 is, use Options.Legend floor=0,wall=others",
			"the sheet is ambiguous: either %v or 0 could be its floor", value)
	case !open && numbered[layout.NoRole] && !slices.ContainsFunc(names, func(code byte) bool { return strings.ContainsFunc(k.Canonical(code), unicode.IsLetter) }):
		return fault.Saying(s.at(grid.Cell{}), "say what the numbers mean, for example with "+k.Suggest(), "the sheet has no floor: no number is known to stand for it")
	case !open:
		return fault.Saying(s.at(grid.Cell{}), "leave the cells of the aisles empty; give a list of places with Problem.Targets, after a map", "the sheet has no floor: every cell holds a name")
	case numbered[layout.FloorRole] && (numbered[layout.WallRole] || len(names) < 4):
		c := s.find(names[0])
		s.warn("among the numbers, %s in cell %v is ambiguous, and is read as the name of a shelf; if it is a mark or a wall, say so, as in %s", fault.Quote(s.field(c)), c, k.Suggest())
	}
	return nil
}

// find returns the first cell that holds a code of the picture.
func (s *sheet) find(code byte) grid.Cell {
	for y := 0; ; y++ {
		if x := slices.Index(s.Row(y), code); x >= 0 {
			return grid.Cell{X: x, Y: y}
		}
	}
}

// label blocks the cells of names, and lists them. A start or a target that fills
// merged cells is kept in the first.
func (s *sheet) label(k *layout.Key, names []byte) error {
	if k.Roles[source.Overflow] != layout.NoRole {
		s.labels = nil
	}
	var isLabel [256]bool
	for _, code := range names {
		k.Roles[code], isLabel[code] = layout.WallRole, code != source.Overflow
	}
	for y := 0; y < len(s.Ends) && len(names)+len(s.merged) > 0; y++ {
		row := s.Row(y)
		for x, code := range row {
			role := k.Roles[code]
			switch {
			case isLabel[code] && len(s.labels) >= source.MaxPlaces:
				return tooLarge(int(s.rows[y].line))
			case isLabel[code]:
				s.labels = append(s.labels, layout.Label{Name: k.Spell(code), Cell: grid.Cell{X: x, Y: y}})
			case (role == layout.StartRole || role == layout.TargetRole) && s.merged[grid.Cell{X: x + s.origin, Y: int(s.rows[y].index)}]:
				row[x] = layout.Blank
			}
		}
	}
	return nil
}
