package cli

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

// A pendingFile is written under a hidden name beside its destination, and
// takes the real name only when it is whole. Whatever ends the program, the
// destination holds the old content or the new.
type pendingFile struct {
	name   string // as the user gave it
	target string // with links followed
	temp   *os.File
	buf    *bufio.Writer
	err    error // the first failure; a file that has one is never committed
}

func createPending(name string) (*pendingFile, error) {
	p := &pendingFile{name: name, target: name}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		p.target = resolved
	}
	old, err := os.Stat(p.target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, p.fault(err)
	case !old.Mode().IsRegular():
		return nil, p.fault(errors.New("it is not a regular file"))
	case old.Mode().Perm()&0o222 == 0:
		return nil, p.fault(errors.New("it is read-only"))
	}
	// os.CreateTemp would make the file private, whatever the umask says.
	temp := filepath.Join(filepath.Dir(p.target), ".tilewalk-"+strconv.FormatUint(rand.Uint64(), 36)+".tmp")
	p.temp, err = os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, p.fault(err)
	}
	if old != nil {
		_ = p.temp.Chmod(old.Mode().Perm()) // Not every file system has permissions.
	}
	p.buf = bufio.NewWriterSize(p.temp, 64<<10)
	return p, nil
}

// checkWritable tries for real, as permission bits do not tell the whole story.
func checkWritable(name string) error {
	p, err := createPending(name)
	if err == nil {
		p.discard()
	}
	return err
}

func (p *pendingFile) write(r job.Result, form report.Form) error {
	if p.err == nil {
		p.err = p.fault(r.Write(p.buf, form, report.Style{}))
	}
	return p.err
}

// commit gives the file its real name, or removes it if anything went wrong.
func (p *pendingFile) commit() error {
	rename := func() error { return os.Rename(p.temp.Name(), p.target) }
	for _, step := range []func() error{p.buf.Flush, p.temp.Sync, p.temp.Close, rename} {
		if p.err == nil {
			p.err = p.fault(step())
		}
	}
	if p.err != nil {
		p.discard()
	}
	return p.err
}

func (p *pendingFile) discard() {
	p.temp.Close()
	os.Remove(p.temp.Name())
}

// fault words a failure of the file system by the name that the user knows.
func (p *pendingFile) fault(err error) error {
	if err == nil || errors.Is(err, report.ErrNoRoute) || errors.Is(err, context.Canceled) {
		return err
	}
	e := &fault.Error{File: p.name}
	if errors.Is(err, fs.ErrNotExist) {
		e.Hint = "make the folder " + filepath.Dir(p.name) + " first"
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	e.Msg = "cannot write: " + err.Error()
	return e
}
