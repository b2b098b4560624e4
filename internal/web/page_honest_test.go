package web

// In these uses, the page must not mislead.

import (
	"math"
	"strings"

	"github.com/chromedp/chromedp"
)

func trueWords(p *tab) {
	p.paste("S..#.\n")
	p.drop("orders.csv", file("orders.csv", "order,x,y\nA,2,0\nB,4,0\n"))
	p.option("group", "order")
	p.answers("No route for 1 of 2 tours")
	if result := p.text("#result"); strings.Contains(result, "NaN") {
		p.t.Errorf("the result is %s", result)
	}
	p.shows("#verdict", "“Skip what cannot be reached”")

	p.paste(yard)
	p.download("#download-waypoints", "pasted-tour.yaml")
	p.shows("#notice", "has no scale", "“Metres a cell”")

	p.option("radius", "0.3")
	p.shows("#warnings", "“Radius” 0.3")
	p.click("#notice button")
	p.click("#warnings button:last-of-type")
	if field := eval[string](p, `document.activeElement.name`); field != "resolution" {
		p.t.Errorf("the hint led to the field %q", field)
	}
}

// colourAt returns the red, green and blue of a cell on the map.
func (p *tab) colourAt(x, y float64) [3]float64 {
	at := p.spot(x, y)
	return eval[[3]float64](p, `((canvas) => {
		const box = canvas.getBoundingClientRect();
		return [...canvas.getContext("2d").getImageData($$ - box.left, $$ - box.top, 1, 1).data];
	})(document.querySelector("#map-layer"))`, at.X, at.Y)
}

func clearToTheEye(p *tab) {
	const wall, floor = "205 0 0 0 0 0 0 0\n", "205 0 254 254 254 254 254 0\n"
	p.drop("room.pgm", file("room.pgm", "P2 8 7 255\n"+wall+strings.Repeat(floor, 5)+wall))
	p.dab("start", 4, 3)
	p.option("radius", "1")
	p.job("cover")
	p.option("tool-width", "3")
	p.take("wall") // Its brush has the size of a cell, and the map stays as it is.
	for range 2 {
		unknown, besideWall := p.colourAt(0, 3), p.colourAt(2, 3)
		if besideWall != p.colourAt(4, 2) || math.Abs((besideWall[2]-besideWall[0])-(unknown[2]-unknown[0])) < 40 {
			p.t.Errorf("cleaned floor is %v beside a wall and %v elsewhere, and unknown space %v", besideWall, p.colourAt(4, 2), unknown)
		}
		p.click("#theme")
	}

	const icon = `getComputedStyle(document.querySelector($$)).getPropertyValue("--icon")`
	if start := eval[string](p, icon, "[data-icon=start]"); start == "" || start == eval[string](p, icon, "#play") {
		p.t.Errorf("the icon of Start is %q", start)
	}
	p.toolsHaveLabels()
}

func (p *tab) toolsHaveLabels() {
	p.t.Helper()
	bare := eval[[]string](p, `[...document.querySelectorAll("#tools label")]
		.filter((tool) => tool.checkVisibility() && tool.querySelector("span").getBoundingClientRect().width < 15)
		.map((tool) => tool.textContent)`)
	if len(bare) > 0 {
		p.t.Errorf("these tools show no label: %q", bare)
	}
}

func phone(p *tab) {
	// seen returns how much of an element's height is in the window.
	seen := func(selector string) int {
		return eval[int](p, `((box) => Math.round(Math.min(box.bottom, innerHeight) - Math.max(box.top, 0)))(
			document.querySelector($$).getBoundingClientRect())`, selector)
	}
	for _, size := range [][2]int64{{360, 740}, {740, 360}} {
		p.check(p.chromium().do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch)))
		p.option("start", "5.2,3.0")
		p.toolsHaveLabels()
		if width := eval[int64](p, `document.documentElement.scrollWidth`); width > size[0] || seen("#board") < 280 {
			p.t.Errorf("on a screen of %v, the page is %d wide and the map %d tall", size, width, seen("#board"))
		}
		p.option("start", "0,0")
		if p.text("#error") == "" || seen("#error") < 15 {
			p.t.Errorf("on a screen of %v, the error %q is out of sight", size, p.text("#error"))
		}
	}
}
