package bound

import "github.com/tilewalk/tilewalk/internal/vrp/anneal"

func tune(name string, v float64) float64 {
	if x, ok := anneal.Tune[name]; ok {
		return x
	}
	return v
}
