package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/cli"
)

// tableMarks matches a table of flags in a doc. Its first line names a command,
// and then the flags to list; with none, all are listed.
var tableMarks = regexp.MustCompile(`(?ms)^(<!-- flags: ([^\n]*) -->\n).*?^<!-- end -->$`)

func fillTables() error {
	paths, _ := filepath.Glob(filepath.Join(root, "docs", "*.md")) // The pattern is sound.
	var errs []error
	for _, path := range paths {
		doc, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		filled := tableMarks.ReplaceAllStringFunc(string(doc), func(old string) string {
			match := tableMarks.FindStringSubmatch(old)
			table, err := flagTable(strings.Fields(match[2]))
			if err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", path, err))
				return old
			}
			return match[1] + table + "<!-- end -->"
		})
		errs = append(errs, write("docs/"+filepath.Base(path), []byte(filled)))
	}
	return errors.Join(errs...)
}

func flagTable(words []string) (string, error) {
	cmd, names, err := cli.Root().Find(words)
	if err != nil {
		return "", err
	}
	if len(names) == 0 {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden {
				names = append(names, f.Name)
			}
		})
	}
	var table strings.Builder
	table.WriteString("| Flag | Meaning |\n|---|---|\n")
	cell := strings.NewReplacer("|", `\|`).Replace
	prose := strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`).Replace
	for _, name := range names {
		declared := cmd.Flags().Lookup(name)
		if declared == nil {
			return "", fmt.Errorf("%s has no flag %s", cmd.CommandPath(), name)
		}
		f := describe(declared)
		if f.Default != "" {
			f.Help += " The default is " + f.Default + "."
		}
		fmt.Fprintf(&table, "| `%s` | %s |\n", cell(strings.TrimSpace("--"+name+" "+f.placeholder)), prose(f.Help))
	}
	return table.String(), nil
}
