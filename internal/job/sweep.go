package job

import (
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/sweep"
	"github.com/tilewalk/tilewalk/internal/table"
)

// SweepOptions describe a sweep: to gray, which orders it, and to check gray, which prices a list by it.
type SweepOptions struct {
	Axes, Files                                          []string
	Costs, Rates, Excludes, First, Columns, OneWay, Wrap []string
	States                                               string
	Table                                                table.Options
}

// Flags declares the options.
func (o *SweepOptions) Flags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&o.Axes, "axis", nil, "an axis as `NAME=VALUES`: a list a,b,c, a range START:STOP:STEP, or N even values START..STOP/N (repeatable)")
	flags.StringArrayVar(&o.Files, "axes", nil, "take axes, costs and rules from this `FILE`: YAML, CSV or a workbook (repeatable)")
	flags.StringVar(&o.States, "states", "", "the runs to make are the rows of this `FILE`, CSV or a workbook, in place of every combination")
	flags.StringArrayVar(&o.Columns, "columns", nil, "these `NAMES` are the columns of the list that are settings, as in T,V (repeatable)")
	flags.StringArrayVar(&o.Costs, "cost", nil, "one change of an axis costs this, as `NAME=C` (repeatable; default 1, or 0 with a rate)")
	flags.StringArrayVar(&o.Rates, "rate", nil, "each unit that a numeric axis rises, and falls, costs this, as `NAME=UP[,DOWN]` (repeatable)")
	flags.StringArrayVar(&o.Excludes, "exclude", nil, "leave out the states for which all these `CONDITIONS` hold, as in 'T>100,V>=5' (repeatable)")
	flags.StringArrayVar(&o.First, "first", nil, "begin in this `STATE`, as in T=20,V=0 (repeatable)")
	flags.StringArrayVar(&o.OneWay, "one-way", nil, "axis `NAME` moves only forward, and flies back to its first value while another changes (repeatable)")
	flags.StringArrayVar(&o.Wrap, "wrap", nil, "the last value of axis `NAME` is beside its first, as on a wheel; with a rate, NAME=360 gives a whole turn (repeatable)")
	flags.StringVar(&o.Table.Sheet, "sheet", "", "read the worksheet of this `NAME` in the list, or if there is none in the file of axes (default: the first)")
	flags.StringVar(&o.Table.Encoding, "encoding", "", "text files are in the encoding of this `NAME`, as in windows-1252 (default UTF-8)")
}

// given reports whether any option is.
func (o *SweepOptions) given() bool {
	lists := slices.Concat(o.Axes, o.Files, o.Costs, o.Rates, o.Excludes, o.First, o.Columns, o.OneWay, o.Wrap)
	return len(lists) > 0 || o.States != "" || o.Table != table.Options{}
}

// read gathers what the files and the flags say. With a list to check, --sheet is for that.
func (o *SweepOptions) read(env Env, moreFiles []string, checking bool) (*sweep.Sweep, error) {
	s, states := new(sweep.Sweep), o.States
	forAxes, forRuns := o.Table, o.Table
	if checking || states != "" {
		forAxes.Sheet = ""
	}
	if checking {
		forRuns.Sheet = ""
	}
	for _, name := range slices.Concat(moreFiles, o.Files) {
		if err := readTable(env, name, forAxes, s.Read); err != nil {
			return nil, err
		}
		if states == "" && s.RunsFile != "" {
			states = s.RunsFile
			if !filepath.IsAbs(states) {
				states = filepath.Join(filepath.Dir(name), states)
			}
		}
	}
	for _, spec := range o.Axes {
		if err := s.Add(spec); err != nil {
			return nil, err
		}
	}
	s.Say(sweep.Cost, o.Costs...)
	s.Say(sweep.Rate, o.Rates...)
	s.Say(sweep.OneWay, o.OneWay...)
	s.Say(sweep.Wrap, o.Wrap...)
	s.Say(sweep.Exclude, o.Excludes...)
	s.Say(sweep.First, o.First...)
	s.Say(sweep.Columns, o.Columns...)
	if states == "" {
		return s, nil
	}
	return s, readTable(env, states, forRuns, s.ReadRuns)
}

// readTable reads one file, and gives its mistakes and warnings its name.
func readTable(env Env, name string, opt table.Options, read func(string, io.Reader, table.Options) ([]string, error)) error {
	shown := displayName(name)
	warnings, err := readFile(env, name, func(file io.Reader) ([]string, error) { return read(shown, file, opt) })
	for _, warning := range warnings {
		env.warn(shown + ": " + warning)
	}
	return fault.InFile(shown, err)
}
