//go:build !amd64 || purego

package dist

func spread(words []boardWord, goals []boardGoal, width, longest int) bool {
	return spreadPlain(words, goals, width, longest)
}
