package sweep

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
)

var (
	// A leading zero makes a label of 007 and a time of 08:30:00.
	decimalNumber  = pattern(`^([+-]?)(0|[1-9]\d*)?(?:\.(\d*))?(?:[eE]([+-]?\d{1,3}))?$`)
	jsonNumber     = pattern(`^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)
	timeOfDay      = pattern(`^([01]?\d|2[0-3]):[0-5]\d:[0-5]\d$`)
	dottedRange    = pattern(`^(-?[\d.]*\d\s*)?(\.{2,3}|…)(\s*-?\d[\d.]*)?$`)
	spacedRange    = pattern(`^\s*([+−-]?[\d.,]*?\d(?:[eE][+-]?\d+)?)\s*(?:\.\.\.?|…)\s*([+−-]?[\d.,]*\d(?:[eE][+-]?\d+)?)\s*/\s*(\S*)\s*$`)
	thousandsPoint = pattern(`^[+−-]?[1-9]\d{0,2}\.\d{3}$`)
	thousands      = pattern(`^\s*[+−-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?\s*$`)
)

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// groupsThousands reports whether text is like 1,500, which is two different numbers.
func groupsThousands(text string) bool { return thousands().MatchString(text) }

// plainSigns gives a number a decimal point and an ordinary minus.
func plainSigns(text string) string {
	return strings.Replace(strings.Replace(text, ",", ".", 1), "−", "-", 1)
}

// A decimal is the whole number that its digits spell, times 10^exponent.
type decimal struct {
	digits   string // perhaps after a minus
	exponent int
}

func parseDecimal(text string) (decimal, bool) {
	m := decimalNumber().FindStringSubmatch(plainSigns(strings.TrimSpace(text)))
	if m == nil || m[2]+m[3] == "" || len(text) > 100 {
		return decimal{}, false
	}
	exponent, _ := strconv.Atoi(m[4]) // 0 if there is none
	digits := strings.TrimLeft(m[2]+m[3], "0")
	kept := strings.TrimRight(digits, "0")
	if kept == "" {
		return decimal{digits: "0"}, true
	}
	return decimal{strings.TrimPrefix(m[1], "+") + kept, exponent - len(m[3]) + len(digits) - len(kept)}, true
}

// String spells the number with no exponent and no needless zeros.
func (d decimal) String() string {
	digits, negative := strings.CutPrefix(d.digits, "-")
	switch {
	case digits == "0":
	case d.exponent >= 0:
		digits += strings.Repeat("0", d.exponent)
	default:
		digits = strings.Repeat("0", max(1-d.exponent-len(digits), 0)) + digits
		point := len(digits) + d.exponent
		digits = strings.TrimSuffix(digits[:point]+"."+strings.TrimRight(digits[point:], "0"), ".")
	}
	if negative {
		return "-" + digits
	}
	return digits
}

// units returns the number as a multiple of 10^exponent, which must divide it.
func (d decimal) units(exponent int) *big.Int {
	n, _ := new(big.Int).SetString(d.digits+strings.Repeat("0", max(d.exponent-exponent, 0)), 10)
	return n
}

// A span is evenly spaced decimals, counted in whole units. Only if it has parts are any rounded.
type span struct {
	start, step int64
	parts       int64 // if positive, step is the way to the last value, to be gone in so many parts
	exponent    int   // a unit is 10^exponent
}

func (s span) at(i int64) decimal {
	way := i * s.step
	if s.parts > 0 {
		high, low := bits.Mul64(uint64(i), uint64(max(s.step, -s.step)))
		whole, rest := bits.Div64(high, low, uint64(s.parts))
		way = int64(whole+2*rest/uint64(s.parts)) * int64(cmp.Compare(s.step, 0))
	}
	return decimal{strconv.FormatInt(s.start+way, 10), s.exponent}
}

// looksLikeRange reports whether text begins with two numbers and a colon between.
func looksLikeRange(text string) bool {
	parts := strings.SplitN(text, ":", 3)
	_, first := parseDecimal(parts[0])
	_, second := parseDecimal(parts[min(1, len(parts)-1)])
	return len(parts) > 1 && first && second
}

// setRange sets the values from a start, a stop and a step. The stop is included
// if a step lands on it.
func (a *Axis) setRange(parts []string) error {
	text := strings.Join(parts, ":")
	var numbers [3]decimal
	exponent := 1 << 20
	for i := range numbers {
		var ok bool
		if len(parts) == len(numbers) {
			numbers[i], ok = parseDecimal(parts[i])
		}
		if !ok || groupsThousands(parts[i]) {
			return fault.New(`write START:STOP:STEP, as in 0:1:0.25, or put text in "quotes"`, "%q, of axis %q, is not a range", text, a.Name)
		}
		if numbers[i].digits != "0" {
			exponent = min(exponent, numbers[i].exponent)
		}
	}
	start, stop, step := numbers[0].units(exponent), numbers[1].units(exponent), numbers[2].units(exponent)
	reach := new(big.Int).Sub(stop, start)
	if step.Sign() == 0 || reach.Sign() == -step.Sign() {
		hint := "give a step " + [...]string{"below 0", "other than 0", "above 0"}[reach.Sign()+1] + "; the order is START:STOP:STEP"
		return fault.New(hint, "the range %s, of axis %q, never gets to its stop", text, a.Name)
	}
	switch steps := reach.Quo(reach, step); {
	case steps.Sign() == 0 && start.Cmp(stop) != 0:
		return fault.New("the order is START:STOP:STEP", "the range %s, of axis %q, passes its stop in the first step", text, a.Name)
	case steps.Cmp(big.NewInt(gray.MaxStates)) >= 0:
		return tooManyStates()
	case !start.IsInt64() || !stop.IsInt64() || !step.IsInt64():
		return fault.New("round its numbers, or list the values", "the range %s, of axis %q, needs more than 18 digits", text, a.Name)
	default:
		a.list, a.span, a.Size = nil, span{start: start.Int64(), step: step.Int64(), exponent: exponent}, steps.Int64()+1
	}
	return nil
}

// spacedDigits is how many digits the values of START..STOP/N have, if they do not come out even.
const spacedDigits = 12

// setSpaced sets so many evenly spaced values, from a start to a stop.
func (a *Axis) setSpaced(from, to, count string) error {
	text := from + ".." + to + "/" + count
	first, firstOK := parseDecimal(from)
	last, lastOK := parseDecimal(to)
	n, err := strconv.ParseInt(strings.TrimSpace(count), 10, 64)
	switch {
	case !firstOK || !lastOK || groupsThousands(from) || groupsThousands(to):
		return fault.New("write START..STOP/N, as in 0..1/5", "%q, of axis %q, is not a range", text, a.Name)
	case err != nil || n < 1 || n == 1 && first != last:
		return fault.New("N in START..STOP/N is the number of values, both ends included", "the range %s, of axis %q, needs a whole number of values from 2 up", text, a.Name)
	case n > 1 && first == last:
		return fault.New("give a stop that differs from the start", "the range %s, of axis %q, repeats one value", text, a.Name)
	}
	exponent, size := math.MaxInt, math.MinInt
	for _, d := range []decimal{first, last} {
		if d.digits != "0" {
			exponent, size = min(exponent, d.exponent), max(size, d.exponent+len(strings.TrimPrefix(d.digits, "-")))
		}
	}
	if n == 1 {
		return a.setValues([]item{{text: from}})
	}
	// Take more digits while the values would not be told apart by three of them.
	for exponent = min(exponent, size-spacedDigits); size-exponent <= 18; exponent-- {
		start, reach := first.units(exponent).Int64(), last.units(exponent).Int64()-first.units(exponent).Int64()
		if reach%(n-1) == 0 || max(reach, -reach)/(n-1) >= 1000 {
			a.list, a.span, a.Size = nil, span{start, reach, n - 1, exponent}, n
			return nil
		}
	}
	return fault.New("round its numbers, or ask for fewer values", "the range %s, of axis %q, needs more than 18 digits", text, a.Name)
}
