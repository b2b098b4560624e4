// Command gen writes the AVX2 kernels of the subset table.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// A lane is the instructions for one size of lane.
type lane struct {
	bytes          int
	broadcast, add func(...operand.Op)
	least          func(...operand.Op)
}

func main() {
	build.ConstraintExpr("!purego")
	for vectors := 1; vectors <= 2; vectors++ {
		kernel(lane{2, build.VPBROADCASTW, build.VPADDW, build.VPMINUW}, vectors)
	}
	for vectors := 1; vectors <= 3; vectors++ {
		kernel(lane{4, build.VPBROADCASTD, build.VPADDD, build.VPMINUD}, vectors)
	}
	build.Generate()
}

// kernel writes the function for rows of that many vectors.
//
// It works on a block of rows that differ only in their lowest bits, with all of
// them in registers. The loop over the other bits, whose length no processor can
// predict, then runs once for the block and not for each row.
func kernel(l lane, vectors int) {
	name := fmt.Sprintf("rows%dx%d", 8*l.bytes, vectors)
	build.TEXT(name, build.NOSPLIT, fmt.Sprintf("func(table, from []uint%d, lo, hi int)", 8*l.bytes))
	build.Doc(name + " fills in the rows from lo up to hi, which are multiples of 8 with 0 < lo < hi.")
	build.Pragma("noescape")
	table := build.Load(build.Param("table").Base(), build.GP64())
	from := build.Load(build.Param("from").Base(), build.GP64())
	set := build.Load(build.Param("lo"), build.GP64())
	hi := build.Load(build.Param("hi"), build.GP64())
	rowBytes, lowBits := vectors*vectorBytes, 3
	if vectors > 1 {
		lowBits = 2
	}
	// rowOf returns the address of a row of the table.
	rowOf := func(set reg.Register) reg.Register {
		address := build.GP64()
		build.IMUL3Q(operand.U32(rowBytes), set, address)
		build.ADDQ(table, address)
		return address
	}
	// relax lowers a row to the cost of an arrival plus the distances from there.
	relax := func(row []reg.VecVirtual, arrival, distances operand.Mem) {
		arrive := build.YMM()
		l.broadcast(arrival, arrive)
		for v, best := range row {
			sum := build.YMM()
			l.add(distances.Offset(v*vectorBytes), arrive, sum)
			l.least(sum, best, best)
		}
	}

	build.Label("block")
	rows := make([][]reg.VecVirtual, 1<<lowBits)
	for r := range rows {
		for range vectors {
			best := build.YMM()
			build.VPCMPEQB(best, best, best)
			rows[r] = append(rows[r], best)
		}
	}
	rest := build.GP64()
	build.MOVQ(set, rest)

	build.Label("member")
	member, without, distances, lower := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	build.BSFQ(rest, member)
	build.MOVQ(set, without)
	build.BTRQ(member, without)
	arrivals := rowOf(without)
	build.LEAQ(operand.Mem{Base: arrivals, Index: member, Scale: uint8(l.bytes)}, arrivals)
	build.IMUL3Q(operand.U32(rowBytes), member, distances)
	build.ADDQ(from, distances)
	for r, row := range rows {
		relax(row, operand.Mem{Base: arrivals, Disp: r * rowBytes}, operand.Mem{Base: distances})
	}
	build.LEAQ(operand.Mem{Base: rest, Disp: -1}, lower)
	build.ANDQ(lower, rest)
	build.JNZ(operand.LabelRef("member"))

	build.Comment("The low members arrive from rows of this block, stored just before.")
	block := rowOf(set)
	for r, row := range rows {
		for i := range lowBits {
			if r>>i&1 == 1 {
				relax(row, operand.Mem{Base: block, Disp: (r^1<<i)*rowBytes + i*l.bytes}, operand.Mem{Base: from, Disp: i * rowBytes})
			}
		}
		for v, best := range row {
			build.VMOVDQU(best, operand.Mem{Base: block, Disp: r*rowBytes + v*vectorBytes})
		}
	}
	build.ADDQ(operand.U8(len(rows)), set)
	build.CMPQ(set, hi)
	build.JLT(operand.LabelRef("block"))
	build.VZEROUPPER()
	build.RET()
}
