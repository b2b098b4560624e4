package web

// In these uses of the page, each click and key must do what it says, and no more.

import (
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func firstClickAfterTyping(p *tab) {
	p.paste("S.....\n......\n......\n")
	p.take("target")
	p.typeIn("[name=start]", "1,0")
	p.dab("target", 5, 0)
	p.answers("4 steps")

	p.take("wall")
	p.typeIn("[name=radius]", "0")
	p.stroke("wall", 3, 0, 3, 1)
	p.answers("8 steps")

	p.typeIn("[name=start]", "0,0")
	if route := p.download("#download-json", "pasted-tour.json"); !strings.Contains(route, `"length":9,`) {
		p.t.Errorf("the download is not that of the new start: %.100s", route)
	}

	p.typeIn("[name=start]", "2,2")
	p.click("[data-scope=tour] [name=return]")
	p.answers("10 steps")
	p.typeIn("[name=start]", "2,1")
	p.input("pasted-edited.txt")
}

func toolsDoWhatTheySay(p *tab) {
	// Tour does not show the exit, which must leave no hole in the wall.
	p.paste("S...*\n..E..\n.....\n")
	p.stroke("wall", 2, 0, 2, 2)
	p.answers("No route")
	p.job("escape")
	p.shows("#command", "--exit 2,1")

	p.paste("S....\n.....\n")
	p.answers("Place the exit")
	p.stroke("wall", 2, 0, 3, 0)
	if p.tool() != "wall" {
		p.t.Errorf("after a stroke of wall, the tool is %s", p.tool())
	}

	p.paste("+---+---+---+\n| S     | E |\n+   +   +   +\n|           |\n+---+---+---+\n")
	p.shows("#facts", "Steps4")
	p.dab("erase", 1.55, 0)
	p.shows("#facts", "Steps2")

	p.job("tour")
	p.drop("lake.map", file("lake.map", "type octile\nheight 2\nwidth 4\nmap\n..WW\n..TS\n"))
	p.dab("wall", 1, 1)
	if edited := p.input("lake-edited.map"); !strings.HasSuffix(edited, "..WW\n.@TS\n") {
		p.t.Errorf("one wall made the map %q", edited)
	}
}

func zones(p *tab) {
	p.paste("S.....\n......\n......\n......\n")
	p.job("cover")
	p.stroke("zone", 1, 1, 3, 3)
	p.shows("#facts", "Cleaned9 cells")
	p.stroke("zone", 5, 0, 5, 1)
	p.shows("#facts", "Cleaned11 cells")
	p.dab("erase", 3, 1)
	p.shows("#facts", "Cleaned2 cells")
	p.press("[data-list=zone] .entry button")
	p.is("#command", "tilewalk cover pasted.txt --tool-width 1")
}

func menus(p *tab) {
	focus := func(selector string) { eval[any](p, `document.querySelector($$).focus()`, selector) }
	before := p.text("#command")
	focus("#examples")
	p.check(p.browser.keys(kb.ArrowDown+kb.ArrowDown, false))
	p.is("#command", before)

	focus("select[name=moves]")
	p.paste(yard)
	p.answers("4 steps")
	p.check(p.browser.keys("z", true))
	p.is("#command", before)

	p.example("Maze: the way out")
	p.option("fewest", "turns")
	p.shows("#toast", "Cleared “List the trade-offs”", "“Fewest”")
}

func serverDown(p *tab) {
	p.paste("S....\n.....\n.....\n")
	p.goDown()
	p.dab("target", 4, 0)
	p.shows("#error", "The server does not answer")
	p.option("radius", "0")
	p.stroke("wall", 2, 0, 2, 1)
	p.dab("start", 1, 0)
	saved := p.download("#save", "pasted.tilewalk.json")

	p.restart()
	p.see("#headline", "7 steps")
	p.paste(yard)
	p.drop("pasted-edited.txt", file("saved.json", saved))
	p.answers("7 steps")
}

func pasteValues(p *tab) {
	p.job("gray")
	for pasted, values := range map[string]string{
		"20\t40\t60\t80\r\n":       "20406080",
		"1,5\n2,5\n3\n4\n":         "1.52.534",
		"a, b\tpale red\tc\t3\" x": "a, bpale redc3\" x",
	} {
		p.click(".axis [data-part=values]")
		eval[any](p, `document.activeElement.select()`)
		p.paste(pasted)
		p.answers("48 states")
		got := eval[string](p, `[...new Set([...document.querySelectorAll("#steps td:nth-child(2)")].map((td) => td.textContent))].join("")`)
		if got != values {
			p.t.Errorf("%q became the values %q", pasted, got)
		}
	}
}
