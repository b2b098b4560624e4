package par

import (
	"runtime"
	"sync/atomic"
	"time"
)

// linger is how long a helper waits for the next batch. Waking a core takes about as long.
const linger = 300 * time.Microsecond

// A Team is [For] for batches that last a millisecond or less and follow each other closely.
// Its helpers stay awake between them, and end by themselves when no more come.
type Team struct {
	batch atomic.Pointer[batch]
	awake []atomic.Bool // by worker
}

type batch struct {
	do          func(worker, task int)
	tasks       int64
	begun, done atomic.Int64
}

// NewTeam returns a team of that many workers, the caller among them.
func NewTeam(workers int) *Team { return &Team{awake: make([]atomic.Bool, workers)} }

// For is [For] on the team's workers. Only one call may run at a time.
func (t *Team) For(tasks int, do func(worker, task int)) {
	b := &batch{do: do, tasks: int64(tasks)}
	t.batch.Store(b)
	for worker := 1; worker < min(len(t.awake), tasks); worker++ {
		if t.awake[worker].CompareAndSwap(false, true) {
			go t.help(worker)
		}
	}
	b.work(0)
	for b.done.Load() < b.tasks {
		runtime.Gosched()
	}
}

func (t *Team) help(worker int) {
	defer t.awake[worker].Store(false)
	var last *batch
	for idle := time.Now(); time.Since(idle) < linger; runtime.Gosched() {
		if b := t.batch.Load(); b != last {
			b.work(worker)
			last, idle = b, time.Now()
		}
	}
}

func (b *batch) work(worker int) {
	for task := b.begun.Add(1) - 1; task < b.tasks; task = b.begun.Add(1) - 1 {
		b.do(worker, int(task))
		b.done.Add(1)
	}
}
