package web

import (
	"archive/zip"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

// writeRun sends a finished run in one of its forms.
func (s *server) writeRun(w http.ResponseWriter, r *http.Request, p *pass) error {
	_, run, err := s.runs.find(r.PathValue("id"))
	if err != nil {
		return err
	}
	if run == nil {
		return refuse(http.StatusConflict, "the run has not finished", "wait for the end of its stream, or stop it")
	}
	form, err := report.ParseForm(r.PathValue("form"), run.forms)
	if err != nil {
		return err
	}
	results, err := run.pick(form, r.URL.Query())
	if err != nil {
		return err
	}
	var body []byte
	var contentType string
	err = p.work(run.load.need(false), func() (err error) {
		for _, warning := range run.warnings(form, results) {
			addWarning(w, warning)
		}
		if parts := job.Parts(results[0], form); parts != nil && len(results) == 1 && r.URL.Query().Get("group") == "all" {
			body, err = archive(form, parts)
			contentType = "application/zip"
			return err
		}
		body, err = written(form, results...)
		contentType = typeOf(form, body)
		return err
	})
	if err != nil {
		return err
	}
	p.add(len(body))
	return reply(w, contentType, body)
}

// pick returns the floor and the route that a query asks for.
func (r *finishedRun) pick(form report.Form, query url.Values) ([]job.Result, error) {
	results := r.results
	if floor := query.Get("floor"); floor != "" {
		i, err := index("floor", floor, len(results))
		if err != nil {
			return nil, err
		}
		results = results[i : i+1]
	}
	parts, group := job.Parts(results[0], form), query.Get("group")
	if form.Picture() {
		parts = report.PicturedParts(results[0])
	}
	if parts == nil || group == "" || group == "all" || len(results) > 1 {
		return results, nil
	}
	i, err := index("group", group, len(parts))
	if err != nil {
		return nil, err
	}
	return []job.Result{parts[i].Result}, nil
}

// warnings returns what the command would say if it wrote the results in this form.
func (r *finishedRun) warnings(form report.Form, results []job.Result) []string {
	warnings := slices.Clone(r.caveats[form])
	for _, result := range results {
		if warner, ok := result.(interface{ Warnings([]report.Form) []string }); ok {
			warnings = append(warnings, warner.Warnings([]report.Form{form})...)
		}
	}
	return warnings
}

// archive returns a ZIP file that has a file for each part with a route.
func archive(form report.Form, parts []job.Part) ([]byte, error) {
	var b boundedBuffer
	files := zip.NewWriter(&b)
	for i, part := range parts {
		if part.Result.No() && !form.Picture() {
			continue
		}
		// The number keeps apart names that differ only in what a file's name cannot hold.
		words := strings.FieldsFunc(part.Name, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		file, err := files.Create(fmt.Sprintf("%d-%.60s%s", i+1, strings.Join(words, "-"), form.Extension()))
		if err == nil {
			err = part.Result.Write(file, form, report.Style{})
		}
		if err != nil {
			return nil, err
		}
	}
	err := files.Close()
	return b.buf.Bytes(), err
}

// index reads a number from 1 to count, and returns it counted from 0.
func index(name, text string, count int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > count {
		return 0, &fault.Error{Msg: fmt.Sprintf("there is no %s %q", name, text), Hint: fmt.Sprintf("give a number from 1 to %d", count)}
	}
	return n - 1, nil
}
