//go:build !purego

package detour

import "golang.org/x/sys/cpu"

//go:generate go run ./gen -out kernel_amd64.s -stubs kernel_amd64.go -pkg detour

// Lower lowers each detour to what it would be on one more leg, given the costs from
// the leg's beginning to each place, from each place to the leg's end, and of the leg.
func Lower(detours, from, into []uint16, leg uint16) {
	if !cpu.X86.HasAVX2 {
		lowerPlain(detours, from, into, leg)
		return
	}
	lowerVectors(detours, from[:len(detours)], into[:len(detours)], leg)
}
