package cover

import (
	"cmp"
	"context"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
)

// surveyFloor sets s.floor, and returns the floor as it would be with no margin.
func (s *site) surveyFloor(ctx context.Context) (body *floor.Floor, err error) {
	if err := s.Grid.CheckPlace("start", s.Start); err != nil {
		return nil, err
	}
	g, err := s.plainGround()
	if err != nil {
		return nil, err
	}
	docks := s.Starts()
	for _, start := range docks {
		if err := g.CheckPlace("start", start); err != nil {
			return nil, err
		}
	}
	if s.End != nil {
		if err := g.CheckPlace("end", *s.End); err != nil {
			return nil, err
		}
		docks = append(docks, *s.End)
	}
	body, err = floor.New(ctx, g, s.ToolWidth, s.Starts()...)
	s.floor = body
	if err != nil || s.Margin == 0 {
		return body, err
	}
	g, err = s.withMargin(ctx, body, docks)
	if err != nil {
		return nil, err
	}
	s.floor, err = floor.New(ctx, g, s.ToolWidth, s.Starts()...)
	return body, err
}

// plainGround returns the grid without the ground that cleaning does not honour. It
// refuses what would make a route illegal, and warns of the rest.
func (s *site) plainGround() (*grid.Grid, error) {
	g := s.Grid.From(s.Start)
	const hint = "a tour obeys that; to clean, use a map without it"
	switch {
	case g.HasArrows():
		return nil, fault.New(hint, "cleaning cannot keep to one-way floor, and this map has arrows")
	case g.OneWay():
		return nil, fault.New(hint, "cleaning cannot keep to one-way floor, and the start is in water that can only be left")
	case g.Plain():
		return g, nil
	}
	if g.HasTerrain() {
		s.warnings = append(s.warnings, "cleaning ignores the map's terrain: the route and its time are those of plain floor")
	}
	if len(g.Links()) > 0 {
		s.warnings = append(s.warnings, "cleaning takes none of the map's links: floor that only they lead to is out of reach")
	}
	return floor.Confined(g, g.Open), nil
}

// withMargin returns the grid of a body that is wider by the margin. A dock usually
// stands at a wall, so the margin is waived from each out to where the wider body fits.
func (s *site) withMargin(ctx context.Context, body *floor.Floor, docks []grid.Cell) (*grid.Grid, error) {
	wide := body.Grid.WithRadius(s.Grid.Radius() + s.Margin)
	waived := map[grid.Cell]bool{}
	finder := body.NewFinder()
	for _, dock := range docks {
		fits := finder.Search(ctx, dock.Point(), func(i int32, _ int) bool {
			c := wide.Cell(int(i))
			if !wide.Open(c) {
				waived[c] = true
			}
			return !wide.Open(c)
		})
		if !fits {
			return nil, cmp.Or[error](ctx.Err(), fault.New("give a smaller one", "Problem.Margin leaves the robot no floor to drive on"))
		}
	}
	if len(waived) == 0 {
		return wide, nil
	}
	s.warnings = append(s.warnings, "a start or the end lies within the margin, so the margin is not kept right beside it")
	return floor.Confined(body.Grid, func(c grid.Cell) bool { return wide.Open(c) || waived[c] }), nil
}
