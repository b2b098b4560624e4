package job

import (
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// Explain returns any error of a job as a fault in the command's words, with its
// place and its hint where it has them.
func Explain(err error) *fault.Error {
	explained := fault.Error{Msg: err.Error()}
	if e, ok := errors.AsType[*fault.Error](err); ok {
		explained = *e
	} else if e, ok := errors.AsType[*fs.PathError](err); ok {
		explained = fault.Error{File: e.Path, Msg: "cannot " + e.Op + ": " + e.Err.Error()}
	}
	explained.Msg, explained.Hint = withFlags(explained.Msg), withFlags(explained.Hint)
	return &explained
}

// optionName matches a field of the library's options, as in Options.FreeThresh.
// It is compiled on first use, so that the program starts sooner.
var optionName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:\w*Options|Problem|Robot|Ground|Floor)\.([A-Z]\w*)`)
})

// renamed lists the options whose flag is not simply their name in lower case.
var renamed = map[string]string{
	"Format":  "map-format",
	"Links":   "link",
	"KeepOut": "keepout",
	"KeepBad": "skip-unreachable",
}

// withFlags rewrites each option that a library's message names as its flag.
func withFlags(message string) string {
	return optionName().ReplaceAllStringFunc(message, func(option string) string {
		_, field, _ := strings.Cut(option, ".")
		return "--" + cmp.Or(renamed[field], flagName(field))
	})
}

// flagName turns FreeThresh into free-thresh.
func flagName(field string) string {
	var name strings.Builder
	for i, r := range field {
		if i > 0 && unicode.IsUpper(r) {
			name.WriteByte('-')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String()
}
