package mapfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// A role is what a symbol stands for.
type role uint8

const (
	noRole role = iota
	floorRole
	wallRole
	startRole
	targetRole
	exitRole
)

var roleNames = [...]string{"", "floor", "wall", "start", "target", "exit"}

// A legend lists the symbols of each role.
type legend struct {
	name    string
	symbols [len(roleNames)]string
}

const customLegend = "custom"

var builtIn = legends{
	{"mclean", [...]string{"", ".", "x", "o", "*", ""}},
	{"compass", [...]string{"", "-", "O", "S", "", "D"}},
	{"countluck", [...]string{"", ".", "X", "M", "", "*"}},
	{"blocks", [...]string{"", ". ", "#█", "S@", "*$", "EG"}},
	{"binary", [...]string{"", "0", "1", "", "", ""}},
}

// role returns what c stands for. A letter with no role of its own has that of
// its other case.
func (l *legend) role(c rune) role {
	for _, c := range [3]rune{c, unicode.ToLower(c), unicode.ToUpper(c)} {
		for r, symbols := range l.symbols {
			if strings.ContainsRune(symbols, c) {
				return role(r)
			}
		}
	}
	return noRole
}

// String spells l as [Options.Legend] takes it.
func (l *legend) String() string {
	var parts []string
	for r, symbols := range l.symbols {
		symbols = strings.Trim(symbols, " █")
		if symbols != "" {
			parts = append(parts, roleNames[r]+"="+symbols)
		}
	}
	return strings.Join(parts, ",")
}

// legends are the candidates for a map, the likeliest first.
type legends []legend

func parseLegend(spec string, preferExits bool) (legends, error) {
	if spec == "" {
		all := slices.Clone(builtIn)
		if preferExits {
			all[0], all[2] = all[2], all[0]
		}
		return all, nil
	}
	l := legend{name: customLegend}
	items := strings.Split(spec, ",")
	if i := slices.IndexFunc(builtIn, func(b legend) bool { return strings.EqualFold(b.name, strings.TrimSpace(items[0])) }); i >= 0 {
		items = items[1:]
		if len(items) == 0 {
			return builtIn[i : i+1], nil
		}
		l.symbols = builtIn[i].symbols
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
	if l.symbols[floorRole] == "" {
		l.symbols[floorRole] = without(". ", given)
	}
	return legends{l}, nil
}

func parseLegendItem(item string) (role, string, error) {
	name, symbols, _ := strings.Cut(item, "=")
	r := slices.Index(roleNames[:], strings.ToLower(strings.TrimSpace(name)))
	if r < 1 || symbols == "" {
		return 0, "", fmt.Errorf("the legend's %s is not mclean, compass, countluck, blocks or binary, nor like wall=#, floor=., start=@, target=$ or exit=E", fault.Quote(item))
	}
	switch symbols {
	case "space":
		symbols = " "
	case "comma":
		symbols = ","
	}
	return role(r), symbols, nil
}

func (l *legend) assign(r role, symbols string) {
	for i := range l.symbols {
		l.symbols[i] = without(l.symbols[i], symbols)
	}
	l.symbols[r] += symbols
}

func without(text, symbols string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(symbols, c) {
			return -1
		}
		return c
	}, text)
}

// best returns the first legend that knows the most of symbols, and how many it
// does not know. Blanks are no evidence.
func (ls legends) best(symbols []rune) (l *legend, unknown int) {
	for i := range ls {
		n := 0
		for _, c := range symbols {
			if c > ' ' && ls[i].role(c) == noRole {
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

// symbolsIn returns the distinct characters of text, up to a few hundred.
func symbolsIn(text []byte) []rune {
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

// marks reports whether rows hold a start, and whether a target or an exit.
func (ls legends) marks(rows []byte) (start, goal bool) {
	symbols := symbolsIn(rows)
	l, _ := ls.best(symbols)
	for _, c := range symbols {
		r := l.role(c)
		start, goal = start || r == startRole, goal || r > startRole
	}
	return start, goal
}
