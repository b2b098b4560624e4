package layout

import (
	"github.com/tilewalk/tilewalk/grid"
)

// Blank is the code of a cell that its layout leaves empty, and so floor in any legend.
const Blank = 0

// A Picture is a map's symbols, row by row, freed of their layout. Each is one
// byte: its code in an alphabet.
type Picture struct {
	Codes []byte
	Ends  []int32 // of the rows in Codes
	Pad   bool    // short rows have lost floor at their ends
	Width int     // what a header or a frame says, or 0

	// A picture keeps no offsets, which would outweigh it. To place an error, it
	// is drawn again while watching for the cell.
	Watch *grid.Cell
	Found int
}

// Add appends cells that stand side by side in the text, from offset on.
func (p *Picture) Add(offset int, codes ...byte) {
	if p.Watch != nil && p.Watch.Y == len(p.Ends) {
		if i := p.Watch.X - (len(p.Codes) - p.rowStart(len(p.Ends))); i >= 0 {
			p.Found = offset + min(i, len(codes))
		}
	}
	p.Codes = append(p.Codes, codes...)
}

// EndRow ends the row, if it has any cell.
func (p *Picture) EndRow() {
	if len(p.Codes) > p.rowStart(len(p.Ends)) {
		p.Ends = append(p.Ends, int32(len(p.Codes)))
	}
}

func (p *Picture) rowStart(y int) int {
	if y == 0 {
		return 0
	}
	return int(p.Ends[y-1])
}

// Row returns the codes of row y.
func (p *Picture) Row(y int) []byte { return p.Codes[p.rowStart(y):p.Ends[y]] }

// CodeAt returns the code of c, which may lie past the end of its row.
func (p *Picture) CodeAt(c grid.Cell) byte {
	if row := p.Row(c.Y); c.X < len(row) {
		return row[c.X]
	}
	return Blank
}

// Counts returns how often each code stands in the picture.
func (p *Picture) Counts() (counts [256]int) {
	for _, code := range p.Codes {
		counts[code]++
	}
	return counts
}

// wantedWidth returns the width that the rows should have.
func (p *Picture) wantedWidth() int {
	width := p.Width
	switch {
	case width > 0:
	case p.Pad:
		for y := range p.Ends {
			width = max(width, len(p.Row(y)))
		}
	case len(p.Ends) > 2 && len(p.Row(1)) == len(p.Row(2)):
		width = len(p.Row(1))
	case len(p.Ends) > 0:
		width = len(p.Row(0))
	}
	return width
}
