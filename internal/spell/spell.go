// Package spell writes numbers, counts and times the way all of tilewalk's
// messages and files do.
package spell

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The decimals that files give. Places are written finely enough that the errors
// in millions of them do not add up to a thousandth along a route.
const (
	PlaceDecimals  = 9
	LengthDecimals = 6
	AngleDecimals  = 4
)

// Round rounds v to that many decimals with math.Floor, Ceil or Round. A
// value that misses a round figure only by floating-point error counts as it.
func Round(v float64, decimals int, round func(float64) float64) float64 {
	scale := math.Pow10(decimals)
	scaled := v * scale
	if near := math.Round(scaled); math.Abs(scaled-near) <= 1e-13*math.Abs(near) {
		return near / scale
	}
	return round(scaled) / scale
}

// Decimal spells v with at most that many decimals, and no exponent.
func Decimal(v float64, decimals int) string {
	return string(AppendDecimal(make([]byte, 0, 32), v, decimals))
}

// AppendDecimal appends what [Decimal] returns. It works in integers, which is
// several times faster than strconv.AppendFloat and matters for millions of stops.
func AppendDecimal(b []byte, v float64, decimals int) []byte {
	scale := math.Pow10(decimals)
	scaled := math.Round(math.Abs(v) * scale)
	if !(scaled < 1<<62) {
		return strconv.AppendFloat(b, v, 'f', -1, 64)
	}
	if v < 0 && scaled > 0 {
		b = append(b, '-')
	}
	n, one := uint64(scaled), uint64(scale)
	b = strconv.AppendUint(b, n/one, 10)
	if n%one == 0 {
		return b
	}
	// The leading 1 keeps the fraction's zeros, and then gives way to the point.
	point := len(b)
	b = strconv.AppendUint(b, one+n%one, 10)
	b[point] = '.'
	for b[len(b)-1] == '0' {
		b = b[:len(b)-1]
	}
	return b
}

// ParseNumber reads a finite number as a person types it, with a decimal point or comma.
func ParseNumber(text string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}

// Count spells a number of things: "1 stop", "12,000 stops".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return Thousands(n) + " " + thing
}

// Thousands spells a count with a comma before each three digits.
func Thousands(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Alternatives joins words as in "a, b or c".
func Alternatives(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// Clock spells a time for people: "7.5 s", "38 min 11 s" or "2 h 19 min".
func Clock(seconds float64) string {
	whole := int(math.Round(seconds))
	switch {
	case whole < 60:
		return Decimal(seconds, 1) + " s"
	case whole < 3600:
		return fmt.Sprintf("%d min %d s", whole/60, whole%60)
	}
	return fmt.Sprintf("%d h %d min", (whole+30)/3600, (whole+30)/60%60)
}
