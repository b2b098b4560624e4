//go:build !purego

package dist

import "golang.org/x/sys/cpu"

//go:generate go run ./gen -out kernel_amd64.s -stubs kernel_amd64.go -pkg dist

func spread(words []boardWord, goals []boardGoal, width, longest int) bool {
	if !cpu.X86.HasAVX2 {
		return spreadPlain(words, goals, width, longest)
	}
	return spreadVectors(&words[0].seen[0], len(words), &goals[0].steps[0], len(goals), width, longest)
}
