package reports_test

import (
	"html"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/embers/embers/internal/bucket/buckettest"
	"github.com/embers/embers/reports"
)

// submit types into a field, and waits for the page that Enter brings.
func (b browser) submit(selector, text string) {
	b.t.Helper()
	if _, err := chromedp.RunResponse(b.tab, chromedp.SendKeys(chromedp.CSS(selector), text+kb.Enter)); err != nil {
		b.t.Fatal(err)
	}
}

// expectIn waits for the first element that a selector finds to hold a text, in a page that fits its window.
func (b browser) expectIn(selector, text string) {
	b.t.Helper()
	b.expect("document.querySelector(`" + selector + "`)?.textContent.includes(`" + text + "`) && " +
		"document.documentElement.scrollWidth <= innerWidth")
}

func browseTheServer(t *testing.T, s served) {
	b := newBrowser(t)
	b.do(chromedp.EmulateViewport(390, 800), chromedp.Navigate(s.url))
	const search, firstRow = `.masthead input`, `.listing tbody tr`

	// From a search to a run, its stage and its tasks.
	b.submit(search, "A/B &")
	b.follow(firstRow + ` a`)
	b.expectIn("h1", awkwardName)
	b.follow(`#stages a[href^='stages.html']`)
	b.follow(firstRow + ` a`)
	b.expectIn("#tasks output", "Rows 1 to 100 of 250")
	b.follow(`#tasks th[data-key=duration_ms] a`)
	b.expectIn(firstRow+" td", "123")
	b.follow(`.pager span:last-child a`)
	b.expectIn("#tasks output", "Rows 201 to 250 of 250")
	b.expectIn(firstRow+" td", "49")
	b.submit(`input[name=executor]`, "3")
	b.expectIn("#tasks output", "Rows 1 to 50 of 50")
	b.expectIn(firstRow+" td", "123")

	// A line that is on no first page, and the lines around it.
	b.submit(search, "load-20261020")
	b.follow(firstRow + ` a`)
	b.follow(`#logs a[href^='logs.html']`)
	b.submit(`input[name=text]`, "PART</b> (140)")
	b.expectIn(".listing output", "Rows 1 to 1 of 1")
	b.follow(firstRow + ` a`)
	b.expectIn(firstRow, "wrote <b>part</b> (135)")
	b.expectIn(`tr:has([data-kind='this line'])`, "(140)")

	// A run by its table, and a cohort by its name.
	b.submit(search, "shop.t42")
	b.expectIn(firstRow, "table shop.t42")
	b.submit(search, "ledg")
	b.follow(`#cohorts tbody a`)
	b.expectIn("#runs tbody", "ledger-20261020")

	// The window and the owner stay as links are followed.
	b.do(chromedp.SendKeys(chromedp.CSS(`select[name=owner]`), "finance"))
	b.submit(`input[name=since]`, "28d")
	b.follow(`.masthead a[href^='runs.html']`)
	b.expect(`location.search === "?owner=finance&since=28d"`)
	b.expect(`document.querySelectorAll("#runs tbody tr").length === 1`)
}

// browseABucket opens a report where the emulator serves it, and compares it with the server's pages.
func browseABucket(t *testing.T, s served, cache string) {
	out := buckettest.Start(t, "gs").URL + "/report"
	home := os.Getenv("STORAGE_EMULATOR_HOST") + "/" + strings.TrimPrefix(out, "gs://")
	write := func(run, configYAML string) reports.Summary {
		summary, err := reports.Write(t.Context(), reports.Options{
			Lake: s.Lake, Config: configKeepingResults(t, cache, configYAML), Out: out, Run: run, KeepsResults: true,
		})
		if err != nil {
			t.Fatal(err)
		}
		return summary
	}
	write("", "report: {run_pages: 1, cohort_pages: 1}")
	alone := write("app-1", "server_url: http://embers.internal:8080")

	b := newBrowser(t)
	b.do(chromedp.Navigate(home + "/index.html"))
	b.expect(`document.querySelector("#days svg") !== null`)
	b.follow(`.masthead a[href='runs.html']`)
	b.follow(`#runs a[href^='runs/']`)
	b.unfoldAll()
	b.follow(`.masthead a[href='../runs.html']`)
	b.follow(`#runs a[href^='open.html#run=app-1']`)
	b.expectIn("#opener pre", "embers report --run app-1-")
	evaluate[string](b, `location.hash = "run=" + encodeURIComponent("it's $(x)")`)
	b.expectIn("#opener pre", `embers report --run 'it'\\''s $(x)'`)

	b.do(chromedp.Navigate(home + strings.TrimPrefix(alone.Index, out)))
	b.expect(`document.querySelector("#stages a[href^='http://embers.internal:8080/stage.html?']") !== null`)

	// Apart from their links, the two have the same figures in the same places.
	links := regexp.MustCompile(`(?s)^.*?(<section class="">)|<footer>.*|</?a\b[^>]*>| data-csv="[^"]*"`)
	for _, name := range []string{"/index.html", "/csv/runs.csv", "/csv/chargeback.csv"} {
		response, err := http.Get(home + name)
		if err != nil {
			t.Fatal(err)
		}
		written, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		want := links.ReplaceAllString(html.UnescapeString(string(written)), "$1")
		if got := links.ReplaceAllString(s.expect(t, name, 200, "").text, "$1"); got != want {
			t.Errorf("%s is served as\n%s\nbut written as\n%s", name, got, want)
		}
	}
}
