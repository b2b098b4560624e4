// Command gen writes the AVX2 kernel of package detour.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func main() {
	const lanes = 16
	build.ConstraintExpr("!purego")
	build.TEXT("lowerVectors", build.NOSPLIT, "func(detours, from, into []uint16, leg uint16)")
	build.Pragma("noescape")
	build.Doc("lowerVectors is lowerPlain for as many whole vectors as detours holds.")
	at := build.GP64()
	row := func(name string) operand.Mem {
		return operand.Mem{Base: build.Load(build.Param(name).Base(), build.GP64()), Index: at, Scale: 2}
	}
	detours, from, into := row("detours"), row("from"), row("into")
	build.Load(build.Param("detours").Len(), at)
	leg, sum := build.YMM(), build.YMM()
	build.VMOVD(build.Load(build.Param("leg"), build.GP32()), leg.AsX())
	build.VPBROADCASTW(leg.AsX(), leg)
	build.JMP(operand.LabelRef("next"))

	build.Label("vector")
	build.VMOVDQU(from, sum)
	build.VPADDW(into, sum, sum)
	build.VPSUBUSW(leg, sum, sum)
	build.VPMINUW(detours, sum, sum)
	build.VMOVDQU(sum, detours)

	build.Label("next")
	build.SUBQ(operand.U8(lanes), at)
	build.JGE(operand.LabelRef("vector"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
