//go:build !purego

package subset

import "golang.org/x/sys/cpu"

//go:generate go run ./gen -out kernels_amd64.s -stubs kernels_amd64.go -pkg subset

func fill16(table, from []uint16, lanes, lo, hi int) {
	if !cpu.X86.HasAVX2 {
		fillPlain(table, from, lanes, lo, hi)
		return
	}
	[...]func(table, from []uint16, lo, hi int){rows16x1, rows16x2}[lanes/16-1](table, from, lo, hi)
}

func fill32(table, from []uint32, lanes, lo, hi int) {
	if !cpu.X86.HasAVX2 {
		fillPlain(table, from, lanes, lo, hi)
		return
	}
	[...]func(table, from []uint32, lo, hi int){rows32x1, rows32x2, rows32x3}[lanes/8-1](table, from, lo, hi)
}
