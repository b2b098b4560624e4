package judge

import (
	"cmp"
	"context"
	"io"
	"runtime"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile"
)

// batchWork is the work, in cells and table rows, that is worth handing to
// another core: some fifty floors of the contest's size.
const batchWork = 64 << 10

// A solver appends the answer for one floor, whose grid is g.
type solver func(ctx context.Context, answer []byte, g *grid.Grid, f *floor) ([]byte, error)

// A batch is floors that one core answers in a row.
type batch struct {
	floors  []floor
	work    int
	answers []byte
	err     error // what stopped the answers short
	done    chan struct{}
}

// A pipeline takes batches from the goroutine that reads, to any worker, and
// then in their first order to the goroutine that writes.
type pipeline struct {
	ctx           context.Context
	in            Input
	open          *batch
	todo, ordered chan *batch
}

// stream runs read over in, and writes a line for each floor that it emits.
// If ctx ends while in is waiting, one goroutine stays until that read returns.
func stream(ctx context.Context, in Input, out io.Writer, read func(*parser) error, solve solver) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	workers := runtime.GOMAXPROCS(0)
	p := &pipeline{ctx: ctx, in: in, todo: make(chan *batch, 2*workers), ordered: make(chan *batch, 2*workers)}
	for range workers {
		go p.work(solve)
	}
	var readErr error // safe to use once ordered is closed
	go func() {
		parser := &parser{name: in.Name, lines: textfile.NewScanner(p), emit: p.add}
		readErr = parser.failure(read(parser))
		p.dispatch()
		close(p.todo)
		close(p.ordered)
	}()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case b, ok := <-p.ordered:
			if !ok {
				return cmp.Or(ctx.Err(), readErr)
			}
			if err := b.write(ctx, out); err != nil {
				return err
			}
		}
	}
}

// Read may wait for somebody who is waiting for an answer, so the floors read
// so far are sent on their way first.
func (p *pipeline) Read(buf []byte) (int, error) {
	p.dispatch()
	if p.ctx.Err() != nil {
		return 0, p.ctx.Err()
	}
	return p.in.Read(buf)
}

func (p *pipeline) add(f floor, work int) {
	if p.open == nil {
		p.open = &batch{floors: make([]floor, 0, 64), done: make(chan struct{})}
	}
	p.open.floors = append(p.open.floors, f)
	p.open.work += len(f.kinds) + work
	if p.open.work >= batchWork {
		p.dispatch()
	}
}

func (p *pipeline) dispatch() {
	if p.open == nil {
		return
	}
	for _, queue := range [2]chan *batch{p.ordered, p.todo} {
		select {
		case queue <- p.open:
		case <-p.ctx.Done():
		}
	}
	p.open = nil
}

func (p *pipeline) work(solve solver) {
	for b := range p.todo {
		b.answers = make([]byte, 0, 4*len(b.floors))
		for i := 0; i < len(b.floors) && b.err == nil; i++ {
			b.err = p.answer(b, &b.floors[i], solve)
		}
		close(b.done)
	}
}

func (p *pipeline) answer(b *batch, f *floor, solve solver) error {
	g, err := grid.New(f.width, f.height, f.kinds)
	if err != nil {
		return err
	}
	answers, err := solve(p.ctx, b.answers, g, f)
	if err != nil {
		return cmp.Or[error](p.ctx.Err(), &mapfile.ParseError{File: p.in.Name, Line: f.line, Msg: err.Error()})
	}
	b.answers = append(answers, '\n')
	return nil
}

func (b *batch) write(ctx context.Context, out io.Writer) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-b.done:
		_, err := out.Write(b.answers)
		return cmp.Or(err, b.err)
	}
}
