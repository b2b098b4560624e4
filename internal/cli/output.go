package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

// An output is where results go: standard output, and the files of -o.
type output struct {
	console *console
	form    report.Form
	style   report.Style
	stdout  *bufio.Writer
	files   []*outputFile

	results int   // how many have been written
	pipeErr error // set once the reader of standard output has left
}

type outputFile struct {
	path  string
	form  report.Form
	lines *pendingFile // a JSON file, which stays open to take a line for each result
}

// newOutput checks --format and -o, so that no planning is spent on a result
// that could not be saved.
func newOutput(format string, paths []string, allowed []report.Form) (*output, error) {
	form, err := report.ParseForm(format, allowed)
	if err != nil {
		return nil, err
	}
	if (form == report.PNG || form == report.GIF) && isTerminal(os.Stdout) {
		return nil, &fault.Error{Msg: "a terminal cannot show a picture", Hint: "write it with -o picture" + form.Extension()}
	}
	o := &output{console: newConsole(), form: form, style: styleOf(os.Stdout), stdout: bufio.NewWriter(os.Stdout)}
	for _, path := range paths {
		form, err := report.FormOfFile(path, allowed)
		if err != nil {
			return nil, err
		}
		if err := checkWritable(path); err != nil {
			return nil, err
		}
		o.files = append(o.files, &outputFile{path: path, form: form})
	}
	return o, nil
}

func (o *output) forms() []report.Form {
	forms := []report.Form{o.form}
	for _, f := range o.files {
		forms = append(forms, f.form)
	}
	return forms
}

// replaces reports whether path is one of the files to be written.
func (o *output) replaces(path string) bool {
	for _, f := range o.files {
		target, err := os.Stat(f.path)
		if err != nil {
			continue
		}
		if input, err := os.Stat(path); err == nil && os.SameFile(input, target) {
			return true
		}
	}
	return false
}

// write saves r and prints it. A failure of one destination does not cost the
// others their copy of a result that may have taken long to find.
func (o *output) write(r job.Result) error {
	o.results++
	var first error
	for _, f := range o.files {
		if err := o.save(f, r); first == nil {
			first = err
		}
	}
	if err := o.print(r); first == nil {
		first = err
	}
	return first
}

func (o *output) print(r job.Result) (err error) {
	if o.pipeErr != nil {
		return nil
	}
	o.console.interject(func() {
		if o.form == report.Text && o.results > 1 {
			fmt.Fprintln(o.stdout)
		}
		err = r.Write(o.stdout, o.form, o.style)
		if err == nil {
			err = o.stdout.Flush()
		}
	})
	switch {
	case errors.Is(err, report.ErrNoRoute):
		o.console.warn(err.Error())
		return nil
	case closedPipe(err) && len(o.files) > 0:
		o.pipeErr = err
		return nil
	}
	return err
}

// save writes r to f. A JSON file holds every result. In the other forms each
// result after the first, and each part of a result, has a file of its own.
func (o *output) save(f *outputFile, r job.Result) (err error) {
	if f.form == report.JSON {
		if f.lines == nil {
			f.lines, err = createPending(f.path)
			if err != nil {
				return err
			}
		}
		return f.lines.write(r, f.form)
	}
	path := f.path
	if o.results > 1 {
		path = withSuffix(path, strconv.Itoa(o.results))
	}
	parts := job.Parts(r, f.form)
	if parts == nil {
		return o.saveAs(path, f.form, r)
	}
	taken := map[string]bool{}
	for _, part := range parts {
		// Names that differ only in case or punctuation must not share a file.
		name := withSuffix(path, part.Name)
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = withSuffix(path, part.Name+"-"+strconv.Itoa(n))
		}
		taken[strings.ToLower(name)] = true
		if err := o.saveAs(name, f.form, part.Result); err != nil {
			return err
		}
	}
	return nil
}

func (o *output) saveAs(path string, form report.Form, r job.Result) error {
	file, err := createPending(path)
	if err != nil {
		return err
	}
	if err := file.write(r, form); errors.Is(err, report.ErrNoRoute) {
		o.console.warn(path + " is not written, as there is no route")
		file.discard()
		return nil
	}
	return file.commit()
}

// close completes the files that are still open, and clears the progress bar.
func (o *output) close() (first error) {
	o.console.interject(func() {})
	for _, f := range o.files {
		if f.lines == nil {
			continue
		}
		if err := f.lines.commit(); first == nil {
			first = err
		}
	}
	if first == nil {
		first = o.pipeErr
	}
	return first
}

// withSuffix turns route.svg into route-suffix.svg. The suffix may come from a
// user's file, and so keeps only what is safe in a file's name.
func withSuffix(path, suffix string) string {
	safe := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, suffix)
	ext := filepath.Ext(path)
	return fmt.Sprintf("%s-%.40s%s", strings.TrimSuffix(path, ext), safe, ext)
}
