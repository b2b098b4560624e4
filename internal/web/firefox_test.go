package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// A firefox is a headless Firefox, driven by Marionette: WebDriver's commands as JSON
// over TCP, each with its length and a colon before it.
type firefox struct {
	conn    net.Conn
	replies *bufio.Reader
	sent    int
	folder  string
}

// startFirefox returns a browser that lasts as long as t.
func startFirefox(t *testing.T) *firefox {
	path := findBrowser(t, "FIREFOX", "firefox-esr", "firefox")
	f, profile := &firefox{folder: t.TempDir()}, t.TempDir()
	var prefs strings.Builder
	for name, value := range map[string]any{
		"marionette.port":             0, // It picks one, and names it in a file.
		"browser.download.folderList": 2,
		"browser.download.dir":        f.folder,

		"browser.download.alwaysOpenPanel": false,
		"network.dns.disabled":             true, // The tests need only an address.
		"dom.ipc.processPrelaunch.enabled": false,
	} {
		fmt.Fprintf(&prefs, "user_pref(%q, %s);\n", name, must[[]byte](t)(json.Marshal(value)))
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(prefs.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_HEADLESS_WIDTH=1280", "MOZ_HEADLESS_HEIGHT=900")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if f.conn == nil || f.call("Marionette:Quit", object{}, nil) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	})
	eventually(t, "Firefox to listen", func() bool {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if len(port) > 0 {
			f.conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return f.conn != nil
	})
	f.replies = bufio.NewReader(f.conn)
	must[[]byte](t)(f.read()) // Its greeting.
	if err := f.call("WebDriver:NewSession", object{"timeouts": object{"script": testPatience.Milliseconds()}}, nil); err != nil {
		t.Fatal(err)
	}
	return f
}

type object = map[string]any

func (f *firefox) read() ([]byte, error) {
	_ = f.conn.SetReadDeadline(time.Now().Add(testPatience))
	prefix, err := f.replies.ReadString(':')
	if err != nil {
		return nil, err
	}
	size, err := strconv.Atoi(strings.TrimSuffix(prefix, ":"))
	if err != nil {
		return nil, err
	}
	message := make([]byte, size)
	_, err = io.ReadFull(f.replies, message)
	return message, err
}

// call sends [0, id, command, parameters], and gets [1, id, error, result].
func (f *firefox) call(command string, parameters object, result any) error {
	f.sent++
	message, err := json.Marshal([]any{0, f.sent, command, parameters})
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(message), message); err != nil {
		return err
	}
	message, err = f.read()
	if err != nil {
		return err
	}
	var failure *struct{ Message string }
	if err := json.Unmarshal(message, &[]any{nil, nil, &failure, result}); err != nil {
		return err
	}
	if failure != nil {
		return fmt.Errorf("%s: %s", command, failure.Message)
	}
	return nil
}

func (f *firefox) watch(t *testing.T) {
	t.Cleanup(func() {
		if thrown, _ := f.run(`window.thrown`); string(thrown) != "null" {
			t.Errorf("the page threw %s", thrown)
		}
	})
}

func (f *firefox) downloads() string { return f.folder }

func (f *firefox) visit(url string) error {
	if err := f.call("WebDriver:Navigate", object{"url": url}, nil); err != nil {
		return err
	}
	_, err := f.run(`["error", "unhandledrejection"].forEach((type) => addEventListener(type, (e) => { window.thrown = String(e.reason ?? e.message); }))`)
	return err
}

func (f *firefox) run(script string) (json.RawMessage, error) {
	var result struct{ Value string }
	body := "return (async () => JSON.stringify((await (" + script + ")) ?? null))()"
	err := f.call("WebDriver:ExecuteScript", object{"script": body, "args": []any{}}, &result)
	return json.RawMessage(result.Value), err
}

func (f *firefox) perform(device string, actions []object) error {
	return f.call("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefox) drag(path ...spot) error {
	var actions []object
	for i, to := range path {
		actions = append(actions, object{"type": "pointerMove", "x": to.X, "y": to.Y, "duration": 0})
		if i == 0 {
			actions = append(actions, object{"type": "pointerDown", "button": 0})
		}
	}
	return f.perform("pointer", append(actions, object{"type": "pointerUp", "button": 0}))
}

// webDriverKeys has the codes of the keys that have no letter.
var webDriverKeys = strings.NewReplacer(
	kb.Enter, "\ue006", kb.Escape, "\ue00c",
	kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015",
)

func (f *firefox) keys(text string, control bool) error {
	const controlKey = "\ue009"
	var actions []object
	if control {
		actions = append(actions, object{"type": "keyDown", "value": controlKey})
	}
	for _, key := range webDriverKeys.Replace(text) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	if control {
		actions = append(actions, object{"type": "keyUp", "value": controlKey})
	}
	return f.perform("key", actions)
}
