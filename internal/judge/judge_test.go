package judge

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tilewalk/tilewalk/mapfile"
)

type task func(context.Context, Input, io.Writer) error

func compass(exactly bool) task {
	return func(ctx context.Context, in Input, out io.Writer) error { return Compass(ctx, in, out, exactly) }
}

// A fork at the start, and another on the way to the exit.
const forks = "-S--\nOO-O\nOODO\n"

var cases = []struct {
	name       string
	task       task
	in         string
	out, fault string
}{
	{"floors", MClean, "3 2\no.*\n*x.\n1 1\no\n3 1\nox*\n0 0\nnot read", "4 0 -1", ""},
	{"as typed", MClean, "\ufeff\r\n 3  2 \r\n\r\nO . *\r\n*\tX .  \r\n", "4", ""},
	{"no floors", MClean, "0 0", "", ""},
	{"nothing", MClean, "\n", "", "f: the input is empty"},
	{"bad second floor", MClean, "2 1\no*\n2 1\no?\n2 1\no*\n", "1", "f:4:2: unknown symbol '?'"},
	{"short row", MClean, "3 2\no.*\n..\n", "", "f:3:3: this row has 2 cells, not 3"},
	{"long row", MClean, "2 3\no.*\n...\n", "", "f:2:3: this row has 3 cells, not 2"},
	{"missing row", MClean, "2 2\no*\n0 0\n", "", "f:3:1: the header on line 1 gives 2 rows, but 1 follow"},
	{"cut short", MClean, "2 2\no*\n", "", "f:1:1: the header gives 2 rows"},
	{"extra row", MClean, "2 1\no*\n..\n", "1", "f:3:1: expected the width"},
	{"two robots", MClean, "3 1\noo*\n", "", "f:2:2: second start"},
	{"no robot", MClean, "3 1\n..*\n", "", "f:1:1: this floor has no start"},
	{"absurd size", MClean, "2000000000 2000000000\no*\n", "", "f:1:1: a map of 2000000000 x 2000000000"},
	{"zero byte", MClean, "2 1\no*\n2 1\n\x00", "1", "f:4: this is not text"},
	{"at most", compass(false), "3 4 1\n" + forks + "3 4 2\n" + forks + "3 4 3\n" + forks, "False True True", ""},
	{"exactly", compass(true), "3 4 1\n" + forks + "3 4 2\n" + forks + "3 4 3\n" + forks, "False True False", ""},
	{"no way out", compass(false), "1 3 5\nSOD\n1 2 5\nS-\n", "False False", ""},
	{"two exits", compass(false), "2 4 1\nDS--\nOO-D\n", "True", ""},
	{"negative k", compass(false), "1 2 -1\nSD\n", "", "f:1:5: expected the rows"},
	{"guesses", CountLuck, "2\n1 3\n.M*\n1\n1 3\n.M*\n2\n", "Impressed Oops!", ""},
	{"too few mazes", CountLuck, "2\n1 2\nM*\n0\n", "Impressed", "f:4: the input ends too soon"},
	{"too many mazes", CountLuck, "1\n1 2\nM*\n0\n1 2\n", "Impressed", "f:5:1: the input goes on"},
	{"one hole", Rocks, "1", "O X O", ""},
	{"three holes", Rocks, "3\n", "OOO OXO OXX OOX XOX XXX XXO XOO OOO", ""},
	{"too many holes", Rocks, "63\n", "", "f:1:1: the number of holes must be from 1 to 62"},
}

func TestTasks(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var out strings.Builder
			err := c.task(t.Context(), Input{strings.NewReader(c.in), "f"}, &out)
			if got := strings.TrimSuffix(strings.ReplaceAll(out.String(), "\n", " "), " "); got != c.out {
				t.Errorf("printed %q, want %q", got, c.out)
			}
			if (err == nil) != (c.fault == "") || err != nil && !strings.HasPrefix(err.Error(), c.fault) {
				t.Errorf("got error %v, want %q", err, c.fault)
			}
		})
	}
}

func TestAnswersKeepTheirOrder(t *testing.T) {
	var in, want, out strings.Builder
	for i := range 3000 {
		n := i * 37 % 500
		fmt.Fprintf(&in, "%d 1\no%s*\n", n+2, strings.Repeat(".", n))
		fmt.Fprintln(&want, n+1)
	}
	if err := MClean(t.Context(), Input{Reader: strings.NewReader(in.String())}, &out); err != nil || out.String() != want.String() {
		t.Errorf("the answers differ; error %v", err)
	}
}

// Each answer must come while the input is still open, and then the context must
// end the wait for more.
func TestAnswersStream(t *testing.T) {
	in, typist := io.Pipe()
	screen, out := io.Pipe()
	defer typist.Close()
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- MClean(ctx, Input{Reader: in}, out) }()
	answers := bufio.NewScanner(screen)
	for n := range 3 {
		fmt.Fprintf(typist, "%d 1\no%s*\n", n+2, strings.Repeat(".", n))
		if !answers.Scan() || answers.Text() != strconv.Itoa(n+1) {
			t.Fatalf("answer %d is %q", n, answers.Text())
		}
	}
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFailuresOfInputAndOutput(t *testing.T) {
	broken := io.MultiReader(strings.NewReader("2 2\no*\n"), iotest.ErrReader(io.ErrNoProgress))
	if err := MClean(t.Context(), Input{Reader: broken}, io.Discard); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("reading: got %v", err)
	}
	r, closed := io.Pipe()
	r.Close()
	if err := MClean(t.Context(), Input{Reader: strings.NewReader(contestFloors(500))}, closed); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("writing: got %v", err)
	}
}

func FuzzTasks(f *testing.F) {
	for _, c := range cases {
		f.Add(c.in)
	}
	f.Fuzz(func(t *testing.T, in string) {
		if strings.Count(in, "*") > 12 {
			t.Skip("too slow to solve")
		}
		for _, run := range []task{MClean, compass(false), CountLuck} {
			err := run(t.Context(), Input{Reader: strings.NewReader(in)}, io.Discard)
			if _, ok := errors.AsType[*mapfile.ParseError](err); err != nil && !ok {
				t.Fatalf("a poor error: %v", err)
			}
		}
	})
}

// contestFloors returns floors at the contest's limits: 20 x 20, with ten dirty cells.
func contestFloors(n int) string {
	rng := rand.New(rand.NewPCG(1, 2))
	cells := []byte("o" + strings.Repeat("*", 10) + strings.Repeat("x", 40) + strings.Repeat(".", 349))
	var b strings.Builder
	for range n {
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		b.WriteString("20 20\n")
		for y := range 20 {
			fmt.Fprintf(&b, "%s\n", cells[20*y:][:20])
		}
	}
	return b.String() + "0 0\n"
}

func benchmark(b *testing.B, run task, in string) {
	b.ReportAllocs()
	for b.Loop() {
		if err := run(b.Context(), Input{Reader: strings.NewReader(in)}, io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkMClean10000(b *testing.B) { benchmark(b, MClean, contestFloors(10_000)) }
func BenchmarkRocks24(b *testing.B)     { benchmark(b, Rocks, "24") }
