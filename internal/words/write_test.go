package words

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestWriteReflectedMatchesTheDefinition(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		symbols := [][2]string{{"0", "1"}, {"O", "X"}, {"·", "█"}}[dice.IntN(3)]
		s := Style{Bits: 1 + dice.IntN(62), Zero: symbols[0], One: symbols[1], SwapLast: dice.IntN(2) == 0}
		count := dice.Int64N(min(int64(1)<<s.Bits+2, 5000))
		from := []int64{0, 1<<s.Bits + 1 - count, dice.Int64N(1 << s.Bits)}[dice.IntN(3)]
		var got, want strings.Builder
		for step := from; step < from+count; step++ {
			i := step % (1 << s.Bits)
			line := fmt.Appendf(nil, "%0*b\n", s.Bits, i^i>>1)
			if n := s.Bits; s.SwapLast && n > 1 {
				line[n-1], line[n-2] = line[n-2], line[n-1]
			}
			want.Write(line)
		}
		err := s.WriteReflected(t.Context(), &got, from, count)
		if err != nil || strings.NewReplacer(s.Zero, "0", s.One, "1").Replace(got.String()) != want.String() {
			t.Fatalf("%+v, %d words from %d: wrong words, or %v", s, count, from, err)
		}
	}
}

func TestWritingStops(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, closed := io.Pipe()
	if err := closed.Close(); err != nil {
		t.Fatal(err)
	}
	for _, one := range []string{"1", "█"} {
		s := Style{Bits: 62, Zero: "0", One: one}
		if err := s.WriteReflected(ended, io.Discard, 0, 1<<62); !errors.Is(err, context.Canceled) {
			t.Errorf("with an ended context: %v", err)
		}
		if err := s.WriteReflected(t.Context(), closed, 0, 1<<62); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("with a closed pipe: %v", err)
		}
	}
}

func BenchmarkWriteReflected(b *testing.B) {
	s := Style{Bits: 24, Zero: "O", One: "X", SwapLast: true}
	b.SetBytes(25 << 24)
	for b.Loop() {
		if err := s.WriteReflected(b.Context(), io.Discard, 0, 1<<24); err != nil {
			b.Fatal(err)
		}
	}
}
