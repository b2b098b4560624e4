package layout

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// mostSuggested bounds the symbols that a suggestion spells out.
const mostSuggested = 16

// Suggest returns the option Options.Legend with a value that reads the picture,
// ready to paste into a shell. It guesses a role for each symbol that has none.
func (k *Key) Suggest() string {
	roles := k.guessRoles()
	var items []string
	others := false
	for _, role := range [...]Role{WallRole, FloorRole, StartRole, TargetRole, ExitRole} {
		for _, code := range k.Used {
			symbol := k.Canonical(code)
			switch {
			case code == Blank || roles[code] != role:
				continue
			case role == WallRole && len(k.Used) > mostSuggested, code == source.Overflow, len(symbol) > 1 && strings.Contains(symbol, ","):
				others = true
				continue
			case symbol == " ":
				symbol = "space"
			case symbol == ",":
				symbol = "comma"
			}
			items = append(items, role.String()+"="+symbol)
		}
	}
	if others {
		items = append(items, "wall=others")
	}
	return "Options.Legend " + shellQuote(strings.Join(items, ","))
}

// guessRoles fills in the roles that are missing: floor and wall for common
// symbols, and marks for rare ones.
func (k *Key) guessRoles() [256]Role {
	roles, counts := k.Roles, k.Counts()
	var has [len(roleNames)]bool
	var open []byte
	for _, code := range k.Used {
		if roles[code] == StartRole && counts[code] > 1 {
			roles[code] = NoRole
		}
		has[roles[code]] = true
		if roles[code] == NoRole {
			open = append(open, code)
		}
	}
	slices.SortFunc(open, func(a, b byte) int { return bytes.IndexByte(k.Codes, a) - bytes.IndexByte(k.Codes, b) })
	slices.SortStableFunc(open, func(a, b byte) int { return counts[b] - counts[a] })
	if !has[FloorRole] && len(open) > 0 {
		roles[k.likeliestFloor(open, has[WallRole], &counts)] = FloorRole
	}
	goal := TargetRole
	if k.spec.preferExits {
		goal = ExitRole
	}
	for _, code := range open {
		switch n := counts[code]; {
		case roles[code] != NoRole:
		case code == ' ':
			roles[code] = FloorRole
		case n > 1 && !has[WallRole], n > 2 && 5*n > len(k.Codes), len(k.Used) > mostSuggested:
			roles[code] = WallRole
		case n == 1 && !has[StartRole]:
			roles[code] = StartRole
		default:
			roles[code] = goal
		}
		has[roles[code]] = true
	}
	return roles
}

// likeliestFloor chooses among codes, of which the commonest is first.
func (k *Key) likeliestFloor(codes []byte, hasWall bool, counts *[256]int) byte {
	for _, usual := range []string{" ", ".", "-1", "0", "_", "-"} {
		if i := slices.IndexFunc(codes, func(code byte) bool { return k.Canonical(code) == usual }); i >= 0 {
			return codes[i]
		}
	}
	// A map begins with its outer wall.
	if !hasWall && codes[0] == k.Codes[0] && len(codes) > 1 && counts[codes[1]] > 1 {
		return codes[1]
	}
	return codes[0]
}

func shellQuote(text string) string {
	if !strings.ContainsAny(text, " \t!\"$&'()*;<>?[\\]^`{|}~") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
