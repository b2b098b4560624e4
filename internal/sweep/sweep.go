package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
)

// The kinds of setting that [Sweep.Say] takes, with the form of each.
const (
	Cost    = "cost"    // NAME=C
	Rate    = "rate"    // NAME=UP[,DOWN]
	OneWay  = "one-way" // NAME
	Wrap    = "wrap"    // NAME[=TURN]
	Exclude = "exclude" // T>100,V>=5
	First   = "first"   // T=20,V=0
	Columns = "columns" // NAME,NAME
)

// A Sweep gathers what files and flags say. Call [Sweep.Problem] once all is in.
type Sweep struct {
	Axes
	Cycle    bool
	RunsFile string // a list of runs that a file of axes names, for the caller to read

	settings []setting
	runs     *Runs
	judging  bool   // the runs are a list to be checked, which need not hold every value
	file     string // the one being read
	warnings []string
}

// A setting names axes, and so can be applied only once all are known.
type setting struct {
	kind, text string
	file       string // empty for a flag
	line       int
}

// Say adds settings of one kind from flags, which override those of files.
func (s *Sweep) Say(kind string, texts ...string) {
	for _, text := range texts {
		s.say(kind, text, 0)
	}
}

func (s *Sweep) say(kind, text string, line int) {
	s.settings = append(s.settings, setting{strings.ToLower(strings.TrimSpace(kind)), text, s.file, line})
}

// place gives a mistake the place of the setting.
func (said setting) place(err error) error { return fault.InFile(said.file, onLine(said.line, err)) }

// name returns the axis that a setting of one axis names.
func (said setting) name() string {
	name, _, _ := strings.Cut(said.text, "=")
	return strings.TrimSpace(name)
}

func (s *Sweep) warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

// said returns the settings of these kinds.
func (s *Sweep) said(kinds ...string) []setting {
	return slices.DeleteFunc(slices.Clone(s.settings), func(said setting) bool { return !slices.Contains(kinds, said.kind) })
}

// Empty reports whether there are neither axes nor runs.
func (s *Sweep) Empty() bool { return len(s.Axes) == 0 && s.runs == nil }

// A Problem is a sweep ready to be planned, with the words to write it in.
type Problem struct {
	gray.Problem
	Named    Axes // as Problem.Axes, with their values
	Costed   bool // it has costs that are worth telling
	Warnings []string

	Runs     *Runs // if it is of a list: a row for each of Problem.States
	Excluded int   // runs that a rule leaves out of that list
}

// Problem applies the settings to the axes, or to the columns of the runs.
func (s *Sweep) Problem() (*Problem, error) {
	p := &Problem{Problem: gray.Problem{Cycle: s.Cycle}}
	var err error
	if s.runs != nil {
		err = s.ofRuns(p, nil)
	} else {
		err = s.ofGrid(p)
	}
	if err == nil {
		err = s.price(p)
	}
	p.Warnings = s.warnings
	return p, err
}

func (s *Sweep) ofGrid(p *Problem) (err error) {
	if len(s.said(Columns)) > 0 {
		return fault.New("give --states, or leave it out", "--columns chooses among the columns of a list of runs")
	}
	for _, a := range s.Axes {
		if a.Size == 0 {
			return a.noValues()
		}
	}
	p.Named = s.Axes
	if err := s.applySettings(p.Named); err != nil {
		return err
	}
	p.Exclude, p.First, err = s.rules(p.Named)
	return err
}

// applySettings gives the axes their costs, rates and ways of moving.
func (s *Sweep) applySettings(axes Axes) error {
	flagged := map[[2]string]bool{}
	for _, said := range s.said(Cost, Rate, OneWay, Wrap) {
		_, value, hasValue := strings.Cut(said.text, "=")
		a, err := axes.Find(said.name())
		switch {
		case !hasValue && (said.kind == Cost || said.kind == Rate):
			example := map[string]string{Cost: "heat=600", Rate: "heat=10,60"}[said.kind]
			err = fault.New("write it as in "+example, "--%s %s has no = between a name and a %[1]s", said.kind, said.text)
		case err != nil:
		case hasValue && said.kind == OneWay:
			err = fault.New("give only the name", "--one-way %s has a value", said.text)
		case hasValue && flagged[[2]string{said.kind, a.Name}]:
			err = fault.New(fmt.Sprintf("give one --%s for each axis", said.kind), "axis %q has two %ss", a.Name, said.kind)
		default:
			flagged[[2]string{said.kind, a.Name}] = said.file == "" && hasValue
			err = a.apply(said.kind, value, hasValue)
		}
		if err != nil {
			return said.place(err)
		}
	}
	return nil
}

func (a *Axis) apply(kind, value string, hasValue bool) error {
	switch {
	case kind == Cost:
		return a.setCost(value)
	case kind == Rate:
		return a.setRate(value)
	case kind == OneWay:
		a.OneWay = true
	case hasValue:
		return a.setTurn(value)
	default:
		a.Wrap = true
	}
	return nil
}

// rules returns what excludes states of these axes, and what the first must be. Either may be nil.
func (s *Sweep) rules(axes Axes) (exclude func([]int64) bool, first []int64, err error) {
	var rules []rule
	for _, said := range s.said(Exclude) {
		r, err := s.compile(said, axes)
		if err != nil {
			return nil, nil, said.place(err)
		}
		rules = append(rules, r)
		exclude = func(state []int64) bool {
			return slices.ContainsFunc(rules, func(r rule) bool { return r.holds(state) })
		}
	}
	firsts := s.said(First)
	if flag := slices.IndexFunc(firsts, func(said setting) bool { return said.file == "" }); flag >= 0 {
		firsts = firsts[flag:]
	}
	if len(firsts) > 0 {
		first = slices.Repeat([]int64{gray.Any}, len(axes))
	}
	for _, said := range firsts {
		if err := parseFirst(said, axes, first); err != nil {
			return nil, nil, said.place(err)
		}
	}
	return exclude, first, nil
}

// price fills in the planner's axes. With no cost at all, they nest in the order given.
func (s *Sweep) price(p *Problem) error {
	p.Costed = p.AnyOrder() || slices.ContainsFunc(p.Named, func(a *Axis) bool { return a.HasCost || a.Rate != nil })
	var errs []error
	for _, a := range p.Named {
		axis, err := s.priced(a, p.Costed)
		p.Axes, errs = append(p.Axes, axis), append(errs, err)
	}
	for _, a := range p.Named {
		switch {
		case !p.AnyOrder():
			s.checkOrder(a)
		case a.Name == "cost" && !s.judging:
			errs = append(errs, fault.New("give the axis another name", "%q is the name of one of the output's own columns", a.Name))
		}
	}
	return cmp.Or(errs...)
}
