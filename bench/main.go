// Bench measures tilewalk, and prints tables in Markdown.
//
//	go run ./bench summary              the tables of docs/performance.md, in about five minutes
//	go run ./bench tours proofs         these parts, with a row for each case
//	go run ./bench                      every part, in about half an hour
//	go run ./bench -maps DIR tours      on the Moving AI and ROS maps under DIR
//
// It makes its own maps. If LKH, LKH3, linkern, concorde or hgs is on PATH, it runs them on
// the same cases. Every route is checked; a wrong one, or a false bound, ends
// the run with exit status 1.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
)

// A bench is one run.
type bench struct {
	out, log io.Writer
	quick    bool
	chart    string  // the file to write; empty for none
	floors   []floor // the user's maps; nil to make our own
	peers    []peer  // those that are installed
}

type part struct {
	name string
	run  func(*bench, context.Context) error
}

func parts() []part {
	return []part{
		{"summary", (*bench).summary},
		{"contest", (*bench).contest}, {"tours", (*bench).tours}, {"proofs", (*bench).proofs}, {"scale", (*bench).scale}, {"ground", (*bench).ground},
		{"trips", (*bench).trips}, {"batches", (*bench).batches},
		{"cover", (*bench).cover}, {"cleaners", (*bench).cleaners},
		{"escape", (*bench).escape}, {"gray", (*bench).gray}, {"read", (*bench).read},
		{"growth", (*bench).growth}, {"stopping", (*bench).stopping},
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out, log io.Writer) error {
	var names []string
	for _, p := range parts() {
		names = append(names, p.name)
	}
	b := &bench{out: out, log: log, peers: installedPeers()}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(log)
	flags.BoolVar(&b.quick, "quick", false, "use tiny cases, to see that everything runs")
	flags.StringVar(&b.chart, "chart", "", "write the chart of tours to this `file`")
	into := flags.String("into", "", "also put the tables between the marks in this `document`, such as docs/performance.md")
	folder := flags.String("maps", "", "run tours, proofs and cover on the .map and .yaml files under this `folder`")
	flags.Usage = func() {
		fmt.Fprintf(log, "usage: go run ./bench [flags] [%s]...\n", strings.Join(names, "|"))
		flags.PrintDefaults()
	}
	if err := flags.Parse(args); err != nil {
		return err
	}
	for _, name := range flags.Args() {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no part %q; flags come first, then any of %s", name, strings.Join(names, ", "))
		}
	}
	if *folder != "" {
		if err := b.readFloors(*folder); err != nil {
			return err
		}
	}
	var printed bytes.Buffer
	b.out = io.MultiWriter(out, &printed)
	b.describeMachine(args)
	for _, p := range parts() {
		if flags.NArg() > 0 && !slices.Contains(flags.Args(), p.name) {
			continue
		}
		if err := errors.Join(p.run(b, ctx), ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	if *into != "" {
		return replaceMeasured(*into, printed.Bytes())
	}
	return nil
}

// sized picks the value for a full run or for a quick one.
func sized[T any](b *bench, full, quick T) T {
	if b.quick {
		return quick
	}
	return full
}
