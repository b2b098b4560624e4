package cli

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

// A slowResult has parts whose pictures take a tenth of a second each.
type slowResult struct {
	parts   int
	drawing func()
}

func (r slowResult) No() bool { return false }

func (r slowResult) Write(w io.Writer, form report.Form, _ report.Style) error {
	if form.Picture() {
		r.drawing()
		time.Sleep(100 * time.Millisecond)
	}
	_, err := io.WriteString(w, string(form))
	return err
}

func (r slowResult) Parts(form report.Form) (parts []job.Part) {
	for i := 0; i < r.parts && form.Picture(); i++ {
		parts = append(parts, job.Part{Name: strconv.Itoa(i), Result: r})
	}
	return parts
}

func TestQuickFilesComeFirstAndAHurryEndsTheRest(t *testing.T) {
	for name, c := range map[string]struct {
		parts      int
		hurryAfter time.Duration
		want       int
	}{
		"no hurry":               {30, time.Hour, 30},
		"a signal while writing": {30, 950 * time.Millisecond, 10},
		"a signal before":        {30, 0, 6},
		"a few are always saved": {3, 0, 3},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			synctest.Test(t, func(t *testing.T) {
				saved := filepath.Join(folder, "route.json")
				out, err := newOutput("text", []string{filepath.Join(folder, "route.png"), saved}, report.RouteForms())
				if err != nil {
					t.Fatal(err)
				}
				began := time.Now()
				out.stdout = bufio.NewWriter(io.Discard)
				out.hurry = func() bool { return time.Since(began) >= c.hurryAfter }
				r := slowResult{c.parts, func() {
					if _, err := os.Stat(saved); err != nil {
						t.Error("a picture is drawn before the JSON is safe")
					}
				}}
				for _, err := range []error{out.protect(t.Context(), nil), out.write(r), out.close()} {
					if err != nil {
						t.Fatal(err)
					}
				}
				pictures, _ := filepath.Glob(filepath.Join(folder, "*.png"))
				if len(pictures) != c.want || out.cutShort != (c.want < c.parts) {
					t.Errorf("%d pictures, want %d; cut short: %v", len(pictures), c.want, out.cutShort)
				}
			})
		})
	}
}
