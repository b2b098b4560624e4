package layout

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/table"
)

// A Role is what a symbol stands for.
type Role uint8

// The roles. A user can give those up to ExitRole by name.
const (
	NoRole Role = iota
	FloorRole
	WallRole
	StartRole
	TargetRole
	ExitRole
	ArrowRole   // one-way floor
	TerrainRole // floor because Options.Floor names it
)

var roleNames = [...]string{"", "floor", "wall", "start", "target", "exit", "arrow", "terrain"}

func (r Role) String() string { return roleNames[r] }

// RoleNamed returns the role that a user's word names, or NoRole.
func RoleNamed(word string) Role {
	word = strings.ToLower(strings.TrimSpace(word))
	return Role(max(slices.Index(roleNames[:ExitRole+1], word), 0))
}

var arrows = map[string]grid.Move{
	">": grid.Right, "v": grid.Down, "<": grid.Left, "^": grid.Up,
	"→": grid.Right, "↓": grid.Down, "←": grid.Left, "↑": grid.Up,
}

// A Legend gives roles to single characters and, for maps whose cells are fields, to words.
type Legend struct {
	Name    string
	Symbols [len(roleNames)]string // the characters of each role

	words  map[string]Role // by wordKey
	others Role            // of all that has no role of its own
	ascii  [utf8.RuneSelf]Role
}

// NewLegend returns a legend with these characters for floor, wall, start, target and exit.
func NewLegend(name string, symbols ...string) Legend {
	l := Legend{Name: name}
	copy(l.Symbols[FloorRole:], symbols)
	return l
}

// CustomLegend is the name of a legend that the user has spelt out.
const CustomLegend = "custom"

func builtIn() []Legend {
	return []Legend{
		NewLegend("mclean", ".", "x", "o", "*"),
		NewLegend("compass", "-", "O", "S", "", "D"),
		NewLegend("countluck", ".", "X", "M", "", "*"),
		NewLegend("blocks", ". ", "#█", "S@", "*$", "EG"),
		NewLegend("binary", "0", "1"),
	}
}

// Role returns what c stands for. A letter with no role of its own has that of
// its other case.
func (l *Legend) Role(c rune) Role {
	if c < utf8.RuneSelf {
		return l.ascii[c]
	}
	return l.findRole(c)
}

func (l *Legend) findRole(c rune) Role {
	for _, form := range [3]rune{c, unicode.ToLower(c), unicode.ToUpper(c)} {
		if r := l.exactRole(form); r != NoRole && (r != ArrowRole || form == c) {
			return r
		}
	}
	return NoRole
}

func (l *Legend) exactRole(c rune) Role {
	for r, symbols := range l.Symbols {
		if strings.ContainsRune(symbols, c) {
			return Role(r)
		}
	}
	return NoRole
}

// Named returns the role that l gives to a character or a word by name.
func (l *Legend) Named(symbol string) Role {
	symbol = wordKey(symbol)
	if IsCharacter(symbol) {
		c, _ := utf8.DecodeRuneInString(symbol)
		return l.Role(c)
	}
	return l.words[symbol]
}

// IsCharacter reports whether symbol is one character rather than a word.
func IsCharacter(symbol string) bool { return utf8.RuneCountInString(symbol) == 1 }

// wordKey spells all forms of a word alike, and 1.200e+01 as 12.
func wordKey(word string) string {
	if IsCharacter(word) {
		return word
	}
	if v, ok := table.Number(word); ok && strings.ContainsAny(word, ".,eE−") {
		return strconv.FormatFloat(v+0, 'f', -1, 64) // adding 0 turns -0 into 0
	}
	return ShelfKey(word)
}

// assign gives characters a role, in place of any that they had.
func (l *Legend) assign(r Role, symbols string) {
	for i := range l.Symbols {
		l.Symbols[i] = without(l.Symbols[i], symbols)
	}
	l.Symbols[r] += symbols
}

func without(text, symbols string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(symbols, c) {
			return -1
		}
		return c
	}, text)
}

// Legends are the candidates for a map, the likeliest first.
type Legends []Legend

// Best returns the first legend that knows the most of symbols, and how many it
// does not know. Blanks are no evidence.
func (ls Legends) Best(symbols []rune) (l *Legend, unknown int) {
	for i := range ls {
		n := 0
		for _, c := range symbols {
			if c > ' ' && ls[i].Role(c) == NoRole {
				n++
			}
		}
		if l == nil || n < unknown {
			l, unknown = &ls[i], n
		}
		if unknown == 0 {
			break
		}
	}
	return l, unknown
}

// SymbolsIn returns the distinct characters of text, up to a few hundred.
func SymbolsIn(text []byte) []rune {
	var seen [256]bool
	symbols := make([]rune, 0, 8)
	for i, c := range text {
		switch {
		case seen[c]:
		case c < utf8.RuneSelf:
			seen[c], symbols = true, append(symbols, rune(c))
		case utf8.RuneStart(c) && len(symbols) < 256:
			if wide, _ := utf8.DecodeRune(text[i:]); !slices.Contains(symbols, wide) {
				symbols = append(symbols, wide)
			}
		}
	}
	return symbols
}
