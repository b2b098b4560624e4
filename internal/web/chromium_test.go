package web

import (
	"context"
	"encoding/json"
	"os"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// A chromium is one tab of a headless Chromium, driven by its DevTools protocol.
type chromium struct {
	ctx    context.Context
	folder string
}

// startChromium returns a browser that lasts as long as t.
func startChromium(t *testing.T) *chromium {
	path := findBrowser(t, "CHROMIUM", "chromium", "chromium-browser", "google-chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	c := &chromium{folder: t.TempDir()}
	ctx, closeAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		closeBrowser()
		closeAllocator()
	})
	c.ctx = ctx
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	_, err := chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllow, DownloadPath: c.folder,
	})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// anotherTab returns a second tab, which shares the first one's storage.
func (c *chromium) anotherTab(t *testing.T) *chromium {
	ctx, closeTab := chromedp.NewContext(c.ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return &chromium{ctx, c.folder}
}

func (c *chromium) do(steps ...chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(c.ctx, testPatience)
	defer cancel()
	return chromedp.Do(ctx, steps...)
}

func (c *chromium) watch(t *testing.T) {
	ctx, cancel := context.WithCancel(c.ctx)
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
		cancel()
		<-drained
	})
}

func (c *chromium) downloads() string { return c.folder }

func (c *chromium) visit(url string) error {
	return c.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(url))
}

func (c *chromium) run(script string) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(c.ctx, testPatience)
	defer cancel()
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string]("(async () => JSON.stringify((await ("+script+")) ?? null))()", chromedp.EvalAwaitPromise))
	return json.RawMessage(text), err
}

func (c *chromium) drag(path ...spot) error {
	first, last := path[0], path[len(path)-1]
	steps := []chromedp.Action[chromedp.Void]{chromedp.MouseEvent(chromedp.MousePressed, first.X, first.Y, chromedp.ButtonLeft, chromedp.ClickCount(1))}
	for _, to := range path[1:] {
		steps = append(steps, chromedp.MouseEvent(chromedp.MouseMoved, to.X, to.Y, chromedp.ButtonLeft))
	}
	return c.do(append(steps, chromedp.MouseEvent(chromedp.MouseReleased, last.X, last.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))...)
}

func (c *chromium) keys(text string, control bool) error {
	if control {
		return c.do(chromedp.KeyEvent(text, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	}
	return c.do(chromedp.KeyEvent(text))
}
