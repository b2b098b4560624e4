package job

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile"
)

// MapOptions says how to read a map, and what robot moves on it.
type MapOptions struct {
	Start       string
	Moves       int     // 4 or 8; 0 for the format's own
	Radius      float64 // in the user's unit
	KeepOut     []string
	Cells       bool
	Resolution  float64
	FreeThresh  *float64
	Legend      string
	Format      mapfile.Format
	Sheet       string
	MaskSheet   string
	Encoding    string
	PreferExits bool // no flag: a job that needs exits sets it
	useGaps     bool // a job that is given no places runs an unmarked maze between its two gaps

	// These have flags only through [MapOptions.GroundFlags].
	AnyAngle  bool
	Ground    mapfile.Ground
	SpeedMask string
}

// Flags declares the options.
func (o *MapOptions) Flags(flags *pflag.FlagSet) {
	flags.StringVar(&o.Start, "start", "", "start at this `PLACE`, X,Y or a cell's name (default: the mark in the map)")
	flags.Var(integerFlag(&o.Moves, "4 or 8", func(n int) bool { return n == 4 || n == 8 }),
		"moves", "move in `4|8` directions (default: 8 on ROS, image and Moving AI maps, else 4)")
	flags.Var(distanceFlag(&o.Radius), "radius", "keep a round body of radius `R` clear of obstacles")
	flags.StringArrayVar(&o.KeepOut, "keepout", nil, "stay out of the cells that this Nav2 `MASK` forbids (repeatable)")
	flags.BoolVar(&o.Cells, "cells", false, "places and distances are cells, even on a map in metres")
	flags.Var(positiveFlag(&o.Resolution), "resolution", "the side of a cell in `METRES`, for a map that does not say")
	flags.Var(optionalFlag(&o.FreeThresh, probabilityFlag), "free-thresh", "replace a ROS map's free_thresh with `P`")
	flags.StringVar(&o.Legend, "legend", "", "what the map's symbols, words or fills mean: a legend's `NAME`, or a list such as wall=#,floor=.,start=@ or floor=-1,wall=others")
	flags.Var(choiceFlag(&o.Format, mapfile.Formats()...), "map-format", "read the map in this `FORMAT`: ros, image, movingai, text, drawing or sheet (default: by its content)")
	flags.StringVar(&o.Sheet, "sheet", "", "read the map from the worksheet of this `NAME` (default: the first)")
	flags.StringVar(&o.MaskSheet, "mask-sheet", "", "read masks and zones from the worksheet of this `NAME` (default: the first)")
	flags.StringVar(&o.Encoding, "encoding", "", "the `ENCODING` of text files that are not UTF-8, as in windows-1252")
}

// A Floor is one map of the job's input, ready to plan on.
type Floor struct {
	*mapfile.Floor
	File   string // the input's name, for messages
	Number int    // its place in that input, from 1
	Index  int    // its place in all the inputs, from 1
	// Warnings lists all that was passed to [Env.Warn] about this floor's map and masks.
	Warnings []string

	options     *MapOptions
	throughGaps bool // its start and its exit are the gaps of a maze
}

// Floors reads every floor of the named files, or of standard input if there
// are none. It ends with the first error.
func (o *MapOptions) Floors(env Env, names []string) iter.Seq2[*Floor, error] {
	return untilStopped(env, func(env Env) iter.Seq2[*Floor, error] { return o.floors(env, names) })
}

func (o *MapOptions) floors(env Env, names []string) iter.Seq2[*Floor, error] {
	if len(names) == 0 {
		names = []string{Stdin}
	}
	return func(yield func(*Floor, error) bool) {
		// Each file has a floor, so these results are known before any is planned.
		for i := range names {
			if err := env.expect(Forecast{Result: i + 1}); err != nil {
				yield(nil, err)
				return
			}
		}
		index := 0
		counted := func(f *Floor, err error) bool {
			if err == nil {
				index++
				f.Index = index
				err = env.expect(Forecast{Result: index})
			}
			return yield(f, err) && err == nil
		}
		for _, name := range names {
			if !o.floorsOf(env, name, counted) {
				return
			}
		}
	}
}

// Reading returns the options with which the named map is read.
func (o *MapOptions) Reading(env Env, name string) mapfile.Options {
	return mapfile.Options{
		Name: displayName(name), Open: env.Open, Warn: func(warning string) { env.warn(warning) },
		Format: o.Format, Sheet: o.Sheet, Encoding: o.Encoding,
		Legend: o.Legend, Floor: o.Ground.Floor(), PreferExits: o.PreferExits, FreeThresh: o.FreeThresh, Resolution: o.Resolution,
	}
}

func (o *MapOptions) floorsOf(env Env, name string, yield func(*Floor, error) bool) bool {
	r, err := env.Open(name)
	if err != nil {
		yield(nil, err)
		return false
	}
	defer r.Close()
	number := 0
	for m, err := range mapfile.ReadAll(r, o.Reading(env, name)) {
		number++
		f := &Floor{File: displayName(name), Number: number, options: o}
		if err == nil {
			err = f.prepare(env, m)
		}
		if err != nil {
			yield(nil, err)
			return false
		}
		if !yield(f, nil) {
			return false
		}
	}
	return true
}

// Floor is [MapOptions.Floors] for a job that takes exactly one.
func (o *MapOptions) Floor(env Env, names []string) (only *Floor, err error) {
	for f, err := range o.Floors(env, names) {
		if err != nil {
			return nil, err
		}
		if only != nil {
			return nil, f.fault("a second floor", "this command takes one floor at a time")
		}
		only = f
	}
	if only == nil {
		return nil, errors.New("the input has no floor")
	}
	return only, nil
}

func (f *Floor) prepare(env Env, m *mapfile.Map) (err error) {
	o := f.options
	if o.useGaps && o.Start == "" {
		m, f.throughGaps = m.ThroughGaps()
	}
	f.warn(env, m.Warnings)
	if m.Resolution == 0 && f.Number == 1 {
		f.warnOfNoScale(env)
	}
	robot := mapfile.Robot{Radius: o.Radius, Moves: o.Moves, AnyAngle: o.AnyAngle, Cells: o.Cells}
	for _, name := range o.KeepOut {
		mask, err := readFile(env, name, func(r io.Reader) (*mapfile.Mask, error) {
			return m.ReadMask(r, mapfile.Options{Name: displayName(name), Open: env.Open, Sheet: o.MaskSheet, Encoding: o.Encoding})
		})
		if err != nil {
			return nameSheetFlag("--mask-sheet", err)
		}
		table.NameSheetOption("--mask-sheet", nil, mask.Warnings)
		f.warn(env, mask.Warnings)
		robot.KeepOut = append(robot.KeepOut, mask)
	}
	f.Floor, err = m.Prepare(robot)
	if err != nil {
		return err
	}
	f.MaskSheet, f.Encoding = o.MaskSheet, o.Encoding
	return f.layGround(env)
}

// warnOfNoScale speaks up where the user seems to be thinking in metres.
func (f *Floor) warnOfNoScale(env Env) {
	const mend = "; give --resolution for metres"
	env.warnOfForms(f.File+" has no scale, so Nav2's file is in cells, with y running down"+mend, report.Mission, report.Waypoints, report.FollowPath)
	if r := f.options.Radius; r > 0 && r < 1 && !f.options.Cells {
		env.warn(fmt.Sprintf("%s has no scale, so --radius %g is under one cell and keeps no margin%s", f.File, r, mend))
	}
}

func (f *Floor) warn(env Env, warnings []string) {
	f.Warnings = append(f.Warnings, warnings...)
	env.warn(warnings...)
}

// Title names the floor in a picture or above its answer.
func (f *Floor) Title() string {
	if f.Number > 1 {
		return fmt.Sprintf("%s, floor %d", f.File, f.Number)
	}
	return f.File
}

// fault returns an error about the floor as a whole.
func (f *Floor) fault(msg, hint string) error {
	e := &fault.Error{File: f.File, Msg: msg, Hint: hint}
	if f.Number > 1 {
		e.Line = f.Map.Line
	}
	return e
}

// readFile passes the named file to read.
func readFile[T any](env Env, name string, read func(io.Reader) (T, error)) (T, error) {
	r, err := env.Open(name)
	if err != nil {
		return *new(T), err
	}
	defer r.Close()
	return read(r)
}

func displayName(name string) string {
	if name == Stdin {
		return "stdin"
	}
	return name
}
