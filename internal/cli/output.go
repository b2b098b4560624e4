package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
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

	inputs *inputs
	hurry  func() bool // a signal has come, or the time limit is past

	floors   atomic.Bool // the job answers floor by floor
	results  int         // how many have been written
	undrawn  job.Result  // the last of them, whose slow files are still to be written
	cutShort bool        // some files were left out in a hurry
	pipeErr  error       // set once the reader of standard output has left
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
	if form == report.XLSX && isTerminal(os.Stdout) {
		return nil, &fault.Error{Msg: "a terminal cannot show a workbook", Hint: "write it with -o plan.xlsx"}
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

// protect refuses at once an output that is one of the inputs that args names.
func (o *output) protect(ctx context.Context, args []string) error {
	o.inputs = &inputs{ctx: ctx, console: o.console}
	for _, f := range o.files {
		if err := o.inputs.willWrite(f.path); err != nil {
			return err
		}
	}
	for _, name := range args {
		if err := o.inputs.willRead(name); err != nil {
			return err
		}
	}
	return nil
}

// expect implements [job.Env.Expect]: it refuses a result that would be saved over an input.
func (o *output) expect(coming job.Forecast) error {
	o.floors.Store(true)
	var errs []error
	for _, f := range o.files {
		switch path := f.pathOf(coming.Result); {
		case coming.Whole == nil || coming.Whole(f.form):
			errs = append(errs, o.inputs.willWrite(path))
		case coming.Parts == nil:
			errs = append(errs, o.inputs.willWriteAnyPart(path))
		default:
			for _, name := range partPaths(path, coming.Parts) {
				errs = append(errs, o.inputs.willWrite(name))
			}
		}
	}
	return cmp.Or(errs...)
}

// write saves r and prints it. A failure of one destination does not cost the
// others their copy of a result that may have taken long to find.
//
// Slow files wait for the next result or for the end, by when all that is quick
// to write is safe.
func (o *output) write(r job.Result) error {
	errs := []error{o.saveSlow()}
	o.results++
	for _, f := range o.files {
		if !f.slow(r) {
			errs = append(errs, o.save(f, r))
		}
	}
	o.undrawn = r
	return cmp.Or(append(errs, o.print(r))...)
}

// slow reports whether f takes a picture of r, or a file for each part.
func (f *outputFile) slow(r job.Result) bool { return f.form.Picture() || job.Parts(r, f.form) != nil }

// saveSlow writes the slow files of the last result, the pictures last.
func (o *output) saveSlow() error {
	r := o.undrawn
	if r == nil {
		return nil
	}
	o.undrawn = nil
	var errs []error
	for _, pictures := range []bool{false, true} {
		for _, f := range o.files {
			if f.slow(r) && f.form.Picture() == pictures {
				errs = append(errs, o.save(f, r))
			}
		}
	}
	return cmp.Or(errs...)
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
	path := f.pathOf(o.results)
	if parts := job.Parts(r, f.form); parts != nil {
		return o.saveParts(path, f.form, parts)
	}
	return o.saveAs(path, f.form, r)
}

// pathOf returns where a result goes, counting them from 1.
func (f *outputFile) pathOf(result int) string {
	if result == 1 || f.form == report.JSON {
		return f.path
	}
	return withSuffix(f.path, strconv.Itoa(result))
}

// partsGrace is how long the files of a result's parts may take even in a hurry.
// A few routes are then always saved, and hundreds of pictures are not waited for.
const partsGrace = 500 * time.Millisecond

func (o *output) saveParts(path string, form report.Form, parts []job.Part) error {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.Name
	}
	began := time.Now()
	for i, name := range partPaths(path, names) {
		if o.hurry() && time.Since(began) > partsGrace {
			o.cutShort = true
			o.console.warn(fmt.Sprintf("-o %s: stopped after %d of %d files", path, i, len(parts)))
			return nil
		}
		if err := o.saveAs(name, form, parts[i].Result); err != nil {
			return err
		}
	}
	return nil
}

// partPaths returns a file for each of the named parts. Names that differ only in
// case or punctuation do not share one.
func partPaths(path string, names []string) []string {
	paths := make([]string, len(names))
	taken := map[string]bool{}
	for i, name := range names {
		paths[i] = withSuffix(path, name)
		for n := 2; taken[strings.ToLower(paths[i])]; n++ {
			paths[i] = withSuffix(withSuffix(path, name), strconv.Itoa(n))
		}
		taken[strings.ToLower(paths[i])] = true
	}
	return paths
}

func (o *output) saveAs(path string, form report.Form, r job.Result) error {
	if err := o.inputs.willWrite(path); err != nil {
		return err
	}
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

// close completes the files that are still open or unwritten, and clears the progress bar.
func (o *output) close() error {
	o.console.interject(func() {})
	var errs []error
	for _, f := range o.files {
		if f.lines != nil {
			errs = append(errs, f.lines.commit())
		}
	}
	return cmp.Or(append(errs, o.saveSlow(), o.pipeErr)...)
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
