package main

import (
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/job"
)

// A flag is what the generated files say of one.
type flag struct {
	name        string
	placeholder string // as the help text calls the value
	kind        string // as JSON Schema calls it

	Help       string   `json:"help"`
	Default    string   `json:"default,omitempty"`
	Choices    []string `json:"choices,omitempty"`
	Repeatable bool     `json:"repeatable,omitempty"`
	File       bool     `json:"file,omitempty"`
}

func describe(f *pflag.Flag) flag {
	placeholder, usage := pflag.UnquoteUsage(f)
	d := flag{name: f.Name, placeholder: placeholder, kind: "string", Repeatable: job.Repeatable(f)}
	d.Help = strings.ToUpper(usage[:1]) + usage[1:] + "."
	d.File = strings.HasPrefix(placeholder, "FILE") || strings.HasPrefix(placeholder, "MASK")
	switch f.Value.Type() {
	case "bool":
		d.kind, d.placeholder = "boolean", ""
	case "number":
		d.kind = "number"
	case "integer", "uint64":
		d.kind = "integer"
	}
	if f.DefValue != "false" && f.DefValue != "[]" {
		d.Default = f.DefValue
	}
	if few, ok := f.Value.(interface{ Choices() []string }); ok {
		d.Choices = few.Choices()
	}
	return d
}

// flagsOf returns the flags of a job, in the order of their declaration.
func flagsOf(j job.Job) []flag {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SortFlags = false
	j.Flags(set)
	var flags []flag
	set.VisitAll(func(f *pflag.Flag) { flags = append(flags, describe(f)) })
	return flags
}

func fileSchema() *schema {
	return &schema{Type: "string", ContentMediaType: "application/octet-stream"}
}

// schema returns the schema of the form's field for the flag.
func (f flag) schema() *schema {
	s := &schema{Type: f.kind, Enum: f.Choices}
	if f.File {
		s = fileSchema()
	}
	if number, err := strconv.ParseFloat(f.Default, 64); err == nil && f.kind != "string" {
		s.Default = number
	} else if f.Default != "" {
		s.Default = f.Default
	}
	if f.Repeatable {
		s = &schema{Type: "array", Items: s}
	}
	s.Description = f.Help
	return s
}
