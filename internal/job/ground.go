package job

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile"
)

// GroundFlags is [MapOptions.Flags] for a job that honours every kind of ground.
func (o *MapOptions) GroundFlags(flags *pflag.FlagSet) {
	o.Flags(flags)
	moves := flags.Lookup("moves")
	moves.Value = anyAngleFlag{moves.Value, &o.AnyAngle}
	moves.Usage = "move in `4|8|any` directions; any is straight lines at any angle (default: 8 on ROS, image and Moving AI maps, else 4)"
	flags.Var(repeatable(o.addTerrain), "terrain", "make moves cost more or less on a symbol, a word or a zone: `WHERE=FACTOR`, from 0.1 to 1000 (repeatable)")
	flags.StringVar(&o.SpeedMask, "speed-mask", "", "slow down where this Nav2 speed `MASK` sets a limit")
	flags.Var(value[*mapfile.SpeedScale]{to: &o.Ground.SpeedScale, parse: parseSpeedScale},
		"speed-scale", "Nav2's `BASE,MULTIPLIER` for the speed mask: a value v is a limit of BASE + MULTIPLIER x v percent (default: 100,-1)")
	o.OneWayFlag(flags)
	flags.Var(repeatable(o.addLink), "link", "join two places both ways, as stairs or a lift do: `PLACE:PLACE=COST`, or NAME=COST for all cells of a name (repeatable)")
}

// OneWayFlag declares the one flag of the ground that needs no costs.
func (o *MapOptions) OneWayFlag(flags *pflag.FlagSet) {
	flags.Var(repeatable(o.addOneWay), "one-way", "let no move go against an arrow on a zone: `ZONE=east`, west, north or south (repeatable)")
}

// An anyAngleFlag is the flag for the number of moves, which also takes "any".
type anyAngleFlag struct {
	number   pflag.Value
	anyAngle *bool
}

func (f anyAngleFlag) Type() string      { return "value" }
func (f anyAngleFlag) Choices() []string { return []string{"4", "8", "any"} }

func (f anyAngleFlag) String() string {
	if *f.anyAngle {
		return "any"
	}
	return f.number.String()
}

func (f anyAngleFlag) Set(text string) error {
	*f.anyAngle = strings.EqualFold(strings.TrimSpace(text), "any")
	if !*f.anyAngle && f.number.Set(text) != nil {
		return errors.New("give 4, 8 or any")
	}
	return nil
}

// assignment splits text at its last "=", since that may be a symbol too.
func assignment(text string) (name, value string, ok bool) {
	i := strings.LastIndexByte(text, '=')
	if i < 1 {
		return "", "", false
	}
	return strings.TrimSpace(text[:i]), strings.TrimSpace(text[i+1:]), true
}

func (o *MapOptions) addTerrain(text string) error {
	where, number, ok := assignment(text)
	factor, isNumber := spell.ParseNumber(number)
	switch {
	case !ok || !isNumber:
		return errors.New("give a symbol, a word or a zone, and its factor, as in ~=3 or 0,0,4,2=1.5")
	case grid.CheckFactor(factor) != nil:
		return errors.New("give a factor from 0.1 to 1000; plain floor has 1")
	}
	o.Ground.Terrain = append(o.Ground.Terrain, mapfile.Terrain{Where: where, Factor: factor})
	return nil
}

var compassPoints = map[string]grid.Move{"east": grid.Right, "south": grid.Down, "west": grid.Left, "north": grid.Up}

func (o *MapOptions) addOneWay(text string) error {
	where, name, ok := assignment(text)
	towards, known := compassPoints[strings.ToLower(name)]
	if !ok || !known {
		return errors.New("give a zone and east, west, north or south, as in 0,0,4,2=east")
	}
	o.Ground.OneWay = append(o.Ground.OneWay, mapfile.OneWay{Where: where, Towards: towards})
	return nil
}

func (o *MapOptions) addLink(text string) error {
	between, number, ok := assignment(text)
	cost, isNumber := spell.ParseNumber(number)
	if !ok || !isNumber || cost < 0 {
		return errors.New("give two places or a name, and a cost of 0 or more with no unit, as in 1,2:30,2=10 or stairs=10")
	}
	o.Ground.Links = append(o.Ground.Links, mapfile.Link{Between: between, Cost: cost})
	return nil
}

func parseSpeedScale(text string) (*mapfile.SpeedScale, error) {
	first, second, _ := strings.Cut(text, ",")
	base, okBase := spell.ParseNumber(strings.TrimSpace(first))
	multiplier, okMultiplier := spell.ParseNumber(strings.TrimSpace(second))
	if !okBase || !okMultiplier || strings.Contains(second, ",") {
		return nil, errors.New("give two numbers, as in 100,-1")
	}
	return &mapfile.SpeedScale{Base: base, Multiplier: multiplier}, nil
}

// layGround puts the ground of the options on a floor that has been prepared.
func (f *Floor) layGround(env Env) (err error) {
	ground := f.options.Ground
	ground.Open = env.Open
	if name := f.options.SpeedMask; name != "" {
		ground.SpeedMask, err = readFile(env, name, func(r io.Reader) (*mapfile.SpeedMask, error) {
			return f.Map.ReadSpeedMask(r, mapfile.Options{Name: displayName(name), Open: env.Open})
		})
		if err != nil {
			return err
		}
		f.warn(env, ground.SpeedMask.Warnings)
	}
	floor, warnings, err := f.WithGround(ground)
	if err != nil {
		return err
	}
	for i := range warnings {
		warnings[i] = f.Title() + ": " + warnings[i]
	}
	f.Floor = floor
	f.warn(env, warnings)
	return nil
}
