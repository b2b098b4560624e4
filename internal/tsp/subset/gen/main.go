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
func kernel(l lane, vectors int) {
	name := fmt.Sprintf("rows%dx%d", 8*l.bytes, vectors)
	build.TEXT(name, build.NOSPLIT, fmt.Sprintf("func(table, from []uint%d, lo, hi int)", 8*l.bytes))
	build.Doc(name + " fills in the rows from lo up to hi, where 0 < lo < hi.")
	build.Pragma("noescape")
	table := build.Load(build.Param("table").Base(), build.GP64())
	from := build.Load(build.Param("from").Base(), build.GP64())
	set := build.Load(build.Param("lo"), build.GP64())
	hi := build.Load(build.Param("hi"), build.GP64())
	rowBytes := operand.U32(vectors * vectorBytes)

	build.Label("row")
	best := make([]reg.VecVirtual, vectors)
	for v := range best {
		best[v] = build.YMM()
		build.VPCMPEQB(best[v], best[v], best[v])
	}
	rest := build.GP64()
	build.MOVQ(set, rest)

	build.Label("member")
	member, before, arrive := build.GP64(), build.GP64(), build.YMM()
	build.BSFQ(rest, member)
	build.MOVQ(set, before)
	build.BTRQ(member, before)
	build.IMUL3Q(rowBytes, before, before)
	build.ADDQ(table, before)
	l.broadcast(operand.Mem{Base: before, Index: member, Scale: uint8(l.bytes)}, arrive)
	build.IMUL3Q(rowBytes, member, member)
	for v := range best {
		sum := build.YMM()
		l.add(operand.Mem{Base: from, Index: member, Scale: 1, Disp: v * vectorBytes}, arrive, sum)
		l.least(sum, best[v], best[v])
	}
	lower := build.GP64()
	build.LEAQ(operand.Mem{Base: rest, Disp: -1}, lower)
	build.ANDQ(lower, rest)
	build.JNZ(operand.LabelRef("member"))

	offset := build.GP64()
	build.IMUL3Q(rowBytes, set, offset)
	for v := range best {
		build.VMOVDQU(best[v], operand.Mem{Base: table, Index: offset, Scale: 1, Disp: v * vectorBytes})
	}
	build.INCQ(set)
	build.CMPQ(set, hi)
	build.JLT(operand.LabelRef("row"))
	build.VZEROUPPER()
	build.RET()
}
