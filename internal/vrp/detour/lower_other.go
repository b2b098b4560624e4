//go:build !amd64 || purego

package detour

// Lower lowers each detour to what it would be on one more leg, given the costs from
// the leg's beginning to each place, from each place to the leg's end, and of the leg.
func Lower(detours, from, into []uint16, leg uint16) { lowerPlain(detours, from, into, leg) }
