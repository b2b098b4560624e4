package dist

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// Touching grows a region round every point at once, each starting as late as
// its offset, and returns the pairs whose regions meet. Think of each point as
// hanging from its cell by an edge as long as its offset: then Mehlhorn's theorem
// says that these pairs hold a minimum spanning tree of the complete graph.
func (s *Space) Touching(offsets []int64) []graph.Edge {
	seeds, lowest := seedsOf(offsets)
	w := s.borrow()
	defer s.giveBack(w)
	var owners []int32
	roads, placeOf := s.roadmap(), func(p int32) int { return s.g.Index(s.points[p]) }
	if roads == nil {
		owners = w.grow(seeds)
	} else {
		owners, placeOf = w.growRoads(roads, seeds), func(p int32) int { return int(roads.nodeOf[p]) }
	}
	if owners == nil {
		return nil
	}
	// away returns the distance of a cell or a node from the point that owns it.
	away := func(c int) int64 { return w.base - w.marks[c] + lowest - offsets[owners[c]-1] }

	pairs := graph.NewPairs(len(seeds))
	for _, seed := range seeds {
		if c := placeOf(seed.point); owners[c]-1 != seed.point {
			pairs.Add(seed.point, owners[c]-1, away(c))
		}
	}
	if roads == nil {
		s.borders(owners, away, pairs)
		return pairs.Edges
	}
	for _, road := range roads.roads {
		if a, b := owners[road.A], owners[road.B]; a != b {
			pairs.Add(a-1, b-1, away(int(road.A))+road.Length+away(int(road.B)))
		}
	}
	return pairs.Edges
}

// borders adds a pair for each move from one owner's cell to another's.
func (s *Space) borders(owners []int32, away func(cell int) int64, pairs *graph.Pairs) {
	for c, owner := range owners {
		if c%(16*checkEvery) == 0 && s.ctx.Err() != nil {
			return
		}
		for set := s.moves[c] & forwardMoves; set != 0; set &= set - 1 {
			m := set.First()
			if n := c + s.offsets[m]; owners[n] != owner {
				pairs.Add(owner-1, owners[n]-1, away(c)+moveCost[m]+away(n))
			}
		}
	}
}

// A seed is a point, and how much later than the first its region begins to grow.
type seed struct {
	delay int64
	point int32
}

// seedsOf returns the lowest offset, and the points in order of their delay in whole steps.
// Those of one step stay in their own order, which is that of memory.
func seedsOf(offsets []int64) (seeds []seed, lowest int64) {
	lowest = slices.Min(offsets)
	keys := make([]uint64, len(offsets))
	for p, offset := range offsets {
		keys[p] = uint64((offset-lowest)/Straight)<<32 | uint64(p)
	}
	slices.Sort(keys)
	seeds = make([]seed, len(keys))
	for i, key := range keys {
		seeds[i] = seed{offsets[uint32(key)] - lowest, int32(uint32(key))}
	}
	return seeds, lowest
}

// grow floods the map from seeds, which are as seedsOf orders them, and returns
// 1 + the owner of each cell, or nil if the context has ended.
func (w *search) grow(seeds []seed) []int32 {
	w.begin()
	owners := make([]int32, len(w.marks))
	for top, unchecked := w.base, 0; len(seeds) > 0 || w.waiting(); top -= Straight {
		if !w.waiting() {
			top = w.base - seeds[0].delay/Straight*Straight
		}
		for ; len(seeds) > 0 && w.base-seeds[0].delay > top-Straight; seeds = seeds[1:] {
			c, mark := w.g.Index(w.points[seeds[0].point]), w.base-seeds[0].delay
			if mark > w.marks[c] {
				w.marks[c], owners[c] = mark, seeds[0].point+1
				w.buckets[0] = append(w.buckets[0], int32(c))
			}
		}
		unchecked += len(w.buckets[0])
		if unchecked > checkEvery {
			unchecked = 0
			if w.ctx.Err() != nil {
				return nil
			}
		}
		w.advance(top, owners)
	}
	return owners
}
