package report

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/samber/lo"
)

// startChromium returns a browser that can look up no host. It fails the test if there is none.
func startChromium(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.StartTimeout(3*time.Minute), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-smooth-scrolling", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(browser); err != nil {
		t.Fatalf("the tests of the page need Chromium: %v", err)
	}
	return browser
}

// A tab is used as a reader would use it, with the browser's own events for keys and the mouse.
type tab struct {
	*testing.T
	ctx context.Context
	url string
}

func newTab(browser context.Context, t *testing.T) *tab {
	ctx, cancel := context.WithTimeout(browser, 3*time.Minute)
	t.Cleanup(cancel)
	b := &tab{T: t, ctx: ctx}
	b.resize(1280)
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b *tab) resize(width int64) { b.do(chromedp.EmulateViewport(width, 800)) }

// load waits for a new document. chromedp may take an earlier change of the address for the end of the load.
func (b *tab) load(step chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.eval(`window.replaced = true`)
	b.do(step)
	b.expect(`!window.replaced && document.readyState`, "complete")
}

func (b *tab) open(runs ...*Run) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "report.html")
	lo.Must0(os.WriteFile(path, []byte(render(WriteHTML, runs...)), 0o666))
	b.url = "file://" + path
	b.load(chromedp.Navigate(b.url))
}

// openAfresh loads the page as one who was sent its address would.
func (b *tab) openAfresh(fragment string) {
	b.Helper()
	b.load(chromedp.Navigate("about:blank"))
	b.load(chromedp.Navigate(b.url + fragment))
}

// try returns the value of a script as a string. In it, one(selector) is an element, all(selector) gives the texts of
// those that match and are shown, and box(selector) is where one is.
func (b *tab) try(script string) (string, error) {
	wrapped := fmt.Sprintf(`(async () => {
		const one = (s) => document.querySelector(s), box = (s) => one(s).getBoundingClientRect();
		const all = (s) => [...document.querySelectorAll(s)].filter((e) => e.checkVisibility()).map((e) => e.textContent);
		return String(await (%s));
	})()`, script)
	return chromedp.Run(b.ctx, chromedp.Evaluate[string](wrapped, chromedp.EvalAwaitPromise))
}

func (b *tab) eval(script string) string {
	b.Helper()
	value, err := b.try(script)
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return value
}

// expect waits for a script to give a value, since a browser scrolls and navigates in its own time.
func (b *tab) expect(script, want string) {
	b.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for {
		got, err := b.try(script)
		if err == nil && got == want {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s\n got %.300q, error %v\nwant %q", script, got, err, want)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// click puts the mouse on an element, and scrolls only if that is out of sight.
func (b *tab) click(selector string) {
	b.Helper()
	var x, y float64
	lo.Must(fmt.Sscanf(b.eval(fmt.Sprintf(`((s) => {
		if (box(s).top < 0 || box(s).bottom > innerHeight) one(s).scrollIntoView({block: "center"});
		const {x, y, width, height} = one(s).getClientRects()[0];
		return [x + width / 2, y + height / 2];
	})(%q)`, selector)), "%g,%g", &x, &y))
	b.do(chromedp.MouseClickXY(x, y))
}

func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// search replaces the text of the search box in one edit, as pasting does.
func (b *tab) search(text string) {
	b.Helper()
	b.eval(fmt.Sprintf(`((field) => (field.focus(), field.select(), document.execCommand("insertText", false, %q)))(one("#search"))`, text))
}

// clipboard pastes into a new field, and returns what arrives.
func (b *tab) clipboard() string {
	b.Helper()
	b.eval(`document.body.appendChild(document.createElement("textarea")).focus({preventScroll: true})`)
	b.press("v", chromedp.ModifierCtrl)
	return b.eval(`((field) => (field.remove(), field.value))(one("textarea"))`)
}
