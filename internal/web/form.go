package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"mime/multipart"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
)

const (
	formHint = "send a multipart form, as curl -F map=@floor.txt does"
	notSent  = "no file of this name was sent"
	maxParts = 10_000
)

// A request is what a form holds besides the flags, which go straight to the job.
type request struct {
	args   []string            // the job's arguments
	parts  map[string][]string // the files of each field that holds arguments
	files  uploads
	fields map[string]string // in which each file came, by its name
	form   report.Form

	hasForm bool // the client has named one
}

// readForm reads the parts one by one, since http.Request.ParseMultipartForm
// would put large ones on the disk.
func readForm(r *http.Request, arguments []string, j job.Job, flags *pflag.FlagSet) (*request, error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, &fault.Error{Msg: "the request is not a multipart form", Hint: formHint}
	}
	if r.URL.RawQuery != "" {
		return nil, &fault.Error{Msg: "the URL has a query", Hint: "send options as fields of the form"}
	}
	req := &request{parts: map[string][]string{}, files: uploads{}, fields: map[string]string{}, form: report.JSON}
	// A job that needs no argument still takes its files as maps.
	if arguments == nil {
		req.parts["map"] = nil
	}
	for _, field := range arguments {
		req.parts[field] = nil
	}
	for range maxParts + 1 {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a form that was cut short.
			// The server notices a client that leaves only once its body has been read.
			_, err = io.Copy(io.Discard, r.Body)
			return req, cmp.Or(err, req.order(arguments))
		}
		var content []byte
		if err == nil {
			content, err = io.ReadAll(part)
		}
		if err != nil {
			return nil, fmt.Errorf("the form is damaged: %w", err)
		}
		if err := req.add(part, content, j, flags); err != nil {
			return nil, err
		}
	}
	return nil, &fault.Error{Msg: "the form is past the limit of " + spell.Count(maxParts, "field"), Hint: "send many targets as one file"}
}

// order lists the job's arguments in the command's order, whatever that of the form.
func (req *request) order(arguments []string) error {
	if arguments == nil {
		req.args = req.parts["map"]
	}
	for _, field := range arguments {
		if len(req.parts[field]) == 0 {
			return fault.New(formHint, "the form has no %s", field)
		}
		req.args = append(req.args, req.parts[field]...)
	}
	return nil
}

func (req *request) add(part *multipart.Part, content []byte, j job.Job, flags *pflag.FlagSet) (err error) {
	field, value := part.FormName(), ""
	_, isArgument := req.parts[field]
	if part.FileName() != "" || isArgument || field == "image" {
		value, err = req.files.add(field, part.FileName(), content)
		if err != nil {
			return err
		}
		req.fields[value] = field
	} else {
		value = string(content)
	}
	switch {
	case isArgument:
		req.parts[field] = append(req.parts[field], value)
	case field == "image":
	case field == "format" && req.hasForm && !strings.EqualFold(value, string(req.form)):
		err = fault.New("give it once", "format is given as both %q and %.80q", req.form, value)
	case field == "format":
		req.hasForm = true
		req.form, err = report.ParseForm(value, j.Forms())
	case flags.Lookup(field) == nil:
		err = &fault.Error{Msg: fmt.Sprintf("there is no field %q here", field), Hint: "choose " + spell.Alternatives(req.fieldNames(flags))}
	default:
		err = flags.Set(field, value)
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
			err = fault.New(invalid.Unwrap().Error(), "%s cannot be %.80q", field, value)
		}
	}
	return err
}

func (req *request) fieldNames(flags *pflag.FlagSet) []string {
	names := append(slices.Sorted(maps.Keys(req.parts)), "image", "format")
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	return names
}

// uploads holds the files of a request by name, and is all that its job can open.
type uploads map[string][]byte

// add returns the name to open the file by. Clients often give several files one
// name, or none, so a name that is taken gets a number. An image is found
// by its name alone, and two of one name would be a guess.
func (u uploads) add(field, filename string, content []byte) (string, error) {
	name := path.Base(strings.ReplaceAll(filename, `\`, "/"))
	// The flag targets would not take "all" for a file.
	if filename == "" || name == job.Stdin || strings.EqualFold(name, "all") {
		name = field
	}
	if other, taken := u[name]; taken && !bytes.Equal(other, content) {
		if field == "image" {
			return "", &fault.Error{File: name, Msg: "two different files have this name", Hint: "rename one, in its YAML too"}
		}
		name = fmt.Sprintf("%s (%d)", name, len(u))
	}
	u[name] = content
	return name, nil
}

func (u uploads) open(name string) (io.ReadCloser, error) {
	if name == job.Stdin {
		return nil, fault.New("send the file as a part of the form", "a request has no standard input")
	}
	content, ok := u[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New(notSent)}
	}
	return io.NopCloser(bytes.NewReader(content)), nil
}
