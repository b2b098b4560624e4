package web

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// startBrowser returns the context of a headless Chromium that lasts as long as t.
func startBrowser(t *testing.T) context.Context {
	path := os.Getenv("CHROMIUM")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	const missing = "the page's tests need chromium on PATH, or the path of a Chrome in CHROMIUM"
	if path == "" && os.Getenv("CI") != "" {
		t.Fatal(missing)
	} else if path == "" {
		t.Skip(missing)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, closeAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		closeBrowser()
		closeAllocator()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// A tab shows the page of a server of its own, whose port gives it an empty storage.
type tab struct {
	*site
	ctx       context.Context
	downloads string
}

func openTab(chromium context.Context, t *testing.T) *tab {
	p := &tab{site: newSite(t), downloads: t.TempDir()}
	ctx, cancel := context.WithTimeout(chromium, 5*time.Minute)
	p.ctx = ctx
	messages, drained := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(drained)
		for m, err := range messages {
			// A refusal is logged as a failed request, and is the page's to show.
			if err == nil && (m.IsException() || m.Type == "error" && m.Source != "network") {
				t.Errorf("in the console: %v", m)
			}
		}
	}()
	t.Cleanup(func() {
		// Leaving the page ends its requests, which the server would wait for.
		_ = chromedp.Do(chromium, chromedp.Navigate("about:blank"))
		cancel()
		<-drained
	})
	p.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(p.url))
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: p.downloads,
	})
	if err != nil {
		t.Fatal(err)
	}
	p.settle()
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// eval returns the value of a script, in which each $$ is an argument as JSON.
func eval[T any](p *tab, script string, args ...any) T {
	p.t.Helper()
	for _, arg := range args {
		script = strings.Replace(script, "$$", string(must[[]byte](p.t)(json.Marshal(arg))), 1)
	}
	return must[T](p.t)(chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise)))
}

func (p *tab) text(selector string) string {
	p.t.Helper()
	return eval[string](p, `document.querySelector($$)?.textContent ?? ""`, selector)
}

// see waits until an element holds a text.
func (p *tab) see(selector, want string) {
	p.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !strings.Contains(p.text(selector), want); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%s is %q, without %q\n%s\n%s", selector, p.text(selector), want, p.text("#command"), p.text("#error"))
		}
	}
}

// settle waits until the last change is planned, shown and stored.
func (p *tab) settle() {
	p.t.Helper()
	p.see("body[data-state=ready] h1", "tilewalk")
}

// answers waits for the result, and checks its headline.
func (p *tab) answers(want string) {
	p.t.Helper()
	p.settle()
	if got := p.text("#headline"); got != want {
		p.t.Fatalf("the answer is %q, want %q\n%s\n%s", got, want, p.text("#command"), p.text("#error"))
	}
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// set enters a value in a field or a menu.
func (p *tab) set(selector, value string) {
	p.t.Helper()
	eval[bool](p, `Object.assign(document.querySelector($$), {value: $$}).dispatchEvent(new Event("change", {bubbles: true}))`, selector, value)
}

func (p *tab) example(title string) {
	p.t.Helper()
	before := p.text("#command")
	p.set("#examples", title)
	eventually(p.t, title, func() bool { return p.text("#command") != before })
	p.settle()
}

func (p *tab) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.settle()
}

// drop drops files on the page, and waits until the command names want.
func (p *tab) drop(want string, files ...part) {
	p.t.Helper()
	contents := map[string][]byte{}
	for _, f := range files {
		contents[f.file] = []byte(f.content)
	}
	eval[bool](p, `import("./js/base64.js").then(({fromBase64}) => {
		const dataTransfer = new DataTransfer();
		for (const [name, text] of Object.entries($$)) dataTransfer.items.add(new File([fromBase64(text)], name));
		return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
	})`, contents)
	p.see("#command", want)
	p.settle()
}

func (p *tab) paste(want, text string) {
	p.t.Helper()
	eval[bool](p, `{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", $$);
		document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
	}`, text)
	p.see("#command", want)
	p.settle()
}

// spot returns where a point of the map is in the window, while the whole map is shown.
func (p *tab) spot(x, y float64) (left, top float64) {
	p.t.Helper()
	at := eval[struct{ X, Y float64 }](p, `import("./js/viewport.js").then(async ({Viewport}) => {
		// The page learns of a new layout only after a frame.
		for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
		const size = document.querySelector("#map-facts").textContent.replaceAll(",", "").match(/(\d+) × (\d+)/);
		const box = document.querySelector("#board").getBoundingClientRect();
		const viewport = new Viewport();
		viewport.resize(box.width, box.height);
		viewport.fit({width: Number(size[1]), height: Number(size[2])});
		const {x, y} = viewport.toScreen({x: $$, y: $$});
		return {x: x + box.left, y: y + box.top};
	})`, x, y)
	return at.X, at.Y
}

// stroke drags a tool over the map with the mouse, and waits for the new answer.
func (p *tab) stroke(tool string, fromX, fromY, toX, toY float64) {
	p.t.Helper()
	p.click("#tools [value=" + tool + "]")
	x0, y0 := p.spot(fromX, fromY)
	x1, y1 := p.spot(toX, toY)
	p.do(
		chromedp.MouseEvent(chromedp.MousePressed, x0, y0, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, x1, y1, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, x1, y1, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
	p.settle()
}

func (p *tab) dab(tool string, x, y float64) {
	p.t.Helper()
	p.stroke(tool, x, y, x, y)
}

// download clicks a button, and returns the file of that name.
func (p *tab) download(selector, name string) string {
	p.t.Helper()
	path := filepath.Join(p.downloads, name)
	_ = os.Remove(path)
	p.click(selector)
	var content []byte
	eventually(p.t, "the download of "+name, func() bool {
		content, _ = os.ReadFile(path)
		return len(content) > 0
	})
	return string(content)
}

// commandIsTrue runs the page's command on the files that the page offers, and
// compares its output with the page's own, which is downloaded as name.
func (p *tab) commandIsTrue(name string) {
	p.t.Helper()
	for _, file := range eval[[]string](p, `[...document.querySelectorAll("#inputs button")].map((b) => b.textContent)`) {
		p.download(fmt.Sprintf("#inputs [title=%q]", "Download "+file), file)
	}
	line := p.text("#command")
	if got, want := p.download("#download-json", name), command(p.t, p.downloads, line); got != want {
		p.t.Errorf("%s:\n   the page gave %.300s\nthe command gave %.300s", line, got, want)
	}
}
