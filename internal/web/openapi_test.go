package web

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/report"
)

type node = map[string]any

// A spec is the OpenAPI file, as the server gives it.
type spec struct {
	*site
	root    node
	schemas *jsonschema.Compiler
}

func readSpec(t *testing.T) spec {
	s := spec{site: newSite(t), schemas: jsonschema.NewCompiler()}
	if err := yaml.Unmarshal([]byte(s.get("/openapi.yaml").want(t, 200).body), &s.root); err != nil {
		t.Fatal(err)
	}
	// Clients must allow fields that later releases add, but this release may send none unsaid.
	for _, schema := range s.at("components", "schemas") {
		if schema := schema.(node); schema["additionalProperties"] == nil {
			schema["additionalProperties"] = false
		}
	}
	if err := s.schemas.AddResource("openapi.yaml", s.root); err != nil {
		t.Fatal(err)
	}
	return s
}

// at follows keys down from the root.
func (s spec) at(keys ...string) node {
	s.t.Helper()
	n := s.root
	for _, key := range keys {
		next, ok := n[key].(node)
		if !ok {
			s.t.Fatalf("the OpenAPI file has no %v", keys)
		}
		n = next
	}
	return n
}

// validate checks a line of JSON against the schema that keys lead to.
func (s spec) validate(line string, keys ...string) {
	s.t.Helper()
	pointer := "openapi.yaml#"
	for _, key := range keys {
		pointer += "/" + strings.ReplaceAll(key, "/", "~1")
	}
	schema := must[*jsonschema.Schema](s.t)(s.schemas.Compile(pointer))
	if err := schema.Validate(decode[any](s.t, line)); err != nil {
		s.t.Errorf("%.200s: %v", line, err)
	}
}

// exchange sends a form, and checks both it and the reply against the file.
func (s spec) exchange(path, accept string, parts ...part) response {
	s.t.Helper()
	operation := []string{"paths", "/v1/" + path, "post"}
	for _, p := range parts {
		schema := s.at(append(operation, "requestBody", "content", "multipart/form-data", "schema", "properties", p.field)...)
		if items, ok := schema["items"].(node); ok {
			schema = items
		}
		if p.file != "" && schema["contentMediaType"] == nil {
			s.t.Errorf("%s takes a file as %s, which is not described as one", path, p.field)
		}
	}
	request := formRequest(s.t.Context(), s.url+"/v1/"+path, parts...)
	request.Header.Set("Accept", accept)
	r := s.do(request)
	if r.status != 200 {
		s.validate(r.body, "components", "schemas", "Error")
		return r
	}
	media, _, _ := strings.Cut(r.header.Get("Content-Type"), ";")
	content := append(operation, "responses", "200", "content")
	if s.at(append(content, media)...)["schema"] == nil {
		return r
	}
	for line := range strings.Lines(r.body) {
		s.validate(line, append(content, media, "schema")...)
		if e := decode[struct{ Result json.RawMessage }](s.t, line); accept == linesType && e.Result != nil {
			s.validate(string(e.Result), append(content, jsonType, "schema")...)
		}
	}
	return r
}

func TestOpenAPIHasEveryRoute(t *testing.T) {
	s := readSpec(t)
	var described []string
	for path, methods := range s.at("paths") {
		for method := range methods.(node) {
			described = append(described, strings.ToUpper(method)+" "+path)
		}
	}
	slices.Sort(described)
	if actual := slices.Sorted(maps.Keys(s.routes())); !slices.Equal(described, actual) {
		t.Errorf("described %v\n   actual %v", described, actual)
	}
}

func TestOpenAPIDescribesRealReplies(t *testing.T) {
	s := readSpec(t)
	for line, parts := range requests() {
		path := strings.Fields(line)[1]
		s.exchange(path, linesType, parts...).want(t, 200)
		for _, form := range endpoint(path).New().Forms() {
			if form != report.GIF || len(parts) < 3 { // A large animation takes long, and shows nothing new.
				s.exchange(path, "", append(parts, field("format", string(form)))...)
			}
		}
	}
	s.exchange("tour", "", textMap("3 1\no.*\n2 1\no*\n0 0\n")).want(t, 200, `"length":1,`)
	s.exchange("tour", "", textMap("S#*\n")).want(t, 200, `"found":false`)
	s.exchange("tour", "", textMap("S.S\n")).want(t, 400)
	s.exchange("escape", "", textMap("S#E\n")).want(t, 200, `"found":false`)
	s.exchange("gray", "", field("bits", "3"), field("count", "1")).want(t, 200, `"step":0`)
	s.exchange("gray", "", field("axis", "a=1,2,3"), field("cycle", "true")).want(t, 200, `"found":false`)
	s.exchange("check/route", "", textMap(yard), field("route", "R")).want(t, 200, `"illegal"`)
	s.exchange("check/route", "", textMap(yard)).want(t, 400, "the form has no route")
	s.exchange("check/gray", "", field("list", "00\n01\n11\n")).want(t, 200, `"valid":true`)
	s.exchange("check/gray", "", field("list", "00\n11\n")).want(t, 200, `"valid":false`)
}

func fieldsOf(path string) []string {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	endpoint(path).New().Flags(flags)
	return (&request{parts: map[string][]string{"map": nil}}).fieldNames(flags)
}

func TestPageControlsAreNamedAsFlags(t *testing.T) {
	page := newSite(t).get("/").want(t, 200).body
	forms := regexp.MustCompile(`(?s)<form data-scope="\w+" data-jobs="([^"]+)".*?</form>`).FindAllStringSubmatch(page, -1)
	if len(forms) != 6 {
		t.Fatalf("%d forms, want one for the map, one for each job and one for binary codes", len(forms))
	}
	for _, form := range forms {
		for _, control := range regexp.MustCompile(` (?:name|data-field)="([^"]+)"`).FindAllStringSubmatch(form[0], -1) {
			for name := range strings.FieldsSeq(strings.Replace(form[1], "code", "gray", 1)) {
				if control[1] != "kind" && !slices.Contains(fieldsOf(name), control[1]) {
					t.Errorf("%s has no flag %s", name, control[1])
				}
			}
		}
	}
}
