package web

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"
)

type node = map[string]any

// A spec is the OpenAPI file, as the server gives it.
type spec struct {
	t    *testing.T
	root node
}

func readSpec(s *site) spec {
	var root node
	if err := yaml.Unmarshal([]byte(s.get("/openapi.yaml").want(s.t, 200).body), &root); err != nil {
		s.t.Fatal(err)
	}
	return spec{s.t, root}
}

// at follows keys down from n, and every $ref on the way.
func (s spec) at(n node, keys ...string) node {
	s.t.Helper()
	for _, key := range keys {
		next, ok := n[key].(node)
		if !ok {
			s.t.Fatalf("no %q on the way to %v", key, keys)
		}
		n = s.at(next)
	}
	if ref, ok := n["$ref"].(string); ok {
		return s.at(s.root, strings.Split(ref, "/")[1:]...)
	}
	return n
}

// properties gathers those of a schema and of all that it is made of.
func (s spec) properties(schema node) node {
	all := node{}
	if own, ok := schema["properties"].(node); ok {
		maps.Copy(all, own)
	}
	parts, _ := schema["allOf"].([]any)
	for _, part := range parts {
		maps.Copy(all, s.properties(s.at(part.(node))))
	}
	return all
}

// check reports each field of v that its schema does not describe, and each required one that v lacks.
func (s spec) check(where string, v any, schema node) {
	switch v := v.(type) {
	case []any:
		for _, item := range v[:min(len(v), 3)] {
			s.check(where+"[]", item, s.at(schema, "items"))
		}
	case node:
		known := s.properties(schema)
		for name, value := range v {
			if known[name] != nil {
				s.check(where+"."+name, value, s.at(known, name))
			} else if len(known) > 0 && schema["additionalProperties"] == nil {
				s.t.Errorf("%s.%s is not described", where, name)
			}
		}
		required, _ := schema["required"].([]any)
		for _, name := range required {
			if _, ok := v[name.(string)]; !ok {
				s.t.Errorf("%s lacks %s", where, name)
			}
		}
	}
}

func sameNames(t *testing.T, what string, described, actual []string) {
	t.Helper()
	slices.Sort(described)
	slices.Sort(actual)
	if !slices.Equal(described, actual) {
		t.Errorf("%s:\ndescribed %v\n   actual %v", what, described, actual)
	}
}

func fieldsOf(name string) []string {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	jobs()[name]().Flags(flags)
	return fieldNames(flags)
}

func TestOpenAPIHasEveryRouteAndField(t *testing.T) {
	site := newSite(t)
	s := readSpec(site)
	var routes []string
	for path, methods := range s.at(s.root, "paths") {
		for method := range methods.(node) {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	sameNames(t, "routes", routes, slices.Collect(maps.Keys(site.routes())))

	for name, newJob := range jobs() {
		fields := s.properties(s.at(s.root, "paths", "/v1/"+name, "post", "requestBody", "content", "multipart/form-data", "schema"))
		actual := fieldsOf(name)
		if name == "gray" {
			actual = slices.DeleteFunc(actual, func(f string) bool { return f == "map" || f == "image" })
		}
		sameNames(t, "the fields of "+name, slices.Collect(maps.Keys(fields)), actual)
		words := func(list any) []string { return strings.Fields(strings.Trim(fmt.Sprint(list), "[]")) }
		sameNames(t, "the forms of "+name, words(s.at(fields, "format")["enum"]), words(newJob().Forms()))
	}
}

func TestOpenAPIDescribesTheReplies(t *testing.T) {
	site := newSite(t)
	s := readSpec(site)
	schema := func(name string) node { return s.at(s.root, "components", "schemas", name) }
	names := map[string]string{"tour": "Tour", "cover": "Cover", "escape": "Escape", "gray": "Sweep", "info": "Info", "view": "View"}
	for line, parts := range requests() {
		name := strings.Fields(line)[1]
		r := formRequest(t.Context(), site.url+"/v1/"+name, parts...)
		r.Header.Set("Accept", linesType)
		for text := range strings.Lines(site.do(r).want(t, 200).body) {
			event := decode[node](t, text)
			s.check("event", event, schema("Event"))
			s.check(name, event["result"], schema(names[name]))
		}
	}
	s.check("error", decode[node](t, site.post("/v1/tour", textMap("S.S\n")).body), schema("Error"))
}

func TestPageControlsAreNamedAsFlags(t *testing.T) {
	page := newSite(t).get("/").want(t, 200).body
	forms := regexp.MustCompile(`(?s)<form data-scope="\w+" data-jobs="([^"]+)".*?</form>`).FindAllStringSubmatch(page, -1)
	if len(forms) != 5 {
		t.Fatalf("%d forms, want one for the map and one for each job", len(forms))
	}
	for _, form := range forms {
		for _, control := range regexp.MustCompile(` (?:name|data-field)="([^"]+)"`).FindAllStringSubmatch(form[0], -1) {
			for name := range strings.FieldsSeq(form[1]) {
				if control[1] != "kind" && !slices.Contains(fieldsOf(name), control[1]) {
					t.Errorf("%s has no flag %s", name, control[1])
				}
			}
		}
	}
}
