package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/internal/judge"
)

func (b *bench) contest(ctx context.Context) error {
	b.table("Contests", "From the input's bytes to the answer's, beside a textbook solution in Go on one core, whose output must be the same.",
		"Task", "tilewalk", "Textbook", "Times as fast")
	floors, holes := sized(b, 10_000, 20), sized(b, 22, 5)
	for _, task := range []struct {
		name     string
		input    []byte
		ours     func(context.Context, judge.Input, io.Writer) error
		textbook func(*bufio.Reader, *bytes.Buffer) error
	}{
		{fmt.Sprintf("Cleaning Robot, %s floors of 20 x 20 with 10 dirty cells", number(floors)), dirtyFloors(floors), judge.MClean, textbookClean},
		{"Rocks Game, 15 holes", []byte("15\n"), judge.Rocks, textbookRocks},
		{fmt.Sprintf("Rocks Game, %d holes", holes), fmt.Appendln(nil, holes), judge.Rocks, textbookRocks},
	} {
		var got, want bytes.Buffer
		ours, err := median(ctx, func() error {
			got.Reset()
			return task.ours(ctx, judge.Input{Reader: bytes.NewReader(task.input), Name: task.name}, &got)
		})
		if err != nil {
			return err
		}
		theirs, err := median(ctx, func() error {
			want.Reset()
			return task.textbook(bufio.NewReader(bytes.NewReader(task.input)), &want)
		})
		if err != nil {
			return err
		}
		if !bytes.Equal(got.Bytes(), want.Bytes()) {
			return fmt.Errorf("%s: the answers differ", task.name)
		}
		b.row(task.name, seconds(ours.time), seconds(theirs.time), speedUp(ours.time, theirs.time))
	}
	return nil
}

// dirtyFloors makes floors at the contest's limits, with furniture on a tenth of each.
func dirtyFloors(n int) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	cells := slices.Concat([]byte("o**********"), bytes.Repeat([]byte("x"), 40), bytes.Repeat([]byte("."), 349))
	var text []byte
	for range n {
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		text = append(text, "20 20\n"...)
		for row := range slices.Chunk(cells, 20) {
			text = append(append(text, row...), '\n')
		}
	}
	return append(text, "0 0\n"...)
}

// textbookClean is a search with a queue from every stop, and a table over subsets.
func textbookClean(in *bufio.Reader, out *bytes.Buffer) error {
	for {
		var w, h int
		if _, err := fmt.Fscanln(in, &w, &h); err != nil || w == 0 {
			return err
		}
		// With its line ends, and a row above and below, the floor has a wall all round.
		floor := bytes.Repeat([]byte("x"), (h+2)*(w+1))
		if _, err := io.ReadFull(in, floor[w+1:][:h*(w+1)]); err != nil {
			return err
		}
		stops := []int{bytes.IndexByte(floor, 'o')}
		for i, c := range floor {
			if c == '*' {
				stops = append(stops, i)
			}
		}
		fmt.Fprintln(out, fewestSteps(stepsBetween(floor, w+1, stops)))
	}
}

const never = 1 << 20

func stepsBetween(floor []byte, stride int, stops []int) [][]int32 {
	table, dist, queue := make([][]int32, len(stops)), make([]int32, len(floor)), make([]int, 0, len(floor))
	for i, from := range stops {
		for c := range dist {
			dist[c] = never
		}
		dist[from], queue = 0, append(queue[:0], from)
		for head := 0; head < len(queue); head++ {
			c := queue[head]
			for _, n := range [4]int{c - stride, c - 1, c + 1, c + stride} {
				if dist[n] == never && floor[n] != 'x' && floor[n] != '\n' {
					dist[n], queue = dist[c]+1, append(queue, n)
				}
			}
		}
		table[i] = make([]int32, len(stops))
		for k, to := range stops {
			table[i][k] = dist[to]
		}
	}
	return table
}

// fewestSteps returns the shortest way from stop 0 through one or more others, or -1.
func fewestSteps(steps [][]int32) int32 {
	if slices.Contains(steps[0], never) {
		return -1
	}
	n := len(steps) - 1
	best := slices.Repeat([]int32{never}, n<<n) // by the set visited, then the last stop
	for last := range n {
		best[n<<last+last] = steps[0][last+1]
	}
	for set := range 1 << n {
		for last, sofar := range best[set*n:][:n] {
			for next := 0; sofar < never && next < n; next++ {
				if set>>next&1 == 0 {
					to := &best[(set|1<<next)*n+next]
					*to = min(*to, sofar+steps[last+1][next+1])
				}
			}
		}
	}
	return slices.Min(best[len(best)-n:])
}

// textbookRocks spells each word of the reflected code, with the last two columns exchanged.
func textbookRocks(in *bufio.Reader, out *bytes.Buffer) error {
	var n int
	if _, err := fmt.Fscan(in, &n); err != nil {
		return err
	}
	line := append(make([]byte, n), '\n')
	for step := range 1<<n + 1 {
		word := step % (1 << n)
		word ^= word >> 1
		for bit := range n {
			line[n-1-bit] = "OX"[word>>bit&1]
		}
		line[n-1], line[n-2] = line[n-2], line[n-1]
		out.Write(line)
	}
	return nil
}
