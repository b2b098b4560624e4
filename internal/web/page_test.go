package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tilewalk/tilewalk/internal/report"
)

// A pageUse is something that a person does with the page.
type pageUse struct {
	name string
	run  func(*tab)
}

// mainUses are tried in Firefox as well.
func mainUses() []pageUse {
	return []pageUse{
		{"opens solved", opensSolved},
		{"draw a floor", drawAFloor},
		{"keyboard", keyboard},
		{"saved files", savedFiles},
		{"storage of format 1", storageOfFormat1},
		{"refused files", refusedFiles},
		{"first click after typing", firstClickAfterTyping},
		{"menus", menus},
		{"stop a long run", stopALongRun},
		{"gray", sweepByEye},
		{"ground", paintTheGround},
		{"batches", batchOrders},
	}
}

func otherUses() []pageUse {
	return []pageUse{
		{"touch", touch},
		{"paint on every format", paintOnEveryFormat},
		{"cover a ROS map", coverAROSMap},
		{"large map", largeMap},
		{"names stay text", namesStayText},
		{"floors", floors},
		{"trade-offs", tradeOffs},
		{"every flag has a field", everyFlagHasAField},

		{"files of each kind", filesOfEachKind},
		{"mask and then its image", maskAndThenItsImage},
		{"each job keeps its work", eachJobKeepsItsWork},
		{"two tabs", twoTabs},
		{"blocked storage", blockedStorage},
		{"edit a list", editAList},
		{"change of scale", changeOfScale},

		{"tools", toolsDoWhatTheySay},
		{"zones", zones},
		{"server down", serverDown},
		{"paste values", pasteValues},
		{"true words", trueWords},
		{"clear to the eye", clearToTheEye},
		{"phone", phone},

		{"workbook", openAWorkbook},
		{"crew", playACrew},
		{"cleaning crew", cleaningCrew},
		{"rates and rules", ratesAndRules},
	}
}

// TestPage uses the page as a person would. The cases take turns in one tab.
func TestPage(t *testing.T) {
	tryIn(startChromium(t), t, append(mainUses(), otherUses()...))
}

func TestPageInFirefox(t *testing.T) {
	tryIn(startFirefox(t), t, mainUses())
}

func tryIn(b browser, t *testing.T, uses []pageUse) {
	for _, u := range uses {
		t.Run(u.name, func(t *testing.T) { u.run(openTab(b, t)) })
	}
}

// chromium returns the browser for what only Chromium can be asked to do.
func (p *tab) chromium() *chromium { return p.browser.(*chromium) }

func opensSolved(p *tab) {
	p.see("#verdict", "Proved shortest")
	for _, form := range report.RouteForms() {
		want := p.post("/v1/tour", flat(example("targets", "spills.csv"), field("format", string(form)))...).want(p.t, 200)
		if p.download("#download-"+string(form), "flat-tour"+form.Extension()) != want.body {
			p.t.Errorf("the %s that was downloaded is not the API's", form)
		}
	}
	p.click("#stops tbody tr:nth-child(2)")
	p.is("#walked", p.text("#stops [aria-current] td:last-child")+" m")
	p.click("#play")
	eventually(p.t, "the walk to pass its second stop", func() bool { return p.text("#stops [aria-current] td") != "2" })

	unlabelled := eval[[]string](p, `[...document.querySelectorAll("input, select, button")]
		.filter((c) => !c.ariaLabel && !c.labels.length && !(c.matches("button") && c.textContent)).map((c) => c.outerHTML)`)
	if len(unlabelled) > 0 {
		p.t.Errorf("controls with no label: %q", unlabelled)
	}
	p.example("Warehouse: pick lists")
	p.click("#groups tbody tr:nth-child(2)")
	p.is("#walked", p.text("#groups [aria-current] td:nth-child(3)")+" cells")
	p.shows("#tables", "Stops: SO-1042")
	if p.download("#download-waypoints", "warehouse-tour-SO-1042.yaml") == "" {
		p.t.Error("the second tour has no file")
	}
}

// The floor has a wall round it, and the start at 1,1.
func drawAFloor(p *tab) {
	p.click("#new")
	p.set("#new-width", "7")
	p.set("#new-height", "5")
	p.click("#create")
	p.answers("0 steps")
	p.dab("target", 7, 1)
	p.answers("6 steps")
	p.stroke("wall", 4, 1, 4, 4)
	p.answers("14 steps")
	p.stroke("move", 1, 1, 1, 5)
	p.answers("10 steps")
	p.dab("keepout", 4, 5)
	p.answers("No route")
	p.see("#skipped", "cut off from the start")
	p.click("#undo")
	p.answers("10 steps")
	p.click("#redo")
	p.answers("No route")
	p.dab("erase", 4, 1)
	p.dab("end", 7, 3)
	p.answers("12 steps")
	p.reload()
	p.answers("12 steps")
	p.commandIsTrue("floor-tour.json")
	p.click("#undo")
	p.answers("10 steps")
	p.reload()
	p.click("#redo")
	p.answers("12 steps")
	p.dab("erase", 7, 1)
	p.answers("12 steps")
	p.see("#facts", "Stops0")
}

func keyboard(p *tab) {
	p.paste("S....\n.....\n")
	press := func(keys string) {
		eval[any](p, `document.querySelector("#board").focus()`)
		p.check(p.browser.keys(keys, false))
		p.settle()
	}
	press("t" + strings.Repeat(kb.ArrowRight, 4) + " ")
	p.see("#pointer", "cell 4,0")
	p.answers("4 steps")
	press("w" + kb.ArrowLeft + kb.Enter + kb.ArrowDown + kb.Escape)
	p.answers("4 steps")
	press(kb.ArrowUp + kb.Enter + kb.ArrowLeft + kb.Enter)
	p.answers("6 steps")
	p.check(p.browser.keys("z", true))
	p.answers("4 steps")
}

func touch(p *tab) {
	c := p.chromium()
	p.check(c.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch)))
	tap := func(at spot) { p.check(c.do(chromedp.TapXY(at.X, at.Y))) }
	p.paste("S........\n.........\n.........\n")
	if width := eval[int](p, `document.documentElement.scrollWidth`); width > 360 {
		p.t.Errorf("the page is %d wide on a screen of 360", width)
	}
	p.click("#tools [value=target]")
	tap(p.spot(8, 2))
	p.see("#headline", "10 steps")

	// Spreading two fingers doubles the size about 4,1, and places no target.
	middle, far := p.spot(4, 1), p.spot(8, 1)
	fingers := func(kind input.DispatchTouchEventType, offsets ...float64) {
		points := []*input.TouchPoint{}
		for i, dx := range offsets {
			points = append(points, &input.TouchPoint{X: middle.X + dx, Y: middle.Y, ID: new(float64(i))})
		}
		if _, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}); err != nil {
			p.t.Fatal(err)
		}
	}
	fingers(input.DispatchTouchEventTypeTouchStart, -40, 40)
	fingers(input.DispatchTouchEventTypeTouchMove, -80, 80)
	fingers(input.DispatchTouchEventTypeTouchEnd)
	tap(far)
	p.see("#stops", "6,1")
	p.see("#facts", "Stops2")
}

// Each map is an empty floor of 5 x 3, whose route from 0,0 to 4,0 then gets a wall in its way.
func paintOnEveryFormat(p *tab) {
	const pixels = "P2 5 3 255\n254 254 254 254 254\n254 254 254 254 254\n254 254 254 254 205\n"
	const yaml = "image: ros.pgm\nresolution: 0.5\norigin: [-3, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
	const rule = "+--+--+--+--+--+\n"
	for _, c := range []struct {
		files        []part
		wallX        float64
		read, answer string
	}{
		{[]part{file("ros.yaml", yaml), file("ros.pgm", pixels)}, 2, "a ROS map", "3.41 m"},
		{[]part{{file: "plan.pgm", content: pixels}}, 2, "an image", "6.83 cells"},
		{[]part{{file: "game.map", content: "type octile\nheight 3\nwidth 5\nmap\n.....\n.....\n.....\n"}}, 2, "a Moving AI map", "6.83 cells"},
		{[]part{{file: "text.txt", content: "o....\n.....\n....x\n"}}, 2, "text", "8 steps"},
		{[]part{{file: "sheet.csv", content: ",,,,\n,,,,\nA1,,,,B2\n"}}, 2, "a spreadsheet", "8 steps"},
		{[]part{{file: "maze.txt", content: rule + strings.Repeat("|              |\n+  +  +  +  +  +\n", 2) + "|              |\n" + rule}}, 1.5, "a maze drawing", "8 steps"},
	} {
		stem, _, _ := strings.Cut(c.files[0].file, ".")
		p.drop(c.files[0].file, c.files...)
		p.dab("start", 0, 0)
		p.dab("target", 4, 0)
		p.stroke("wall", c.wallX, 0, c.wallX, 1)
		p.see("#map-facts", "Read as"+c.read+"Size5 × 3")
		p.answers(c.answer)
		p.commandIsTrue(stem + "-tour.json")
	}
}

func coverAROSMap(p *tab) {
	p.paste(yard)
	p.drop("pasted.txt", example("", "flat.yaml"))
	p.shows("#notice", "flat.yaml needs its image, flat.pgm")
	p.drop("flat.yaml", example("", "flat.pgm"))
	p.see("#headline", "Place the start")
	p.set("[name=radius]", "0.17")
	p.settle()
	p.dab("start", 120, 96)
	p.see("#pointer", "cell 120,96 · 5.225, 2.975 m")
	p.click("#jobs [value=cover]")
	p.await(`!document.querySelector("[data-scope=cover]").hidden`)
	p.option("time-limit", "1s")
	p.see("#verdict", "Cleans 99")
	p.see("#key", "too near a wall for the bodycleanedmissed")

	p.click("#tools [value=zone]")
	p.set("#shape", "box")
	p.stroke("zone", 95, 85, 115, 100)
	p.option("time-limit", "")
	p.stroke("keepout", 100, 90, 103, 93)
	p.see("#command", "--keepout flat-keepout.yaml")
	p.see("#command", "--zone 3.95,3.55,5,2.75")
	p.commandIsTrue("flat-cover.json")
}

func largeMap(p *tab) {
	const width, height = 1000, 1700
	pixels := fmt.Sprintf("P5 %d %d 255\n%s", width, height, strings.Repeat("\xfe", width*height))
	p.drop("hall.pgm", file("hall.pgm", pixels))
	p.set("[name=start]", "500,800")
	p.drop("far.csv", file("far.csv", "x,y\n500,900\n"))
	p.answers("100 cells")
	p.stroke("wall", 400, 850, 600, 850)
	detour := p.text("#headline")
	if !strings.HasSuffix(detour, " cells") {
		p.t.Fatalf("round the wall, the answer is %q", detour)
	}
	p.reload()
	p.click("#plan")
	p.answers(detour)
	p.see("#map-facts", "1,000 × 1,700")
}

func namesStayText(p *tab) {
	const name = `<img src=x onerror=document.title=1>`
	p.paste("S..#.\n")
	p.paste("name,x,y\n" + name + ",2,0\n<b>far</b>,4,0\n")
	p.see("#skipped", "<b>far</b>")
	p.click("[name=skip-unreachable]")
	p.see("#stops", name)
	p.stroke("move", 2, 0, 1, 0)
	p.answers("1 step")
	p.see("#stops", name)
	if svg := p.download("#download-svg", "pasted-tour.svg"); strings.Contains(svg, "<img") {
		p.t.Error("the name is markup in the SVG")
	}
	if eval[bool](p, `document.title !== "tilewalk" || document.querySelector("#result img, #result b") !== null`) {
		p.t.Error("a name became markup")
	}
}

func floors(p *tab) {
	p.option("resolution", "2")
	p.shows("#warnings", "is ignored")
	p.paste("3 1\no.*\n4 2\no..*\n....\n0 0\n")
	p.answers("2 steps")
	p.click("#floors tbody tr:nth-child(2)")
	p.answers("3 steps")
	p.dab("wall", 1, 0)
	p.answers("5 steps")
	p.click("#floors tbody tr:nth-child(1)")
	p.answers("2 steps")
}

// Hints can then name a field in place of any flag.
func everyFlagHasAField(p *tab) {
	missing := eval[[]string](p, `import("./js/schema.js").then(({flags}) => Object.entries({
		tour: "tour map", cover: "cover map", escape: "escape map", gray: "gray code",
	}).flatMap(([job, scopes]) => Object.keys(flags[job]).filter((name) => !scopes.split(" ").some((scope) =>
		["name", "data-field", "data-list"].some((key) => document.querySelector("[data-scope=" + scope + "] [" + key + "=" + name + "]"))
	)).map((name) => job + " " + name)))`)
	// The rows of the axes spell gray's, a table picks the trip, pickers is robots, and threads change no result.
	missing = slices.DeleteFunc(missing, func(flag string) bool {
		return strings.HasSuffix(flag, " threads") || slices.Contains([]string{"gray axis", "gray cost", "gray rate", "gray one-way", "gray wrap", "tour trip", "cover trip", "tour pickers"}, flag)
	})
	if len(missing) > 0 {
		p.t.Errorf("the page has no field for %q", missing)
	}
}

func tradeOffs(p *tab) {
	p.example("Maze: the way out")
	p.click("#tradeoffs tbody tr:last-child")
	p.see("#command", "--compass")
	p.settle()
	decisions, steps := p.text("#tradeoffs tr:last-child[aria-current] td"), p.text("#tradeoffs [aria-current] td:last-child")
	p.answers(decisions + " decisions")
	p.see("#facts", "Steps"+steps)
	p.commandIsTrue("maze-escape.json")

	p.paste("# ###\n#   #\n### #\n")
	p.shows("#facts", "Steps4")
}

func sweepByEye(p *tab) {
	p.click("#jobs [value=gray]")
	p.answers("36 states")
	p.click("#add-axis")
	p.set(".axis:last-child [data-part=name]", "lamp")
	p.set(".axis:last-child [data-part=values]", "off,on")
	p.answers("72 states")
	p.see("#steps thead", "lamp")
	eventually(p.t, "the chart", func() bool { return eval[bool](p, `document.querySelector("#chart").naturalWidth > 0`) })
	p.commandIsTrue("gray.json")
	p.click("#gray-kind [value=code]")
	p.answers("32 states")
	p.see("#steps tbody tr:nth-child(3)", "00011")
}
