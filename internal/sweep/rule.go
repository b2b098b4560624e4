package sweep

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
)

var (
	comparison    = pattern(`<=|>=|=<|=>|!=|<>|==|[<>=≤≥≠]`)
	nextCondition = pattern(`(?i)^((?:"[^"]*"|[^"])*?)(?:,|;|&&?|\sand\s|$)`)
)

// holds says for each comparison whether a value that is less, equal or greater meets it.
var holds = map[string][3]bool{
	"<": {true, false, false}, "<=": {true, true, false}, "=<": {true, true, false}, "≤": {true, true, false},
	">": {false, false, true}, ">=": {false, true, true}, "=>": {false, true, true}, "≥": {false, true, true},
	"=": {false, true, false}, "==": {false, true, false},
	"!=": {true, false, true}, "<>": {true, false, true}, "≠": {true, false, true},
}

// A condition compares the value of an axis with one that the user gives, as in T>100.
type condition struct {
	name, value string
	meets       [3]bool // as in holds
}

func (c condition) orders() bool { return c.meets[0] != c.meets[2] }

// parseConditions reads conditions with commas between them.
func parseConditions(text string) (conditions []condition, err error) {
	const hint = `write conditions such as T>100 or lens=red with commas between them, and decimal points in numbers`
	for rest := text; strings.TrimSpace(rest) != "" || conditions == nil; {
		m := nextCondition().FindStringSubmatch(rest)
		if m == nil {
			return nil, fault.New(hint, "a quote in %s is never closed", fault.Quote(text))
		}
		part, at := m[1], comparison().FindStringIndex(m[1])
		if at == nil || strings.TrimSpace(part[:at[0]]) == "" || strings.TrimSpace(part[at[1]:]) == "" {
			return nil, fault.New(hint, "%s, in %s, is not a name, a comparison and a value", fault.Quote(strings.TrimSpace(part)), fault.Quote(text))
		}
		value := strings.TrimSpace(part[at[1]:])
		if !strings.HasPrefix(value, `"`) && comparison().MatchString(value) {
			return nil, fault.New("give each comparison its own name, as in T>20,T<100; for either of two, give two rules", "%s has two comparisons", fault.Quote(part))
		}
		conditions = append(conditions, condition{strings.TrimSpace(part[:at[0]]), strings.Trim(value, `"'`), holds[part[at[0]:at[1]]]})
		rest = rest[len(m[0]):]
	}
	return conditions, nil
}

// A test is a condition as it applies to the values of one axis.
type test struct {
	axis  int
	meets []bool // by value
}

// A rule holds of the states that pass all its tests.
type rule []test

func (r rule) holds(state []int64) bool {
	for _, t := range r {
		if !t.meets[state[t.axis]] {
			return false
		}
	}
	return true
}

// compile applies the conditions of a setting to some axes.
func (s *Sweep) compile(said setting, axes Axes) (r rule, err error) {
	conditions, err := parseConditions(said.text)
	if err != nil {
		return nil, err
	}
	for _, c := range conditions {
		a, err := axes.Find(c.name)
		if err != nil {
			return nil, fault.New(axes.hint(), "the rule %s names %q, which is no axis", fault.Quote(said.text), c.name)
		}
		meets, err := s.apply(c, a)
		if err != nil {
			return nil, err
		}
		r = append(r, test{slices.Index(axes, a), meets})
	}
	return r, nil
}

// apply returns which values of an axis meet a condition.
func (s *Sweep) apply(c condition, a *Axis) ([]bool, error) {
	if a.Size > gray.MaxListed {
		return nil, fault.New("narrow its range instead", "a rule can name an axis of at most %s values, and %q has more", spell.Thousands(gray.MaxListed), a.Name)
	}
	if !c.orders() {
		meets := slices.Repeat([]bool{c.meets[0]}, int(a.Size))
		if i, ok := a.index(c.value); ok {
			meets[i] = c.meets[1]
		} else if !s.judging {
			s.warn("a rule names the value %s, which axis %q does not have; its values are %s", fault.Quote(c.value), a.Name, a.excerpt())
		}
		return meets, nil
	}
	limit, ok := table.Number(c.value)
	if !ok {
		return nil, fault.New("give a number with no unit, or use = or !=", "a rule compares axis %q by size with %s, which is not a number", a.Name, fault.Quote(c.value))
	}
	meets := make([]bool, a.Size)
	for i := range a.Size {
		switch v, ok := a.number(i); {
		case a.Value(i).Text == "": // A blank in a column that is no setting meets no limit.
		case !ok:
			return nil, fault.New("use = or !=", "a rule compares axis %q by size, but its value %s is not a number", a.Name, fault.Quote(a.Value(i).Text))
		default:
			meets[i] = c.meets[1+cmp.Compare(v, limit)]
		}
	}
	return meets, nil
}

// parseFirst returns the value that a setting gives each of the axes, or [gray.Any].
func parseFirst(said setting, axes Axes, first []int64) error {
	conditions, err := parseConditions(said.text)
	if err != nil {
		return err
	}
	for _, c := range conditions {
		a, err := axes.Find(c.name)
		if err != nil {
			return err
		}
		value, ok := a.index(c.value)
		switch at := slices.Index(axes, a); {
		case c.meets != holds["="]:
			return fault.New("write it as in T=20,V=0", "the first state %s must give each value with =", fault.Quote(said.text))
		case !ok:
			return fault.New("its values are "+a.excerpt(), "the first state has the value %s, which axis %q does not have", fault.Quote(c.value), a.Name)
		case first[at] != gray.Any && first[at] != value:
			return fault.New("keep one of them", "the first state has two values of axis %q", a.Name)
		default:
			first[at] = value
		}
	}
	return nil
}
