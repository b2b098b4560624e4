package main

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// table begins a section. Its rows are printed as they are measured.
func (b *bench) table(title, about string, columns ...string) {
	fmt.Fprintf(b.out, "\n## %s\n\n%s\n\n", title, about)
	b.row(columns...)
	fmt.Fprintf(b.out, "|---|%s\n", strings.Repeat("--:|", len(columns)-1))
}

func (b *bench) row(cells ...string) {
	for _, cell := range cells {
		fmt.Fprintf(b.out, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	fmt.Fprintln(b.out, "|")
}

// number rounds to a whole number, written as in 12,345.
func number[T int | int64 | uint64 | float64](v T) string {
	return message.NewPrinter(language.English).Sprintf("%.0f", float64(v))
}

// seconds writes a time to two digits or more.
func seconds(d time.Duration) string {
	switch {
	case d < 10*time.Millisecond:
		return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

func megabytes(bytes uint64) string { return number(float64(bytes)/1e6) + " MB" }

// speedUp says how many times as fast we are, and marks a loss.
func speedUp(ours, theirs time.Duration) string {
	if ours > theirs {
		return fmt.Sprintf("**%.2f, lost**", theirs.Seconds()/ours.Seconds())
	}
	return fmt.Sprintf("%.1f", theirs.Seconds()/ours.Seconds())
}
