package mapfile_test

import (
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/mapfile"
)

// endless repeats a text for ever, and counts the bytes that it has served.
type endless struct {
	text   string
	served int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.served%len(e.text):])
	e.served += n
	return n, nil
}

// Text that has no end is refused soon after the most that a map could take.
func TestEndlessTextIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 65 MB twice")
	}
	for name, text := range map[string]string{
		"rows":     strings.Repeat(".", 9000) + "\n",
		"one line": strings.Repeat(".", 1<<16),
	} {
		in := &endless{text: text}
		_, err := mapfile.Read(in, mapfile.Options{})
		wantMistake(t, err, "past the limit of 8192 x 8192")
		if in.served > 67<<20 {
			t.Errorf("%s: %d bytes were read", name, in.served)
		}
	}
}

func TestEndlessLineOfPlacesIsRefused(t *testing.T) {
	in := &endless{text: strings.Repeat("1,", 1<<15)}
	_, err := read(t, "o*", mapfile.Options{}).ReadTargets(in, mapfile.PlaceOptions{})
	wantMistake(t, err, "a line is past the limit of 8 MB")
}
