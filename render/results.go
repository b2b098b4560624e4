package render

import (
	"cmp"

	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/tour"
)

// Marks returns a plain mark on each of cells.
func Marks(kind MarkKind, cells ...grid.Cell) []Mark {
	marks := make([]Mark, len(cells))
	for i, c := range cells {
		marks[i] = Mark{Kind: kind, At: c.Point()}
	}
	return marks
}

// Names returns the name of a target, given its place in [tour.Problem.Targets].
// With nil, targets have no names.
type Names func(target int) string

func (names Names) of(target int) string {
	if names == nil || target < 0 {
		return ""
	}
	return names(target)
}

// Tour returns the picture of a tour with its stops numbered, or of its targets
// if r has no path. Frame, Title and Caption are left for the caller to fill in.
func Tour(p tour.Problem, r tour.Result, names Names) Picture {
	var marks []Mark
	if len(r.Path) == 0 {
		marks = Marks(Target, except(p.Targets, r.Skipped)...)
	}
	for i, s := range r.Stops {
		for _, target := range s.Targets {
			if c := p.Targets[target]; c != s.Cell {
				marks = append(marks, Marks(Target, c)...) // It is served from afar.
			}
		}
		// If every cell is a stop, a mark on each would hide the route.
		if len(s.Targets) > 0 {
			marks = append(marks, Mark{Kind: Stop, At: s.Cell.Point(), Number: i + 1, Name: names.of(s.Targets[0])})
		}
	}
	marks = append(marks, skipMarks(r.Skipped, names)...)
	marks = append(marks, Marks(Start, p.Start)...)
	if p.End != nil {
		marks = append(marks, Marks(End, *p.End)...)
	}
	picture := Picture{Grid: p.Grid, Marks: marks}
	picture.SetRoute(r.Path, r.Line)
	return picture
}

// Verdict returns the picture of a path that [tour.Check] has judged.
func Verdict(p tour.Problem, path grid.Path, v tour.Verdict, names Names) Picture {
	if v.Illegal != nil {
		// What follows a wrong step is rarely meant, and would hide it.
		path = path[:v.Illegal.Step+1]
	}
	picture := judged(p, v, names)
	picture.SetRoute(path, nil)
	return picture
}

// LineVerdict is [Verdict] for a line that [tour.CheckLine] has judged.
func LineVerdict(p tour.Problem, line grid.Line, v tour.Verdict, names Names) Picture {
	if v.Illegal != nil {
		line = line[:v.Illegal.Step+1]
	}
	picture := judged(p, v, names)
	picture.SetRoute(nil, line)
	return picture
}

// judged returns the picture of a verdict, without the route.
func judged(p tour.Problem, v tour.Verdict, names Names) Picture {
	marks := Marks(Target, except(p.Targets, v.Missed)...)
	marks = append(marks, skipMarks(v.Missed, names)...)
	marks = append(marks, Marks(Start, p.Start)...)
	if e := v.Illegal; e != nil {
		marks = append(marks, Marks(Collision, *cmp.Or(e.At, &e.To))...)
	}
	return Picture{Grid: p.Grid, Marks: marks}
}

func skipMarks(skips []tour.Skip, names Names) []Mark {
	marks := make([]Mark, len(skips))
	for i, s := range skips {
		marks[i] = Mark{Kind: Skipped, At: s.Cell.Point(), Name: names.of(s.Target)}
	}
	return marks
}

// except returns the targets that skips does not name.
func except(targets []grid.Cell, skips []tour.Skip) []grid.Cell {
	skipped := make([]bool, len(targets))
	for _, s := range skips {
		if s.Target >= 0 {
			skipped[s.Target] = true
		}
	}
	var cells []grid.Cell
	for i, c := range targets {
		if !skipped[i] {
			cells = append(cells, c)
		}
	}
	return cells
}

// Escape returns the picture of a way out, with its decisions numbered. On
// [escape.Result.OpenFloor], only those with a turn are marked.
func Escape(p escape.Problem, r escape.Result) Picture {
	marks := make([]Mark, 0, len(r.Decisions)+len(p.Exits)+1)
	for i, step := range r.Decisions {
		if r.Path.TurnsAt(step) || !r.OpenFloor() {
			marks = append(marks, Mark{Kind: Decision, At: r.Path[step].Point(), Number: i + 1})
		}
	}
	marks = append(marks, Marks(Exit, p.Exits...)...)
	marks = append(marks, Marks(Start, p.Start)...)
	return Picture{Grid: p.Grid, Route: Line(r.Path), Marks: marks}
}
