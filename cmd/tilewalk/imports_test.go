package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers is the table of docs/architecture.md, from the top. A package's
// subpackages belong to its layer.
var layers = [][]string{
	{"cmd", "bench", "internal/manual", "internal/generate"},
	{"internal/cli"},
	{"internal/web"},
	{"internal/judge"},
	{"internal/job"},
	{"internal/report"},
	{"internal/sweep"},
	{"internal/words"},
	{"render", "nav2"},
	{"mapfile"},
	{"fleet"},
	{"tour", "cover", "escape", "gray", "internal/testcase"},
	{"internal/vrp"},
	{"internal/order"},
	{"internal/tsp"},
	{"internal/lp"},
	{"internal/dist", "internal/mapgen"},
	{"internal/network"},
	{"internal/sight"},
	{"grid"},
	{"internal/graph"},
	{"internal/par", "internal/apart", "internal/seeded", "internal/table", "examples"},
	{"internal/textfile", "internal/workbook"},
	{"internal/fault", "internal/spell"},
}

func TestImportsPointOneWay(t *testing.T) {
	const module = "github.com/tilewalk/tilewalk/"
	place := func(path string) (layer int, root string) {
		for layer, roots := range layers {
			if i := slices.IndexFunc(roots, func(root string) bool { return strings.HasPrefix(path+"/", module+root+"/") }); i >= 0 {
				return layer, roots[i]
			}
		}
		t.Fatalf("%s has no layer", path)
		return 0, ""
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		layer, root := place(paths[0])
		for _, imported := range paths[1:] {
			if !strings.HasPrefix(imported, module) {
				continue
			}
			below, other := place(imported)
			gridless := root == "internal/tsp" || root == "internal/lp" || root == "internal/vrp"
			if below <= layer && other != root || gridless && (other == "grid" || other == "internal/dist") {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
