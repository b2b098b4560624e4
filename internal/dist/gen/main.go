// Command gen writes the AVX2 kernel of a board's wavefronts.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layouts of boardWord and boardGoal, in bytes. Each begins with a vector.
const (
	wordSize, exitsAt         = 64, 32
	goalSize, wordAt, maskAt  = 48, 32, 40
	right, down, left, upward = 0, 1, 2, 3
)

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("spreadVectors", build.NOSPLIT, "func(words *uint64, wordCount int, goals *int64, goalCount, width, longest int) bool")
	build.Doc("spreadVectors is spreadPlain with a lane for each wavefront.")
	build.Pragma("noescape")
	words, lastWord := span("words", "wordCount", wordSize)
	goals, lastGoal := span("goals", "goalCount", goalSize)
	width, longest := build.XMM(), build.Load(build.Param("longest"), build.GP64())
	build.VMOVQ(build.Load(build.Param("width"), build.GP64()), width)

	build.Label("count")
	missing := count(words, goals, lastGoal)
	build.VPTEST(missing, missing)
	build.JZ(operand.LabelRef("done"))
	step(words, lastWord, width)
	build.DECQ(longest)
	build.JGE(operand.LabelRef("count"))

	build.Label("done")
	reached := build.GP8()
	build.TESTQ(longest, longest)
	build.SETGE(reached)
	build.Store(reached, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

// span returns the addresses of the first and the last item of a list.
func span(pointer, count string, size int) (first, last reg.Register) {
	first, last = build.Load(build.Param(pointer), build.GP64()), build.Load(build.Param(count), build.GP64())
	build.DECQ(last)
	build.IMUL3Q(operand.U32(size), last, last)
	build.ADDQ(first, last)
	return first, last
}

// count adds a step to each goal in the lanes that have not seen it, and returns all such lanes.
func count(words, goals, lastGoal reg.Register) reg.VecVirtual {
	goal, word := build.GP64(), build.GP64()
	zero, missing, unseen, steps := build.YMM(), build.YMM(), build.YMM(), build.YMM()
	build.VPXOR(zero, zero, zero)
	build.VPXOR(missing, missing, missing)
	build.MOVQ(goals, goal)
	build.Label("goal")
	build.IMUL3Q(operand.U32(wordSize), operand.Mem{Base: goal, Disp: wordAt}, word)
	build.VPBROADCASTQ(operand.Mem{Base: goal, Disp: maskAt}, unseen)
	build.VPAND(operand.Mem{Base: words, Index: word, Scale: 1}, unseen, unseen)
	build.VPCMPEQQ(zero, unseen, unseen)
	build.VPOR(unseen, missing, missing)
	build.VMOVDQU(operand.Mem{Base: goal}, steps)
	build.VPSUBQ(unseen, steps, steps)
	build.VMOVDQU(steps, operand.Mem{Base: goal})
	build.ADDQ(operand.U8(goalSize), goal)
	build.CMPQ(goal, lastGoal)
	build.JLS(operand.LabelRef("goal"))
	return missing
}

// step moves the wavefronts on by one cell.
func step(words, lastWord reg.Register, width reg.VecVirtual) {
	word := build.GP64()
	above, here, below, wrapped := build.YMM(), build.YMM(), build.YMM(), build.YMM()
	advance := func() {
		seen, fromLeft, fromRight := build.YMM(), build.YMM(), build.YMM()
		build.VPSLLQ(operand.U8(1), here, fromLeft)
		build.VPSRLQ(operand.U8(1), here, fromRight)
		build.VMOVDQA(here, seen)
		for move, from := range [4]reg.VecVirtual{right: fromRight, down: below, left: fromLeft, upward: above} {
			entered := build.YMM()
			build.VPBROADCASTQ(operand.Mem{Base: word, Disp: exitsAt + 8*move}, entered)
			build.VPAND(from, entered, entered)
			build.VPOR(entered, seen, seen)
		}
		build.VMOVDQU(seen, operand.Mem{Base: word})
	}
	build.MOVQ(words, word)
	build.VMOVDQU(operand.Mem{Base: lastWord}, above)
	build.VPSLLQ(width, above, above)
	build.VMOVDQU(operand.Mem{Base: word}, here)
	build.VPSRLQ(width, here, wrapped)
	build.JMP(operand.LabelRef("more"))
	build.Label("word")
	build.VMOVDQU(operand.Mem{Base: word, Disp: wordSize}, below)
	advance()
	build.VMOVDQA(here, above)
	build.VMOVDQA(below, here)
	build.ADDQ(operand.U8(wordSize), word)
	build.Label("more")
	build.CMPQ(word, lastWord)
	build.JCS(operand.LabelRef("word"))
	build.VMOVDQA(wrapped, below)
	advance()
}
