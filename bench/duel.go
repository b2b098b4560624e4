package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// A duel is one case, solved by us and by one peer.
type duel struct {
	ours   outcome
	gap    float64 // that we state, as a share
	theirs answer
	exact  bool // both were asked for a proof
}

// verdict says how we lose, or is empty.
func (d duel) verdict() string {
	switch {
	case d.theirs.failure != "":
		return ""
	case d.exact && d.gap > 0:
		return "only it proves"
	case d.theirs.length < d.ours.length*(1-2e-6): // routes at any angle that are nearer count as equal
		return "shorter"
	case d.theirs.length <= d.ours.length && d.theirs.time < d.ours.time:
		return "sooner"
	}
	return ""
}

var duelColumns = []string{"Job", "Cases", "Our time", "Stated gap", "Peer", "Its time over ours", "Its route against ours", "We lose"}

// duelCells sums up the duels with one peer, under duelColumns.
func duelCells(kind string, duels []duel) []string {
	var times, gaps, ratios, excesses []float64
	var losses []string
	for _, d := range duels {
		times, gaps = append(times, float64(d.ours.time)), append(gaps, d.gap)
		if d.theirs.failure == "" {
			ratios = append(ratios, float64(d.theirs.time)/float64(d.ours.time))
			excesses = append(excesses, 100*(d.theirs.length/d.ours.length-1))
		}
		if verdict := d.verdict(); verdict != "" {
			losses = append(losses, verdict)
		}
	}
	peer := duels[0].theirs.peer
	if missing := len(duels) - len(ratios); missing > 0 && peer != "" {
		peer += fmt.Sprintf(" (no answer in %d)", missing)
	}
	return []string{kind, number(len(duels)), seconds(time.Duration(middle(times))), statedGaps(gaps), peer, spread("%.1f", ratios), spread("%+.2f%%", excesses), tally(losses)}
}

func middle(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// spread writes the median of some values, and their range if they differ.
func spread(format string, values []float64) string {
	if len(values) == 0 {
		return ""
	}
	text, lo, hi := fmt.Sprintf(format, middle(values)), fmt.Sprintf(format, slices.Min(values)), fmt.Sprintf(format, slices.Max(values))
	if lo != hi {
		text += " (" + lo + " to " + hi + ")"
	}
	return text
}

func statedGaps(gaps []float64) string {
	open := slices.DeleteFunc(slices.Clone(gaps), func(gap float64) bool { return gap == 0 })
	if len(open) == 0 {
		return "proved"
	}
	text := fmt.Sprintf("up to %.2f%%", math.Ceil(1e4*slices.Max(open))/100)
	if proved := len(gaps) - len(open); proved > 0 {
		return fmt.Sprintf("%d proved, %s", proved, text)
	}
	return text
}

// tally counts equal words, as in "2 shorter, 1 sooner".
func tally(words []string) string {
	var counts []string
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		others := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == word })
		counts = append(counts, fmt.Sprintf("%d %s", len(words)-len(others), word))
	}
	return strings.Join(counts, ", ")
}
