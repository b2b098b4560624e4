package grid

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// MaxLinkCost is the most that a link may cost, in cells.
const MaxLinkCost = 1e7

// A Link is a staircase, a lift or a teleporter. It leads from any of its cells to
// any other, for its cost, and adds nothing to a route's length.
type Link struct {
	Cells []Cell
	Cost  float64 // in cells of plain floor
}

// WithLinks returns the grid with these links as well. A cell that the robot cannot
// stand on yields a [*PlaceError], so apply it after [Grid.WithRadius].
func (g *Grid) WithLinks(links ...Link) (*Grid, error) {
	if len(links) == 0 {
		return g, nil
	}
	next := *g
	next.links = slices.Clone(g.links)
	next.linksAt = map[Cell][]int{}
	maps.Copy(next.linksAt, g.linksAt)
	for _, link := range links {
		if !(link.Cost >= 0 && link.Cost <= MaxLinkCost) {
			return nil, fmt.Errorf("a link's cost of %v cells is not between 0 and %.0f", link.Cost, MaxLinkCost)
		}
		number, kept := len(next.links), Link{Cost: link.Cost}
		for _, c := range link.Cells {
			if err := g.CheckPlace("link's end", c); err != nil {
				return nil, err
			}
			if !slices.Contains(next.linksAt[c], number) {
				next.linksAt[c] = append(slices.Clip(next.linksAt[c]), number)
				kept.Cells = append(kept.Cells, c)
			}
		}
		if len(kept.Cells) < 2 {
			return nil, errors.New("a link needs two different cells")
		}
		next.links = append(next.links, kept)
	}
	return &next, nil
}

// Links returns the grid's links, which must not be changed.
func (g *Grid) Links() []Link { return g.links }

// LinksAt returns the places in [Grid.Links] of those that the robot can take from c.
func (g *Grid) LinksAt(c Cell) []int {
	if g.links == nil || !g.Open(c) {
		return nil
	}
	return g.linksAt[c]
}

// LinkCost returns the cost of the cheapest link between two cells, if there is one.
func (g *Grid) LinkCost(from, to Cell) (cost float64, ok bool) {
	cost = math.Inf(1)
	if g.links == nil {
		return cost, false
	}
	for _, link := range g.LinksAt(from) {
		if from != to && slices.Contains(g.LinksAt(to), link) {
			cost, ok = min(cost, g.links[link].Cost), true
		}
	}
	return cost, ok
}
