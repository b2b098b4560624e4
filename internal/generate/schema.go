package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/tilewalk/tilewalk/internal/report"
)

// A schema is as much of JSON Schema as the API needs.
type schema struct {
	Ref                  string             `yaml:"$ref,omitempty"`
	Type                 string             `yaml:"type,omitempty"`
	Description          string             `yaml:"description,omitempty"`
	Enum                 []string           `yaml:"enum,omitempty,flow"`
	Default              any                `yaml:"default,omitempty"`
	ContentEncoding      string             `yaml:"contentEncoding,omitempty"`
	ContentMediaType     string             `yaml:"contentMediaType,omitempty"`
	Items                *schema            `yaml:"items,omitempty,flow"`
	MinItems             int                `yaml:"minItems,omitempty"`
	MaxItems             int                `yaml:"maxItems,omitempty"`
	AnyOf                []*schema          `yaml:"anyOf,omitempty,flow"`
	Required             []string           `yaml:"required,omitempty,flow"`
	Properties           map[string]*schema `yaml:"properties,omitempty"`
	AdditionalProperties *schema            `yaml:"additionalProperties,omitempty,flow"`
}

const schemaPrefix = "#/components/schemas/"

// anyOf returns a schema that allows each of the choices.
func anyOf(choices ...*schema) *schema {
	if len(choices) == 1 {
		return choices[0]
	}
	return &schema{AnyOf: choices}
}

// A catalogue gathers the schemas of Go types, with their comments as descriptions.
type catalogue struct {
	named    map[string]*schema
	comments map[string]string // by "package.Type" and "package.Type.Field"
	parsed   map[string]bool   // by package
	err      error
}

func newCatalogue() *catalogue {
	return &catalogue{named: map[string]*schema{}, comments: map[string]string{}, parsed: map[string]bool{}}
}

// of returns the schema of the JSON that a type is written as.
func (c *catalogue) of(t reflect.Type) *schema {
	switch t {
	case reflect.TypeFor[report.CellsJSON]():
		return c.of(reflect.TypeFor[[][2]int]())
	case reflect.TypeFor[json.RawMessage]():
		return &schema{Type: "object"}
	case reflect.TypeFor[json.Number](), reflect.TypeFor[report.ExactJSON]():
		return &schema{Type: "number"}
	}
	switch t.Kind() {
	case reflect.Interface:
		return &schema{}
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.String:
		return &schema{Type: "string"}
	case reflect.Float32, reflect.Float64:
		return &schema{Type: "number"}
	case reflect.Pointer:
		return c.of(t.Elem())
	case reflect.Map:
		return &schema{Type: "object", AdditionalProperties: c.of(t.Elem())}
	case reflect.Func: // a report.List
		return &schema{Type: "array", Items: c.of(t.In(0).In(0))}
	case reflect.Array:
		return &schema{Type: "array", Items: c.of(t.Elem()), MinItems: t.Len(), MaxItems: t.Len()}
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return &schema{Type: "string", ContentEncoding: "base64"}
		}
		return &schema{Type: "array", Items: c.of(t.Elem())}
	case reflect.Struct:
		return c.reference(t)
	}
	return &schema{Type: "integer"}
}

// reference enters a struct in the catalogue, and returns a reference to it.
func (c *catalogue) reference(t reflect.Type) *schema {
	name := strings.TrimSuffix(strings.ToUpper(t.Name()[:1])+t.Name()[1:], "JSON")
	if name == "Failure" {
		name = "Error" // Go has that word for itself.
	}
	if c.named[name] == nil {
		object := &schema{Type: "object", Properties: map[string]*schema{}}
		object.Description = strings.Replace(c.comment(t, ""), t.Name(), name, 1)
		c.named[name] = object
		c.addFields(object, t, true)
	}
	return &schema{Ref: schemaPrefix + name}
}

// addFields adds the fields of t to an object. always says whether t itself is always there.
func (c *catalogue) addFields(object *schema, t reflect.Type, always bool) {
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		pointer := field.Type.Kind() == reflect.Pointer
		switch {
		case field.Anonymous && name == "" && pointer:
			c.addFields(object, field.Type.Elem(), false)
		case field.Anonymous && name == "":
			c.addFields(object, field.Type, always)
		case options == "inline": // fields that the user names
			object.AdditionalProperties = &schema{Description: c.comment(t, field.Name)}
		case field.IsExported() && name != "-":
			optional := strings.Contains(options, "omit")
			property := c.of(field.Type)
			if choices := field.Tag.Get("enum"); choices != "" {
				property.Enum = strings.Split(choices, ",")
			}
			if pointer && !optional {
				property = anyOf(property, &schema{Type: "null"})
			}
			property.Description = c.comment(t, field.Name)
			object.Properties[name] = property
			if always && !optional {
				object.Required = append(object.Required, name)
			}
		}
	}
}

// comment returns the comment on a field of t, or with no field that on t, as one line.
func (c *catalogue) comment(t reflect.Type, field string) string {
	if !c.parsed[t.PkgPath()] {
		c.parsed[t.PkgPath()] = true
		c.readComments(t.PkgPath())
	}
	return strings.Join(strings.Fields(c.comments[t.PkgPath()+"."+t.Name()+"."+field]), " ")
}

func (c *catalogue) readComments(pkg string) {
	folder := filepath.Join(root, strings.TrimPrefix(pkg, "github.com/tilewalk/tilewalk/"))
	paths, _ := filepath.Glob(filepath.Join(folder, "*.go")) // The pattern is sound.
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			c.err = err
			return
		}
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
				c.noteType(pkg, decl)
			}
		}
	}
}

func (c *catalogue) noteType(pkg string, decl *ast.GenDecl) {
	spec := decl.Specs[0].(*ast.TypeSpec)
	prefix := pkg + "." + spec.Name.Name + "."
	c.comments[prefix] = decl.Doc.Text()
	if object, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range object.Fields.List {
			for _, name := range field.Names {
				c.comments[prefix+name.Name] = field.Doc.Text() + field.Comment.Text()
			}
		}
	}
}
