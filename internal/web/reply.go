package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
)

const (
	jsonType  = "application/json"
	linesType = "application/x-ndjson"
)

// MediaType returns the type of a file with this extension. It does not ask
// package mime, whose answers vary with the machine.
func MediaType(extension string) string {
	switch extension {
	case ".json", ".summary":
		return jsonType
	case ".png", ".gif":
		return "image/" + extension[1:]
	case ".xlsx":
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	case ".svg":
		return "image/svg+xml"
	case ".html", ".css", ".csv":
		return "text/" + extension[1:] + "; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	}
	return "text/plain; charset=utf-8"
}

// reply sends a whole body. It has no error to give: a write fails only once the
// client is gone.
func reply(w http.ResponseWriter, contentType string, body []byte) error {
	allowTime(w)
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
	return nil
}

// allowTime starts the clock for a write, which must not count the planning before it.
func allowTime(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(patience))
}

// A refusal is a fault whose status is not that of bad input.
type refusal struct {
	status int
	cause  *fault.Error
}

func (r *refusal) Error() string { return r.cause.Error() }

func refuse(status int, msg, hint string) error {
	return &refusal{status, &fault.Error{Msg: msg, Hint: hint}}
}

// A failure says why a request is refused.
type failure struct {
	Error   string `json:"error"` // The message after its place, as in "floor.txt:2:3: second start".
	Message string `json:"message"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Source  string `json:"source,omitempty"` // The offending line.
	Hint    string `json:"hint,omitempty"`
	Text    string `json:"text"` // All of these, as the command prints them.
}

func explain(err error) (status int, f failure) {
	status, e := http.StatusBadRequest, job.Explain(err)
	if refused, ok := errors.AsType[*refusal](err); ok {
		status, e = refused.status, refused.cause
	} else if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status = http.StatusRequestEntityTooLarge
		e = fault.New("start the server with a larger --max-body",
			"the request is past the limit of %s", spell.Count(int(large.Limit), "byte"))
	}
	if strings.HasSuffix(e.Msg, notSent) {
		// The readers' own hint is about folders.
		e.Hint = "drop that file on the page too, or send it in the form; an image goes in a part named image"
	}
	return status, failure{e.Error(), e.Msg, e.File, e.Line, e.Col, e.Source, e.Hint, report.FaultText(e, report.Style{})}
}

func replyError(w http.ResponseWriter, err error) {
	status, f := explain(err)
	allowTime(w)
	w.Header().Set("Content-Type", jsonType)
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(f)
}

// maxReply bounds a reply, which is gathered first so that its status is true.
const maxReply = 256 << 20

type boundedBuffer struct{ buf bytes.Buffer }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.buf.Len()+len(p) > maxReply {
		return 0, &fault.Error{Msg: "the reply would be past the limit of 256 MiB", Hint: "the command has no such limit"}
	}
	return b.buf.Write(p)
}

// written returns results in one form.
func written(form report.Form, results ...job.Result) ([]byte, error) {
	if len(results) > 1 && form != report.JSON && form != report.Text && form != report.Moves {
		return nil, &fault.Error{Msg: fmt.Sprintf("the form %s holds one floor, and there are %d", form, len(results)), Hint: "send one floor at a time"}
	}
	var b boundedBuffer
	for _, r := range results {
		if parts := job.Parts(r, form); parts != nil {
			return nil, &fault.Error{Msg: fmt.Sprintf("the form %s holds one route, and there are %d", form, len(parts)), Hint: "stream the run, and then fetch each route, or a ZIP file of them all with group=all"}
		}
		if err := r.Write(&b, form, report.Style{}); errors.Is(err, report.ErrNoRoute) {
			return nil, &fault.Error{Msg: fmt.Sprintf("there is no route to write as %s", form), Hint: "the forms json and text say why"}
		} else if err != nil {
			return nil, err
		}
	}
	return b.buf.Bytes(), nil
}

// typeOf returns the media type of results that are written in a form.
func typeOf(form report.Form, body []byte) string {
	if form == report.JSON && bytes.Count(body, []byte{'\n'}) > 1 {
		return linesType
	}
	return MediaType(form.Extension())
}
