package web

import (
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/workbook"
	"github.com/tilewalk/tilewalk/mapfile"
)

// identifyJob says what files could be. Its argument, if it has one, is the map that
// the user has open, whose shelves tell a pick list from a layout.
type identifyJob struct {
	onlyJSON
	options job.MapOptions
	files   []string
	as      string
}

func (j *identifyJob) Flags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&j.files, "file", nil, "say what this `FILE` could be (repeatable)")
	flags.StringVar(&j.as, "as", "", "the `FIELD` that the user has chosen the files for, which leaves only images and worksheets to sort out")
	j.options.GroundFlags(flags)
}

// identified says what each of the files could be. A file with a mistake in it is still
// what it looks like: to find the mistake, have it read.
type identified struct {
	Uploads []upload `json:"uploads"` // In the order in which they were sent.
}

// An upload is one file that was sent to be identified.
type upload struct {
	// The likeliest first. Several mean that the user should be asked, and none that
	// it is the image of another of the files.
	Uses  []use  `json:"uses"`
	Image string `json:"image,omitempty"` // The name of the image that a YAML file needs.
}

// A use is a field of a job in which a file can be sent.
type use struct {
	Field string `json:"field"`
	Sheet string `json:"sheet,omitempty"` // The worksheet, if the file has several.
}

func (j *identifyJob) Run(_ context.Context, env job.Env, args []string, emit func(job.Result) error) error {
	files := make([]*unknownFile, len(j.files))
	for i, name := range j.files {
		content, err := readUpload(env, name)
		if err != nil {
			return err
		}
		files[i] = &unknownFile{name: name, content: content}
		files[i].look = mapfile.Identify(content, mapfile.Options{Name: name})
	}
	open := j.mapAmong(env, args, files)
	reply := identified{Uploads: make([]upload, len(files))}
	for i, f := range files {
		reply.Uploads[i] = upload{Uses: []use{}, Image: f.image()}
		if slices.ContainsFunc(files, func(other *unknownFile) bool { return other.image() == f.name }) {
			continue
		}
		uses, err := j.usesOf(f, open)
		if err != nil {
			return err
		}
		reply.Uploads[i].Uses = uses
	}
	return emit(jsonReply{reply})
}

// mapAmong returns the map that lists are meant for: one that comes with them, or else
// the open one. It returns nil if there is none that can be read.
func (j *identifyJob) mapAmong(env job.Env, args []string, files []*unknownFile) *mapfile.Map {
	env.Warn = nil
	for _, f := range files {
		if len(files) > 1 && slices.Equal(f.look.Kinds, []mapfile.Kind{mapfile.KindMap}) {
			if floor, err := floorOf(env, new(job.MapOptions), []string{f.name}, 0); err == nil {
				return floor.Map
			}
		}
	}
	if floor, err := floorOf(env, &j.options, args, 0); err == nil {
		return floor.Map
	}
	return nil
}

func (j *identifyJob) usesOf(f *unknownFile, open *mapfile.Map) ([]use, error) {
	if len(bytes.TrimSpace(f.content)) == 0 {
		return nil, &fault.Error{File: f.name, Msg: "the file is empty"}
	}
	sheets := sheetsOf(f.content)
	if len(sheets) < 2 {
		sheets = []string{""}
	}
	var all []use
	for _, sheet := range sheets {
		for _, field := range f.fields(sheet, open) {
			all = append(all, use{field, sheet})
		}
	}
	if j.as != "" {
		all = slices.DeleteFunc(all, func(u use) bool { return u.Field != j.as })
	}
	switch {
	case len(all) > 0:
		return all, nil
	case j.as == "":
		return nil, f.unreadable()
	}
	for _, sheet := range sheets {
		all = append(all, use{j.as, sheet})
	}
	return all, nil
}

// sheetsOf returns the worksheets of a workbook, and nil for any other file.
func sheetsOf(content []byte) []string {
	if !bytes.HasPrefix(content, []byte(workbook.Magic)) {
		return nil
	}
	names, _ := workbook.Names(bytes.NewReader(content)) // Reading it will say what is wrong.
	return names
}

type unknownFile struct {
	name    string
	content []byte
	look    mapfile.Identity
}

func (f *unknownFile) image() string {
	if f.look.Image == "" {
		return ""
	}
	return path.Base(strings.ReplaceAll(f.look.Image, `\`, "/"))
}

// unreadable says why a file is of no use, in the map reader's words.
func (f *unknownFile) unreadable() error {
	hint := "open " + spell.Alternatives([]string{"a map", "a list of targets", "a file of axes", "saved work"})
	_, err := mapfile.Read(bytes.NewReader(f.content), mapfile.Options{Name: f.name})
	if e, ok := errors.AsType[*fault.Error](err); ok && e.Hint != "" {
		return err
	}
	return &fault.Error{File: f.name, Msg: "this is no kind of file that tilewalk reads", Hint: hint}
}
