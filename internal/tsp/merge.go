package tsp

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// merge improves the better of two tours with the parts of the other that are
// shorter. The edges in which they differ fall into separate tangles; each can be
// taken from either tour, so long as the whole stays one cycle.
func merge(gauge graph.Gauge, better, other graph.Tour) graph.Tour {
	if other.Length < better.Length {
		better, other = other, better
	}
	n := len(better.Order)
	links, otherLinks := linksOf(better.Order), linksOf(other.Order)
	tangles, labels := graph.NewSets(n), make([]int32, n)
	type difference struct {
		node   int32
		saving int64
	}
	var differences []difference
	for side, order := range [2][]int32{better.Order, other.Order} {
		lengths, ok := gauge.Lengths(order)
		if !ok {
			return better
		}
		for i, a := range order[:n-1] {
			if b := order[i+1]; !slices.Contains(links[a][:], b) || !slices.Contains(otherLinks[a][:], b) {
				tangles.Join(a, b)
				differences = append(differences, difference{a, lengths[i] * int64(1-2*side)})
			}
		}
	}
	savings := make([]int64, tangles.Number(labels))
	for _, d := range differences {
		savings[labels[d.node]] += d.saving
	}
	exchange := func(tangle int) {
		for v, label := range labels {
			if int(label) == tangle {
				links[v], otherLinks[v] = otherLinks[v], links[v]
			}
		}
	}
	// Each trial walks the whole cycle, so a huge tour gets only some.
	trials := 1 + 20_000_000/n
	for tangle, saving := range savings {
		if saving <= 0 || trials == 0 {
			continue
		}
		trials--
		exchange(tangle)
		if order := graph.Follow(links); order != nil {
			better = graph.Tour{Order: order, Length: better.Length - saving}
		} else {
			exchange(tangle)
		}
	}
	return better
}

func linksOf(order []int32) [][2]int32 {
	n := len(order)
	links := make([][2]int32, n)
	for i, v := range order {
		links[v] = [2]int32{order[(i+n-1)%n], order[(i+1)%n]}
	}
	return links
}
