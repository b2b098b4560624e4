package web

// The jobs that go beyond one robot on plain floor, done by eye.

import (
	"archive/zip"
	"bytes"
	"strings"

	"github.com/tilewalk/tilewalk/internal/workbook"
)

func paintTheGround(p *tab) {
	p.paste("S.....*\n.#####.\n.......\n")
	p.answers("6 steps")
	p.stroke("terrain", 2, 0, 4, 0)
	p.answers("Cost 10")
	p.shows("#key", "slow floor")
	p.stroke("one-way", 4, 2, 2, 2)
	p.answers("Cost 12")
	p.shows("#command", "=west")
	p.dab("link", 0, 1)
	p.dab("link", 6, 1)
	p.answers("Cost 3")
	p.shows("#key", "one-way", "link")
	p.commandIsTrue("pasted-tour.json")

	p.dab("erase", 6, 1)
	p.answers("Cost 12")
	p.dab("erase", 3, 0)
	p.answers("6 steps")
}

func batchOrders(p *tab) {
	p.example("Warehouse: pick lists")
	p.add("capacity", "2")
	p.option("robots", "2")
	p.shows("#command", "--group order", "--capacity 2", "--pickers 2")
	p.press("[data-scope=tour] [name=return]")
	p.shows("#command", "--return=false")
	p.commandIsTrue("warehouse-tour.json")
	p.set("[data-list=capacity] input", "70")
	p.set("[data-list=capacity] select", "quantity")
	p.shows("#command", "--capacity quantity=70")

	printed := func() (sheets int, text string) {
		eval[any](p, `void (window.print = () => dispatchEvent(new Event("beforeprint")))`)
		p.click("#print")
		return eval[int](p, `document.querySelectorAll("#sheets article:has(canvas)").length`), p.text("#sheets")
	}
	all, _ := printed()
	p.press("#robots tbody tr:nth-child(3)")
	own, text := printed()
	if own == 0 || own >= all || !strings.Contains(text, "SO-10") || !strings.Contains(text, "quantity") {
		p.t.Errorf("one picker has %d sheets of %d, which say %.300s", own, all, text)
	}
	p.press("#trips tbody tr:nth-child(1)")
	p.shows("#stops", "1")
}

func playACrew(p *tab) {
	p.paste("*....S....*\n...........\n*..........\n")
	p.dab("robot", 2, 2)
	p.shows("#command", "--robot 2,2")
	p.shows("#robots", "Robot 2")
	p.option("resolution", "0.5")

	// Halfway through, each of the two is somewhere on its own way.
	eval[any](p, `import("./js/draw-route.js").then(({RoutePainter}) => {
		const all = RoutePainter.prototype.all;
		RoutePainter.prototype.all = function (...args) {
			window.walking = args[3].filter(({begin, end}) => begin < args[4] && args[4] < end).length;
			return all.apply(this, args);
		};
	})`)
	eval[bool](p, `Object.assign(document.querySelector("#scrubber"), {value: 500}).dispatchEvent(new Event("input"))`)
	p.await(`window.walking === 2`)

	all := p.download("#download-mission", "pasted-tour.mission.zip")
	if files := must[*zip.Reader](p.t)(zip.NewReader(strings.NewReader(all), int64(len(all)))).File; len(files) != 2 {
		p.t.Errorf("there are %d missions for two robots", len(files))
	}
	p.press("#robots tbody tr:nth-child(3)")
	if mission := p.download("#download-mission", "pasted-tour-Robot 2.mission"); !strings.Contains(mission, `"legs"`) {
		p.t.Errorf("the mission is %.200s", mission)
	}
}

func cleaningCrew(p *tab) {
	p.paste("S.....\n......\n......\n")
	p.job("cover")
	p.dab("robot", 5, 2)
	p.shows("#robots", "Robot 1", "Robot 2")
	p.commandIsTrue("pasted-cover.json")
}

func openAWorkbook(p *tab) {
	sheet := func(name, rows string) *workbook.Sheet {
		s := &workbook.Sheet{Name: name}
		for y, row := range strings.Split(rows, "\n") {
			for x, field := range strings.Split(row, ",") {
				s.Set(x, y, workbook.Typed(field))
			}
		}
		return s
	}
	var book bytes.Buffer
	p.check(workbook.Write(&book,
		sheet("Picks", "order,bin,kg\nSO-1,A1,2\nSO-2,B2,1.5"),
		sheet("Layout", "#,#,#,#,#\nstart,,,,#\n#,A1,#,B2,#")))
	p.offer(file("store.xlsx", book.String()))
	p.button("[open] #answers", "The map from “Layout”, and targets from “Picks”")
	p.shows("#command", "--sheet Layout", "--targets-sheet Picks")
	p.answers("3 steps")
	p.option("priority", "kg")
	p.answers("5 steps")
	p.option("priority", "")
	p.option("group", "order")
	p.answers("4 steps")
	if plan := p.download("#download-xlsx", "store-tour.xlsx"); len(sheetsOf([]byte(plan))) != 2 {
		p.t.Errorf("the plan has the worksheets %q", sheetsOf([]byte(plan)))
	}
}

func ratesAndRules(p *tab) {
	p.job("gray")
	p.press(".axis:nth-child(2) > button")
	p.set(".axis [data-part=cost]", "")
	p.set(".axis [data-part=rise]", "10")
	p.set(".axis [data-part=fall]", "60")
	p.shows("#command", "--rate temperature=10,60")
	// It heats by 40 degrees, and changes the filter twice at each of three.
	p.shows("#facts", "Cost520")
	p.add("exclude", "temperature>40,filter=red")
	p.answers("8 states")
	p.option("first", "temperature=20,filter=blue")
	p.shows("#steps tbody tr", "020blue")
	p.commandIsTrue("gray.json")

	p.choose("states", file("runs.csv", "sample,heat\nA,80\nB,20\nC,40\n"))
	p.set(".axis:nth-child(2) [data-part=rise]", "1")
	p.is("#command", "tilewalk gray --states runs.csv --rate heat=1")
	p.shows("#facts", "Cost60", "The list as given80")
}
