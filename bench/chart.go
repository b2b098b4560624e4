package main

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// The chart has a plot for each of the largest cases, and the legend in the last place.
const (
	plots, plotsAcross     = 5, 3
	plotWidth, plotHeight  = 250.0, 170.0
	plotPitchX, plotPitchY = 320.0, 250.0
	ourColour              = "#1479d6"
)

// peerShapes tells the peers apart by outline as well as by colour.
var peerShapes = map[string]string{
	"LKH":          `d="m0-6 6 10h-12z" fill="#cf2a27"`,
	"LKH POPMUSIC": `d="m0-6 6 6-6 6-6-6z" fill="#e08a00"`,
	"linkern":      `d="m-4.5-4.5h9v9h-9z" fill="#39424f"`,
}

// writeChart draws quality against time, and links the file from the tables.
func (b *bench) writeChart(races []race) error {
	if b.chart == "" {
		return nil
	}
	races = races[max(len(races)-plots, 0):]
	var svg bytes.Buffer
	width, height := plotsAcross*plotPitchX+10, float64(len(races)/plotsAcross+1)*plotPitchY+50
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" font-family="Helvetica, Arial, sans-serif" font-size="11" fill="#1c2430">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="20" y="30" font-size="17" font-weight="bold">Length above the best route found, against time</text>
`, width, height)
	for i := range len(races) + 1 {
		fmt.Fprintf(&svg, `<g transform="translate(%g %g)">`+"\n", 56+float64(i%plotsAcross)*plotPitchX, 80+float64(i/plotsAcross)*plotPitchY)
		if i < len(races) {
			newPlot(races[i]).draw(&svg)
		} else {
			b.drawLegend(&svg)
		}
		svg.WriteString("</g>\n")
	}
	svg.WriteString("</svg>\n")
	if err := os.MkdirAll(filepath.Dir(b.chart), 0o755); err != nil {
		return err
	}
	fmt.Fprintf(b.out, "\n![Length above the best route found, against time](%s)\n", b.chart)
	return os.WriteFile(b.chart, svg.Bytes(), 0o644)
}

func (b *bench) drawLegend(svg *bytes.Buffer) {
	fmt.Fprintf(svg, `<path d="M-10 10h20" stroke="%[1]s" stroke-width="2"/><circle cx="10" cy="10" r="4" fill="%[1]s"/>
<text x="24" y="14" font-size="12">tilewalk, as its default run goes on</text>
`, ourColour)
	peers := b.peersThat(false)
	if len(peers) > 0 {
		fmt.Fprintf(svg, `<circle cy="34" r="5" fill="none" stroke="%s" stroke-width="2"/>
<text x="24" y="38" font-size="12">tilewalk, in the quickest peer's time</text>
`, ourColour)
	}
	for i, p := range peers {
		fmt.Fprintf(svg, `<path transform="translate(0 %d)" %s/><text x="24" y="%d" font-size="12">%s, with its matrix</text>`+"\n", 58+24*i, peerShapes[p.name], 62+24*i, p.name)
	}
}

// A plot is one race on axes of its own.
type plot struct {
	race
	first, last float64 // powers of ten of a second
	top         float64 // per cent
}

func newPlot(r race) plot {
	ends := []outcome{{r.usual.length, r.usual.time}}
	if r.matched != nil {
		ends = append(ends, outcome{r.matched.length, r.matched.time})
	}
	for _, a := range r.routes() {
		ends = append(ends, a.outcome)
	}
	power := func(d time.Duration) float64 { return math.Log10(max(d.Seconds(), 1e-4)) }
	p := plot{race: r, first: math.Floor(power(r.usual.history[0].time)), last: math.Inf(-1), top: 1}
	for _, o := range ends {
		p.first, p.last = min(p.first, math.Floor(power(o.time))), max(p.last, math.Floor(power(o.time))+1)
		for p.top < r.excess(o.length) {
			p.top *= 2
		}
	}
	return p
}

func (p plot) x(seconds float64) float64 {
	return plotWidth * max(math.Log10(seconds)-p.first, 0) / (p.last - p.first)
}

// y leaves a little room under 0%, where most routes lie.
func (p plot) y(percent float64) float64 { return (plotHeight - 10) * (1 - min(percent/p.top, 1)) }

func (p plot) at(o outcome) (x, y float64) { return p.x(o.time.Seconds()), p.y(p.excess(o.length)) }

func (p plot) draw(svg *bytes.Buffer) {
	fmt.Fprintf(svg, `<text x="-36" y="-16" font-size="12" font-weight="bold">%s</text>`+"\n", html.EscapeString(p.job.name))
	for quarter := range 5 {
		percent := p.top * float64(quarter) / 4
		fmt.Fprintf(svg, `<path d="M0 %.1f H%g" stroke="#e0e5eb"/><text x="-6" y="%.1f" text-anchor="end" fill="#5d6878">%g%%</text>`+"\n", p.y(percent), plotWidth, p.y(percent)+4, percent)
	}
	for power := p.first; power <= p.last; power++ {
		s := math.Pow10(int(power))
		fmt.Fprintf(svg, `<path d="M%.1[1]f 0V%[2]g" stroke="#e0e5eb"/><text x="%.1[1]f" y="%[3]g" text-anchor="middle" fill="#5d6878">%[4]g s</text>`+"\n", p.x(s), plotHeight, plotHeight+14, s)
	}
	// The line comes in from the top, where the routes before were off the scale.
	history := p.usual.history
	from := max(slices.IndexFunc(history, func(o outcome) bool { return p.excess(o.length) <= p.top }), 0)
	x, y := p.at(history[from])
	if from > 0 {
		y = 0
	}
	fmt.Fprintf(svg, `<path fill="none" stroke="%s" stroke-width="2" d="M%.1f %.1f`, ourColour, x, y)
	for _, o := range history[from:] {
		x, y = p.at(o)
		fmt.Fprintf(svg, "H%.1fV%.1f", x, y)
	}
	fmt.Fprintf(svg, `"/><circle cx="%.1f" cy="%.1f" r="4" fill="%s"/>`+"\n", x, y, ourColour)
	for _, a := range p.routes() {
		x, y = p.at(a.outcome)
		fmt.Fprintf(svg, `<path transform="translate(%.1f %.1f)" %s/>`+"\n", x, y, peerShapes[a.peer])
	}
	if p.matched != nil {
		x, y = p.at(outcome{p.matched.length, p.matched.time})
		fmt.Fprintf(svg, `<circle cx="%.1f" cy="%.1f" r="5" fill="none" stroke="%s" stroke-width="2"/>`+"\n", x, y, ourColour)
	}
}
