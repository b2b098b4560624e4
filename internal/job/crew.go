package job

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// Crew says how many robots there are, where they start, and how far each gets on a charge.
type Crew struct {
	Range     float64       // in the user's unit; 0 if none is given, or a time
	RangeTime time.Duration // 0 if none is given, or a distance
	Robots    int           // at the start; 0 if not given
	Starts    []string      // of further robots
}

// Flags declares the options.
func (c *Crew) Flags(flags *pflag.FlagSet) {
	flags.Var(rangeFlag{c}, "range", "no trip is longer than this distance or time, `D|TIME`, as in 200 or 25min")
	flags.Var(robotsFlag(&c.Robots), "robots", "share the work among `N` robots from the start")
	flags.StringArrayVar(&c.Starts, "robot", nil, "one more robot, which starts at this `PLACE` (repeatable)")
}

func robotsFlag(to *int) pflag.Value {
	return integerFlag(to, "a whole number, 1 or more", func(n int) bool { return n > 0 })
}

// given reports whether any of the options is.
func (c *Crew) given() bool {
	return c.Range > 0 || c.RangeTime > 0 || c.Robots > 0 || len(c.Starts) > 0
}

// starts returns the start of each robot, of which there may be that many at most: those
// at the floor's start, then the others. With no start, the others may be all there are.
func (c *Crew) starts(f *Floor, most int) ([]grid.Cell, error) {
	atStart := c.Robots
	if atStart == 0 && (f.HasStart() || len(c.Starts) == 0) {
		atStart = 1
	}
	if atStart > most-len(c.Starts) {
		return nil, fault.New("", "--robots and --robot ask for more than the limit of %s", spell.Count(most, "robot"))
	}
	var starts []grid.Cell
	if atStart > 0 {
		start, err := f.Start()
		if err != nil {
			return nil, err
		}
		starts = slices.Repeat([]grid.Cell{start}, atStart)
	}
	for _, text := range c.Starts {
		start, err := f.Stand("robot", text)
		if err != nil {
			return nil, err
		}
		starts = append(starts, start)
	}
	return starts, nil
}

// A rangeFlag takes a bare number as a distance, and one with a unit as a time.
type rangeFlag struct{ crew *Crew }

func (rangeFlag) Type() string   { return "value" }
func (rangeFlag) String() string { return "" }

func (r rangeFlag) Set(text string) error {
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	if distance, ok := spell.ParseNumber(text); ok && distance > 0 {
		r.crew.Range = distance
		return nil
	}
	if number, ok := strings.CutSuffix(text, "m"); ok {
		if v, ok := spell.ParseNumber(number); ok && v > 0 {
			return fmt.Errorf("m could be metres or minutes; give %s for a distance, or %smin for a time", number, number)
		}
	}
	lasts, ok := parseTime(text)
	if !ok || lasts <= 0 {
		return errors.New("give a distance above 0 with no unit, or a time above 0, as in 90s, 25min or 2h")
	}
	r.crew.RangeTime = lasts
	return nil
}

// parseTime reads a time as in 90s, 25 min or 2h, or a bare number of seconds.
func parseTime(text string) (time.Duration, bool) {
	if _, bare := spell.ParseNumber(text); bare {
		text += "s"
	}
	d, err := time.ParseDuration(strings.NewReplacer("min", "m", ",", ".", " ", "").Replace(strings.ToLower(text)))
	return d, err == nil
}
