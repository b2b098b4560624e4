package main

import (
	"bytes"
	"context"
	"fmt"

	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/mapfile"
)

func (b *bench) read(ctx context.Context) error {
	b.table("Reading", "From the bytes of a PGM at 0.05 m a cell to a grid with eight moves, on one core.", "Map", "Radius", "Time", "Memory")
	side := sized(b, 4000, 100)
	f := generate(mapgen.Clutter, side, side, 10)
	name, pgm, free := f.name, fmt.Appendf(nil, "P5\n%d %d\n255\n", side, side), 0
	for i := range side * side {
		shade := byte(0)
		if f.grid.Open(f.grid.Cell(i)) {
			shade, free = 254, free+1
		}
		pgm = append(pgm, shade)
	}
	for _, radius := range []float64{0, 0.3, 3} {
		var read int
		took, err := median(ctx, func() error {
			m, err := mapfile.Read(bytes.NewReader(pgm), mapfile.Options{Resolution: 0.05})
			if err != nil {
				return err
			}
			m.Grid.WithRadius(radius / m.Resolution).WithDiagonals()
			read, _, _ = m.Counts()
			return nil
		})
		if err != nil {
			return err
		}
		if read != free {
			return fmt.Errorf("%d free cells were read as %d", free, read)
		}
		b.row(name, fmt.Sprintf("%g m", radius), seconds(took.time), megabytes(took.peak))
	}
	return nil
}
