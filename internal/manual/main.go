// Command manual writes tilewalk's man pages and shell completions into a
// folder, for a release to pack. It is a program of its own so that tilewalk
// does not carry a Markdown renderer.
//
//	go run ./internal/manual FOLDER
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/cli"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: manual FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	man, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	if err := errors.Join(os.MkdirAll(man, 0o755), os.MkdirAll(completions, 0o755)); err != nil {
		return err
	}
	root := cli.Root()
	root.DisableAutoGenTag = true
	nameValues(root)
	return errors.Join(
		root.GenBashCompletionFileV2(filepath.Join(completions, "tilewalk.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_tilewalk")),
		root.GenFishCompletionFile(filepath.Join(completions, "tilewalk.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "tilewalk.ps1")),
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "tilewalk", Manual: "tilewalk manual"}, man),
	)
}

// nameValues makes a page say --radius=R. Cobra puts the default after the
// sign, which for most of our flags is nothing.
func nameValues(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.DefValue == "" || flag.DefValue == "[]" {
			flag.DefValue, _ = pflag.UnquoteUsage(flag)
		}
	})
	for _, member := range cmd.Commands() {
		nameValues(member)
	}
}
