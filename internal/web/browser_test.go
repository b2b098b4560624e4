package web

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A browser does what a person could do in any of them.
type browser interface {
	visit(url string) error
	// run returns the value of an expression, which may be a promise.
	run(script string) (json.RawMessage, error)
	// drag presses the mouse at the first spot, and lets go at the last.
	drag(path ...spot) error
	keys(text string, control bool) error
	// watch fails t if the page throws an exception before t ends.
	watch(t *testing.T)
	downloads() (folder string)
}

// A spot is a place in the window.
type spot struct{ X, Y float64 }

// findBrowser returns the path in the variable, or else that of the first name that is installed.
func findBrowser(t *testing.T, variable string, names ...string) string {
	if path := os.Getenv(variable); path != "" {
		return path
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing := fmt.Sprintf("these tests need %s on PATH, or its path in %s", names[0], variable)
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

// A tab shows the page of a server of its own, whose port gives it an empty storage.
type tab struct {
	*site
	browser browser
}

func openTab(b browser, t *testing.T) *tab {
	p := &tab{newSite(t), b}
	// Leaving the page ends its requests, which the server would wait for.
	t.Cleanup(func() { _ = b.visit("about:blank") })
	b.watch(t)
	p.reload()
	return p
}

func (p *tab) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *tab) reload() {
	p.t.Helper()
	p.check(p.browser.visit(p.url))
	p.settle()
}

// eval returns the value of an expression, in which each $$ is an argument as JSON.
func eval[T any](p *tab, script string, args ...any) T {
	p.t.Helper()
	pieces := strings.Split(script, "$$")
	for i, arg := range args {
		pieces[i] += string(must[[]byte](p.t)(json.Marshal(arg)))
	}
	return decode[T](p.t, string(must[json.RawMessage](p.t)(p.browser.run(strings.Join(pieces, "")))))
}

func (p *tab) text(selector string) string {
	p.t.Helper()
	return eval[string](p, `document.querySelector($$)?.textContent ?? ""`, selector)
}

// await waits until an expression is true.
func (p *tab) await(script string, args ...any) {
	p.t.Helper()
	wait := fmt.Sprintf(`new Promise((resolve) => {
		const deadline = performance.now() + %d;
		const look = () => (%s) ? resolve(true) : performance.now() > deadline ? resolve(false) : setTimeout(look, 5);
		look();
	})`, testPatience.Milliseconds()*3/4, script)
	if !eval[bool](p, wait, args...) {
		p.t.Fatalf("gave up waiting for %s %q\n%s", script, args, p.state())
	}
}

func (p *tab) state() string {
	return strings.Join([]string{p.text("#command"), p.text("#headline"), p.text("#verdict"), p.text("#facts"), p.text("#error"), p.text("#notice"), p.text("#toast")}, "\n")
}

// see waits until an element holds a text.
func (p *tab) see(selector, want string) {
	p.t.Helper()
	p.await(`document.querySelector($$)?.textContent.includes($$)`, selector, want)
}

// settle waits until the last change is planned, shown and stored.
func (p *tab) settle() {
	p.t.Helper()
	p.await(`document.body?.dataset.state === "ready"`)
}

// shows waits for the page to settle, and checks that an element then holds each of texts.
func (p *tab) shows(selector string, texts ...string) {
	p.t.Helper()
	p.settle()
	got := p.text(selector)
	for _, want := range texts {
		if !strings.Contains(got, want) {
			p.t.Fatalf("%s is %q, without %q\n%s", selector, got, want, p.state())
		}
	}
}

// is waits for the page to settle, and checks the whole text of an element.
func (p *tab) is(selector, want string) {
	p.t.Helper()
	p.settle()
	if got := p.text(selector); got != want {
		p.t.Fatalf("%s is %q, want %q\n%s", selector, got, want, p.state())
	}
}

func (p *tab) answers(headline string) {
	p.t.Helper()
	p.is("#headline", headline)
}

// centre scrolls an element into view, opening what hides it, and returns its middle.
func (p *tab) centre(selector string) spot {
	p.t.Helper()
	p.await(`document.querySelector($$)`, selector)
	at := eval[*spot](p, `((element) => {
		for (const fold of document.querySelectorAll("details")) if (fold.contains(element)) fold.open = true;
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
		return element.contains(document.elementFromPoint(x, y)) ? {x, y} : null;
	})(document.querySelector($$))`, selector)
	if at == nil {
		p.t.Fatalf("%s is hidden, or lies under something else\n%s", selector, p.state())
	}
	return *at
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.check(p.browser.drag(p.centre(selector)))
}

// press clicks, and waits for what follows.
func (p *tab) press(selector string) {
	p.t.Helper()
	p.click(selector)
	p.settle()
}

// button presses the button in an element whose label begins with a text.
func (p *tab) button(within, label string) {
	p.t.Helper()
	const find = `[...document.querySelectorAll($$ + " button")].findIndex((b) => b.textContent.startsWith($$)) + 1`
	p.await(find, within, label)
	p.click(fmt.Sprintf("%s button:nth-of-type(%d)", within, eval[int](p, find, within, label)))
}

func (p *tab) job(name string) {
	p.t.Helper()
	p.press("#jobs [value=" + name + "]")
}

// set enters a value in a field or a menu.
func (p *tab) set(selector, value string) {
	p.t.Helper()
	took := eval[bool](p, `((field, value) => {
		field.value = value;
		return field.value === value && field.dispatchEvent(new Event("change", {bubbles: true}));
	})(document.querySelector($$), $$)`, selector, value)
	if !took {
		p.t.Fatalf("%s does not offer %q", selector, value)
	}
}

// option sets the field of a flag in the forms that are shown, and waits for what follows.
func (p *tab) option(name, value string) {
	p.t.Helper()
	p.set("form:not([hidden]) [name="+name+"]", value)
	p.settle()
}

// add adds a value to the list of a flag that repeats.
func (p *tab) add(name, value string) {
	p.t.Helper()
	list := "form:not([hidden]) [data-list=" + name + "]"
	p.click(list + " .link")
	p.set(list+" .entry:last-child input", value)
	p.settle()
}

// typeIn types over a field's text, and stays in the field.
func (p *tab) typeIn(selector, text string) {
	p.t.Helper()
	p.click(selector)
	eval[any](p, `document.querySelector($$).select()`, selector)
	p.check(p.browser.keys(text, false))
}

func (p *tab) example(title string) {
	p.t.Helper()
	p.click("#examples")
	p.press(fmt.Sprintf("#example-list [value=%q]", title))
}

func file(name, content string) part { return part{file: name, content: content} }

// transfer is a script that gives the files in its argument as a DataTransfer.
const transfer = `((files) => {
	const transfer = new DataTransfer();
	for (const {Name, Content} of files) transfer.items.add(new File([Uint8Array.from(atob(Content), (c) => c.charCodeAt(0))], Name));
	return transfer;
})($$)`

func contents(files []part) any {
	type content struct {
		Name    string
		Content []byte
	}
	var all []content
	for _, f := range files {
		all = append(all, content{f.file, []byte(f.content)})
	}
	return all
}

// offer drops files on the page, which may then have a question.
func (p *tab) offer(files ...part) {
	p.t.Helper()
	eval[bool](p, `document.body.dispatchEvent(Object.assign(new Event("drop", {bubbles: true}), {dataTransfer: `+transfer+`}))`, contents(files))
}

// drop drops files on the page, and checks that the command then names want.
func (p *tab) drop(want string, files ...part) {
	p.t.Helper()
	p.offer(files...)
	p.shows("#command", want)
}

// choose picks files for a field, as its button would.
func (p *tab) choose(field string, files ...part) {
	p.t.Helper()
	eval[bool](p, `((picker) => {
		picker.addEventListener("click", (event) => event.preventDefault(), {once: true});
		document.querySelector($$).click();
		picker.files = `+transfer+`.files;
		return picker.dispatchEvent(new Event("change"));
	})(document.querySelector("#files"))`, "[data-field="+field+"] .link", contents(files))
	p.settle()
}

// paste pastes text where the focus is.
func (p *tab) paste(text string) {
	p.t.Helper()
	eval[bool](p, `((clipboardData) => {
		clipboardData.setData("text/plain", $$);
		return document.activeElement.dispatchEvent(Object.assign(new Event("paste", {bubbles: true, cancelable: true}), {clipboardData}));
	})(new DataTransfer())`, text)
	p.settle()
}

// spot returns where a point of the map is in the window, while the whole map is shown.
func (p *tab) spot(x, y float64) spot {
	p.t.Helper()
	return eval[spot](p, `import(location.origin + "/js/viewport.js").then(async ({Viewport}) => {
		// The page learns of a new layout only after a frame.
		for (let frames = 0; frames < 2; frames++) await new Promise((resolve) => requestAnimationFrame(resolve));
		const size = document.querySelector("#map-facts").textContent.replaceAll(",", "").match(/(\d+) × (\d+)/);
		const box = document.querySelector("#board").getBoundingClientRect();
		const viewport = new Viewport();
		viewport.resize(box.width, box.height);
		viewport.fit({width: Number(size[1]), height: Number(size[2])});
		const {x, y} = viewport.toScreen({x: $$, y: $$});
		return {x: x + box.left, y: y + box.top};
	})`, x, y)
}

func (p *tab) tool() string {
	p.t.Helper()
	return eval[string](p, `document.querySelector("#tools :checked").value`)
}

func (p *tab) take(tool string) {
	p.t.Helper()
	selector := "#tools [value=" + tool + "]"
	if !eval[bool](p, `document.querySelector($$).checkVisibility()`, selector) {
		p.click("#more-tools")
	}
	if p.tool() != tool {
		p.click(selector)
	}
}

// stroke drags a tool over the map with the mouse, and waits for the new answer.
func (p *tab) stroke(tool string, fromX, fromY, toX, toY float64) {
	p.t.Helper()
	p.take(tool)
	p.check(p.browser.drag(p.spot(fromX, fromY), p.spot(toX, toY)))
	p.settle()
}

func (p *tab) dab(tool string, x, y float64) {
	p.t.Helper()
	p.take(tool)
	p.check(p.browser.drag(p.spot(x, y)))
	p.settle()
}

// download clicks a button, and returns the file of that name.
func (p *tab) download(selector, name string) string {
	p.t.Helper()
	path := filepath.Join(p.browser.downloads(), name)
	_ = os.Remove(path)
	p.click(selector)
	var content []byte
	eventually(p.t, "the download of "+name, func() bool {
		content, _ = os.ReadFile(path)
		return len(content) > 0
	})
	return string(content)
}

// input returns one of the command's files.
func (p *tab) input(name string) string {
	p.t.Helper()
	return p.download(fmt.Sprintf("#inputs [title=%q]", "Download "+name), name)
}

// commandIsTrue runs the page's command on the files that the page offers, and
// compares its output with the page's own, which is downloaded as name.
func (p *tab) commandIsTrue(name string) {
	p.t.Helper()
	for _, file := range eval[[]string](p, `[...document.querySelectorAll("#inputs button")].map((b) => b.textContent)`) {
		p.input(file)
	}
	line := p.text("#command")
	if got, want := p.download("#download-json", name), command(p.t, p.browser.downloads(), line); got != want {
		p.t.Errorf("%s:\n   the page gave %.300s\nthe command gave %.300s", line, got, want)
	}
}
