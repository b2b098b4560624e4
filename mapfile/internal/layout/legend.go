package layout

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A Role is what a symbol stands for.
type Role uint8

const (
	NoRole Role = iota
	FloorRole
	WallRole
	StartRole
	TargetRole
	ExitRole
)

var RoleNames = [...]string{"", "floor", "wall", "start", "target", "exit"}

// A Legend lists the symbols of each role.
type Legend struct {
	Name    string
	Symbols [len(RoleNames)]string
}

const CustomLegend = "custom"

var builtIn = Legends{
	{"mclean", [...]string{"", ".", "x", "o", "*", ""}},
	{"compass", [...]string{"", "-", "O", "S", "", "D"}},
	{"countluck", [...]string{"", ".", "X", "M", "", "*"}},
	{"blocks", [...]string{"", ". ", "#█", "S@", "*$", "EG"}},
	{"binary", [...]string{"", "0", "1", "", "", ""}},
}

// Role returns what c stands for. A letter with no role of its own has that of
// its other case.
func (l *Legend) Role(c rune) Role {
	for _, c := range [3]rune{c, unicode.ToLower(c), unicode.ToUpper(c)} {
		for r, symbols := range l.Symbols {
			if strings.ContainsRune(symbols, c) {
				return Role(r)
			}
		}
	}
	return NoRole
}

// String spells l as [Options.Legend] takes it.
func (l *Legend) String() string {
	var parts []string
	for r, symbols := range l.Symbols {
		symbols = strings.Trim(symbols, " █")
		if symbols != "" {
			parts = append(parts, RoleNames[r]+"="+symbols)
		}
	}
	return strings.Join(parts, ",")
}

// Legends are the candidates for a map, the likeliest first.
type Legends []Legend

func ParseLegend(spec string, preferExits bool) (Legends, error) {
	if spec == "" {
		all := slices.Clone(builtIn)
		if preferExits {
			all[0], all[2] = all[2], all[0]
		}
		return all, nil
	}
	l := Legend{Name: CustomLegend}
	items := strings.Split(spec, ",")
	if i := slices.IndexFunc(builtIn, func(b Legend) bool { return strings.EqualFold(b.Name, strings.TrimSpace(items[0])) }); i >= 0 {
		items = items[1:]
		if len(items) == 0 {
			return builtIn[i : i+1], nil
		}
		l.Symbols = builtIn[i].Symbols
	}
	given := ""
	for _, item := range items {
		r, symbols, err := parseLegendItem(item)
		if err != nil {
			return nil, err
		}
		if i := strings.IndexAny(symbols, given); i >= 0 {
			return nil, fmt.Errorf("the legend gives %.1q two meanings", symbols[i:])
		}
		given += symbols
		l.assign(r, symbols)
	}
	if l.Symbols[FloorRole] == "" {
		l.Symbols[FloorRole] = Without(". ", given)
	}
	return Legends{l}, nil
}

func parseLegendItem(item string) (Role, string, error) {
	name, symbols, _ := strings.Cut(item, "=")
	r := slices.Index(RoleNames[:], strings.ToLower(strings.TrimSpace(name)))
	if r < 1 || symbols == "" {
		return 0, "", fmt.Errorf("the legend's %s is not mclean, compass, countluck, blocks or binary, nor like wall=#, floor=., start=@, target=$ or exit=E", fault.Quote(item))
	}
	switch symbols {
	case "space":
		symbols = " "
	case "comma":
		symbols = ","
	}
	return Role(r), symbols, nil
}

func (l *Legend) assign(r Role, symbols string) {
	for i := range l.Symbols {
		l.Symbols[i] = Without(l.Symbols[i], symbols)
	}
	l.Symbols[r] += symbols
}

func Without(text, symbols string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(symbols, c) {
			return -1
		}
		return c
	}, text)
}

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

// Marks reports whether rows hold a start, and whether a target or an exit.
func (ls Legends) Marks(rows []byte) (start, goal bool) {
	symbols := SymbolsIn(rows)
	l, _ := ls.Best(symbols)
	for _, c := range symbols {
		r := l.Role(c)
		start, goal = start || r == StartRole, goal || r > StartRole
	}
	return start, goal
}

// KnownIn counts the characters of line that l has a role for, and all but its gaps.
func (l *Legend) KnownIn(line []byte) (known, all int) {
	for _, c := range string(line) {
		if c > '~' || !source.IsGap(byte(c)) {
			all++
			if l.Role(c) != NoRole {
				known++
			}
		}
	}
	return known, all
}
