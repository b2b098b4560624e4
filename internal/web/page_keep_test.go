package web

// These uses of the page must neither lose the user's work nor change it unasked.

import (
	"os"
	"strings"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

func (p *tab) fixture(name string) string {
	return string(must[[]byte](p.t)(os.ReadFile("testdata/" + name)))
}

// Users hold files like those of testdata, which the first release wrote. They must
// always open, and must never be edited.
func savedFiles(p *tab) {
	const line = "tilewalk tour shed.yaml --targets jobs.csv --start 0.25,0.25 --moves 4 --return"
	p.drop(line, file("old.json", p.fixture("version-1.tilewalk.json")))
	p.answers("5 m")

	p.drop("tilewalk gray --bits 5 --order balanced", file("code.json", p.fixture("version-1-code.tilewalk.json")))
	p.answers("32 states")
	p.drop("barn", file("barn.json", p.fixture("version-1-every-job.tilewalk.json")))
	saved := p.download("#save", "barn.tilewalk.json")
	p.paste(yard)
	p.drop("barn", file("again.json", saved))
	barnIsWhole(p)

	p.drop("gray", file("new.json", strings.Replace(saved, `"version": 2`, `"version": 3`, 1)))
	p.shows("#notice", "format version 3")
	p.drop("gray", file("bent.json", strings.Replace(saved, `"files"`, `"flies"`, 1)))
	p.shows("#notice", "bent.json cannot be opened")
}

// barnIsWhole checks each job against what the first release showed for it.
func barnIsWhole(p *tab) {
	p.t.Helper()
	const keepOut = "--keepout barn-keepout.yaml --start=-0.75,4.75 "
	p.is("#command", "tilewalk tour barn-edited.yaml --targets barn-targets.csv "+keepOut+"--return")
	p.answers("15.24 m")
	p.shows("#stops", "Trough", "Hay")
	p.job("cover")
	p.is("#command", "tilewalk cover barn-edited.yaml "+keepOut+"--tool-width 0.5 --zone=-1,5,0.5,3.5")
	p.shows("#facts", "Cleaned2.25 m²")
	p.job("escape")
	p.is("#command", "tilewalk escape barn-edited.yaml "+keepOut+"--exit 3.25,4.75")
	p.answers("10 decisions")
	p.job("gray")
	p.shows("#command", "--axis filter=red,blue --cost temperature=600 --cost voltage=1 --cost filter=20 --wrap filter")
	p.answers("24 states")
}

func storageOfFormat1(p *tab) {
	stored := decode[map[string]map[string]any](p.t, p.fixture("version-1-storage.json"))
	stored["run"]["run"].(map[string]any)["stopped"] = true
	eval[any](p, `new Promise((resolve) => {
		indexedDB.open("tilewalk", 1).onsuccess = ({target}) => {
			const store = target.result.transaction("page", "readwrite").objectStore("page");
			store.clear();
			for (const [key, value] of Object.entries($$)) store.put(value, key);
			store.transaction.oncomplete = () => resolve();
		};
	})`, stored)
	p.reload()
	if route := p.download("#notice button", "stopped.json"); !strings.Contains(route, `"length":15.242641`) {
		p.t.Errorf("the route that was stopped is now %.200s", route)
	}
	barnIsWhole(p)
}

func refusedFiles(p *tab) {
	p.paste("S....\n.....\n")
	p.dab("target", 4, 1)
	p.drop("--targets", file("list.csv", "x,y\n2,0\n"))
	before := p.text("#command")
	for cause, refused := range map[string]part{
		"manual.pdf":    file("manual.pdf", "%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n<< /Length 5 >>\nstream\n\x00\x01\x02\nendstream\n"),
		"empty":         file("nothing.txt", ""),
		"cut.pgm":       file("cut.pgm", "P5 40 40 255\n\xfe\xfe\xfe"),
		"broken.csv:3:": file("broken.csv", "x,y\n1,1\n1,one\n"),
	} {
		p.offer(refused)
		p.shows("#notice", "Your work is unchanged", cause)
		p.is("#command", before)
	}
	p.reload()
	p.is("#command", before)
	p.answers("5 steps")
}

func filesOfEachKind(p *tab) {
	p.example("Warehouse: pick lists")
	before := p.text("#command")
	p.offer(file("twice.csv", "#,#,#,#\nstart,,A1,#\n#,,start,#\n#,#,#,#\n"))
	p.shows("#notice", "twice.csv:3:", "second start")
	p.offer(file("today.csv", "order,item,location\nA,Tape,F24\nA,Glue,\nB,Nails,B01\n"))
	p.shows("#notice", "today.csv:3", "has no place")
	p.is("#command", before)

	p.button("#notice", "Try again")
	p.shows("#command", "warehouse.csv --targets today.csv", "--skip-unreachable")
	p.shows("#skipped", "line 3")

	p.drop("tilewalk gray --axes sweep.yaml", example("", "sweep.yaml"))
	p.drop("tilewalk gray --axes axes.csv", file("axes.csv", "gain,filter\n1,red\n2,blue\n5,\n"))
	p.answers("6 states")

	// Two columns of 0 and 1 are a tiny floor as well as a list of places.
	p.job("tour")
	before = p.text("#command")
	p.offer(file("either.csv", "0,1\n1,0\n1,1\n"))
	p.see("#question[open]", "What is either.csv?")
	p.see("#answers", "The map")
	p.press("#question form > button")
	p.is("#command", before)
	p.offer(file("either.csv", "0,1\n1,0\n1,1\n"))
	p.button("[open] #answers", "A list of targets")
	p.shows("#command", "warehouse.csv --targets either.csv")

	// A refusal that asks for a legend takes one.
	p.offer(file("odd.txt", "S.?.*\n.....\n"))
	p.shows("#notice", "“Legend”")
	p.set("#notice [name=legend]", "blocks,wall=?")
	p.button("#notice", "Try again")
	p.answers("6 steps")
}

func maskAndThenItsImage(p *tab) {
	p.choose("keepout", example("", "keepout.yaml"))
	p.shows("#notice", "keepout.yaml needs its image, keepout.pgm")
	p.drop("flat.yaml --targets spills.csv --keepout keepout.yaml", example("", "keepout.pgm"))
	p.shows("#key", "keep-out")

	p.press("[data-field=keepout] .quiet")
	p.offer(example("", "keepout.pgm"), example("", "keepout.yaml"))
	p.button("[open] #answers", "A keep-out mask")
	p.shows("#command", "flat.yaml --targets spills.csv --keepout keepout.yaml")
}

func eachJobKeepsItsWork(p *tab) {
	p.paste(yard)
	p.job("gray")
	p.set(".axis [data-part=values]", "1,2")
	p.answers("24 states")
	p.press("#gray-kind [value=code]")
	p.option("bits", "3")
	p.press("#gray-kind [value=gray]")
	p.answers("24 states")
	p.drop("sweep.yaml", example("", "sweep.yaml"))
	p.is("#command", "tilewalk gray --axes sweep.yaml")

	p.example("Maze: the way out")
	p.click("#new")
	p.press("#create")
	p.job("gray")
	p.is("#command", "tilewalk gray --axes sweep.yaml")
	p.example("Lab sweep")
	p.press("#gray-kind [value=code]")
	p.answers("8 states")
	p.job("tour")
	p.is("#command", "tilewalk tour pasted.txt")
	p.button("#other-maps", "Use Escape's map, floor.txt")
	p.shows("#command", "tilewalk tour floor.txt")
}

func twoTabs(p *tab) {
	p.paste("S....\n.....\n")
	other := &tab{p.site, p.chromium().anotherTab(p.t)}
	other.reload()
	toFront := func(one *tab) {
		must[any](p.t)(chromedp.Call(one.chromium().ctx, page.BringToFront, struct{}{}))
	}
	toFront(p)
	p.dab("target", 4, 0)
	toFront(other)
	other.see("#command", "--target 4,0")
	other.dab("target", 0, 1)
	toFront(p)
	p.reload()
	p.is("#command", "tilewalk tour pasted.txt --target 4,0 --target 0,1")

	// A tab that missed the news must not write over what it has not seen.
	eval[any](p, `void (BroadcastChannel.prototype.postMessage = () => {})`)
	p.dab("target", 2, 1)
	toFront(other)
	other.option("radius", "0")
	other.shows("#notice", "Another tab")
	other.press("#undo")
	other.shows("#command", "--target 2,1")
	toFront(p)
}

func blockedStorage(p *tab) {
	c := p.chromium().anotherTab(p.t)
	c.watch(p.t)
	const block = `for (const name of ["localStorage", "indexedDB"])
		Object.defineProperty(window, name, {get() { throw new DOMException("denied", "SecurityError"); }});`
	must[any](p.t)(chromedp.Call(c.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: block}))
	blocked := &tab{p.site, c}
	blocked.reload()
	blocked.shows("#notice", "will not keep your work")
	blocked.paste(yard)
	blocked.click("#theme")
	p.drop("pasted.txt", file("saved.json", blocked.download("#save", "pasted.tilewalk.json")))
	p.answers("4 steps")
}

func editAList(p *tab) {
	// Both orders call at 2,0. The text is Windows-1252.
	const list = "Picks of today\r\nOrder;Art\xedculo;Y;X\r\nA;\"Caf\xe9\";0;2\r\nB;Az\xfacar;0;2\r\nB;Sal;1;4\r\n"
	p.paste("S....\n.....\n.....\n")
	p.drop("picks.csv", file("picks.csv", list))
	p.option("group", "Order")
	p.press("#groups tbody tr:nth-child(2)")
	p.stroke("move", 2, 0, 1, 2)
	p.dab("target", 4, 2)
	p.dab("erase", 4, 1)
	const want = "Picks of today\r\nOrder;Art\xedculo;Y;X\r\nA;\"Caf\xe9\";0;2\r\nB;Az\xfacar;2;1\r\nB;;2;4\r\n"
	if got := p.input("picks-edited.csv"); got != want {
		p.t.Errorf("the list is now %q, want %q", got, want)
	}

	// A list of shelves stays one.
	p.example("Warehouse: pick lists")
	p.press("#groups tbody tr:nth-child(2)")
	p.stroke("move", 17, 2, 4, 2)
	moved := strings.Replace(example("", "picks.csv").content, "SO-1042,Masking tape,1,F24", "SO-1042,Masking tape,1,B23", 1)
	if got := p.input("picks-edited.csv"); got != moved {
		p.t.Errorf("the pick list is now %s", got)
	}
	p.dab("target", 10, 16)
	p.shows("#notice", "That edit was not made", "shelf")
}

func changeOfScale(p *tab) {
	p.drop("plan.pgm", file("plan.pgm", "P2 6 3 255\n"+strings.Repeat("254 254 254 254 254 254\n", 3)))
	p.dab("start", 0, 0)
	p.dab("target", 5, 0)
	p.drop("more.csv", file("more.csv", "name,x,y\nDoor,5,2\n"))
	p.answers("7 cells")
	p.option("resolution", "0.5")
	p.answers("3.5 m")
	p.shows("#command", "--start 0.25,1.25", "--target 2.75,1.25")
	p.shows("#notice", "more.csv")
	p.option("resolution", "none")
	p.shows("#error", "none")
	p.option("resolution", "2")
	p.answers("14 m")
	p.option("resolution", "")
	p.answers("7 cells")
}

func stopALongRun(p *tab) {
	p.paste("S" + strings.Repeat(strings.Repeat(".", 11)+"\n.", 7) + strings.Repeat(".", 11) + "\n")
	p.click("#jobs [value=cover]")
	p.await(`!document.querySelector("[data-scope=cover]").hidden`)
	p.set("[data-scope=cover] [name=time-limit]", "4m")
	p.see("#command", "4m")
	p.await(`document.querySelector("#figures").textContent && document.querySelector("#verdict").textContent`)
	p.click("#stop")
	p.settle()
	// By now Plan again stands where Stop stood, and gets the second half of a double click.
	eval[bool](p, `document.querySelector("#plan").dispatchEvent(new MouseEvent("click", {detail: 2}))`)
	p.shows("#verdict", "Cleans")
	best, kept := p.text("#facts"), p.download("#download-json", "pasted-cover.json")
	p.await(`document.body.dataset.files === "kept"`)

	// Planning again would take the four minutes.
	p.job("tour")
	p.job("cover")
	p.restart()
	p.reload()
	p.is("#stopped:not([hidden])", "Stopped early. This is the best found until then.")
	if p.text("#facts") != best || p.download("#download-json", "pasted-cover.json") != kept {
		p.t.Errorf("the route has changed from %s to %s", best, p.text("#facts"))
	}
	if picture := p.download("#download-svg", "pasted-cover.svg"); !strings.Contains(picture, "<svg") {
		p.t.Errorf("the picture is %.100s", picture)
	}

	// A result that can be repeated needs no keeping.
	p.job("tour")
	p.restart()
	p.commandIsTrue("pasted-tour.json")
}
