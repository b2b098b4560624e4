// Package edit writes a map that was read from symbols back in its own format,
// with some of its cells changed.
package edit

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A Draft is the symbols of a map, being changed.
type Draft struct {
	*layout.Map
	// Additions is what the legend must gain for the new cells, as in ",wall=#".
	Additions string

	codes       []byte // row by row, with no row cut short
	roles       [256]layout.Role
	floor, wall byte
	changed     []grid.Cell
}

// New returns the draft of m with the cells of free made plain floor, and those of wall blocked.
func New(m *layout.Map, free, wall []grid.Cell) *Draft {
	k, g := m.Key, m.Grid
	d := &Draft{Map: m, roles: k.Roles, codes: make([]byte, g.Width()*g.Height()), changed: slices.Concat(free, wall)}
	for y := range g.Height() {
		copy(d.codes[y*g.Width():], k.Row(y))
	}
	wallSymbols := "#X1%"
	if m.Format == layout.MovingAI {
		wallSymbols = "@"
	}
	d.floor, d.wall = d.codeFor(layout.FloorRole, ".-0_"), d.codeFor(layout.WallRole, wallSymbols)
	for _, c := range free {
		d.codes[g.Index(c)] = d.floor
	}
	for _, c := range wall {
		d.codes[g.Index(c)] = d.wall
	}
	// With the last of the other arrows gone, v would be a letter again.
	if d.roles['v'] == layout.ArrowRole && !slices.ContainsFunc(d.codes, func(code byte) bool { return code != 'v' && d.roles[code] == layout.ArrowRole }) {
		down := k.Code("↓")
		d.codes, d.roles[down] = bytes.ReplaceAll(d.codes, []byte{'v'}, []byte{down}), layout.ArrowRole
	}
	return d
}

// codeFor returns the code to write for floor or for wall: the map's commonest, or
// the legend's, or else the first of spare that is free.
func (d *Draft) codeFor(role layout.Role, spare string) byte {
	k := d.Key
	if d.Format == layout.MovingAI {
		d.roles[spare[0]] = role
		return spare[0]
	}
	counts, best := k.Counts(), -1
	for _, code := range k.Used {
		_, isShelf := d.ShelfIndex[layout.ShelfKey(k.Spell(code))]
		usable := d.Format == layout.Sheet && !isShelf && code != source.Overflow || d.Format != layout.Sheet && !d.isLayout(code)
		if d.roles[code] == role && usable && (best < 0 || counts[code] > counts[best]) {
			best = int(code)
		}
	}
	var code byte
	switch own := strings.TrimLeft(k.Legend.Symbols[role], " "); {
	case best >= 0:
		return byte(best)
	case d.Format == layout.Sheet:
		code = k.Code(role.String())
	case own != "":
		code = k.Code(string([]rune(own)[0]))
	default:
		code = spare[max(strings.IndexFunc(spare, func(c rune) bool { return k.Legend.Role(c) == layout.NoRole && counts[c] == 0 }), 0)]
		d.Additions += fmt.Sprintf(",%s=%c", role, code)
	}
	d.roles[code] = role
	return code
}

// isLayout reports whether a code of a text owes its role to the layout of its
// rows, as empty cells and the lines in a frame do.
func (d *Draft) isLayout(code byte) bool {
	return code == layout.Blank || code == ' ' && d.roles[code] == layout.FloorRole ||
		d.Legend != layout.CustomLegend && d.roles[code] == layout.WallRole && strings.IndexByte("+-|", code) >= 0
}

// Rows returns the map as text, one symbol for each cell.
func (d *Draft) Rows() []byte {
	var spelt [256]string
	for code := range spelt {
		spelt[code] = d.Key.Spell(byte(code))
		if d.isLayout(byte(code)) && d.roles[code] == layout.FloorRole {
			spelt[code] = d.Key.Spell(d.floor)
		} else if d.isLayout(byte(code)) {
			spelt[code] = d.Key.Spell(d.wall)
		}
	}
	text := make([]byte, 0, len(d.codes)+d.Grid.Height())
	for row := range slices.Chunk(d.codes, d.Grid.Width()) {
		for _, code := range row {
			text = append(text, spelt[code]...)
		}
		text = append(text, '\n')
	}
	return text
}

// HasWords reports whether some cell holds more than one character.
func (d *Draft) HasWords() bool {
	return slices.ContainsFunc(d.Key.Used, func(code byte) bool { return !layout.IsCharacter(d.Key.Spell(code)) })
}

// CSV returns the map as a sheet.
func (d *Draft) CSV() ([]byte, error) {
	names := map[int]string{}
	for _, shelf := range d.Shelves {
		for _, c := range shelf.Cells {
			names[d.Grid.Index(c)] = shelf.Name
		}
	}
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	fields := make([]string, d.Grid.Width())
	for i, code := range d.codes {
		x := i % len(fields)
		switch code {
		case layout.Blank:
			fields[x] = ""
		case source.Overflow:
			fields[x] = cmp.Or(names[i], d.roles[code].String())
		default:
			fields[x] = d.Key.Spell(code)
		}
		if x < len(fields)-1 {
			continue
		}
		if err := w.Write(fields); err != nil {
			return nil, err
		}
	}
	w.Flush()
	return text.Bytes(), w.Error()
}

// Matches reports whether m, as read from what was written, has the draft's cells.
func (d *Draft) Matches(m *layout.Map) bool {
	if m.Key == nil || m.Grid.Width() != d.Grid.Width() || m.Grid.Height() != d.Grid.Height() {
		return false
	}
	for i, code := range d.codes {
		if m.Key.Roles[m.Key.CodeAt(m.Grid.Cell(i))] != d.roles[code] {
			return false
		}
	}
	return true
}
