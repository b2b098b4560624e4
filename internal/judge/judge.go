// Package judge answers four contest tasks in their own formats, byte for byte.
// It only reads and writes: the planners do the solving.
package judge

import (
	"context"
	"errors"
	"io"
	"math"
	"strconv"

	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/words"
	"github.com/tilewalk/tilewalk/tour"
)

// An Input is a task's text. A mistake in it is a *mapfile.ParseError, which
// comes after the answers to everything above it.
type Input struct {
	io.Reader
	Name string // for messages
}

// MClean prints, for each floor of Cleaning Robot, the fewest steps that clean it, or -1.
func MClean(ctx context.Context, in Input, out io.Writer) error {
	return stream(ctx, in, out, readFloors, clean)
}

func readFloors(p *parser) error {
	symbols := newLegend('.', 'x', 'o', '*')
	for first := true; first || p.more(); first = false {
		size, err := p.numbers("the width and the height, as in 7 5, or 0 0 to end", 2)
		if err != nil || size[0] == 0 && size[1] == 0 {
			return err
		}
		f, err := p.floor(size[0], size[1], symbols)
		if err != nil {
			return err
		}
		// The work doubles with each dirty cell.
		p.emit(f, 1<<min(len(f.goals), 20))
	}
	return nil
}

func clean(ctx context.Context, answer []byte, g *grid.Grid, f *floor) ([]byte, error) {
	steps, err := tour.Shortest(ctx, tour.Problem{Grid: g, Start: f.start, Targets: f.goals})
	if _, ok := errors.AsType[*tour.UnreachableError](err); ok {
		steps, err = -1, nil
	}
	return strconv.AppendInt(answer, int64(math.Round(steps)), 10), err
}

// Compass prints, for each maze, whether it can be left with at most k
// decisions or, if exactly is set, whether the fewest is k.
func Compass(ctx context.Context, in Input, out io.Writer, exactly bool) error {
	return stream(ctx, in, out, readCompassMazes, verdict("True", "False", exactly))
}

func readCompassMazes(p *parser) error {
	symbols := newLegend('-', 'O', 'S', 'D')
	for first := true; first || p.more(); first = false {
		size, err := p.numbers("the rows, the columns and the uses of the compass, as in 4 11 3", 3)
		if err != nil {
			return err
		}
		f, err := p.floor(size[1], size[0], symbols)
		if err != nil {
			return err
		}
		f.k = size[2]
		p.emit(f, 0)
	}
	return nil
}

// CountLuck prints, for each forest of Count Luck, whether the fewest decisions is the guess.
func CountLuck(ctx context.Context, in Input, out io.Writer) error {
	return stream(ctx, in, out, readForests, verdict("Impressed", "Oops!", true))
}

func readForests(p *parser) error {
	symbols := newLegend('.', 'X', 'M', '*')
	count, err := p.numbers("the number of mazes, on a line of its own", 1)
	if err != nil {
		return err
	}
	for range count[0] {
		size, err := p.numbers("the rows and the columns of a maze, as in 4 11", 2)
		if err != nil {
			return err
		}
		f, err := p.floor(size[1], size[0], symbols)
		if err != nil {
			return err
		}
		guess, err := p.numbers("the guess k, on the line after the maze", 1)
		if err != nil {
			return err
		}
		f.k = guess[0]
		p.emit(f, 0)
	}
	if p.more() {
		return p.fault(0, "correct the count on the first line", "the input goes on after maze %d, which was to be the last", count[0])
	}
	return nil
}

func verdict(yes, no string, exactly bool) solver {
	return func(ctx context.Context, answer []byte, g *grid.Grid, f *floor) ([]byte, error) {
		if len(f.goals) == 0 {
			return append(answer, no...), nil
		}
		r, err := escape.Plan(ctx, escape.Problem{Grid: g, Start: f.start, Exits: f.goals}, escape.Options{})
		switch needed := len(r.Decisions); {
		case errors.Is(err, escape.ErrNoWayOut):
			return append(answer, no...), nil
		case needed == f.k || needed < f.k && !exactly:
			return append(answer, yes...), err
		}
		return append(answer, no...), err
	}
}

// Rocks prints a cycle through every state of the Rocks Game on N holes.
func Rocks(ctx context.Context, in Input, out io.Writer) error {
	var holes int
	err := stream(ctx, in, out, func(p *parser) error {
		n, err := p.numbers("the number of holes, as in 3", 1)
		holes = n[0]
		if err == nil && (holes < 1 || holes > gray.MaxBits) {
			return p.fault(0, "", "the number of holes must be from 1 to %d", gray.MaxBits)
		}
		return err
	}, nil)
	if err != nil {
		return err
	}
	// Exchanging the last two columns gives the task's own sample for N = 3.
	return words.Style{Bits: holes, Zero: "O", One: "X", SwapLast: true}.WriteReflected(ctx, out, 0, 1<<holes+1)
}
