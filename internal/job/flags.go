package job

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/spell"
)

// A value is a flag that checks what it is given, so that the command and the
// web form refuse the same mistakes in the same words.
type value[T comparable] struct {
	to      *T
	parse   func(string) (T, error)
	spell   func(T) string
	choices []string // all that it takes, if they are few
}

// Type names what the flag takes, in OpenAPI's words.
func (v value[T]) Type() string {
	if v.spell == nil {
		switch any(*new(T)).(type) {
		case float64:
			return "number"
		case int, int64:
			return "integer"
		}
	}
	return "value"
}

// Choices lists all that the flag takes, or nothing if it takes many values.
func (v value[T]) Choices() []string { return v.choices }

func (v value[T]) String() string {
	if *v.to == *new(T) {
		return "" // Help then shows no default.
	}
	if v.spell == nil {
		return fmt.Sprint(*v.to)
	}
	return v.spell(*v.to)
}

func (v value[T]) Set(text string) error {
	parsed, err := v.parse(strings.TrimSpace(text))
	if err == nil {
		*v.to = parsed
	}
	return err
}

// An optional is a flag whose zero differs from its absence.
type optional[T any] struct {
	pflag.Value
	to    **T
	given *T
}

// optionalFlag leaves *to nil until the flag is given. kind makes the flag, as [distanceFlag] does.
func optionalFlag[T any](to **T, kind func(*T) pflag.Value) pflag.Value {
	given := new(T)
	return optional[T]{kind(given), to, given}
}

func (o optional[T]) Set(text string) error {
	*o.to = o.given
	return o.Value.Set(text)
}

// listType is the type of pflag's StringArray, and so of every flag that may be repeated.
const listType = "stringArray"

// A repeatable is a flag that passes each value that it is given to a function.
type repeatable func(text string) error

func (r repeatable) Type() string          { return listType }
func (r repeatable) String() string        { return "" }
func (r repeatable) Set(text string) error { return r(strings.TrimSpace(text)) }

// numberFlag takes a number that ok allows; want describes such numbers.
func numberFlag(to *float64, want string, ok func(float64) bool) pflag.Value {
	return value[float64]{to: to, parse: func(text string) (float64, error) {
		if v, isNumber := spell.ParseNumber(text); isNumber && ok(v) {
			return v, nil
		}
		return 0, errors.New("give " + want)
	}}
}

// distanceFlag takes a number that is not negative.
func distanceFlag(to *float64) pflag.Value {
	return numberFlag(to, "a number, 0 or more, with no unit", func(v float64) bool { return v >= 0 })
}

// positiveFlag takes a number above zero.
func positiveFlag(to *float64) pflag.Value {
	return numberFlag(to, "a number above 0, with no unit", func(v float64) bool { return v > 0 })
}

// percentFlag takes "1.5%" as 0.015. A bare 0.5 could mean either, and is refused.
func percentFlag(to *float64) pflag.Value {
	return value[float64]{
		to:    to,
		spell: func(v float64) string { return spell.Decimal(100*v, 6) + "%" },
		parse: func(text string) (float64, error) {
			number, hasSign := strings.CutSuffix(text, "%")
			if v, ok := spell.ParseNumber(number); ok && (v == 0 || v > 0 && hasSign) {
				return v / 100, nil
			}
			return 0, errors.New("give a percentage with its sign, as in 1.5%")
		},
	}
}

// durationFlag takes "1m30s", or a bare number of seconds.
func durationFlag(to *time.Duration) pflag.Value {
	return value[time.Duration]{to: to, parse: func(text string) (time.Duration, error) {
		if d, ok := parseTime(text); ok && d > 0 {
			return d, nil
		}
		return 0, errors.New("give a time above 0, as in 500ms, 10s or 2m")
	}}
}

// integerFlag takes a whole number that ok allows; want describes such numbers.
func integerFlag(to *int, want string, ok func(int) bool) pflag.Value {
	return value[int]{to: to, parse: func(text string) (int, error) {
		if n, err := strconv.Atoi(text); err == nil && ok(n) {
			return n, nil
		}
		return 0, errors.New("give " + want)
	}}
}

// countFlag takes a whole number that is not negative.
func countFlag(to *int) pflag.Value {
	return integerFlag(to, "a whole number, 0 or more", func(n int) bool { return n >= 0 })
}

// probabilityFlag takes a number from 0 to 1.
func probabilityFlag(to *float64) pflag.Value {
	return numberFlag(to, "a number from 0 to 1", func(p float64) bool { return p >= 0 && p <= 1 })
}

// choiceFlag takes the name of one of the choices.
func choiceFlag[T interface {
	comparable
	String() string
}](to *T, choices ...T) pflag.Value {
	var names []string
	for _, c := range choices {
		names = append(names, c.String())
	}
	// Some type "long run" or "longrun" for long-run.
	bare := func(name string) string { return strings.NewReplacer("-", "", "_", "", " ", "").Replace(name) }
	return value[T]{to: to, choices: names, parse: func(text string) (T, error) {
		for i, name := range names {
			if strings.EqualFold(bare(text), bare(name)) {
				return choices[i], nil
			}
		}
		return *new(T), errors.New("give " + spell.Alternatives(names))
	}}
}

// wholeFlag takes a count as in 5000, 5_000 or 5e3. pflag would read 010 as 8.
func wholeFlag(to *int64) pflag.Value {
	return value[int64]{to: to, parse: func(text string) (int64, error) {
		text = strings.ReplaceAll(text, "_", "")
		_, exponent, _ := strings.Cut(strings.ToLower(text), "e")
		if strings.Trim(text, "0123456789.eE") == "" && len(exponent) < 3 {
			if n, ok := new(big.Rat).SetString(text); ok && n.IsInt() && n.Num().IsInt64() && (exponent != "" || !strings.Contains(text, ".")) {
				return n.Num().Int64(), nil
			}
		}
		return 0, errors.New("give a whole number from 0 to 2^62, with no commas or points")
	}}
}
