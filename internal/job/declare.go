package job

import (
	"fmt"
	"time"

	"github.com/spf13/pflag"
)

// RefuseRepeats makes each flag that holds one value refuse a second, different
// one. pflag would let the last win, and drop the first in silence.
func RefuseRepeats(flags *pflag.FlagSet) {
	flags.VisitAll(func(f *pflag.Flag) {
		if !Repeatable(f) {
			f.Value = &once{Value: f.Value}
		}
	})
}

// Repeatable reports whether the flag gathers all the values that it is given.
func Repeatable(f *pflag.Flag) bool { return f.Value.Type() == listType }

type once struct {
	pflag.Value
	given *string
}

func (o *once) Set(text string) error {
	if o.given != nil && *o.given != text {
		return fmt.Errorf("it is already given as %q; give it once", *o.given)
	}
	o.given = &text
	return o.Value.Set(text)
}

// TimeLimit returns the time limit that is set in a job's flags, or 0.
func TimeLimit(flags *pflag.FlagSet) time.Duration {
	f := flags.Lookup("time-limit")
	if f == nil {
		return 0
	}
	limit, _ := time.ParseDuration(f.Value.String()) // It is empty if there is none.
	return limit
}
