package image

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// batch is the number of pixels that are read at a time.
const batch = 4096

// decodeNetpbm shades the pixels of a PBM, PGM or PPM image as they arrive.
func decodeNetpbm[T any](r *bufio.Reader, s *shading[T]) ([]T, int, error) {
	h, err := readHeader(r)
	if err != nil {
		return nil, 0, err
	}
	next := h.samples(r)
	greys := make([]uint8, h.maxval+1)
	for v := range greys {
		greys[v] = uint8(v * 255 / h.maxval)
	}
	var values []T
	buffer := make([]int, batch*h.channels)
	for total := h.width * h.height; len(values) < total; {
		pixels := min(batch, total-len(values))
		samples := buffer[:pixels*h.channels]
		if err := next(samples); err != nil {
			return nil, 0, fmt.Errorf("it does not hold the %d x %d pixels of its header: %w", h.width, h.height, err)
		}
		if v := slices.Max(samples); v > h.maxval {
			i := len(values) + slices.Index(samples, v)/h.channels
			return nil, 0, fmt.Errorf("pixel %d,%d is %d, above the maxval of %d", i%h.width, i/h.width, v, h.maxval)
		}
		values = source.Grow(values, pixels, total)
		if h.channels == 1 {
			for _, v := range samples {
				values = append(values, s.opaque(greys[v]))
			}
			continue
		}
		wide := func(v int) uint32 { return uint32(v) * 0xffff / uint32(h.maxval) }
		for rgb := range slices.Chunk(samples, 3) {
			values = append(values, s.colour(wide(rgb[0]), wide(rgb[1]), wide(rgb[2]), 0xffff))
		}
	}
	return values, h.width, nil
}

// A header is the start of a Netpbm image.
type header struct {
	width, height, maxval int
	channels              int
	bitmap, text          bool
}

func readHeader(r *bufio.Reader) (h header, err error) {
	words := []string{"", "", "", "1"}
	for i := 0; i < 3 || i == 3 && !h.bitmap; i++ {
		word, err := nextWord(r, nil, 32)
		if err != nil {
			return h, fmt.Errorf("its header is cut short: %w", err)
		}
		words[i] = string(word)
		h.bitmap = words[0] == "P1" || words[0] == "P4"
	}
	h.text, h.channels = words[0] <= "P3", 1
	if words[0] == "P3" || words[0] == "P6" {
		h.channels = 3
	}
	h.width, h.height, err = source.ParseSize(words[1], words[2])
	if err != nil {
		return h, err
	}
	h.maxval, err = strconv.Atoi(words[3])
	if err != nil || h.maxval < 1 || h.maxval > 0xffff {
		return h, fmt.Errorf("its maxval is %s, not a number from 1 to 65535", fault.Quote(words[3]))
	}
	return h, nil
}

// bits returns a function that fills its argument from a bitmap, in which 1 is black.
func (h header) bits(r *bufio.Reader) func([]int) error {
	var current byte
	x := 0
	return func(samples []int) (err error) {
		for i := range samples {
			if x%8 == 0 { // Each row begins with a new byte.
				current, err = r.ReadByte()
				if err != nil {
					return cutShort(err)
				}
			}
			samples[i] = int(^current >> (7 - x%8) & 1)
			x = (x + 1) % h.width
		}
		return nil
	}
}

// samples returns a function that fills its argument, of up to one batch, from r.
func (h header) samples(r *bufio.Reader) func([]int) error {
	buf := make([]byte, 2*batch*h.channels)
	longest := 32
	if h.bitmap {
		longest = 1 // Its digits need no space between them.
	}
	switch {
	case h.bitmap && !h.text:
		return h.bits(r)
	case h.text:
		return func(samples []int) error {
			for i := range samples {
				word, err := nextWord(r, buf[:0], longest)
				if err != nil {
					return err
				}
				samples[i], err = strconv.Atoi(string(word))
				if err != nil || samples[i] < 0 {
					return fmt.Errorf("%s is not a grey", fault.Quote(string(word)))
				}
				if h.bitmap && samples[i] <= 1 {
					samples[i] = 1 - samples[i]
				}
			}
			return nil
		}
	case h.maxval > 255:
		return func(samples []int) error {
			_, err := io.ReadFull(r, buf[:2*len(samples)])
			for i := range samples {
				samples[i] = int(buf[2*i])<<8 | int(buf[2*i+1])
			}
			return cutShort(err)
		}
	}
	return func(samples []int) error {
		_, err := io.ReadFull(r, buf[:len(samples)])
		for i := range samples {
			samples[i] = int(buf[i])
		}
		return cutShort(err)
	}
}

// nextWord appends the next word to word, and consumes the one byte of white
// space after it. A comment counts as the newline that ends it.
func nextWord(r *bufio.Reader, word []byte, longest int) ([]byte, error) {
	for comment := false; len(word) < longest; {
		c, err := r.ReadByte()
		if err != nil && len(word) == 0 {
			return nil, cutShort(err)
		}
		comment = c == '#' || comment && c != '\n' && c != '\r' && err == nil
		switch {
		case comment:
		case err == nil && !source.IsSpace(c):
			word = append(word, c)
		case len(word) > 0:
			return word, nil
		}
	}
	return word, nil
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file ends too soon")
	}
	return err
}
