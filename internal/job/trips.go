package job

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// TripOptions says what a tour's targets weigh, how long they take and which come
// first, and with a [Crew] how they are shared among trips.
type TripOptions struct {
	Count       int
	Capacities  []fleet.Capacity // each named by its column
	Minimize    objective
	Dwell       time.Duration
	DwellColumn string
	Priority    string // a column, after a minus sign if higher values come first

	flags *pflag.FlagSet
}

type objective fleet.Objective

func (o objective) String() string { return string(o) }

// Flags declares the options, and another name for the crew's --robots.
func (o *TripOptions) Flags(flags *pflag.FlagSet, crew *Crew) {
	o.flags = flags
	flags.Var(repeatable(o.addCapacity), "capacity", "limit each trip with `N|COLUMN=Q`: to N targets or groups, or to a sum of Q in that column (repeatable)")
	flags.Var(robotsFlag(&crew.Robots), "pickers", "share the work among `N` pickers; the same as --robots")
	flags.Var(choiceFlag(&o.Minimize, objective(fleet.Total), objective(fleet.Longest)), "minimize",
		"keep this `MEASURE` low: total, the cost of all trips, or longest, the work of the busiest robot (default: longest with several robots)")
	flags.Var(value[string]{to: &o.DwellColumn, parse: o.parseDwell}, "dwell", "spend this time at each target, or the seconds in this column: `TIME|COLUMN`")
	flags.Var(value[string]{to: &o.Priority, parse: parseColumn}, "priority", "in each trip, serve lower values of this `COLUMN` first; with -COLUMN, higher ones")
}

func (o *TripOptions) addCapacity(text string) error {
	at := strings.LastIndexByte(text, '=')
	if at < 0 {
		count, err := strconv.Atoi(text)
		if err != nil || count < 1 {
			return errors.New("give a whole number of targets, 1 or more, or a column and its most, as in weight_kg=120")
		}
		if o.Count == 0 || count < o.Count {
			o.Count = count
		}
		return nil
	}
	column := strings.TrimSpace(text[:at])
	most, ok := spell.ParseNumber(strings.TrimSpace(text[at+1:]))
	if !ok || most <= 0 || column == "" {
		return errors.New("give a column and a number above 0 with no unit, as in weight_kg=120")
	}
	if i := slices.IndexFunc(o.Capacities, func(c fleet.Capacity) bool { return strings.EqualFold(c.Name, column) }); i >= 0 {
		o.Capacities[i].Most = min(o.Capacities[i].Most, most)
	} else {
		o.Capacities = append(o.Capacities, fleet.Capacity{Name: column, Most: most})
	}
	return nil
}

// parseDwell sets Dwell if text is a time, and otherwise returns it as a column's name.
func (o *TripOptions) parseDwell(text string) (column string, err error) {
	if text != "" && !strings.ContainsAny(text[:1], "0123456789.-") {
		return text, nil
	}
	dwell, ok := parseTime(text)
	if !ok || dwell < 0 {
		return "", errors.New("give a time, as in 10s or 2min, or the name of a column of seconds")
	}
	o.Dwell = dwell
	return "", nil
}

func parseColumn(text string) (string, error) {
	if text == "" {
		return "", errors.New("give the name of a column")
	}
	return text, nil
}

// limited reports whether a trip has a limit.
func (o *TripOptions) limited(crew *Crew) bool {
	return o.Count > 0 || len(o.Capacities) > 0 || crew.Range > 0 || crew.RangeTime > 0
}

// several reports whether the answer is a plan of trips, and not one tour.
func (o *TripOptions) several(crew *Crew) bool { return crew.given() || o.limited(crew) }

// dwells reports whether the targets take any time.
func (o *TripOptions) dwells() bool { return o.Dwell > 0 || o.DwellColumn != "" }

func (o *TripOptions) changed(flag string) bool { return o.flags != nil && o.flags.Changed(flag) }

// leastSpeed keeps times within what a clock can show.
const leastSpeed = 1e-6

// validate refuses the combinations that make no sense. speed is in the user's unit, or 0.
func (o *TripOptions) validate(crew *Crew, speed float64) error {
	switch {
	case o.changed("pickers") && o.changed("robots"):
		return fault.New("give one of them", "--pickers and --robots are the same option")
	case crew.RangeTime > 0 && speed == 0:
		return fault.New("give --speed V, or the range as a distance", "a --range that is a time needs a speed")
	case speed > 0 && speed < leastSpeed:
		return fault.New("give 0.000001 or more", "a --speed of %v is too slow for its times to be counted", speed)
	case o.Minimize != "" && !o.several(crew):
		return fault.New("give --robots, --robot, --capacity or --range", "--minimize chooses among plans of several trips, and this is one tour")
	}
	return nil
}

// rowFacts holds what the options read from each row of the targets.
type rowFacts struct {
	loads           [][]float64 // by capacity
	dwell, priority []float64   // nil without the column
}

// read reads the columns that the options name.
func (o *TripOptions) read(env Env, task tourTask) (facts rowFacts, err error) {
	table := task.targets.Table
	column := func(flag, name string, read func() ([]float64, []string, error)) []float64 {
		if err != nil {
			return nil
		}
		if table == nil {
			err = fault.New("give the targets as a table, with --targets FILE", "%s names the column %s, and the targets have no columns", flag, fault.Quote(name))
			return nil
		}
		var values []float64
		var warnings []string
		values, warnings, err = read()
		env.warn(warnings...)
		return values
	}
	for _, c := range o.Capacities {
		facts.loads = append(facts.loads, column("--capacity", c.Name, func() ([]float64, []string, error) { return table.Amounts(c.Name, math.NaN()) }))
	}
	if o.DwellColumn != "" {
		facts.dwell = column("--dwell", o.DwellColumn, func() ([]float64, []string, error) { return table.Amounts(o.DwellColumn, 0) })
	}
	if o.Priority != "" {
		name, falling := strings.CutPrefix(o.Priority, "-")
		sign := 1.0
		if falling {
			sign = -1
		}
		facts.priority = column("--priority", name, func() ([]float64, []string, error) { return table.Numbers(name, sign*noPriority) })
		for i := range facts.priority {
			facts.priority[i] *= sign
		}
	}
	return facts, err
}

// noPriority is that of a target which has none. It comes last.
var noPriority = math.Inf(1)

// target returns what is known of target i of a task.
func (o *TripOptions) target(task tourTask, i int) fleet.Target {
	t := fleet.Target{Cell: task.targets.Cells[i], Dwell: o.Dwell.Seconds()}
	if o.Priority != "" {
		t.Priority = noPriority
	}
	if i >= len(task.targets.Rows) {
		return t
	}
	row, facts := task.targets.Rows[i], task.facts
	for _, loads := range facts.loads {
		t.Loads = append(t.Loads, loads[row])
	}
	if facts.dwell != nil {
		t.Dwell = facts.dwell[row]
	}
	if facts.priority != nil {
		t.Priority = facts.priority[row]
	}
	return t
}
