package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A Key gives each code of a picture its role, and so turns the picture into a map.
type Key struct {
	Picture
	source.Alphabet
	Used   []byte // the codes in the picture
	Legend *Legend
	Roles  [256]Role // by code
	// At places an error at a cell, or just past the end of its row.
	At func(grid.Cell) *fault.Error

	spec *Spec
}

// NewKey returns a key that has no legend yet, the characters of its picture, and its words.
func (s *Spec) NewKey(p Picture, a source.Alphabet) (k *Key, characters []rune, words []string) {
	k = &Key{Picture: p, Alphabet: a, Used: source.Distinct(p.Codes), spec: s}
	characters = make([]rune, 0, len(k.Used))
	for _, code := range k.Used {
		if symbol := k.Spell(code); IsCharacter(symbol) {
			characters = append(characters, k.Symbol(code))
		} else {
			words = append(words, symbol)
		}
	}
	return k, characters, words
}

// Use takes the roles from l.
func (k *Key) Use(l *Legend) {
	k.Legend = l
	hasArrows := false
	for _, code := range k.Used {
		k.Roles[code] = cmp.Or(l.Named(k.Spell(code)), l.others)
		hasArrows = hasArrows || k.Roles[code] == ArrowRole && code != 'v'
	}
	if k.Roles['v'] == ArrowRole && !hasArrows {
		k.Roles['v'] = l.others
		if k.spec.Names("v") {
			k.Roles['v'] = TerrainRole
		}
	}
	k.Roles[Blank] = FloorRole
}

// Build returns the map, which keeps k.
func (k *Key) Build() (*Map, error) {
	width, height := k.wantedWidth(), len(k.Ends)
	if err := k.checkShape(width, height); err != nil {
		return nil, err
	}
	// Floor and wall share a path, as a branch between them would be mispredicted.
	var kindOf [256]grid.Kind
	var special [256]bool
	var arrowOf [256]grid.Move
	hasArrows := false
	for _, code := range k.Used {
		switch k.Roles[code] {
		case WallRole:
			kindOf[code] = grid.Blocked
		case ArrowRole:
			arrowOf[code], hasArrows = arrows[k.Spell(code)], true
		case NoRole, StartRole, TargetRole, ExitRole:
			special[code] = true
		}
	}
	m := &Map{Legend: k.Legend.Name, Key: k}
	kinds := make([]grid.Kind, width*height)
	for y := range height {
		row := k.Row(y)
		out := kinds[y*width:][:len(row)]
		for x, code := range row {
			out[x] = kindOf[code]
			if !special[code] {
				continue
			}
			if err := k.mark(m, code, grid.Cell{X: x, Y: y}); err != nil {
				return nil, err
			}
		}
	}
	k.At = nil // It holds on to the text.
	var err error
	m.Grid, err = grid.New(width, height, kinds)
	if err == nil && hasArrows {
		m.Grid = m.Grid.WithArrows(func(c grid.Cell) (grid.Move, bool) {
			code := k.CodeAt(c)
			return arrowOf[code], k.Roles[code] == ArrowRole
		})
	}
	return m, err
}

func (k *Key) checkShape(width, height int) error {
	if err := grid.CheckSize(width, height); err != nil {
		return fault.Saying(k.At(grid.Cell{}), "", "%v", err)
	}
	for y := range height {
		n := len(k.Row(y))
		if n == width || n < width && k.Pad {
			continue
		}
		// A symbol that is no cell may be what throws the count out.
		for above := range y + 1 {
			if x := slices.IndexFunc(k.Row(above), func(code byte) bool { return k.Roles[code] == NoRole }); x >= 0 {
				return k.unknown(grid.Cell{X: x, Y: above})
			}
		}
		return fault.Saying(k.At(grid.Cell{X: min(n, width), Y: y}), "give every row the same number of cells", "this row has %d cells, not %d", n, width)
	}
	return nil
}

func (k *Key) mark(m *Map, code byte, c grid.Cell) error {
	switch k.Roles[code] {
	case StartRole:
		if m.Start != nil {
			first := k.At(*m.Start)
			return fault.Saying(k.At(c), "keep one start; if the symbol means something else, say so, as in "+k.Suggest(), "second start; the first is at %d:%d", first.Line, first.Col)
		}
		m.Start = &c
	case TargetRole:
		m.Targets = append(m.Targets, c)
	case ExitRole:
		m.Exits = append(m.Exits, c)
	default:
		return k.unknown(c)
	}
	if max(len(m.Targets), len(m.Exits)) > source.MaxPlaces {
		return fault.Saying(k.At(c), "to visit every cell, leave them unmarked and make all floor the targets", "the map is past the limit of 2 million targets or exits")
	}
	return nil
}

func (k *Key) unknown(c grid.Cell) error {
	code := k.CodeAt(c)
	hint := "say what the symbols mean, for example with " + k.Suggest()
	if code == 'v' {
		hint = "v is an arrow only in a map that has another arrow, so write ↓; or " + hint
	}
	symbol := fault.Quote(k.Spell(code))
	if IsCharacter(k.Spell(code)) {
		symbol = fmt.Sprintf("%q", k.Symbol(code))
	}
	return fault.Saying(k.At(c), hint, "unknown symbol %s", symbol)
}

// Cells returns the cells that hold a character or a word, row by row.
func (k *Key) Cells(name string) (cells []grid.Cell) {
	var wanted [256]bool
	found := false
	name = wordKey(name)
	for _, code := range k.Used {
		symbol := wordKey(k.Spell(code))
		c, _ := utf8.DecodeRuneInString(symbol)
		otherCase := IsCharacter(symbol) && strings.EqualFold(symbol, name) && k.Legend.exactRole(c) == NoRole
		wanted[code] = symbol == name || otherCase
		found = found || wanted[code]
	}
	for y := 0; found && y < len(k.Ends); y++ {
		for x, code := range k.Row(y) {
			if wanted[code] {
				cells = append(cells, grid.Cell{X: x, Y: y})
			}
		}
	}
	return cells
}

// Canonical spells the symbol of a code for a legend: a number as plainly as it can be.
func (k *Key) Canonical(code byte) string {
	if key := wordKey(k.Spell(code)); isNumber(key) {
		return key
	}
	return k.Spell(code)
}
