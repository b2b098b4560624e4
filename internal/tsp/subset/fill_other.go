//go:build !amd64 || purego

package subset

func fill16(table, from []uint16, lanes, lo, hi int) { fillPlain(table, from, lanes, lo, hi) }

func fill32(table, from []uint32, lanes, lo, hi int) { fillPlain(table, from, lanes, lo, hi) }
