package web

import (
	"bytes"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/workbook"
	"github.com/tilewalk/tilewalk/tour"
)

// What jobs hold at their peak, in bytes: what `go run ./bench scale` measures, rounded up.
const (
	jobBytes      = 16 << 20
	plannedBytes  = 48 // for each cell of a map on which a tour or a cover is planned
	readBytes     = 12 // for each cell of any other map or mask, and each byte of a list
	documentBytes = 80 // for each byte of YAML or JSON, which is parsed whole
	keptBytes     = 4  // for each cell of a finished run
	targetBytes   = 1500
	workbookBytes = 200 // for each byte of a workbook, which is packed
)

// maxDocument is the most YAML that is parsed.
const maxDocument = 16 << 20

// A load is the size of a job, as far as its uploads tell before they are read.
type load struct {
	cells   int64 // of its maps
	targets int64
	other   int64 // bytes for reading the rest
}

// need returns the memory that a job of this load is expected to take.
func (l load) need(plans bool) int64 {
	if plans {
		return jobBytes + l.cells*plannedBytes + l.targets*targetBytes + l.other
	}
	return jobBytes + l.cells*readBytes + l.other
}

func loadOf(req *request, flags *pflag.FlagSet) load {
	var l load
	for name, content := range req.files {
		cells, field := cellsIn(content), req.fields[name]
		if bytes.HasPrefix(content, []byte(workbook.Magic)) {
			l.other += min(int64(len(content))*workbookBytes, 10*workbook.MaxBytes)
		}
		if slices.Contains([]string{".yaml", ".yml", ".json", ".goal", ".mission"}, strings.ToLower(path.Ext(name))) {
			l.other += min(cells, maxDocument) * documentBytes
		}
		switch {
		case field == "map":
			l.cells += cells
		case field == "image" && cells > l.cells:
			// Which image is the map's and which a mask's shows only later.
			l.other += l.cells * readBytes
			l.cells = cells
		default:
			l.other += cells * readBytes
		}
		if field == "targets" {
			l.targets += int64(bytes.Count(content, []byte{'\n'}))
		}
	}
	if targets := flags.Lookup("targets"); targets != nil && strings.EqualFold(strings.Trim(targets.Value.String(), "[]"), "all") {
		l.targets = l.cells
	}
	l.targets = min(l.targets, tour.MaxTargets)
	return l
}

// cellsIn returns the most cells that a file can hold.
func cellsIn(content []byte) int64 {
	cells := int64(len(content))
	if config, _, err := image.DecodeConfig(bytes.NewReader(content)); err == nil {
		if grid.CheckSize(config.Width, config.Height) != nil {
			return 0 // Its reader will refuse it at once, and say why.
		}
		cells = int64(config.Width) * int64(config.Height)
	} else if bytes.HasPrefix(content, []byte("P4")) {
		cells *= 8 // A PBM has a bit for each.
	}
	return min(cells, grid.MaxCells)
}
