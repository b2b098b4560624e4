package places

import (
	"fmt"
	"slices"
)

func (p *placeReader) warn(format string, args ...any) {
	p.warnings = append(p.warnings, fmt.Sprintf(format, args...))
}

// A repeatedWarning is one that many rows may give cause for.
type repeatedWarning struct{ index, count int }

// warnOnce words the first warning of each format, and counts the rest.
func (p *placeReader) warnOnce(format string, args ...any) {
	if p.warned == nil {
		p.warned = map[string]*repeatedWarning{}
	}
	if p.warned[format] == nil {
		p.warned[format] = &repeatedWarning{index: len(p.warnings)}
		p.warn(format, args...)
	}
	p.warned[format].count++
}

// allWarnings returns them with the file's name, as a job may read several files.
func (p *placeReader) allWarnings() []string {
	warnings := slices.Clone(p.warnings)
	for _, w := range p.warned {
		if w.count > 1 {
			warnings[w.index] += fmt.Sprintf(" (%d in all)", w.count)
		}
	}
	if warning := p.marks.warning(); warning != "" {
		warnings = append(warnings, warning)
	}
	warnings = slices.Concat(p.file.Warnings(), warnings)
	for i, warning := range warnings {
		warnings[i] = inFile(p.opt.Name, warning)
	}
	return warnings
}

func inFile(name, warning string) string {
	if name == "" {
		return warning
	}
	return name + ": " + warning
}
