package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A shownCommand is a line "$ ..." of a console block, and the output under it.
type shownCommand struct {
	line    int
	command string
	output  []string
}

// TestDocs runs the console blocks of the README and the docs. The commands of
// a page run in order, in one folder that holds a copy of examples/. Each must
// print the lines shown, where "..." stands for any lines, and may fail as bad
// input only if it shows the message, with 2>&1.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the docs' commands need sh")
	}
	top, _ := filepath.Glob(repository + "/*.md")
	docs, _ := filepath.Glob(repository + "/docs/*.md")
	for _, page := range append(top, docs...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			folder := t.TempDir()
			if err := copyExamples(folder); err != nil {
				t.Fatal(err)
			}
			for _, shown := range consoleCommands(string(text)) {
				shown.check(t, folder)
			}
		})
	}
}

func (s shownCommand) check(t *testing.T, folder string) {
	var stdout, stderr strings.Builder
	cmd := exec.Command("sh", "-c", s.command)
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, &stdout, &stderr
	status := exitCode(cmd.Run())
	if status != 0 && status != 1 && (status != 2 || !strings.Contains(s.command, "2>&1")) {
		t.Errorf("line %d: %s\nexit status %d\n%s", s.line, s.command, status, &stderr)
	} else if !matches(s.output, stdout.String()) {
		t.Errorf("line %d: %s\nprinted:\n%.4000s\nbut the page shows:\n%s", s.line, s.command, &stdout, strings.Join(s.output, "\n"))
	}
}

func consoleCommands(page string) []shownCommand {
	var commands []shownCommand
	var current *shownCommand
	inBlock := false
	for i, line := range strings.Split(strings.ReplaceAll(page, "\r\n", "\n"), "\n") {
		switch {
		case strings.HasPrefix(line, "```"):
			inBlock, current = line == "```console", nil
		case inBlock && strings.HasPrefix(line, "$ "):
			commands = append(commands, shownCommand{line: i + 1, command: line[2:]})
			current = &commands[len(commands)-1]
		case current != nil && strings.HasSuffix(current.command, `\`):
			current.command += "\n" + line
		case current != nil:
			current.output = append(current.output, line)
		}
	}
	return commands
}

// matches ignores spaces at the ends of lines, and empty lines at the very end,
// neither of which a reader can see.
func matches(shown []string, output string) bool {
	pattern := `\A`
	for line := range strings.Lines(strings.TrimRight(strings.Join(shown, "\n"), "\n")) {
		line = strings.TrimRight(line, " \n")
		if line == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line) + `[ \r]*\n`
		}
	}
	return regexp.MustCompile(pattern + `\s*\z`).MatchString(output)
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		shown, output string
		want          bool
	}{
		{"a\nb", "a\nb\n", true},
		{"a\n...\nd", "a\nb\nc\nd\n", true},
		{"a\n...", "a\n", true},
		{"", "", true},
		{"", "a\n", false},
		{"a", "a\nb\n", false},
		{"a.c", "abc\n", false},
		{"...\nb", "ab\n", false},
	} {
		if got := matches(strings.Split(c.shown, "\n"), c.output); got != c.want {
			t.Errorf("matches(%q, %q) = %v", c.shown, c.output, got)
		}
	}
}
