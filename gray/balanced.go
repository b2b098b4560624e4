package gray

import (
	"slices"
)

// balancedFlips lists the bits that change in one lap of a balanced code.
//
// It adds two bits at a time, after Robinson and Cohn. They make four copies of
// the smaller cube. The smaller code is cut into pieces, each of which zigzags
// through three copies, and the fourth copy is the way home. A flip inside a
// piece is thus used four times and a flip at a cut twice, so the number of cuts
// on each bit sets its count.
func balancedFlips(n int) []uint8 {
	if n <= 3 {
		return reflectedFlips(n)
	}
	path, used := openAtBusiest(balancedFlips(n-2), n-2)
	cuts := cutsFor(used)
	flips := make([]uint8, 0, 1<<n)
	a, b, start := uint8(n-2), uint8(n-1), 0
	zigzag := func(piece []uint8) {
		flips = append(append(flips, piece...), a)
		flips = append(appendReversed(flips, piece), b)
		flips = append(flips, piece...)
	}
	for i, bit := range path {
		if cuts[bit] > 0 {
			cuts[bit]--
			zigzag(path[start:i])
			flips = append(flips, bit)
			a, b, start = b, a, i+1
		}
	}
	zigzag(path[start:])
	return append(appendReversed(append(flips, a), path), b)
}

// openAtBusiest turns a cycle on n bits into a path by leaving out one flip of
// its most used bit, and counts the flips of each bit that remain.
func openAtBusiest(cycle []uint8, n int) (path []uint8, used []int) {
	used = make([]int, n)
	for _, bit := range cycle {
		used[bit]++
	}
	busiest := slices.Index(used, slices.Max(used))
	used[busiest]--
	at := slices.Index(cycle, uint8(busiest))
	return slices.Concat(cycle[at+1:], cycle[:at]), used
}

// cutsFor returns how many cuts on each old bit balance the code with two more.
func cutsFor(used []int) []int {
	// Counts are even and add up to 2^n, so all are low, or low + 2.
	n := len(used) + 2
	low := (1 << n) / (2 * n) * 2
	high := (1<<n - n*low) / 2
	if high > len(used) {
		high -= 2 // the new bits take their share
	}
	busiestFirst := make([]int, len(used))
	for bit := range used {
		busiestFirst[bit] = bit
	}
	slices.SortStableFunc(busiestFirst, func(i, j int) int { return used[j] - used[i] })
	cuts := make([]int, len(used))
	for place, bit := range busiestFirst {
		cuts[bit] = (4*used[bit] - low) / 2
		if place < high {
			cuts[bit]--
		}
	}
	return cuts
}

func appendReversed(flips, piece []uint8) []uint8 {
	flips = append(flips, piece...)
	slices.Reverse(flips[len(flips)-len(piece):])
	return flips
}
