package job

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"
)

// stalled opens every name as a pipe on which only text ever arrives.
func stalled(text string) func(string) (io.ReadCloser, error) {
	return func(string) (io.ReadCloser, error) {
		r, _ := io.Pipe()
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(strings.NewReader(text), r), r}, nil
	}
}

func TestReadingStopsAtTheTimeLimit(t *testing.T) {
	env, release := Env{Open: stalled("o..*\n"), Began: time.Now().Add(-leastReadingTime + 20*time.Millisecond)}.Until(t.Context(), time.Millisecond)
	defer release()
	_, err := new(MapOptions).Floor(env, nil)
	if err == nil || !strings.Contains(err.Error(), "the time limit passed") {
		t.Errorf("the map: got %v", err)
	}
	if _, err := readFile(env, "list.csv", io.ReadAll); err == nil || !strings.Contains(err.Error(), "the time limit passed") {
		t.Errorf("a list: got %v", err)
	}
}

func TestReadingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	env, release := Env{Open: stalled("2 1\no*\n2 1\n")}.Until(ctx, 0)
	defer release()
	var got []error
	for _, err := range new(MapOptions).Floors(env, nil) {
		got = append(got, err)
		cancel()
	}
	if len(got) != 2 || got[0] != nil || !errors.Is(got[1], context.Canceled) {
		t.Errorf("got %v, want one floor and then the end of the context", got)
	}
}
