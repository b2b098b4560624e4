package mapfile

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/image"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A Kind is what a file is for.
type Kind string

// The kinds of file.
const (
	KindMap    Kind = "map"
	KindMask   Kind = "mask" // which only its name tells from a map
	KindPlaces Kind = "places"
	KindRoute  Kind = "route"
)

// An Identity is what a file looks like.
type Identity struct {
	// Kinds has the likeliest first. It has several if the file is ambiguous, and
	// none if it is nothing that this package reads.
	Kinds  []Kind
	Format Format // if it may be a map or a mask; Text stands for drawings too
	Image  string // the image that a ROS map names
}

// Identify tells what kind of file data is. It goes by looks, so a file with a
// mistake in it still has its kind, and reading it as such names the mistake.
func Identify(data []byte, opt Options) Identity {
	var r reader
	err := r.open(bytes.NewReader(data), opt)
	var id Identity
	switch {
	case r.Format == layout.NotMap:
		id.Kinds = []Kind{KindPlaces}
	case err != nil:
	case r.Format == layout.Image, r.Format == layout.MovingAI:
		id.Kinds = []Kind{KindMap}
	case r.Format == layout.ROS:
		id.Image, _ = image.NameOf(r.lines)
		if id.Image != "" || bytes.Contains(data, []byte("free_thresh")) {
			id.Kinds = []Kind{KindMap}
		}
	default:
		id.Kinds = r.kindsOfText(data, opt)
	}
	if !slices.Contains(id.Kinds, KindMap) {
		return id
	}
	id.Format = Format(r.Format)
	name := strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(path.Base(opt.Name)))
	if strings.Contains(name, "keepout") || strings.Contains(name, "mask") || strings.Contains(name, "speed") {
		id.Kinds = slices.Insert(id.Kinds, 0, KindMask)
	}
	return id
}

// kindsOfText identifies a text or a sheet that r has opened.
func (r *reader) kindsOfText(data []byte, opt Options) []Kind {
	anywhere, _ := grid.New(1, 1, []grid.Kind{grid.Free}) // which cannot fail
	world := &Map{Grid: anywhere, Frame: grid.Frame{Resolution: 1, Rows: 1}, Resolution: 1}
	rows := r.Format == layout.Text && r.text.HasRows()
	m, err := r.next()
	isMap := err == nil && m != nil
	if isMap && m.Start != nil && (r.Format == layout.Text || len(m.Colours) > 0) {
		return []Kind{KindMap}
	}
	route, err := world.ReadRoute(bytes.NewReader(data), PlaceOptions{})
	isPoints := err == nil && len(route.Points) > 0
	head := data[:min(len(data), 4096)]
	isDriven := slices.ContainsFunc([]string{"path:", `"found"`, `"legs"`}, func(key string) bool { return bytes.Contains(head, []byte(key)) })
	if isPoints && (route.Stepwise || isDriven) || err == nil && !isMap && len(route.Moves) > 0 {
		return []Kind{KindRoute}
	}
	t := surveyTable(data, opt)
	switch {
	case t.binary && t.width > 4, r.Format == layout.Sheet && t.marked && !t.headed:
		return []Kind{KindMap}
	case isPoints && isMap && t.width <= 4 && len(m.Shelves) == 0:
		return []Kind{KindMap, KindPlaces}
	case isPoints && (t.width <= 4 || t.settings || !isMap && r.Format == layout.Text), t.headed && !t.prose:
		return []Kind{KindPlaces}
	case t.prose, t.settings && !rows:
		return nil
	case r.Format == layout.Sheet && t.full && t.width <= 4 && isMap:
		return []Kind{KindPlaces, KindMap}
	case r.Format == layout.Sheet && t.full && t.width <= 4:
		return []Kind{KindPlaces}
	case isMap, rows, r.Format == layout.Sheet && t.width > 1:
		return []Kind{KindMap}
	case isPoints, t.width == 1:
		return []Kind{KindPlaces}
	}
	return nil
}

// A tableSurvey describes the first rows of a file, taken as a table.
type tableSurvey struct {
	width    int
	full     bool // few fields are empty
	headed   bool // it is full, and its first full row has only different words
	binary   bool // its numbers are all 0 or 1, and it has little else
	marked   bool // it has walls or a start
	prose    bool // every row has a sentence
	settings bool // its lines are like those of YAML or JSON
}

func surveyTable(data []byte, opt Options) (t tableSurvey) {
	file, err := table.Open(bytes.NewReader(data), table.Options{Sheet: opt.Sheet, Encoding: opt.Encoding})
	if err != nil {
		return t
	}
	reader := table.NewReader(textfile.NewScanner(file))
	reader.KeepEmpty = true
	var rows []table.Row
	for row, ok := reader.Next(); ok && len(rows) < source.SniffLines; row, ok = reader.Next() {
		rows = append(rows, row)
	}
	var filled, bits, marks, sentences, settings int
	for _, row := range rows {
		t.width, filled = max(t.width, len(row.Fields)), filled+row.Filled()
		if key, rest, found := strings.Cut(row.Text, ":"); found && (rest == "" || rest[0] == ' ' || strings.HasSuffix(key, `"`)) {
			settings++
		}
		if slices.ContainsFunc(row.Fields, func(field string) bool { return strings.Count(field, " ") > 3 }) {
			sentences++
		}
		for i := range row.Fields {
			field := row.Field(i)
			if v, ok := table.Number(field); ok && (v == 0 || v == 1) {
				bits++
			} else if layout.RoleNamed(field) != layout.NoRole || len(field) == 1 && strings.Contains("#@*$.xXoS", field) {
				marks++
			}
		}
	}
	if filled == 0 {
		return t
	}
	t.binary, t.marked = 10*bits >= 9*filled, marks > 0
	t.prose, t.settings = sentences == len(rows), 2*settings > len(rows)
	rows = table.SkipTitles(rows)
	t.full = 3*filled >= 2*t.width*len(rows)
	t.headed = t.full && t.width > 1 && !t.settings && isHeader(rows[0])
	return t
}

func isHeader(row table.Row) bool {
	seen := map[string]bool{"": true}
	for i := range row.Fields {
		field := row.Field(i)
		if field != "" && (seen[field] || layout.RoleNamed(field) != layout.NoRole || strings.ContainsFunc(field, unicode.IsDigit) || len(field) == 1 && field != "#") {
			return false
		}
		seen[field] = true
	}
	return len(seen) > 2
}
