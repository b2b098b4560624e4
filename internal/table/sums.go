package table

import (
	"fmt"
	"slices"
	"strings"
)

// SumWarnings warns of a last row that looks like the sums or means under a sheet's columns.
func SumWarnings(last Row) []string {
	for i := range last.Fields {
		word := strings.ToLower(strings.TrimSuffix(last.Field(i), ":"))
		if slices.Contains([]string{"total", "totals", "grand total", "sum", "mean", "average"}, word) {
			return []string{fmt.Sprintf("line %d has the word %q, as a row of sums has, and is read like any other; delete it if it is one", last.Line, last.Field(i))}
		}
	}
	return nil
}
