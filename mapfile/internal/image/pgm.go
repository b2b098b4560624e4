package image

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// decodePGM classes the pixels of a P2 or P5 image as they arrive.
func decodePGM(r *bufio.Reader, s *shading) (*grid.Grid, error) {
	var header [4]string
	for i := range header {
		word, err := pgmWord(r, nil)
		if err != nil {
			return nil, fmt.Errorf("its header is cut short: %w", err)
		}
		header[i] = string(word)
	}
	width, height, err := source.ParseSize(header[1], header[2])
	if err != nil {
		return nil, err
	}
	maxval, err := strconv.Atoi(header[3])
	if err != nil || maxval < 1 || maxval > 0xffff {
		return nil, fmt.Errorf("its maxval is %s, not a number from 1 to 65535", fault.Quote(header[3]))
	}
	next := pgmSamples(r, header[0] == "P2", maxval)
	greys := make([]uint8, maxval+1)
	for v := range greys {
		greys[v] = uint8(v * 255 / maxval)
	}
	var kinds []grid.Kind
	samples := make([]int, 4096)
	for total := width * height; len(kinds) < total; {
		batch := samples[:min(len(samples), total-len(kinds))]
		if err := next(batch); err != nil {
			return nil, fmt.Errorf("it does not hold the %d x %d pixels of its header: %w", width, height, err)
		}
		kinds = source.Grow(kinds, len(batch), total)
		for _, v := range batch {
			if v > maxval {
				return nil, fmt.Errorf("pixel %d,%d is %d, above the maxval of %d", len(kinds)%width, len(kinds)/width, v, maxval)
			}
			kinds = append(kinds, s.opaque(greys[v]))
		}
	}
	return grid.New(width, height, kinds)
}

// pgmSamples returns a function that fills its argument, of up to 4096 samples, from r.
func pgmSamples(r *bufio.Reader, text bool, maxval int) func([]int) error {
	buf := make([]byte, 2*4096)
	switch {
	case text:
		return func(samples []int) error {
			for i := range samples {
				word, err := pgmWord(r, buf[:0])
				if err != nil {
					return err
				}
				samples[i], err = strconv.Atoi(string(word))
				if err != nil || samples[i] < 0 {
					return fmt.Errorf("%s is not a grey", fault.Quote(string(word)))
				}
			}
			return nil
		}
	case maxval > 255:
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

// pgmWord appends the next word to word, and consumes the one byte of white
// space after it. A comment counts as the newline that ends it.
func pgmWord(r *bufio.Reader, word []byte) ([]byte, error) {
	for comment := false; len(word) < 32; {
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
