package cuts

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// mixture returns the mean of a few covers of the nodes by cycles of at least that size.
func mixture(random *rand.Rand, n, covers, smallest int) *Support {
	sums := make([]float64, n*n)
	for range covers {
		for rest := random.Perm(n); len(rest) > 0; {
			size := smallest + random.IntN(n)
			if len(rest)-size < smallest {
				size = len(rest)
			}
			for i, a := range rest[:size] {
				b := rest[(i+1)%size]
				sums[min(a, b)*n+max(a, b)] += 1 / float64(covers)
			}
			rest = rest[size:]
		}
	}
	var flows []Flow
	for i, x := range sums {
		if x > 0 {
			flows = append(flows, Flow{int32(i / n), int32(i % n), x})
		}
	}
	return NewSupport(n, flows)
}

func TestSubtoursFindsACutIfThereIsOne(t *testing.T) {
	random, broken := rand.New(rand.NewPCG(1, 0)), 0
	for range 500 {
		n := 6 + random.IntN(5)
		s, exists := mixture(random, n, 1+random.IntN(3), 3), false
		for mask := 1; mask < 1<<(n-1); mask++ {
			var set []int32
			for v := range int32(n) {
				if mask>>v&1 == 1 {
					set = append(set, v)
				}
			}
			exists = exists || s.Violation(Cut{set}) > MinViolation
		}
		found := append(s.Islands(), s.Subtours()...)
		if exists != (len(found) > 0) || slices.ContainsFunc(found, func(c Cut) bool { return !c.Valid(n) || s.Violation(c) < MinViolation }) {
			t.Fatalf("%v: found %v", s.Flows, found)
		}
		broken += min(len(found), 1)
	}
	if broken < 50 {
		t.Errorf("only %d supports had a cut", broken)
	}
}

func TestNoTourBreaksAValidCut(t *testing.T) {
	random, valid := rand.New(rand.NewPCG(2, 0)), 0
	for range 20_000 {
		const n = 8
		c := make(Cut, 1+random.IntN(5))
		for v := range int32(n) {
			for i := range c {
				if i == 0 && random.IntN(2) == 0 || i > 0 && (int(v)%(len(c)-1) == i-1) != (random.IntN(12) == 0) {
					c[i] = append(c[i], v)
				}
			}
		}
		if !c.Valid(n) {
			continue
		}
		if len(c) > 1 {
			valid++
		}
		for range 10 * (len(c) - 1) {
			if tour := mixture(random, n, 1, n); tour.Violation(c) > 0 {
				t.Fatalf("the tour %v breaks %v", tour.Flows, c)
			}
		}
	}
	if valid < 100 {
		t.Errorf("only %d combs were valid", valid)
	}
}

// prism is two triangles of half edges, joined by three paths of whole ones.
func prism(pathLength int32) *Support {
	var flows []Flow
	for i := range int32(3) {
		flows = append(flows, Flow{i, (i + 1) % 3, 0.5}, Flow{3*pathLength + i, 3*pathLength + (i+1)%3, 0.5})
		for k := range pathLength {
			flows = append(flows, Flow{3*k + i, 3*k + 3 + i, 1})
		}
	}
	return NewSupport(3*int(pathLength+1), flows)
}

func TestThePrismIsCutOff(t *testing.T) {
	for length := int32(1); length < 6; length++ {
		s := prism(length)
		for name, found := range map[string][]Cut{"Blossoms": s.Blossoms(), "Combs": s.Combs(rand.New(rand.NewPCG(3, 0)))} {
			if len(found) == 0 || !found[0].Valid(s.n) || s.Violation(found[0]) != 1 {
				t.Errorf("paths of %d: %s found %v", length, name, found)
			}
		}
	}
}

func TestTightenMendsANearMiss(t *testing.T) {
	s, miss := prism(3), Cut{{0, 1, 2}, {0, 3, 9}, {1, 4}, {2, 5}}
	c, saved := NewTightener(s).Tighten(miss)
	if !c.Valid(s.n) || s.Violation(c) != 1 || s.Violation(miss)+saved != 1 {
		t.Errorf("got %v, saving %v", c, saved)
	}
}
