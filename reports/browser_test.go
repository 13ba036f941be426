package reports_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/reports"
)

// browser is a tab of headless Chromium. Its test fails if a page logs anything,
// throws, or asks the network, beyond loopback, for anything.
type browser struct {
	t   *testing.T
	tab context.Context
}

func newBrowser(t *testing.T) browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal("these tests need chromium on PATH: ", err)
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.WindowSize(1300, 900), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root, Chromium does not start with one
	)...)
	t.Cleanup(stop)

	var mutex sync.Mutex
	var faults []string
	tab, stop := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		if fault := faultIn(event); fault != "" {
			mutex.Lock()
			defer mutex.Unlock()
			faults = append(faults, fault)
		}
	}))
	t.Cleanup(func() {
		stop()
		mutex.Lock()
		defer mutex.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
	return browser{t, tab}
}

func faultIn(event any) string {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		return "thrown: " + event.ExceptionDetails.Exception.Description
	case *runtime.EventConsoleAPICalled:
		return "on the console: " + string(event.Args[0].Value)
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			return "logged: " + event.Entry.Text + " " + event.Entry.URL
		}
	case *network.EventRequestWillBeSent:
		scheme, _, _ := strings.Cut(event.Request.URL, ":")
		isLocal := strings.HasPrefix(event.Request.URL, "http://127.0.0.1:")
		if scheme != "file" && scheme != "data" && scheme != "blob" && !isLocal {
			return "requested: " + event.Request.URL
		}
	}
	return ""
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.tab, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) open(report site, page string) {
	b.t.Helper()
	b.do(chromedp.Navigate("file://" + filepath.Join(report.folder, page)))
}

// follow clicks the first link that a selector finds, and waits for its page.
func (b browser) follow(selector string) {
	b.t.Helper()
	b.expect(`document.querySelector("` + selector + `") !== null`)
	if _, err := chromedp.RunResponse(b.tab, chromedp.Click(chromedp.CSS(selector))); err != nil {
		b.t.Fatal(err)
	}
}

// expect waits for a condition in JavaScript to hold.
func (b browser) expect(condition string) {
	b.t.Helper()
	poll := chromedp.Poll[bool](condition, chromedp.WithPollingInterval(20*time.Millisecond),
		chromedp.WithPollingTimeout(20*time.Second))
	if _, err := chromedp.Run(b.tab, poll); err != nil {
		b.t.Fatalf("%s: %v", condition, err)
	}
}

// evaluate returns the value of a script, or of the promise that it ends in.
func evaluate[T any](b browser, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// unfoldAll opens every fold, and waits until all that they hid is drawn.
func (b browser) unfoldAll() {
	b.t.Helper()
	evaluate[[]bool](b, `[...document.querySelectorAll("details")].map((fold) => fold.open = true)`)
	b.expect(`[...document.querySelectorAll(".drawing")].every((drawing) => drawing.children.length > 0)`)
}

func browseTheFleet(t *testing.T, fleet site) {
	b := newBrowser(t)

	// From the overview to a fix, its cohort, its run and its stage.
	b.open(fleet, "index.html")
	b.follow(`#fixes a[href$='#fix-skew']`)
	b.expect(`location.pathname.includes("/cohorts/") && document.querySelector("li:target ` +
		`pre").textContent.includes("spark.sql.adaptive")`)
	b.follow(`li:target .links a`)
	b.expect(`location.pathname.includes("/runs/") && document.querySelector("#sql .node ` +
		`em").textContent.includes("skew")`)
	b.do(chromedp.Click(chromedp.CSS(`#diagnosis a[href^='#stage-']`)))
	b.expect(`document.querySelector("details[open]:target")?.innerText.includes("Slowest tasks")`)

	// Sorting by keyboard, filtering, and saving what is left.
	const (
		costs  = `[...document.querySelectorAll("#owner tbody tr")].map((row) => Number(row.cells[2].dataset.value))`
		byCost = `#owner th[data-key=cost_usd] button`
	)
	b.open(fleet, "cost.html")
	b.do(chromedp.Focus(chromedp.CSS(byCost)), chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.Enter))
	b.expect(costs + `.length > 2 && ` + costs + `.every((cost, at, all) => at === 0 || all[at - 1] < cost)`)
	b.do(chromedp.SendKeys(chromedp.CSS(`#movement input`), "SESSIONIZE"))
	b.expect(`document.querySelectorAll("#movement tbody tr").length === 1`)
	saved := evaluate[string](b, `
		const link = document.querySelector("#movement .csv");
		link.addEventListener("click", (click) => click.preventDefault());
		link.click();
		fetch(link.href).then((file) => file.text())`)
	if !regexp.MustCompile(`^cohort,before_usd,.*\nsessionize,[\d.]+,.*\n$`).MatchString(saved) {
		t.Errorf("saved %q", saved)
	}
	b.open(fleet, "runs.html")
	b.expect(`document.querySelectorAll("#runs tbody tr").length === 50`)
	b.do(chromedp.SendKeys(chromedp.CSS(`#runs select`), "failed"))
	b.expect(`new Set([...document.querySelectorAll("#runs tbody .badge")]` +
		`.map((badge) => badge.textContent)).size === 1`)

	// Every kind of page draws, and fits a phone.
	pages := []string{fleet.named("cohorts/")[0]}
	for _, name := range fleet.named("") {
		if filepath.Dir(name) == "." && filepath.Ext(name) == ".html" {
			pages = append(pages, name)
		}
	}
	for _, name := range fleet.named("runs/") {
		if strings.Contains(fleet.files[name], "Pattern.compile") {
			pages = append(pages, name)
			break
		}
	}
	b.do(chromedp.EmulateViewport(390, 800))
	for _, page := range pages {
		b.open(fleet, page)
		b.unfoldAll()
		b.expect(`document.documentElement.scrollWidth <= innerWidth`)
	}
	b.expect(`[...document.querySelectorAll(".flame button")]` +
		`.some((frame) => frame.textContent.includes("Pattern.compile"))`)
}

func TestTextFromLogsStaysText(t *testing.T) {
	const hostile = `</script><img src=x onerror="console.error('ran')">'{{.}}`
	recorded, err := filepath.Glob(filepath.Join(laketest.Recorded("exploding-join"), "app-*"))
	if err != nil || len(recorded) != 1 {
		t.Fatal(recorded, err)
	}
	events, err := os.ReadFile(recorded[0])
	if err != nil {
		t.Fatal(err)
	}
	quoted, _ := json.Marshal(hostile)
	var replacements []string
	for _, key := range []string{"App Name", "Stage Name", "Host", "description", "simpleString", "spark.app.name"} {
		replacements = append(replacements, `"`+key+`":"`, `"`+key+`":`+strings.TrimSuffix(string(quoted), `"`))
	}
	entry := `{"insertId":"1","timestamp":"2026-12-25T16:00:00Z","severity":"ERROR",` +
		`"logName":"projects/p/logs/dataproc.googleapis.com%2Foutput",` +
		`"resource":{"type":"cloud_dataproc_batch","labels":{"project_id":"p","location":"r","batch_id":` +
		string(quoted) + `}},"textPayload":` + string(quoted) + `}`
	lake := laketest.Ingest(t,
		laketest.Folder(t, map[string]string{
			"app": strings.NewReplacer(replacements...).Replace(string(events)), "entries.json": entry,
		}))

	report := write(t, reports.Options{Lake: lake, Since: "all"}, "")
	report.expectLiveLinks(t)
	b, shown := newBrowser(t), map[string]bool{}
	for _, page := range append(report.named("runs"), report.named("cohorts/")[0], "index.html", "findings.html") {
		b.open(report, page)
		b.unfoldAll()
		sections := evaluate[[]string](b, `
			for (const chart of document.querySelectorAll(".chart")) {
				const drawn = echarts.getInstanceByDom(chart);
				const dataIndex = drawn.getOption().series[0].data.length - 1;
				drawn.dispatchAction({ type: "showTip", seriesIndex: 0, dataIndex });
			}
			[...document.querySelectorAll("section, .tip")]
				.filter((part) => part.textContent.includes("<img src=x"))
				.map((part) => part.id || part.className)`)
		for _, section := range sections {
			shown[section] = true
		}
		b.expect(`document.images.length === 0`)
	}
	for _, section := range []string{"runs", "logs", "stages", "sql", "executors", "tip"} {
		if !shown[section] {
			t.Errorf("the hostile text was not shown in %s, so nothing was tried there", section)
		}
	}
}
