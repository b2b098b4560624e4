package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/report"
)

// memory is a disk: the content of each file by its name.
type memory map[string]string

func (m memory) open(name string) (io.ReadCloser, error) {
	content, ok := m[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return io.NopCloser(strings.NewReader(content)), nil
}

// answer runs a job that has one result, as the command line would.
func answer(ctx context.Context, t *testing.T, j Job, env Env, line string) (result Result) {
	t.Helper()
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	j.Flags(flags)
	err := flags.Parse(strings.Fields(line))
	if err == nil {
		err = j.Run(ctx, env, flags.Args(), func(r Result) error {
			result = r
			return nil
		})
	}
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return result
}

func asText(t *testing.T, r Result, form report.Form) string {
	t.Helper()
	var b strings.Builder
	if err := r.Write(&b, form, report.Style{}); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// clutter returns a ROS map of side x side cells with scattered obstacles, and
// a list of targets on it. The place -0.97,2.03 is free.
func clutter(seed uint64, side, targets int) memory {
	random := rand.New(rand.NewPCG(seed, 0))
	var image, list strings.Builder
	fmt.Fprintf(&image, "P2 %d %d 1", side, side)
	for i := range side * side {
		if x, y := i%side, i/side; x > 0 && y < side-1 && random.IntN(12) == 0 {
			image.WriteString(" 0")
		} else {
			image.WriteString(" 1")
		}
	}
	list.WriteString("x,y,batch\n")
	for i := range targets {
		fmt.Fprintf(&list, "%.3f,%.3f,%d\n", -1+0.05*float64(side)*random.Float64(), 2+0.05*float64(side)*random.Float64(), i%40)
	}
	return memory{
		"map.yaml": "image: map.pgm\nresolution: 0.05\norigin: [-1, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
		"map.pgm":  image.String() + "\n", "targets.csv": list.String(),
	}
}

const onClutter = "map.yaml --start -0.97,2.03 --targets targets.csv --skip-unreachable "

func TestEachFormOfARoutePassesTheCheck(t *testing.T) {
	for seed := range uint64(20) {
		disk := clutter(seed, 30, 6)
		env := Env{Open: disk.open}
		planned := answer(t.Context(), t, &Tour{}, env, onClutter)
		for _, form := range []report.Form{report.JSON, report.Waypoints, report.FollowPath, report.Moves} {
			disk["route"] = asText(t, planned, form)
			verdict := asText(t, answer(t.Context(), t, &CheckRoute{}, env, onClutter+"route"), report.Text)
			if first, _, _ := strings.Cut(verdict, "\n"); !strings.HasPrefix(first, "legal") || !strings.HasSuffix(first, "proved shortest") {
				t.Errorf("seed %d, %s: %s", seed, form, first)
			}
		}
	}
}

func TestGroupsDoNotDependOnThreads(t *testing.T) {
	env := Env{Open: clutter(1, 30, 200).open}
	one := asText(t, answer(t.Context(), t, &Tour{}, env, onClutter+"--group batch --threads 1"), report.JSON)
	if all := asText(t, answer(t.Context(), t, &Tour{}, env, onClutter+"--group batch"), report.JSON); all != one {
		t.Error("one thread and several give different results")
	}
	var got struct{ Groups []struct{ Saving float64 } }
	if err := json.Unmarshal([]byte(one), &got); err != nil || len(got.Groups) != 40 {
		t.Fatalf("%d groups, %v", len(got.Groups), err)
	}
	for i, g := range got.Groups {
		if g.Saving < 0 {
			t.Errorf("tour %d is longer than the order given", i)
		}
	}
}

// The web page shows the route so far, and its Stop button ends the context.
func TestStoppingKeepsTheBestSoFar(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	disk := clutter(2, 100, 1500)
	var first Progress
	env := Env{Open: disk.open, Progress: func(p Progress) {
		if p.Result != nil && p.Length > 0 && ctx.Err() == nil {
			first, disk["first"] = p, asText(t, p.Result(), report.JSON)
			stop()
		}
	}}
	final := answer(ctx, t, &Tour{}, env, onClutter+"--prove")
	var early, late struct {
		Length, Bound float64
		Optimal       bool
	}
	if err := errors.Join(json.Unmarshal([]byte(disk["first"]), &early), json.Unmarshal([]byte(asText(t, final, report.JSON)), &late)); err != nil {
		t.Fatal(err)
	}
	if first.Unit != "m" || early.Length > first.Length+1e-3 || late.Length > first.Length+1e-3 || late.Bound > late.Length {
		t.Errorf("told %v %s, shown %+v, and given %+v", first.Length, first.Unit, early, late)
	}
	if final.No() == late.Optimal {
		t.Errorf("with --prove, No is %v for %+v", final.No(), late)
	}
}
