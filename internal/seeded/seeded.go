// Package seeded makes a package's property tests the same on every run.
package seeded

import (
	"errors"
	"flag"
	"strconv"
	"testing"
)

// Main is a TestMain that gives rapid a fixed seed and that many checks of each
// property. The command line is parsed later, so -rapid.seed and -rapid.checks override it.
func Main(m *testing.M, checks int) {
	err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", strconv.Itoa(checks)), flag.Set("rapid.nofailfile", "true"))
	if err != nil {
		panic(err)
	}
	m.Run()
}
