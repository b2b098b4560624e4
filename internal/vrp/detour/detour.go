// Package detour works out what it costs to call at each of many places from a route,
// roughly and sixteen places at a time.
package detour

const (
	// Lanes divides the length of every row.
	Lanes = 16
	// Most is the greatest cost in a row, so that two can be added.
	Most = 1<<15 - 1
)

// lowerPlain is the twin of the vector code.
func lowerPlain(detours, from, into []uint16, leg uint16) {
	from, into = from[:len(detours)], into[:len(detours)]
	for i, least := range detours {
		detours[i] = min(least, max(from[i]+into[i], leg)-leg)
	}
}
