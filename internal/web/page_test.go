package web

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tilewalk/tilewalk/internal/report"
)

// TestPage uses the page as a person would. The cases take turns in one tab.
func TestPage(t *testing.T) {
	chromium := startBrowser(t)
	for _, c := range []struct {
		name string
		use  func(*tab)
	}{
		{"opens solved", opensSolved},
		{"draw a floor", drawAFloor},
		{"keyboard", keyboard},
		{"touch", touch},
		{"paint on every format", paintOnEveryFormat},
		{"cover a ROS map", coverAROSMap},
		{"stop a long run", stopALongRun},
		{"large map", largeMap},
		{"names stay text", namesStayText},
		{"mistakes", mistakes},
		{"saved files", savedFiles},
		{"trade-offs", tradeOffs},
		{"gray", sweep},
	} {
		t.Run(c.name, func(t *testing.T) { c.use(openTab(chromium, t)) })
	}
}

func opensSolved(p *tab) {
	p.see("#verdict", "Proved shortest")
	for _, form := range report.RouteForms() {
		want := p.post("/v1/tour", flat(example("targets", "spills.csv"), field("format", string(form)))...).want(p.t, 200)
		if p.download("#download-"+string(form), "flat-tour"+form.Extension()) != want.body {
			p.t.Errorf("the %s that was downloaded is not the API's", form)
		}
	}
	p.click("#stops tbody tr:nth-child(2)")
	p.see("#walked", strings.ReplaceAll(p.text("#stops [aria-current] td:last-child"), "\u00a0", " "))
	p.click("#play")
	eventually(p.t, "the walk to pass its second stop", func() bool { return p.text("#stops [aria-current] td") != "2" })

	unlabelled := eval[[]string](p, `[...document.querySelectorAll("input, select, button")]
		.filter((c) => !c.ariaLabel && !c.labels.length && !(c.matches("button") && c.textContent)).map((c) => c.outerHTML)`)
	if len(unlabelled) > 0 {
		p.t.Errorf("controls with no label: %q", unlabelled)
	}
	p.example("Warehouse: pick lists")
	p.click("#groups tbody tr:nth-child(2)")
	p.see("#headline", p.text("#groups [aria-current] td:nth-child(3)")+" steps")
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
	p.dab("erase", 7, 1)
	p.answers("12 steps")
	p.see("#facts", "Stops0")
}

func keyboard(p *tab) {
	p.paste("pasted.txt", "S....\n.....\n")
	press := func(keys string) {
		p.do(chromedp.Focus(chromedp.CSS("#board")), chromedp.KeyEvent(keys))
		p.settle()
	}
	press("t" + strings.Repeat(kb.ArrowRight, 4) + " ")
	p.see("#pointer", "cell 4,0")
	p.answers("4 steps")
	press("w" + kb.ArrowLeft + kb.Enter + kb.ArrowDown + kb.Escape)
	p.answers("4 steps")
	press(kb.ArrowUp + kb.Enter + kb.ArrowLeft + kb.Enter)
	p.answers("6 steps")
	p.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	p.answers("4 steps")
}

func touch(p *tab) {
	p.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.paste("pasted.txt", "S........\n.........\n.........\n")
	if width := eval[int](p, `document.documentElement.scrollWidth`); width > 360 {
		p.t.Errorf("the page is %d wide on a screen of 360", width)
	}
	p.click("#tools [value=target]")
	p.do(chromedp.TapXY(p.spot(8, 2)))
	p.see("#headline", "10 steps")

	// Spreading two fingers doubles the size about 4,1, and places no target.
	x, y := p.spot(4, 1)
	far, _ := p.spot(8, 1)
	fingers := func(kind input.DispatchTouchEventType, offsets ...float64) {
		points := []*input.TouchPoint{}
		for i, dx := range offsets {
			points = append(points, &input.TouchPoint{X: x + dx, Y: y, ID: new(float64(i))})
		}
		if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}); err != nil {
			p.t.Fatal(err)
		}
	}
	fingers(input.DispatchTouchEventTypeTouchStart, -40, 40)
	fingers(input.DispatchTouchEventTypeTouchMove, -80, 80)
	fingers(input.DispatchTouchEventTypeTouchEnd)
	p.do(chromedp.TapXY(far, y))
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
		{[]part{{file: "ros.yaml", content: yaml}, {file: "ros.pgm", content: pixels}}, 2, "a ROS map", "3.41 m"},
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
	p.paste("pasted.txt", yard)
	p.drop("flat.yaml", example("", "flat.yaml"))
	p.see("#error", "flat.pgm")
	p.drop("flat.yaml", example("", "flat.pgm"))
	p.see("#headline", "Place the start")
	p.set("[name=radius]", "0.17")
	p.settle()
	p.dab("start", 120, 96)
	p.see("#pointer", "cell 120,96 · 5.225, 2.975 m")
	p.set("[data-scope=cover] [name=time-limit]", "1s")
	p.click("#jobs [value=cover]")
	p.settle()
	p.see("#verdict", "Cleans 99")
	p.see("#key", "too near a wall for the bodycleanedmissed")

	p.click("#tools [value=zone]")
	p.set("#shape", "box")
	p.stroke("zone", 95, 85, 115, 100)
	p.set("[data-scope=cover] [name=time-limit]", "")
	p.settle()
	p.stroke("keepout", 100, 90, 103, 93)
	p.see("#command", "--keepout flat-keepout.yaml")
	p.see("#command", "--zone 3.95,3.55,5,2.75")
	p.commandIsTrue("flat-cover.json")
}

func stopALongRun(p *tab) {
	p.set("[data-scope=cover] [name=time-limit]", "4m")
	p.click("#jobs [value=cover]")
	p.see("body[data-state=working] #verdict", "Cleans")
	p.click("#stop")
	p.settle()
	p.see("#verdict", "Cleans 99")
	best, kept := p.text("#facts"), p.download("#download-json", "flat-cover.json")

	// Planning again would take the four minutes.
	p.reload()
	if p.text("#facts") != best || p.download("#download-json", "flat-cover.json") != kept {
		p.t.Errorf("a reload changed the route from %s to %s", best, p.text("#facts"))
	}
}

func largeMap(p *tab) {
	const width, height = 1000, 1700
	pixels := fmt.Sprintf("P5 %d %d 255\n%s", width, height, strings.Repeat("\xfe", width*height))
	p.drop("hall.pgm", part{file: "hall.pgm", content: pixels})
	p.set("[name=start]", "500,800")
	p.drop("far.csv", part{file: "far.csv", content: "x,y\n500,900\n"})
	p.answers("100 steps")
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
	p.paste("pasted.txt", "S..#.\n")
	p.paste("--targets", "name,x,y\n"+name+",2,0\n<b>far</b>,4,0\n")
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

func mistakes(p *tab) {
	p.drop("bad.txt", part{file: "bad.txt", content: "S.#*\n..S.\n"})
	p.see("#error", "bad.txt:2:3: second start")
	p.click("#undo")
	p.set("[name=resolution]", "2")
	p.see("#warnings", "is ignored")
	p.drop("bad.csv", part{file: "bad.csv", content: "x,y\n1,one\n"})
	p.see("#error", "bad.csv:2:3")
	p.see("#map-facts", "a ROS map")

	p.paste("pasted.txt", "3 1\no.*\n4 1\no..*\n0 0\n")
	p.answers("2 steps")
	p.click("#floors tbody tr:nth-child(2)")
	p.answers("3 steps")
}

func savedFiles(p *tab) {
	// Users hold files like this one. It must always open, and must never be edited.
	first := string(must[[]byte](p.t)(os.ReadFile("testdata/version-1.tilewalk.json")))
	const line = "tilewalk tour shed.yaml --targets jobs.csv --start 0.25,0.25 --moves 4 --return"
	p.drop(line, part{file: "old.json", content: first})
	p.answers("5 m")
	saved := p.download("#save", "shed.tilewalk.json")
	p.paste("pasted.txt", yard)
	p.drop(line, part{file: "again.json", content: saved})
	p.answers("5 m")

	p.drop(line, part{file: "new.json", content: strings.Replace(saved, `"version": 1`, `"version": 2`, 1)})
	p.see("#toast", "format version 2")
	p.drop(line, part{file: "bent.json", content: strings.Replace(saved, `"files"`, `"flies"`, 1)})
	p.see("#toast", "bent.json cannot be opened")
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
}

func sweep(p *tab) {
	p.click("#jobs [value=gray]")
	p.answers("36 states")
	p.click("#add-axis")
	p.set(".axis:last-child [data-part=name]", "lamp")
	p.set(".axis:last-child [data-part=values]", "off,on")
	p.answers("72 states")
	p.see("#steps thead", "lamp")
	eventually(p.t, "the chart", func() bool { return eval[bool](p, `document.querySelector("#chart").naturalWidth > 0`) })
	p.commandIsTrue("gray.json")
	p.click("#gray-kind [value=bits]")
	p.answers("32 states")
	p.see("#steps tbody tr:nth-child(3)", "00011")
}
