package web

// What the jobs have in common that exist only for a page: view, identify and edit.

import (
	"encoding/json"
	"io"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

type onlyJSON struct{}

func (onlyJSON) Forms() []report.Form { return []report.Form{report.JSON} }

// A jsonReply is any value as a result.
type jsonReply struct{ value any }

func (jsonReply) No() bool { return false }

func (r jsonReply) Write(w io.Writer, _ report.Form, _ report.Style) error {
	return json.NewEncoder(w).Encode(r.value)
}

// readingFlags declares the flags that decide how a map and its list are read.
func readingFlags(flags *pflag.FlagSet, options *job.MapOptions, targets *job.TargetOptions) {
	options.GroundFlags(flags)
	flags.BoolVar(&options.PreferExits, "prefer-exits", false, "read the map as escape does")
	all := pflag.NewFlagSet("", pflag.ContinueOnError)
	targets.Flags(all)
	for _, name := range []string{"targets", "targets-sheet", "skip-unreachable"} {
		flags.AddFlag(all.Lookup(name))
	}
}

// floorOf returns one floor of the maps, counted from 0.
func floorOf(env job.Env, options *job.MapOptions, maps []string, floor int) (*job.Floor, error) {
	for f, err := range options.Floors(env, maps) {
		if err != nil || f.Index == floor+1 {
			return f, err
		}
	}
	return nil, fault.New("", "there is no floor %d", floor+1)
}

func readUpload(env job.Env, name string) ([]byte, error) {
	r, err := env.Open(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}
