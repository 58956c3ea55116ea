package report

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

func TestThePageInChromium(t *testing.T) {
	browser := startChromium(t)
	for _, test := range []struct {
		name string
		run  func(*tab)
	}{
		{"it opens on the findings", opensOnFindings},
		{"a finding's cases are one click away", findingShowsItsCases},
		{"findings are filtered and searched", findingsAreFiltered},
		{"a finding has a link", findingHasALink},
		{"devices share a finding", devicesShareAFinding},
		{"a fixed bug is not hidden by the findings", fixedBugIsShown},
		{"a focused row lets keys through", focusedRowLetsKeysThrough},
		{"a failure has a link", failureHasALink},
		{"a changed address is followed", changedAddressIsFollowed},
		{"filters survive a reload", filtersSurviveAReload},
		{"a filter starts at the top", filterStartsAtTheTop},
		{"counts follow the search", countsFollowTheSearch},
		{"search by name and glob", searchByNameAndGlob},
		{"crashes have a filter", crashesHaveAFilter},
		{"a narrow screen keeps names whole", narrowScreenKeepsNamesWhole},
		{"Copy stays on one line", copyStaysOnOneLine},
		{"Copy copies and resets", copyCopiesAndResets},
		{"a plot marks its worst point", plotMarksItsWorstPoint},
		{"a plot shows what is over the bound", plotShowsWhatIsOverTheBound},
		{"image differences are shown", imageDifferencesAreShown},
		{"several devices make a table", severalDevicesMakeATable},
		{"100,000 results are drawn a page at a time", manyResultsAreDrawnByPages},
		{"hostile text stays text", hostileTextStaysText},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(newTab(browser, t)) })
	}
}

// mixed returns a run without findings, so that its page opens on the cases.
func mixed() *Run {
	failed := func(name string, status result.Status, verdict result.Verdict, message string) *result.Result {
		repeat := "utest_run " + name + " --baseline none --seed 1 --device 0 --driver /opt/drivers/nightly/lib/libOpenCL.so"
		return &result.Result{Name: name, Status: status, Verdict: verdict, Message: message, Repeat: repeat}
	}
	return &Run{Run: result.Run{Device: result.Device{Name: "one"}}, Finished: true, Results: []*result.Result{
		failed("api/error/clBuildProgram/null_device", result.Crash, result.VerdictCrash, "died using a null device"),
		failed("api/image/read/1d_buffer", result.Crash, result.VerdictExpectedFail, "died"),
		failed("api/wait", result.Timeout, result.VerdictTimeout, "no result"),
		failed("builtin/sin/double", result.Fail, result.VerdictFail, "a * b is wrong"),
		failed("builtin/sin/float", result.Fail, result.VerdictFail, "got 1, want 2"),
		{Name: "builtin/sin/float16", Status: result.Pass},
		{Name: "builtin/tan/float", Status: result.Pass},
	}}
}

const sinRule = "https://registry.khronos.org/OpenCL/specs/unified/html/OpenCL_C.html#table-ulp-float-math"

func withFindings() *Run {
	run := mixed()
	sin := run.Results[4]
	run.Findings = []result.Finding{
		{
			ID: "sin", Severity: result.SeverityWrong, Title: "sin is wrong", Example: "sin of 0 gives 1", Repeat: sin.Repeat,
			Checks: "sin is within 4 ulp", Rule: sinRule, SeenOn: []string{"PoCL 3.1", "PoCL 7.1"},
			Cases:  []string{"builtin/sin/float", "builtin/sin/double"},
			Places: []result.Place{{Result: sin, Failure: result.Failure{Part: "16", Text: "lane 3 is wrong"}}},
		},
		{ID: "read", Severity: result.SeverityCrash, Title: "a read crashes", Known: true, Cases: []string{"api/image/read/1d_buffer"}},
		{ID: "wait", Severity: result.SeverityCrash, Title: "a wait hangs", Cases: []string{"api/wait"}},
		{ID: "null", Severity: result.SeverityMinor, Title: "a null device crashes", Cases: []string{"api/error/clBuildProgram/null_device"}},
	}
	return run
}

func opensOnFindings(b *tab) {
	b.open(withFindings())
	b.expect(`all(".title, h2")`, "sin is wrong,a wait hangs,a null device crashes,Known: the baseline expects these,a read crashes")
	b.expect(`all(".severity")`, "wrong,crash,minor,crash")
	b.expect(`all(".standing")`, "seen before,new,new,known")
	b.expect(`all(".example, .seen-on")`, "sin of 0 gives 1,Seen on PoCL 3.1, PoCL 7.1")
	b.expect(`[all(".rule a"), one(".rule a").href]`, "sin is within 4 ulp,"+sinRule)
	b.expect(`all("#lead")`, "3 unexpected findings, 2 new. The baseline expects 1 known bug. ")
	b.expect(`performance.getEntriesByType("resource").length`, "0")
}

func findingShowsItsCases(b *tab) {
	run := withFindings()
	run.Findings[3].Cases = append(run.Findings[3].Cases, "builtin/sin/float")
	b.open(run)
	b.expect(`all(".name")`, "")
	b.click(".title")
	b.expect(`all(".name")`, "builtin/sin/float,builtin/sin/double")
	b.expect(`all(".summary")`, "lane 3 is wrong,a * b is wrong")
	b.click(".name")
	b.expect(`all(".details pre")[0]`, "got 1, want 2")
	b.expect(`all(".share, .finding-link")`, "The parts that this finding explains: 16,a null device crashes")

	b.eval(`one("summary").focus()`)
	b.press(kb.Enter)
	b.expect(`all(".name")`, "")
}

func findingsAreFiltered(b *tab) {
	b.open(withFindings())
	b.click(`[aria-label=severity] [value=crash]`)
	b.expect(`all(".title")`, "a wait hangs,a read crashes")
	b.click(`[value=new]`)
	b.expect(`all(".title")`, "a wait hangs")
	b.expect(`all("#filters button")`, "wrong 0,crash 1,minor 1,new 1,seen before 0,known 1")

	b.search("builtin/*/double")
	b.expect(`all("#note, .tab")`, "Findings 1,Cases 1,No finding matches. Show all findings")
	b.click("#tab-cases")
	b.expect(`all(".name")`, "builtin/sin/double")
	b.click(".finding-link")
	b.expect(`all(".title")`, "sin is wrong")
}

func findingHasALink(b *tab) {
	b.open(withFindings())
	b.click(".permalink")
	b.expect(`[location.hash, all(".title, .name")]`, "#finding=sin,sin is wrong,builtin/sin/float,builtin/sin/double")
	b.openAfresh("#finding=wait")
	b.expect(`all(".title, .name")`, "a wait hangs,api/wait")
	b.openAfresh("#finding=gone")
	b.expect(`all("#note")`, "This run has no finding gone. Show all findings")
}

func devicesShareAFinding(b *tab) {
	one, two := withFindings(), withFindings()
	two.Device.Index, two.Findings = 1, two.Findings[1:2]
	two.Findings[0].Known = false
	b.open(one, two)
	b.expect(`all(".title")`, "sin is wrong,a read crashes,a wait hangs,a null device crashes")
	b.expect(`all(".found-on")[1]`, "Found on one · device 0 (known), one · device 1 (new)")
}

func fixedBugIsShown(b *tab) {
	run := withFindings()
	run.Results[6].Verdict = result.VerdictImprovement
	b.open(run)
	b.click("#lead a")
	b.expect(`all(".name, td.status")`, "builtin/tan/float,fixed")
}

func focusedRowLetsKeysThrough(b *tab) {
	b.open(synthetic("one", 200))
	b.eval(`one(".case").focus()`)
	b.press(kb.PageDown)
	b.expect(`scrollY > 0`, "true")

	b.eval(`getSelection().selectAllChildren(one(".name"))`)
	b.press("c", chromedp.ModifierCtrl)
	if got := strings.TrimSpace(b.clipboard()); got != "builtin/f000000/float" {
		b.Errorf("Ctrl+C copied %q", got)
	}

	b.eval(`one(".case").focus()`)
	b.press(kb.Enter)
	b.expect(`all(".details").length`, "1")
	b.press(" ")
	b.expect(`all(".details").length`, "0")
	b.press(kb.Tab + kb.Tab) // past the row's link
	b.expect(`document.activeElement.firstChild.textContent`, "builtin/f000001/float")
}

func failureHasALink(b *tab) {
	const odd = "tests/a b.cl/50% & #1+x=y"
	run := mixed()
	run.Results[2].Name = odd
	b.open(run)
	b.expect(`all(".case a").length`, "7")
	b.openAfresh(b.eval(fmt.Sprintf(`document.querySelectorAll(".case a")[all(".name").indexOf(%q)].hash`, odd)))
	b.expect(`[all(".name"), all(".details pre")[0]]`, odd+",no result")
	b.eval(`location.hash = "case=builtin/sin/float"`) // another name begins with this one
	b.expect(`[all(".name"), all(".details pre")[0]]`, "builtin/sin/float,got 1, want 2")

	b.open(synthetic("one", 200))
	b.click(".case:nth-child(150) a")
	b.expect(`all(".name")`, "builtin/f000149/float")
	b.eval(`history.back()`)
	b.expect(`all(".name").length == 200 && box(".case:nth-child(150)").top > 0 && box(".case:nth-child(150)").top < innerHeight`, "true")
}

func changedAddressIsFollowed(b *tab) {
	b.open(mixed())
	b.eval(`location.hash = "sin%2Fdouble"`) // as the first release wrote it
	b.expect(`[one("#search").value, all(".name")]`, "sin/double,builtin/sin/double")
	b.eval(`location.hash = "view=cases&only=pass"`)
	b.expect(`[one("#search").value, all(".name")]`, ",builtin/sin/float16,builtin/tan/float")
	b.eval(`history.back()`)
	b.expect(`all(".name")`, "builtin/sin/double")
	b.eval(`location.hash = "view=constructor&q=%"`)
	b.expect(`all("#note")`, "No case matches. Show all cases")
}

func filtersSurviveAReload(b *tab) {
	b.open(mixed())
	b.press("/")
	b.expect(`document.activeElement.id`, "search")
	b.search("sin/")
	b.click(`[value=pass]`)
	b.load(chromedp.Reload())
	b.expect(`[one("#search").value, all(".name"), one("[aria-pressed=true]").value]`, "sin/,builtin/sin/float16,pass")
}

func filterStartsAtTheTop(b *tab) {
	const firstRowInSight = `box(".case").top >= box("#controls").bottom && box(".case").bottom < innerHeight`
	b.open(synthetic("one", 1000))
	b.eval(`scrollTo(0, 3000)`)
	b.click(`[value=pass]`)
	b.expect(firstRowInSight, "true")
	b.eval(`scrollTo(0, 3000)`)
	b.search("f000")
	b.expect(firstRowInSight, "true")
}

func countsFollowTheSearch(b *tab) {
	b.open(mixed())
	b.search("builtin/sin")
	b.expect(`all("#filters :is([value=unexpected], [value=known], [value=pass])")`, "unexpected 2,known 0,pass 1")
}

func searchByNameAndGlob(b *tab) {
	const sins = "builtin/sin/double,builtin/sin/float,builtin/sin/float16"
	b.open(mixed())
	for _, test := range [][2]string{
		{"sin", "api/error/clBuildProgram/null_device," + sins}, // its message has "using"
		{"name:sin", sins},
		{"builtin/*/float", "builtin/sin/float,builtin/tan/float"},
		{"*/s?n/", sins},
		{"api/*clbuild*null*", "api/error/clBuildProgram/null_device"},
		{"sin/*", ""},
		{"*float WANT", "builtin/sin/float"},
		{`"a * b"`, "builtin/sin/double"},
		{"*(.[+", ""},
		{strings.Repeat("*?", 18) + "*!", ""},
	} {
		b.search(test[0])
		b.expect(`all(".name")`, test[1])
	}
}

func crashesHaveAFilter(b *tab) {
	run := mixed()
	run.Results[3].Status, run.Results[3].Verdict = result.Crash, result.VerdictKnownFlake
	b.open(run)
	b.expect(`all("#filters :is([value=crash], [value=timeout])")`, "crash 3,timeout 1")
	b.click(`[value=crash]`)
	b.expect(`all("td.status")`, "crash,flaky crash,known crash")
	b.click(`[value=unexpected]`)
	b.expect(`all(".name")`, "api/error/clBuildProgram/null_device")
}

func narrowScreenKeepsNamesWhole(b *tab) {
	const fits = `document.documentElement.scrollWidth <= document.documentElement.clientWidth`
	const nameOnOneLine = `((text) => (text.selectNodeContents(one(".name")), text.getBoundingClientRect().height < 25))(new Range())`
	b.resize(390)
	b.open(mixed())
	b.expect(nameOnOneLine+" && "+fits, "true")
	b.open(mixed(), mixed(), mixed())
	b.expect(nameOnOneLine+" && "+fits+` && box(".case").height < 60`, "true")
	b.open(withFindings())
	b.click(".title")
	b.expect(nameOnOneLine+" && "+fits, "true")
}

func copyStaysOnOneLine(b *tab) {
	b.resize(390)
	b.open(mixed())
	b.expect(`box(".details button").height < 30 && box(".details button").right < innerWidth`, "true")
}

func copyCopiesAndResets(b *tab) {
	run := mixed()
	b.open(run)
	// A slow machine might miss a label that lasts a moment, so each is recorded.
	b.eval(`(window.labels = [], new MutationObserver((changes) => labels.push(changes[0].target.textContent))
		.observe(one(".details button"), {childList: true}))`)
	b.click(".details button")
	if got := strings.TrimSpace(b.clipboard()); got != run.Results[0].Repeat {
		b.Errorf("copied %q", got)
	}
	b.expect(`labels`, "Copied,Copy")
}

// measured returns a run of accuracy in which cos is within its bound, and exp has these errors at 1, 2, 4 and so on.
func measured(errors ...float64) *Run {
	of := func(function string, errors ...float64) *result.Result {
		a := result.Accuracy{Function: function, Type: "float", Inputs: 1 << 60, Bound: new(3.0)}
		for i, ulp := range errors {
			a.Points = append(a.Points, result.ErrorPoint{Input: fmt.Sprint(1 << i), X: math.Ldexp(1, i), ULP: ulp})
		}
		a.Worst = worstOf(a.Points, 0)
		a.Failures = uint64(lo.CountBy(errors, func(ulp float64) bool { return ulp > 3 }))
		status := lo.Ternary(a.Failures > 0, result.Fail, result.Pass)
		return &result.Result{Name: "accuracy/" + function, Status: status, Accuracy: []result.Accuracy{a}}
	}
	return &Run{Finished: true, Results: []*result.Result{of("cos", 0.5, 1), of("exp", errors...)}}
}

func plotMarksItsWorstPoint(b *tab) {
	const ringed = `[...one(".plot").querySelectorAll(".point")].filter((point) =>
		["cx", "cy"].every((at) => point.getAttribute(at) == one(".worst circle").getAttribute(at))).map((point) => point.textContent)`
	const labelInside = `((label, chart) => label.left >= chart.left && label.right <= chart.right && label.top >= chart.top)
		(box(".worst text"), box(".plot svg"))`
	b.open(measured(0.5, 7.25, 1))
	b.expect(`all(".worst text")`, "worst: 7.25 ulp,worst: 1 ulp")
	b.expect(ringed, "7.25 ulp at 2")

	b.resize(390)
	b.open(measured(0.5, 1e30, math.MaxFloat64))
	b.expect(ringed, "∞ ulp at 4")
	b.expect(labelInside, "true")
}

func plotShowsWhatIsOverTheBound(b *tab) {
	b.open(measured(0.5, 3, 3.5, 1e9))
	b.expect(`all(".plot figcaption")[0]`, "exp(float): worst 1.00e+9 ulp at 8; bound 3; 1,152,921,504,606,846,976 inputs; 2 wrong")
	b.expect(`all(".plot.unexpected strong, .over")`, "exp(float),3.5 ulp at 4,1.00e+9 ulp at 8")
	b.expect(`[...one(".plot").querySelectorAll(".point")].map((point) => Math.sign(one(".bound").y1.baseVal.value - point.cy.baseVal.value))`,
		"-1,0,1,1")
	b.expect(`getComputedStyle(one(".over")).fill != getComputedStyle(one(".point")).fill`, "true")

	b.openAfresh("#case=accuracy/cos")
	b.click(".plot-link")
	b.expect(`all(".plot strong")`, "cos(float)")
}

func imageDifferencesAreShown(b *tab) {
	run := withFindings()
	for i, label := range []string{"got", "want", "difference"} {
		picture := image.NewGray(image.Rect(0, 0, 5, 3))
		picture.SetGray(4, 2, color.Gray{Y: uint8(10 * (i + 1))})
		var data bytes.Buffer
		lo.Must0(png.Encode(&data, picture))
		run.Results[4].Images = append(run.Results[4].Images, result.Image{Label: label, PNG: data.Bytes()})
	}
	b.resize(390)
	b.open(run)
	b.click(".title")
	b.click(".name")
	b.expect(`all(".image figcaption")`, "got,want,difference")
	b.expect(`Promise.all([...document.images].map(async (image) => {
		await image.decode();
		const canvas = new OffscreenCanvas(5, 3).getContext("2d");
		canvas.drawImage(image, 0, 0);
		return canvas.getImageData(4, 2, 1, 1).data[0];
	}))`, "10,20,30")
	b.expect(`[box("img").width > 200, box("img").right < innerWidth, getComputedStyle(one("img")).imageRendering]`, "true,true,pixelated")
}

func severalDevicesMakeATable(b *tab) {
	one, two := synthetic("one", 4), synthetic("two", 3)
	two.Results[1].Status = result.Crash
	b.open(Merge([]*Run{one, two})...)
	b.expect(`all("th")`, "Case,one,two")
	b.click("#differ")
	b.load(chromedp.Reload())
	b.expect(`all(".name, td.status")`, "builtin/f000001/float,pass,crash,builtin/f000003/float,pass,absent")
}

func manyResultsAreDrawnByPages(b *tab) {
	run := synthetic("one", 100_000)
	names := lo.Map(run.Results, func(r *result.Result, _ int) string { return r.Name })
	run.Findings = []result.Finding{{ID: "all", Severity: result.SeverityWrong, Title: "all is wrong", Cases: names}}
	b.open(run)
	b.expect(`all("h1")`, "100 unexpected results in 100,000 cases")
	b.expect(`all(".shown")`, "25 of 100,000 shown")
	b.click("#tab-cases")
	b.expect(`all("td.status").slice(99, 101)`, "fail,pass")
	b.click(".more")
	b.expect(`[all(".shown"), all(".case").length]`, "500 of 100,000 shown,500")
	b.search(`"GOT 54999"`)
	b.expect(`all(".name, .details pre")`, "builtin/f054999/float,got 54999\nwant 0,utest_run builtin/f054999/float")
}

func hostileTextStaysText(b *tab) {
	const intact = `[document.title, document.scripts.length, document.images.length, all("a:not([href^='#'])").length]`
	run := hostileRun()
	run.Results = append(run.Results, &result.Result{Name: "plain", Status: result.Pass})
	run.Findings = []result.Finding{{
		ID: hostile, Severity: result.SeverityWrong, Title: hostile, Example: hostile, Checks: hostile, Repeat: hostile,
		Rule: "javascript:document.title='owned'", SeenOn: []string{hostile}, Cases: []string{hostile},
	}}
	b.open(run)
	line := OneLine(hostile)
	b.expect(`all(".title, .example, .rule, .seen-on, .name, figcaption")`,
		strings.Join([]string{line, line, "Checks: " + line, "Seen on " + line, line, line}, ","))
	b.expect(`all(".details pre")`, strings.Repeat(","+Visible(hostile), 6)[1:])
	b.expect(intact, "1 unexpected result in 2 cases,2,1,0")
	b.click(".case .permalink")
	b.expect(`all(".finding-link")`, line)
	b.click("#tab-accuracy")
	b.expect(`all(".plot strong")`, line+"()")
	b.expect(intact, "1 unexpected result in 2 cases,2,0,0")
}
