package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// Ground is what a map's file does not say of its floor: where it is slow, which way
// it may be driven, and what joins its parts. [Floor.WithGround] lays it.
type Ground struct {
	Terrain []Terrain // of two on one cell, the later wins
	OneWay  []OneWay  // likewise, and they replace the map's own arrows
	Links   []Link

	// SpeedMask limits the speed. A limit of P% is a factor of 100/P, unless the
	// terrain is slower still.
	SpeedMask  *SpeedMask
	SpeedScale *SpeedScale // nil for Nav2's default

	// Open opens the file of a zone, and the image that it may name.
	Open func(name string) (io.ReadCloser, error)
}

// A Terrain is floor on which a move costs its length times Factor.
type Terrain struct {
	// Where is a symbol of a text or a Moving AI map, a word of a sheet, or a zone
	// as [Floor.Zone] takes it.
	Where  string
	Factor float64 // from [grid.MinFactor] to [grid.MaxFactor]
}

// A OneWay is floor with an arrow on each cell.
type OneWay struct {
	Where   string    // as for [Terrain]
	Towards grid.Move // a straight one
}

// A Link is a staircase, a lift or a teleporter, which may be taken both ways.
type Link struct {
	// Between is two places with a colon between them, as in "1,2:30,2"; or a
	// symbol or a word, all of whose cells are joined.
	Between string
	Cost    float64 // in the map's unit of length
}

// A SpeedScale turns a speed mask's value v into a limit of Base + Multiplier × v percent
// of the top speed. There is no limit where v is 0, or the result is not above 0 and
// at most 100. Nav2's default is 100 and -1.
type SpeedScale struct{ Base, Multiplier float64 }

// Floor returns what to give as [Options.Floor], so that the symbols and words that
// the ground names are read as floor.
func (g Ground) Floor() []string {
	var names []string
	for _, t := range g.Terrain {
		names = append(names, t.Where)
	}
	for _, o := range g.OneWay {
		names = append(names, o.Where)
	}
	for _, l := range g.Links {
		names = append(names, l.Between)
	}
	return names
}

// WithGround returns the floor with that ground on it. A symbol or a word that the map
// lacks yields only a warning, since one ground may serve several floors.
func (f *Floor) WithGround(g Ground) (_ *Floor, warnings []string, err error) {
	l := layer{Floor: *f, ground: g}
	for _, lay := range []func() error{l.terrain, l.speedMask, l.arrows, l.links} {
		if err := lay(); err != nil {
			return nil, nil, err
		}
	}
	return &l.Floor, l.warnings, nil
}

// A layer lays one ground on a floor.
type layer struct {
	Floor
	ground   Ground
	warnings []string
}

func (l *layer) terrain() (err error) {
	list := l.ground.Terrain
	if len(list) == 0 {
		return nil
	}
	for _, t := range list {
		if err := grid.CheckFactor(t.Factor); err != nil {
			return fault.New("plain floor has the factor 1", "Ground.Terrain %s: %v", t.Where, err)
		}
	}
	last, err := l.lastAt("Ground.Terrain", len(list), func(i int) string { return list[i].Where })
	if err != nil {
		return err
	}
	l.Grid, err = l.Grid.WithTerrain(func(c grid.Cell) float64 {
		if i, ok := last(c); ok {
			return list[i].Factor
		}
		return 0
	})
	return err
}

func (l *layer) speedMask() (err error) {
	mask := l.ground.SpeedMask
	if mask == nil && l.ground.SpeedScale != nil {
		return fault.New("give the mask too", "Ground.SpeedScale says how to read Ground.SpeedMask, and there is none")
	} else if mask == nil {
		return nil
	}
	scale, before := cmp.Or(l.ground.SpeedScale, &SpeedScale{100, -1}), l.Grid
	marked, limited := false, false
	l.Grid, err = before.WithTerrain(func(c grid.Cell) float64 {
		value := mask.Value(c)
		percent := scale.Base + float64(scale.Multiplier*float64(value))
		marked = marked || value != 0
		if value == 0 || !(percent > 0 && percent <= 100) {
			return 0
		}
		limited = limited || before.Open(c)
		return max(100/percent, before.Factor(c))
	})
	if err != nil {
		return fault.New("check Ground.SpeedScale", "Ground.SpeedMask sets a limit below 0.1%% of the top speed")
	}
	if !limited && (marked || len(mask.Warnings) == 0) {
		l.warnings = append(l.warnings, fmt.Sprintf("with a base of %v and a multiplier of %v, the speed mask sets no limit on any floor that the robot can use", scale.Base, scale.Multiplier))
	}
	return nil
}

func (l *layer) arrows() error {
	list := l.ground.OneWay
	if len(list) == 0 {
		return nil
	}
	for _, o := range list {
		if o.Towards.Diagonal() {
			return fault.New("give a straight move", "Ground.OneWay %s: an arrow cannot point on a slant", o.Where)
		}
	}
	last, err := l.lastAt("Ground.OneWay", len(list), func(i int) string { return list[i].Where })
	if err != nil {
		return err
	}
	l.Grid = l.Grid.WithArrows(func(c grid.Cell) (grid.Move, bool) {
		i, ok := last(c)
		return list[i].Towards, ok
	})
	return nil
}

// lastAt returns a function that says which is the last of count places to hold a cell.
// option names their list in messages.
func (l *layer) lastAt(option string, count int, where func(i int) string) (func(grid.Cell) (int, bool), error) {
	g := l.Grid
	last := make([]int32, g.Width()*g.Height())
	for i := range count {
		cells, err := l.cellsOf(where(i))
		if err != nil {
			return nil, named(option, err)
		}
		for c := range cells {
			last[g.Index(c)] = int32(i + 1)
		}
	}
	return func(c grid.Cell) (int, bool) {
		i := int(last[g.Index(c)])
		return max(i-1, 0), i > 0
	}, nil
}

// cellsOf returns the cells of a symbol, a word or a zone.
func (l *layer) cellsOf(where string) (iter.Seq[grid.Cell], error) {
	if cells := l.Map.Cells(where); cells != nil || !l.isZone(where) {
		if cells == nil {
			l.warnOfNoCell(where)
		}
		return slices.Values(cells), nil
	}
	zone, err := l.Zone(where, l.ground.Open)
	if err != nil {
		return nil, err
	}
	l.warnings = append(l.warnings, zone.Warnings...)
	return zone.Cells(), nil
}

// isZone reports whether where, which no cell holds, is meant as corners or as a file.
func (l *layer) isZone(where string) bool {
	if numbers, ok := parseNumbers(where); ok || utf8.RuneCountInString(where) == 1 {
		return len(numbers) > 1
	}
	if filepath.Ext(where) != "" || l.ground.Open == nil {
		return filepath.Ext(where) != ""
	}
	file, err := l.ground.Open(where)
	return err == nil && file.Close() == nil
}

func (l *layer) warnOfNoCell(name string) {
	l.warnings = append(l.warnings, fmt.Sprintf("no cell of the map holds %q, so what is given for it changes nothing", name))
}

// named puts the option before an error that begins with the option's value.
func named(option string, err error) error {
	if e, ok := errors.AsType[*fault.Error](err); ok && e.File == "" {
		e.Msg = option + " " + e.Msg
	}
	return err
}

func (l *layer) links() (err error) {
	var links []grid.Link
	for _, link := range l.ground.Links {
		cost := l.Units.ToCells(link.Cost)
		if !(cost >= 0 && cost <= grid.MaxLinkCost) {
			return fault.New("", "Ground.Links %s: a cost of %v is not between 0 and %s", link.Between, link.Cost, l.Units.Length(grid.MaxLinkCost))
		}
		ends, err := l.endsOf(link.Between)
		if err != nil {
			return named("Ground.Links", err)
		}
		if ends != nil {
			links = append(links, grid.Link{Cells: ends, Cost: cost})
		}
	}
	l.Grid, err = l.Grid.WithLinks(links...)
	return err
}

// endsOf returns the two or more cells that a link joins, or nil for a name that the map lacks.
func (l *layer) endsOf(between string) ([]grid.Cell, error) {
	if cells := l.Map.Cells(between); cells != nil {
		return l.namedEnds(between, cells)
	}
	// A name may have a colon of its own.
	var first error
	for i, r := range between {
		if r != ':' || i == 0 || i == len(between)-1 {
			continue
		}
		from, fromErr := l.Place(between[:i])
		to, toErr := l.Place(between[i+1:])
		if fromErr == nil && toErr == nil {
			return l.twoEnds(between, from, to)
		}
		first = cmp.Or(first, fromErr, toErr)
	}
	if numbers, ok := parseNumbers(between); first == nil && ok && len(numbers) > 1 {
		first = fault.New("put a colon between the two places, as in 1,2:30,2", "%s: this is neither two places nor a name", between)
	}
	if first == nil {
		l.warnOfNoCell(between)
	}
	return nil, first
}

func (l *layer) twoEnds(between string, from, to grid.Cell) ([]grid.Cell, error) {
	for _, c := range [2]grid.Cell{from, to} {
		if e, ok := errors.AsType[*grid.PlaceError](l.Grid.CheckPlace("end", c)); ok {
			hint := "places are " + l.Units.Extent(l.Grid)
			if e.Nearest != nil {
				hint = "the nearest place that would do is " + l.Units.Place(*e.Nearest)
			}
			return nil, fault.New(hint, "%s: the end %s is %s", between, l.Units.Place(c), e.Reason)
		}
	}
	if from == to {
		return nil, fault.New("give two different places", "%s: both ends are on the cell at %s", between, l.Units.Place(from))
	}
	return []grid.Cell{from, to}, nil
}

// namedEnds returns those of a name's cells that the robot can stand on.
func (l *layer) namedEnds(name string, cells []grid.Cell) ([]grid.Cell, error) {
	closed := func(c grid.Cell) bool { return !l.Grid.Open(c) }
	ends := slices.DeleteFunc(slices.Clone(cells), closed)
	if len(ends) == len(cells) && len(ends) < 2 {
		return nil, fault.New("mark both ends of the link with it", "%s: only the cell at %s holds this", name, l.Units.Place(cells[0]))
	} else if len(ends) == len(cells) {
		return ends, nil
	}
	c := cells[slices.IndexFunc(cells, closed)]
	example := fmt.Sprintf("the one at %s is %s", l.Units.Place(c), l.Grid.Obstacle(c))
	if len(ends) < 2 {
		return nil, fault.New("", "%s: the robot can stand on fewer than two of its cells; %s", name, example)
	}
	l.warnings = append(l.warnings, fmt.Sprintf("the link %s leaves out %s that the robot cannot stand on; %s", name, spell.Count(len(cells)-len(ends), "cell"), example))
	return ends, nil
}
