package main

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/mapfile"
)

// seed makes every map, start and target; the planners keep their default.
const seed = 1

// A floor is a map with four moves.
type floor struct {
	name       string
	grid       *grid.Grid
	resolution float64 // metres per cell; 0 if it has no scale
}

func generate(style mapgen.Style, width, height, scale int) floor {
	return floor{name: fmt.Sprintf("%v %s x %s", style, number(width), number(height)), grid: mapgen.Scaled(style, width, height, scale, seed)}
}

// tourFloors returns the maps for tours and proofs.
func (b *bench) tourFloors() []floor {
	if b.floors != nil {
		return b.floors
	}
	return []floor{
		generate(mapgen.Rooms, 96, 96, 1), generate(mapgen.Maze, 128, 128, 2),
		generate(mapgen.Warehouse, 320, 160, 2), generate(mapgen.Clutter, 256, 256, 2),
	}
}

// readFloors reads the maps under a folder, and says which files it passes over.
func (b *bench) readFloors(folder string) error {
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || entry.IsDir() || ext != ".map" && ext != ".yaml" && ext != ".yml" {
			return err
		}
		m, unreadable := mapfile.ReadFile(path, mapfile.Options{})
		if unreadable != nil {
			fmt.Fprintln(b.log, "passed over:", unreadable)
		} else if free, _, _ := m.Counts(); free < 100 {
			fmt.Fprintf(b.log, "passed over: %s has only %d free cells\n", path, free)
		} else {
			name := filepath.Base(filepath.Dir(path)) + "/" + entry.Name()
			b.floors = append(b.floors, floor{name, m.Grid, m.Resolution})
		}
		return nil
	})
	if err == nil && b.floors == nil {
		return fmt.Errorf("%s holds no Moving AI or ROS map", folder)
	}
	return err
}
