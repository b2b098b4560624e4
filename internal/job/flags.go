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
	to    *T
	parse func(string) (T, error)
	spell func(T) string
}

func (v value[T]) Type() string { return "value" }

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
		if _, bare := spell.ParseNumber(text); bare {
			text += "s"
		}
		if d, err := time.ParseDuration(strings.Replace(text, ",", ".", 1)); err == nil && d > 0 {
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

// choiceFlag takes the name of one of the choices.
func choiceFlag[T interface {
	comparable
	String() string
}](to *T, choices ...T) pflag.Value {
	return value[T]{to: to, parse: func(text string) (T, error) {
		var names []string
		for _, c := range choices {
			// Some type "long run" or "longrun" for long-run.
			if bare := strings.NewReplacer("-", "", "_", "", " ", "").Replace; strings.EqualFold(bare(text), bare(c.String())) {
				return c, nil
			}
			names = append(names, c.String())
		}
		return *new(T), errors.New("give " + spell.Alternatives(names))
	}}
}

// setWhole takes a count as in 5000, 5_000 or 5e3. pflag would read 010 as 8.
func setWhole(to **int64) func(string) error {
	return func(text string) error {
		text = strings.ReplaceAll(strings.TrimSpace(text), "_", "")
		_, exponent, _ := strings.Cut(strings.ToLower(text), "e")
		if strings.Trim(text, "0123456789.eE") == "" && len(exponent) < 3 {
			if n, ok := new(big.Rat).SetString(text); ok && n.IsInt() && n.Num().IsInt64() && (exponent != "" || !strings.Contains(text, ".")) {
				*to = new(n.Num().Int64())
				return nil
			}
		}
		return errors.New("give a whole number from 0 to 2^62, with no commas or points")
	}
}
