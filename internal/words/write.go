// Package words writes binary codes as lines of text, and reads and checks
// anyone's list of states.
package words

import (
	"bufio"
	"context"
	"io"
	"iter"
	"math/bits"
)

// blockBytes is the most that is written at once: what a pipe holds.
const blockBytes = 1 << 16

// A Style says how a word is spelt.
type Style struct {
	Bits      int    // 1 to 62; the highest is written first
	Zero, One string // the symbols
	SwapLast  bool   // exchange the last two columns, if there are two
}

// Append appends the spelling of a word to dst.
func (s Style) Append(dst []byte, word uint64) []byte {
	symbols := [2]string{s.Zero, s.One}
	word = s.columns(word)
	for bit := s.Bits - 1; bit >= 0; bit-- {
		dst = append(dst, symbols[word>>bit&1]...)
	}
	return dst
}

// columns returns the word with its bits in the order of the columns.
func (s Style) columns(word uint64) uint64 {
	if s.SwapLast && s.Bits > 1 {
		return word&^3 | word&1<<1 | word>>1&1
	}
	return word
}

// Write writes the words one to a line, until they or ctx end.
func (s Style) Write(ctx context.Context, w io.Writer, words iter.Seq[uint64]) error {
	out := bufio.NewWriterSize(w, blockBytes)
	var line []byte
	for word := range words {
		line = append(s.Append(line[:0], word), '\n')
		// Only whole lines go out, so an interrupted list can be resumed.
		if len(line) > out.Available() {
			if err := out.Flush(); err != nil {
				return err
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

// WriteReflected writes count words of the reflected code, one to a line,
// beginning at step from. Steps go round the cycle, so a count of 2^Bits + 1
// from 0 ends on the first word again. It uses constant memory.
func (s Style) WriteReflected(ctx context.Context, w io.Writer, from, count int64) error {
	end := from + count
	if len(s.Zero) != 1 || len(s.One) != 1 {
		return s.Write(ctx, w, func(yield func(uint64) bool) {
			for step := from; step < end && yield(s.reflected(step)); {
				step++
			}
		})
	}
	// The code is linear in the bits of the step, so two aligned blocks differ by
	// the same word on every line; for neighbours, that word has at most two bits.
	// One block is spelt, and each later one costs two bytes a line.
	width := int64(s.Bits + 1)
	lines := int64(1) << (bits.Len64(uint64(min(blockBytes/width, max(count, 1)))) - 1)
	base := from &^ (lines - 1)
	block := make([]byte, 0, lines*width)
	for i := range lines {
		block = append(s.Append(block, s.reflected(base+i)), '\n')
	}
	for ; base < end; base += lines {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := w.Write(block[max(from-base, 0)*width : min(end-base, lines)*width]); err != nil {
			return err
		}
		for change := s.columns(s.reflected(base) ^ s.reflected(base+lines)); change != 0; change &= change - 1 {
			toggle(block[s.Bits-1-bits.TrailingZeros64(change):], uint(width), s.Zero[0]^s.One[0])
		}
	}
	return nil
}

func (s Style) reflected(step int64) uint64 {
	i := uint64(step) & (1<<s.Bits - 1)
	return i ^ i>>1
}

func toggle(column []byte, stride uint, mask byte) {
	for i := uint(0); i < uint(len(column)); i += stride {
		column[i] ^= mask
	}
}
