package main

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/packages"

	"github.com/tilewalk/tilewalk/internal/cli"
)

var release = flag.Bool("release", false, "store today's exported API and flags as the released ones")

// TestReleasedAPIStillHolds fails if a name, a type, a constant's value or a flag
// of the last release is gone or changed. Additions pass.
func TestReleasedAPIStillHolds(t *testing.T) {
	const stored = "testdata/released.list"
	today := slices.Concat(exportedAPI(t), commandFlags(cli.Root()))
	slices.Sort(today)
	if *release {
		if err := os.WriteFile(stored, []byte(strings.Join(today, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	released, err := os.ReadFile(stored)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(released)) {
		if _, kept := slices.BinarySearch(today, strings.TrimSpace(line)); !kept {
			t.Errorf("released, and now gone or changed: %s", line)
		}
	}
}

func commandFlags(cmd *cobra.Command) []string {
	lines := []string{cmd.CommandPath()}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		lines = append(lines, strings.TrimSuffix(cmd.CommandPath()+" --"+f.Name+" -"+f.Shorthand, " -"))
	})
	for _, member := range cmd.Commands() {
		lines = append(lines, commandFlags(member)...)
	}
	return lines
}

// exportedAPI lists one fact a line about the public packages.
func exportedAPI(t *testing.T) []string {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "github.com/tilewalk/tilewalk/...")
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	aliases := map[string]string{} // A type may move to an internal package, behind an alias.
	for _, p := range all {
		if p.Name == "main" || strings.Contains(p.PkgPath, "/internal") {
			continue
		}
		scope := p.Types.Scope()
		for _, name := range scope.Names() {
			object := scope.Lookup(name)
			if !object.Exported() {
				continue
			}
			public := p.PkgPath + "." + name
			if alias, ok := object.Type().(*types.Alias); ok && alias.Obj() == object {
				if hidden := types.Unalias(alias).String(); strings.Contains(hidden, "/internal/") && aliases[hidden] == "" {
					aliases[hidden] = public
				}
			}
			lines = append(lines, facts(public, object)...)
		}
	}
	qualified := regexp.MustCompile(`github\.com/tilewalk/tilewalk/[\w/]+\.\w+`)
	for i, line := range lines {
		lines[i] = qualified.ReplaceAllStringFunc(line, func(name string) string {
			if public, ok := aliases[name]; ok {
				name = public
			}
			return strings.TrimPrefix(name, "github.com/tilewalk/tilewalk/")
		})
	}
	return lines
}

func facts(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s %s = %s", name, object.Type(), object.Val().ExactString())}
	case *types.TypeName:
		return typeFacts(name, types.Unalias(object.Type()))
	}
	return []string{name + " " + spelt(object.Type())}
}

func typeFacts(name string, t types.Type) []string {
	lines := []string{name + " is " + spelt(t.Underlying())}
	if object, ok := t.Underlying().(*types.Struct); ok {
		lines[0] = name + " is a struct"
		for field := range object.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" "+spelt(field.Type()))
			}
		}
	}
	if types.Comparable(t) {
		lines = append(lines, name+" is comparable")
	}
	for receiver, kind := range map[types.Type]string{t: " on a value ", types.NewPointer(t): " on a pointer "} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, name+"."+method.Obj().Name()+kind+spelt(method.Type()))
			}
		}
	}
	return lines
}

// spelt leaves out the names of a function's parameters, which a caller does not depend on.
func spelt(t types.Type) string {
	f, ok := t.(*types.Signature)
	if !ok {
		return t.String()
	}
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic()).String()
}
