// Package par spreads independent tasks over cores.
package par

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads turns a user's wish into a number of workers: 0 or less means every
// core, and more than there are cores would only cost memory.
func Threads(wish int) int {
	if cores := runtime.GOMAXPROCS(0); wish <= 0 || wish > cores {
		return cores
	}
	return wish
}

// For calls do for each task from 0 to tasks-1, on at most workers goroutines,
// and waits for them. No two calls run at once with the same worker number.
func For(workers, tasks int, do func(worker, task int)) {
	var next atomic.Int64
	work := func(worker int) {
		for task := int(next.Add(1)) - 1; task < tasks; task = int(next.Add(1)) - 1 {
			do(worker, task)
		}
	}
	var wg sync.WaitGroup
	for worker := 1; worker < min(workers, tasks); worker++ {
		wg.Go(func() { work(worker) })
	}
	work(0)
	wg.Wait()
}

// Ranges is [For] over the items 0 to count-1, handed out size at a time. Range
// number task is the items from lo up to hi.
func Ranges(workers, count, size int, do func(worker, task, lo, hi int)) {
	For(workers, (count+size-1)/size, func(worker, task int) {
		do(worker, task, task*size, min(count, (task+1)*size))
	})
}
