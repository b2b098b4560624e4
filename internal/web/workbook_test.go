package web

import (
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/internal/workbook"
)

func TestWorkbooksInAndOut(t *testing.T) {
	s := newSite(t)
	layout := textMap("start,,,\nA1,A2,A3,A4\n")
	got := s.post("/v1/tour", layout, field("group", "order"), field("format", "xlsx"),
		part{"targets", "picks.csv", "order;bin;kg;sku\n7;A4;1,5;007\n"}, part{"targets", "picks.csv", "order,bin,sku\n7,A2,=1+1\n8,A3,\n"}).want(t, 200)
	if kind := got.header.Get("Content-Type"); !strings.HasSuffix(kind, "spreadsheetml.sheet") {
		t.Errorf("the type is %s", kind)
	}
	for name, want := range map[string]string{
		"Plan":   `"stop_order" "order" "bin" "kg" "sku" "x" "y" "distance" | 1 7 "A2" "" "=1+1" 1 0 1 | 2 7 "A4" 1.5 "007" 3 0 3 | 1 8 "A3" "" "" 2 0 2 | `,
		"Totals": `"order" "stops" "skipped" "unit" "length" "cost" "bound" "optimal" "given" "saved" | 7 2 0 "cell" 3 3 3 TRUE 5 0.4 | 8 1 0 "cell" 2 2 2 TRUE 2 0 | "Total" 3 0 "cell" 5 5 5 TRUE 7 0.285714 | `,
	} {
		sheet, err := workbook.Read(strings.NewReader(got.body), name, "")
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		for _, row := range sheet.Rows {
			for _, c := range row {
				if c.Kind == workbook.Text {
					c.Text = `"` + c.Text + `"`
				}
				text.WriteString(c.Text + " ")
			}
			text.WriteString("| ")
		}
		if text.String() != want {
			t.Errorf("%s is\n%s", name, &text)
		}
	}
	s.post("/v1/tour", layout, part{"targets", "plan.xlsx", got.body}, field("targets-sheet", "plan")).want(t, 200, `"length":3`)
}
