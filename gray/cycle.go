package gray

import (
	"fmt"
	"math/big"
	"slices"
)

// A closer looks for a cheap cycle. No rule is known that gives the cheapest for
// every shape, so it tries a few families of lines, and keeps the best that closes.
// They hold a cycle for every shape that has one.
type closer struct {
	axes           axes
	dearestFirst   []int
	oneWay, twoWay []int        // dearestFirst, parted
	tails          map[int]line // the best cycle on twoWay[i:]; nil if there is none
}

func (all axes) cycle() (line, error) {
	c := closer{axes: all, dearestFirst: all.sorted(Axis.movePrice), tails: map[int]line{}}
	for _, i := range c.dearestFirst {
		if all[i].OneWay {
			c.oneWay = append(c.oneWay, i)
		} else {
			c.twoWay = append(c.twoWay, i)
		}
	}
	tries := []line{c.snake(all.sorted(Axis.sweepPrice))}
	if outer := c.tail(0); outer != nil {
		tries = append(tries, all.nest(outer, c.oneWay, true))
	}
	for n := range c.oneWay {
		for _, core := range c.underOneWay(c.snake(c.oneWay[:n+1])) {
			tries = append(tries, all.nest(core, c.oneWay[n+1:], true))
		}
	}
	if best := c.cheapest(tries); best != nil {
		return best, nil
	}
	if len(c.oneWay) > 1 { // dear, as every layer sweeps the one-way axes, so it is the last resort
		core := newStairs(c.snake(c.twoWay), all.ruler(c.oneWay[0]), all.ruler(c.oneWay[1]))
		return all.nest(core, c.oneWay[2:], true), nil
	}
	return nil, c.whyNot()
}

func (c *closer) snake(axes []int) line { return c.axes.nest(point{}, axes, true) }

// underOneWay lays the two-way axes inside a ring of one-way axes, in each way
// that may close.
func (c *closer) underOneWay(ring line) []line {
	tries := []line{c.axes.nest(ring, c.twoWay, true)}
	if inner := c.tail(0); inner != nil {
		// The step that closes the inner cycle is shared with the ring's fly-back.
		tries = append(tries, nested{cross(ring, inner), snake})
	}
	return append(tries, c.triangles(ring, c.twoWay)...)
}

// triangles returns the triangle with these layers and inner axes, if there is one.
func (c *closer) triangles(layers line, inner []int) []line {
	if len(inner) < 2 || layers.size()%2 == 0 || c.snake(inner).size()%2 == 0 {
		return nil
	}
	return []line{newTriangle(layers, c.axes.ruler(inner[0]), c.snake(inner[1:]))}
}

// tail returns the best cycle found on the two-way axes from that place on.
func (c *closer) tail(from int) line {
	best, known := c.tails[from]
	if !known && from < len(c.twoWay) {
		best = c.cheapest(c.combs(from))
		c.tails[from] = best
	}
	return best
}

// combs returns the lines worth trying on the two-way axes from that place on.
func (c *closer) combs(from int) []line {
	list := c.twoWay[from:]
	first := c.axes.ruler(list[0])
	tries := []line{c.snake(list)}
	if len(list) == 1 {
		return tries
	}
	if first.size()%2 == 0 { // one of these meets the bound
		return append(tries, c.axes.nest(comb{cross(first, c.axes.ruler(list[1]))}, list[2:], true))
	}
	tries = append(tries, comb{cross(c.snake(list[1:]), first)})
	tries = append(tries, c.triangles(first, list[1:])...)
	for n := 1; n < len(list); n++ {
		head := c.snake(list[:n])
		if rest := c.tail(from + n); rest != nil {
			tries = append(tries, comb{cross(head, rest)})
		}
		for _, p := range []plane{cross(head, c.axes.ruler(list[n])), cross(c.axes.ruler(list[n]), head)} {
			tries = append(tries, c.axes.nest(comb{p}, list[n+1:], true))
		}
		// Among axes that cost the same, any may stand second.
		others := slices.Concat(list[1:n], list[n+1:])
		tries = append(tries, c.axes.nest(comb{cross(first, c.axes.ruler(list[n]))}, others, true))
	}
	return tries
}

// cheapest returns the line that closes at least cost, or nil if none closes.
func (c *closer) cheapest(tries []line) (best line) {
	var least *big.Rat
	var fewest []int64
	for _, l := range tries {
		if !c.closes(l) {
			continue
		}
		moves := c.axes.moves(l, true)
		cost, ranked := c.axes.price(moves), make([]int64, len(c.dearestFirst))
		for place, i := range c.dearestFirst {
			ranked[place] = moves[i]
		}
		if best == nil || cost.Cmp(least) < 0 || cost.Cmp(least) == 0 && slices.Compare(ranked, fewest) < 0 {
			best, least, fewest = l, cost, ranked
		}
	}
	return best
}

// closes reports whether one step leads from the end of a line to its beginning.
func (c *closer) closes(l line) bool {
	last, moved := make([]int64, len(c.axes)), 0
	l.put(l.size()-1, last)
	for i, a := range c.axes {
		switch top := last[i] == a.Size-1; {
		case last[i] == 0, a.OneWay && top:
		case !a.OneWay && (last[i] == 1 || a.Wrap && top):
			moved++
		default:
			return false
		}
	}
	return moved <= 1 && l.size() > 1
}

func (c *closer) whyNot() error {
	if len(c.twoWay) == 0 {
		return &NoCycleError{"there is only one state, so nothing can change", "give an axis a second value"}
	}
	name := c.axes.name(c.twoWay[0])
	switch {
	case len(c.oneWay) == 1:
		// Laps of the one-way axis cross only where they fly back, and there only in
		// pairs, so a cycle has one lap or two. One lap turns the other axis end for
		// end at each value; two laps meet and part by turns. Either needs an even count.
		return &NoCycleError{
			fmt.Sprintf("%s has an odd number of values, which leaves %s at its far end", c.axes.name(c.oneWay[0]), name),
			"give it an even number of values, or let " + name + " wrap or be one-way",
		}
	case len(c.twoWay) == 1:
		return &NoCycleError{name + " is the only one that changes, and its ends are not neighbours", "let it wrap, or add a second axis"}
	}
	return &NoCycleError{
		fmt.Sprintf("every move must be undone, so a cycle has an even number of states, and these axes make %d", c.snake(c.twoWay).size()),
		"give one axis an even number of values, or let one wrap",
	}
}
