package sweep

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
)

// maxRatedValues is the most values of an axis that has a rate.
const maxRatedValues = 1 << 21

const priceHint = "give a number from 0 up, with no unit and no mark between thousands"

func parsePrice(text string) (float64, bool) {
	price, ok := table.Number(text)
	return price, ok && price >= 0 && !groupsThousands(text)
}

func (a *Axis) setCost(text string) error {
	cost, ok := parsePrice(text)
	if !ok {
		return fault.New(priceHint, "the cost of axis %q is %q", a.Name, text)
	}
	a.Cost, a.HasCost = cost, true
	return nil
}

// setRate takes UP or UP,DOWN. With a semicolon between, they may have decimal commas.
func (a *Axis) setRate(text string) error {
	parts := strings.Split(text, ";")
	if len(parts) == 1 {
		parts = strings.Fields(strings.ReplaceAll(strings.Trim(text, "[]"), ",", " "))
	}
	if len(parts) == 1 && !strings.Contains(text, ",") || len(parts) == 2 {
		up, upOK := parsePrice(parts[0])
		down, downOK := parsePrice(parts[len(parts)-1])
		if upOK && downOK {
			a.Rate = &gray.Rate{Up: up, Down: down}
			return nil
		}
	}
	return fault.New("give the cost of each unit up, and perhaps another for down, as in 10,60 or 0.5: numbers from 0 up, with no unit",
		"the rate of axis %q is %q", a.Name, text)
}

func (a *Axis) setTurn(text string) error {
	turn, ok := parsePrice(text)
	if !ok || turn == 0 {
		return fault.New("give a number above 0, as in 360", "a whole turn of axis %q is %q", a.Name, text)
	}
	a.Wrap, a.turn = true, turn
	return nil
}

// numbers returns what the values stand for, or the first that is no number.
func (a *Axis) numbers() (numbers []float64, text int64) {
	numbers = make([]float64, a.Size)
	for i := range a.Size {
		v, ok := a.number(i)
		if !ok {
			return nil, i
		}
		numbers[i] = v
	}
	return numbers, -1
}

// priced returns the axis as the planner takes it. costed says that some axis has a cost.
func (s *Sweep) priced(a *Axis, costed bool) (gray.Axis, error) {
	axis := a.Axis
	if a.Rate == nil {
		if costed && !a.HasCost {
			axis.Cost = 1
		}
		if a.turn > 0 {
			s.warn("the whole turn of axis %q is ignored, as only a rate depends on it", a.Name)
		}
		return axis, nil
	}
	if a.Size > maxRatedValues {
		return axis, fault.New("use a larger step", "an axis with a rate has at most %s values, and %q has %s", spell.Thousands(maxRatedValues), a.Name, spell.Thousands(int(a.Size)))
	}
	values, text := a.numbers()
	if text >= 0 {
		return axis, a.notNumeric(a.Value(text).Text)
	}
	axis.Rate = &gray.Rate{Values: values, Up: a.Rate.Up, Down: a.Rate.Down, Turn: a.turn}
	if a.Wrap && a.turn == 0 {
		axis.Rate.Turn = s.turnOf(a.Name, values)
	}
	return axis, nil
}

func (a *Axis) notNumeric(value string) error {
	return fault.New("a rate is a cost for each unit, so the values must be numbers with no unit; for other values, give a cost",
		"axis %q has a rate, but its value %s is not a number", a.Name, fault.Quote(value))
}

// turnOf takes the way from the highest value round to the lowest for one step, and
// says so unless all the steps are the same.
func (s *Sweep) turnOf(name string, values []float64) float64 {
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	if len(values) == 1 {
		return 0
	}
	span, least := values[len(values)-1]-values[0], math.Inf(1)
	for i := 1; i < len(values); i++ {
		least = min(least, values[i]-values[i-1])
	}
	turn, _ := strconv.ParseFloat(strconv.FormatFloat(span+least, 'g', spacedDigits, 64), 64)
	if least*float64(len(values)-1) < span*(1-1e-6) {
		s.warn("the values of axis %q are not evenly spaced, so a whole turn is taken as %v; to set it, write --wrap %s=360, or wrap: 360 in a file", name, turn, name)
	}
	return turn
}

// checkOrder warns of numbers that are out of order, in a walk that steps from each value to the next.
func (s *Sweep) checkOrder(a *Axis) {
	if len(a.list) < 3 {
		return
	}
	values, text := a.numbers()
	if text >= 0 {
		return
	}
	var rises, falls, allowed int
	if a.Wrap {
		values, allowed = append(values, values[0]), 1
	}
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			rises++
		} else {
			falls++
		}
	}
	if min(rises, falls) > allowed {
		s.warn("the values of axis %q are not in order (%s), and each step to the next in that list counts as one move, whatever its size; "+
			"sort them, or give --rate to price a change by its size", a.Name, a.excerpt())
	}
}
