package web

import (
	"bytes"
	"encoding/json"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"
)

// FuzzForm sends each job a damaged form, and a sound form with any value in one field.
func FuzzForm(f *testing.F) {
	var names []string
	for _, e := range Endpoints() {
		names = append(names, e.Path)
	}
	slices.Sort(names)
	const yaml = "image: a.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
	sound := map[string][]part{
		"tour":     {textMap("S..#\n.*.*\n"), {"targets", "t.csv", "x,y,list\n1,0,a\n2,0,b\n"}},
		"cover":    {textMap("S..#\n....\n"), field("tool-width", "1")},
		"escape":   {textMap("S..#\n.#.E\n"), field("tradeoffs", "true")},
		"gray":     {field("axis", "a=1:3:1"), field("axis", "b=x,y")},
		"info":     {{"map", "a.yaml", yaml}, {"image", "a.pgm", "P2 2 2 255 0 254 205 254"}},
		"identify": {{"file", "a.csv", "x,y\n1,2\n"}},
		"edit":     {textMap("S..\n"), {"targets", "t.csv", "x,y\n1,0\n"}, field("change", `{"field":"targets","rows":[{"row":0,"to":[2,0]}]}`)},
		"view":     {{"map", "a.csv", "#,#,#\nA1,,start\n"}, {"targets", "t.csv", "shelf\nA1\n"}},
	}
	for i, name := range names {
		for k, value := range []string{"1", "true", "1,1", "a=2", "1e300", "svg"} {
			f.Add(uint8(i), formBody(sound[name]), uint8(5*k+2), value, k%2 == 0)
		}
	}
	limits := Limits{Body: 1 << 16, Time: 50 * time.Millisecond, Rows: 64, Jobs: 1, Memory: 1 << 30}
	f.Fuzz(func(t *testing.T, which uint8, body []byte, whichField uint8, value string, stream bool) {
		name := names[int(which)%len(names)]
		fields := fieldsOf(name)
		changed := append(slices.Clone(sound[name]), field(fields[int(whichField)%len(fields)], value))
		for _, body := range [][]byte{body, formBody(changed)} {
			r := httptest.NewRequest("POST", "http://localhost/v1/"+name, bytes.NewReader(body))
			r.Header.Set("Content-Type", "multipart/form-data; boundary="+boundary)
			if stream {
				r.Header.Set("Accept", linesType)
			}
			w := httptest.NewRecorder()
			newServer(t.Context(), limits).handler(true).ServeHTTP(w, r)
			checkReply(t, w)
		}
	})
}

func checkReply(t *testing.T, w *httptest.ResponseRecorder) {
	switch w.Code {
	case 400, 413:
		if decode[struct{ Error string }](t, w.Body.String()).Error == "" {
			t.Errorf("a refusal with no reason: %s", w.Body)
		}
	case 200:
		for line := range bytes.Lines(w.Body.Bytes()) {
			if strings.HasSuffix(w.Header().Get("Content-Type"), "json") && !json.Valid(line) {
				t.Errorf("not JSON: %.300s", line)
			}
		}
	default:
		t.Errorf("status %d: %s", w.Code, w.Body)
	}
}
