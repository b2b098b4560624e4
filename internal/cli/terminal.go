package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

// styleOf describes f, which gets colour only if it is a terminal.
func styleOf(f *os.File) report.Style {
	columns, _, err := term.GetSize(int(f.Fd()))
	if err != nil || os.Getenv("TERM") == "dumb" {
		return report.Style{}
	}
	if columns <= 0 {
		columns = 80
	}
	return report.Style{Color: os.Getenv("NO_COLOR") == "", Columns: columns}
}

// closedPipe reports whether err means that the reader of our output has left.
func closedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

// A console is standard error: messages, and under them one line of progress.
type console struct {
	columns int // 0 if it is no terminal, and so shows no progress

	mu    sync.Mutex
	next  time.Time // when the bar may be drawn again
	drawn bool
}

func newConsole() *console {
	// A job that ends at once should not flash a bar.
	return &console{columns: styleOf(os.Stderr).Columns, next: time.Now().Add(300 * time.Millisecond)}
}

func (c *console) warn(msg string) {
	c.interject(func() { fmt.Fprintln(os.Stderr, "warning: "+report.Printable(msg)) })
}

// interject takes the bar off the screen while write runs.
func (c *console) interject(write func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.drawn {
		c.line("")
		c.drawn = false
	}
	write()
}

func (c *console) progress(p job.Progress) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now := time.Now(); now.After(c.next) {
		const width = 20
		done := min(max(p.Done, 0), 1)
		c.line(fmt.Sprintf("[%-*s] %3.0f%%  %s", width, strings.Repeat("=", int(done*width)), 100*done, p.Status))
		c.next, c.drawn = now.Add(100*time.Millisecond), true
	}
}

// line overwrites the cursor's line. It stops short of the last column, where
// some terminals wrap.
func (c *console) line(text string) {
	fmt.Fprintf(os.Stderr, "\r%-*.*s\r", c.columns-1, c.columns-1, text)
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// promptForInput keeps a person at a terminal from taking a read for a hang.
func promptForInput() {
	if isTerminal(os.Stdin) {
		fmt.Fprintln(os.Stderr, "reading standard input; end it with Ctrl-D")
	}
}
