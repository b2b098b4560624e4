package web

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

func endpoint(path string) Endpoint {
	return Endpoints()[slices.IndexFunc(Endpoints(), func(e Endpoint) bool { return e.Path == path })]
}

// command returns what a command line prints with --format json, if run in folder.
func command(t *testing.T, folder, line string) string {
	t.Helper()
	words := strings.Fields(strings.ReplaceAll(line, "'", "")) // No quoted word has a space.
	j, flags := endpoint(words[1]).New(), pflag.NewFlagSet("", pflag.ContinueOnError)
	j.Flags(flags)
	if err := flags.Parse(words[2:]); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	var out strings.Builder
	env := job.Env{
		Open:  func(name string) (io.ReadCloser, error) { return os.Open(filepath.Join(folder, name)) },
		Forms: []report.Form{report.JSON},
	}
	err := j.Run(t.Context(), env, flags.Args(), func(r job.Result) error { return r.Write(&out, report.JSON, report.Style{}) })
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return out.String()
}

// requests has a request for each job, under the same job as a command line.
func requests() map[string][]part {
	const robot = " flat.yaml --start 5.2,3.0 --radius 0.17"
	return map[string][]part{
		"tilewalk tour floor.txt --return":                                               {example("map", "floor.txt"), field("return", "true")},
		"tilewalk tour" + robot + " --targets spills.csv":                                flat(example("targets", "spills.csv")),
		"tilewalk tour warehouse.csv --targets picks.csv --group order":                  {example("map", "warehouse.csv"), example("targets", "picks.csv"), field("group", "order")},
		"tilewalk tour floor.txt --capacity 3 --robots 2 --speed 2 --dwell 5s":           {example("map", "floor.txt"), field("capacity", "3"), field("robots", "2"), field("speed", "2"), field("dwell", "5s")},
		"tilewalk check/route floor.txt RRD --capacity 3":                                {example("map", "floor.txt"), field("route", "RRD"), field("capacity", "3")},
		"tilewalk tour floor.txt --moves any --terrain 0,0,4,2=3 --one-way 0,0,2,0=east": {example("map", "floor.txt"), field("moves", "any"), field("terrain", "0,0,4,2=3"), field("one-way", "0,0,2,0=east")},
		"tilewalk info mezzanine.csv --link stairs=15":                                   {example("map", "mezzanine.csv"), field("link", "stairs=15")},
		"tilewalk info" + robot + " --keepout keepout.yaml":                              flat(example("keepout", "keepout.yaml"), example("image", "keepout.pgm")),
		"tilewalk view warehouse.csv --targets picks.csv":                                {example("map", "warehouse.csv"), example("targets", "picks.csv")},
		"tilewalk cover floor.txt --tool-width 1 --zone 0,0,4,2":                         {example("map", "floor.txt"), field("tool-width", "1"), field("zone", "0,0,4,2")},
		"tilewalk escape maze.txt --tradeoffs":                                           {example("map", "maze.txt"), field("tradeoffs", "true")},
		"tilewalk gray --axis a=1,2 --axis b=x,y,z":                                      {field("axis", "a=1,2"), field("axis", "b=x,y,z")},
		"tilewalk check/route floor.txt RRD":                                             {field("route", "RRD"), example("map", "floor.txt")},
		"tilewalk check/route floor.txt RRD --tool-width 1":                              {example("map", "floor.txt"), field("route", "RRD"), field("tool-width", "1")},
		"tilewalk gray --bits 3 --cycle":                                                 {field("bits", "3"), field("cycle", "true")},
		"tilewalk gray --states spills.csv --rate x=1,2 --rate y=1 --exclude y>6":        {example("states", "spills.csv"), field("rate", "x=1,2"), field("rate", "y=1"), field("exclude", "y>6")},
		"tilewalk identify --file picks.csv":                                             {example("file", "picks.csv")},
		`tilewalk edit floor.txt --change {"field":"keepout","paint":[1]}`:               {example("map", "floor.txt"), field("change", `{"field":"keepout","paint":[1]}`)},
		"tilewalk cover floor.txt --zone 0,0,4,2 --rooms --edges --robots 2 --accel 1 --trip 1": {
			example("map", "floor.txt"), field("zone", "0,0,4,2"), field("rooms", "true"), field("edges", "true"),
			field("robots", "2"), field("accel", "1"), field("trip", "1"),
		},
	}
}

func TestReplyIsTheCommandsJSON(t *testing.T) {
	s := newSite(t)
	for line, parts := range requests() {
		got := s.post("/v1/"+strings.Fields(line)[1], parts...).want(t, 200)
		if want := command(t, "../../examples", line); got.body != want {
			t.Errorf("%s:\n got %.300s\nwant %.300s", line, got.body, want)
		}
	}
}

func TestFormsAsClientsSendThem(t *testing.T) {
	s := newSite(t)
	const targets, floor = "x,y\n2,0\n", "S#.\n...\n"
	for name, parts := range map[string][]part{
		"a map as text":      {field("map", yard)},
		"a map named -":      {{"map", "-", yard}},
		"a path for a name":  {{"map", `C:\maps\yard.txt`, yard}},
		"one name for both":  {{"map", "blob", floor}, {"targets", "blob", targets}},
		"a list named all":   {textMap("S#.\n...\n#.#\n"), {"targets", "all", targets}},
		"options come first": {field("return", "False"), field("target", "2,0"), textMap(floor)},
	} {
		t.Run(name, func(t *testing.T) { s.post("/v1/tour", parts...).want(t, 200, `"length":4,`) })
	}
}

func TestAnswersThatAreNotOneRoute(t *testing.T) {
	s := newSite(t)
	s.post("/v1/tour", textMap("S#*\n")).want(t, 200, `"found":false`, "cut off")
	s.post("/v1/tour", textMap("S#*\n"), field("format", "csv")).want(t, 400, "no route to write")

	two := textMap("3 1\no.*\n2 1\no*\n0 0\n")
	if r := s.post("/v1/tour", two).want(t, 200, `"length":2,`, `"length":1,`); r.header.Get("Content-Type") != linesType {
		t.Errorf("two floors came as %s", r.header.Get("Content-Type"))
	}
	s.post("/v1/tour", two, field("format", "png")).want(t, 400, "holds one floor")
	s.post("/v1/tour", textMap(yard), field("format", "moves")).want(t, 200, "DRRU")
	if r := s.post("/v1/tour", textMap(yard), field("format", "png")).want(t, 200, "PNG"); r.header.Get("Content-Type") != "image/png" {
		t.Errorf("a PNG came as %s", r.header.Get("Content-Type"))
	}
}

func TestWarningsAreHeaders(t *testing.T) {
	r := newSite(t).post("/v1/info", flat(field("resolution", "2"))...).want(t, 200)
	if got := r.header.Values(warningHeader); len(got) != 1 || !strings.Contains(got[0], "is ignored") {
		t.Errorf("warnings: %q", got)
	}
}

func TestBadInput(t *testing.T) {
	s := newSite(t)
	for want, parts := range map[string][]part{
		`"error":"floor.txt:2:3: second start`: {textMap("S.#*\n..S.\n")},
		"the form has no map":                  {field("return", "true")},
		`there is no field \"output\"`:         {textMap(yard), field("output", "route.svg")},
		"it is already given as":               {textMap(yard), field("start", "0,0"), field("start", "0,1")},
		"format is given as both":              {textMap(yard), field("format", "csv"), field("format", "svg")},
		"must be true or false":                {textMap(yard), field("return", "")},
		`moves cannot be \"5\"`:                {textMap(yard), field("moves", "5")},
		`no format \"pdf\"`:                    {textMap(yard), field("format", "pdf")},
		"two different files have this name":   {{"image", "a.pgm", "1"}, {"image", "a.pgm", "2"}},
		"10,000 fields":                        slices.Repeat([]part{field("target", "0,0")}, maxParts+1),
	} {
		s.post("/v1/tour", parts...).want(t, 400, want)
	}
	s.post("/v1/tour?return=true", textMap(yard)).want(t, 400, "has a query")
	s.get("/v1/tour").want(t, 405, "only POST")
	s.get("/v1/nothing").want(t, 404)

	plain := formRequest(t.Context(), s.url+"/v1/tour", textMap(yard))
	plain.Header.Set("Content-Type", jsonType)
	s.do(plain).want(t, 400, "not a multipart form")

	cut := formRequest(t.Context(), s.url+"/v1/tour", textMap(yard))
	cut.ContentLength -= int64(len(boundary))
	cut.Body = io.NopCloser(io.LimitReader(cut.Body, cut.ContentLength))
	s.do(cut).want(t, 400, "damaged")
}

// Every file named here is on the disk, in the server's own folder, and would
// give an answer if it were opened.
func TestFilesOnTheDiskAreNeverRead(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	s := newSite(t)
	const unsent = "no file of this name was sent"
	for _, prefix := range []string{"", folder + "/", "../" + filepath.Base(folder) + "/"} {
		yaml := example("map", "flat.yaml")
		yaml.content = strings.Replace(yaml.content, "flat.pgm", prefix+"flat.pgm", 1)
		s.post("/v1/info", yaml).want(t, 400, unsent, "a part named image")
		s.post("/v1/info", yaml, example("image", "flat.pgm")).want(t, 200, `"format":"ros"`)
		s.post("/v1/tour", flat(field("targets", prefix+"spills.csv"))...).want(t, 400, unsent)
		s.post("/v1/tour", flat(field("keepout", prefix+"keepout.yaml"))...).want(t, 400, unsent)
		s.post("/v1/cover", append(longCover(), field("zone", prefix+"keepout.yaml"))...).want(t, 400)
		s.post("/v1/cover", append(longCover(), field("done", prefix+"keepout.yaml"))...).want(t, 400, unsent)
		s.post("/v1/tour", field("map", prefix+"floor.txt")).want(t, 400)
	}
	s.get("/floor.txt").want(t, http.StatusNotFound)
}
