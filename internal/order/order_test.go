package order

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/internal/seeded"
	"github.com/tilewalk/tilewalk/internal/tsp"
)

func TestMain(m *testing.M) { seeded.Main(m, 150) }

// Prices are drawn freely, so they need not even obey the triangle inequality.
func TestSearchAgreesWithTheTableOfSubsets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, dearest := rapid.IntRange(3, 12).Draw(t, "points"), rapid.SampledFrom([]int64{3, 100, MaxPrice(MaxExact + 1)}).Draw(t, "dearest")
		prices := rapid.SliceOfN(rapid.Int64Range(0, dearest), n*(n+2), n*(n+2)).Draw(t, "prices")
		p := Problem{Directed: rapid.Bool().Draw(t, "directed"), Dearest: dearest, Begin: prices[n*n:][:n], End: prices[n*n+n:]}
		p.Step = func(from, to int32) int64 {
			if !p.Directed {
				from, to = min(from, to), max(from, to)
			}
			return prices[int(from)*n+int(to)]
		}
		best := p.exact(t.Context()).Price
		var last Result
		p.search(t.Context(), tsp.Options{Threads: 1}, func(r Result, _ float64) bool {
			price := p.Begin[r.Order[0]] + p.End[r.Order[n-1]]
			for i := 1; i < n; i++ {
				price += p.Step(r.Order[i-1], r.Order[i])
			}
			if price != r.Price || r.Bound > best || len(slices.Compact(slices.Sorted(slices.Values(r.Order)))) != n {
				t.Fatalf("%+v costs %d, and the best %d", r, price, best)
			}
			last = r
			return true
		})
		if last.Price != best || last.Bound != best {
			t.Fatalf("ended with %+v; the best is %d", last, best)
		}
	})
}
