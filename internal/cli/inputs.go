package cli

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// inputs opens a job's files, and keeps them apart from the files that it will
// write. Both become known bit by bit, so each newcomer is compared with all of
// the other kind.
type inputs struct {
	ctx     context.Context
	console *console

	mu        sync.Mutex
	read      []namedFile
	written   []fs.FileInfo // those that exist now
	stdinUsed bool
}

type namedFile struct {
	name string
	info fs.FileInfo
}

func errOverwrite(input string) error {
	return &fault.Error{File: input, Msg: "-o would overwrite this input", Hint: "give the output another name"}
}

// open implements [job.Env.Open].
func (in *inputs) open(name string) (io.ReadCloser, error) {
	if err := in.willRead(name); err != nil {
		return nil, err
	}
	if name != job.Stdin {
		return os.Open(name)
	}
	if in.stdinUsed {
		return nil, &fault.Error{Msg: "two inputs are both standard input", Hint: "name a file for one of them"}
	}
	in.stdinUsed = true
	if textfile.Size(os.Stdin) > 0 {
		return os.Stdin, nil // It is a file, which never waits and can be measured.
	}
	return in.stdin(), nil
}

// stdin returns standard input through a pipe, because only so can Ctrl-C end
// a read that waits.
func (in *inputs) stdin() io.ReadCloser {
	in.console.interject(promptForInput)
	r, w := io.Pipe()
	context.AfterFunc(in.ctx, func() { w.CloseWithError(in.ctx.Err()) })
	go func() {
		_, err := io.Copy(w, os.Stdin)
		w.CloseWithError(err)
	}()
	return r
}

// willRead notes an input, and refuses one that is to be written.
func (in *inputs) willRead(name string) error {
	info, err := os.Stat(name)
	if name == job.Stdin {
		name = "stdin"
		info, err = os.Stdin.Stat()
	}
	if err != nil {
		return nil //nolint:nilerr // Opening the file will say what is wrong.
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, output := range in.written {
		if os.SameFile(info, output) {
			return errOverwrite(name)
		}
	}
	for _, known := range in.read {
		if os.SameFile(info, known.info) {
			return nil
		}
	}
	in.read = append(in.read, namedFile{name, info})
	return nil
}

// willWrite notes an output, and refuses one that is an input.
func (in *inputs) willWrite(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // What does not exist is no input.
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, input := range in.read {
		if os.SameFile(input.info, info) {
			return errOverwrite(input.name)
		}
	}
	if last := len(in.written) - 1; last < 0 || !os.SameFile(in.written[last], info) {
		in.written = append(in.written, info)
	}
	return nil
}

// willWriteAnyPart is willWrite for every name that [withSuffix] can make of path.
func (in *inputs) willWriteAnyPart(path string) error {
	folder, ext := filepath.Dir(path), filepath.Ext(path)
	stem := strings.TrimSuffix(filepath.Base(path), ext) + "-"
	entries, _ := os.ReadDir(folder) // A folder that cannot be listed is still guarded at each write.
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, stem) && strings.HasSuffix(name, ext) {
			if err := in.willWrite(filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	return nil
}
