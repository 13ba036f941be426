package reports_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/reports"
)

// reading returns the text of all that a selector finds, folded or not, with single spaces between its parts.
func (b browser) reading(selector string) string {
	b.t.Helper()
	return evaluate[string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].flatMap((found) => {
		const texts = [], walker = document.createTreeWalker(found, NodeFilter.SHOW_TEXT);
		for (let node; node = walker.nextNode();) if (!node.parentElement.closest("script")) texts.push(node.data);
		return texts;
	}).join(" ").replace(/\s+/g, " ").trim()`, selector))
}

func (b browser) expectToRead(selector string, texts ...string) {
	b.t.Helper()
	got := b.reading(selector)
	for _, text := range texts {
		if !strings.Contains(got, text) {
			b.t.Errorf("%s lacks %q in %q", selector, text, got)
		}
	}
}

func (b browser) expectNotToRead(selector, text string) {
	b.t.Helper()
	if got := b.reading(selector); got == "" || strings.Contains(got, text) {
		b.t.Errorf("%s is empty or has %q: %q", selector, text, got)
	}
}

// saved returns the lines of the file that a table's CSV button gives.
func (b browser) saved(table string) []string {
	b.t.Helper()
	return strings.Split(strings.TrimSpace(evaluate[string](b, `{
		const link = document.querySelector("`+table+` .csv");
		link.addEventListener("click", (click) => click.preventDefault());
		link.click();
		fetch(link.href).then((file) => file.text())
	}`)), "\n")
}

// sumsBy adds up a column of a CSV file by another, to the cent.
func (s site) sumsBy(t *testing.T, file, key, column string) map[string]string {
	t.Helper()
	keys, sums, texts := s.column(t, file, key), map[string]float64{}, map[string]string{}
	for i, text := range s.column(t, file, column) {
		amount, _ := strconv.ParseFloat(text, 64)
		sums[keys[i]] += amount
		texts[keys[i]] = fmt.Sprintf("%.2f", sums[keys[i]])
	}
	return texts
}

func TestFleetPagesDoNotMislead(t *testing.T) {
	lake := laketest.Ingest(t, laketest.Folder(t, awkwardFleet()))
	fleet := write(t, reports.Options{Lake: lake}, awkwardConfig)
	fleet.expectLiveLinks(t)
	tab := newBrowser(t).tab
	for name, check := range map[string]func(browser, site){
		"overview": checkOverview, "failures": checkFailures, "owners": checkOwners, "skew": checkSkew,
		"tables": checkTables, "capacity": checkCapacity, "statements": checkStatements, "print": checkPrint,
	} {
		t.Run(name, func(t *testing.T) { check(browser{t, tab}, fleet) })
	}

	t.Run("one owner's report", func(t *testing.T) {
		options := reports.Options{Lake: lake, Where: "owner = 'ml'", Since: "all", Until: "2026-12-12"}
		b, own := browser{t, tab}, write(t, options, awkwardConfig)
		// The run of 1970 lies before every statement, so the count cannot be known to be whole.
		if own.RunsOutside != 3 || !own.MayLeaveOutMore {
			t.Errorf("the summary is %+v", own.Summary)
		}
		b.open(own, "index.html")
		b.expectToRead("main", "leaves out at least 3 runs matching", "Sep 1 – Dec 11, 2026")
		b.open(own, own.named("cohorts/ml-open")[0])
		b.expectToRead("#runs", "1970")
		b.expectToRead("#history", "A second run in the window would fill this")
		b.open(own, "chargeback.html")
		b.expectToRead("#by-owner", "Of unknown cost, and so not in the total: 1 run.", "for the platform: 1 run.")
		b.expectNotToRead("main", "finance")
	})
}

func checkOverview(b browser, fleet site) {
	b.open(fleet, "index.html")
	b.expectToRead("#news > .note", "Since 2026-12-19 13:00: 21 runs ended", "12 failed")
	b.expectToRead("#news > .cards",
		"marathon-20261218-2300 failed Disk full. No space left on device New Dec 20, 10:00",
		"The last of 5 runs like it, of flaky")
	b.expect(`document.querySelectorAll("#news .cards > li").length === 8`) // with six other failures of that day
	b.expectToRead("main > section:first-of-type", "speed on the same data (+$7.00)", "backfill (−$9.00)",
		"damaged or has gaps for 1 run", "1 file could not be read whole")
	b.expectToRead("#days .legend", "handover", "backfill")
	b.expectToRead("#use .legend", "backfill")
	b.expectNotToRead("#skew", "mended")
}

func checkFailures(b browser, fleet site) {
	b.open(fleet, "failures.html")
	b.expectToRead("#groups", "These are the first 30 of 38.", "sharedxgk and 2 more", "marathon · 2026-12-20 10:00")
	b.expectToRead("#runs tbody tr:nth-child(6)", "marathon")
	if groups := b.saved("#all-groups"); len(groups) != 1+38 || !strings.Contains(groups[1], "sharedxhg") {
		b.t.Errorf("the groups are %q", groups)
	}
}

func checkOwners(b browser, fleet site) {
	b.open(fleet, "cost.html")
	b.expectToRead("#cohorts tbody tr:first-child", "handover $28.00", "finance ($14.00), ml ($14.00)")
	byCohort, byRun := fleet.sumsBy(b.t, "cohorts", "owner", "cost_usd"), fleet.sumsBy(b.t, "runs", "owner", "cost_usd")
	if fmt.Sprint(byCohort) != fmt.Sprint(byRun) {
		b.t.Errorf("by cohort the owners have %v, and by run %v", byCohort, byRun)
	}
}

func checkSkew(b browser, fleet site) {
	for _, file := range []string{"skew", "spill"} {
		stages := fleet.column(b.t, file, "stage_id")
		if slices.Sort(stages); !slices.Equal(stages, []string{"0", "0", "1", "1"}) {
			b.t.Errorf("%s.csv has the stages %v", file, stages)
		}
	}
	byStage := fleet.sumsBy(b.t, "skew", "name", "saving_ms")
	if byStage["ml-open-20261209"] != "43000.00" {
		b.t.Errorf("the stages save %v ms, and the finding 43 s", byStage)
	}
	b.open(fleet, "skew.html")
	b.expectToRead("#stages", "ml-open 0 critical", "mended 0 resolved")
	b.expectToRead(".figures", "Time at stake 43 s")
	b.expectNotToRead("#tasks", "mended")
	b.expectToRead("#stages th[data-key=median_ms]", "Median run time")
	b.expectToRead("#stages tbody tr:first-child", "40 s 2.0 s")
	b.follow(`#stages tbody a[href*='#stage-']`)
	b.expectToRead("details:target", "Whole time Run time", "median 3.0 s 2.0 s")
}

func checkTables(b browser, fleet site) {
	b.open(fleet, "runs.html")
	b.do(chromedp.SendKeys(chromedp.CSS("#runs input"), "F0000001-0000"))
	b.expect(`document.querySelectorAll("#runs tbody tr").length === 1`)
	b.expectToRead("#runs tbody", "backfill-20261210")

	b.open(fleet, "failures.html")
	b.do(chromedp.SendKeys(chromedp.CSS("#runs input"), "flaky"),
		chromedp.Click(chromedp.CSS("#runs th[data-key=started_at] button")))
	const header = "name,status,cost_usd,cost_basis,started_at,duration_ms,failure_cause,cohort,owner"
	before := b.saved("#runs")
	if len(before) != 1+5 || before[0] != header || !slices.IsSorted(before[1:]) {
		b.t.Errorf("saved %q", before)
	}
	b.expectToRead("#runs .file", "failures.csv")
	// A page that listens for unload is built anew after Back, as one is that has left the browser's cache.
	evaluate[bool](b, `addEventListener("unload", () => {}); window.isFirstVisit = true`)
	b.follow(`nav a[href='data.html']`)
	b.do(chromedp.NavigateBack())
	b.expect(`!window.isFirstVisit && document.querySelector("#runs input")?.value === "flaky" && ` +
		`document.querySelectorAll("#runs tbody tr").length === 5`)
	if after := b.saved("#runs"); !slices.Equal(after, before) {
		b.t.Errorf("after Back the rows are %q", after)
	}
}

func checkCapacity(b browser, fleet site) {
	b.open(fleet, "capacity.html")
	b.expectToRead("#limits", "Already reached, on 2026-09-01 and on 22 days since, most recently on 2026-12-20.")
	b.expectToRead("#scenarios tbody tr:nth-child(3)", "The top fixes", "unknown not within 12 months")
}

func checkStatements(b browser, fleet site) {
	b.open(fleet, "cost.html")
	b.expectToRead(".notice", "from Dec 1, 09:00 until Jan 1, 09:00 in Asia/Tokyo")
	b.open(fleet, "chargeback.html")
	b.expectToRead(".notice", "Cost goes by days in Asia/Tokyo and Chargeback by months in UTC")
	b.expectToRead(".figures", "November 2026 $5.80 Part of the month")
	b.expectToRead("#by-owner", "no run from 2026-11-01 to 2026-11-29", longTeam+" $0.05 in December")
	b.expectToRead("#queries tbody tr:first-child", "Outside SQL handover $28.00")
	b.do(chromedp.Click(chromedp.CSS(`#by-owner a[href*='2026-12-owner-ml']`)))
	b.expect(`document.querySelector("details:target table")?.checkVisibility()`)
	b.expectToRead("details:target", "handover 13 $13.00 backfill 1 $9.00", "unpriced 1 –")
	b.do(chromedp.Click(chromedp.CSS("#by-owner .more")))
	b.expectToRead("#by-owner tbody", longTeam+" $0.05 <0.1%")

	lines, jobs := fleet.sumsBy(b.t, "chargeback", "charged_to", "amount_usd"),
		fleet.sumsBy(b.t, "chargeback_jobs", "charged_to", "amount_usd")
	for owner, amount := range lines {
		if owner != "" && jobs[owner] != amount {
			b.t.Errorf("%s is charged %s for jobs of %s", owner, amount, jobs[owner])
		}
	}
}

func checkPrint(b browser, fleet site) {
	const lines = `document.querySelector("#by-owner tbody").rows.length`
	const closed = `document.querySelectorAll("main details:not([open])").length`
	b.open(fleet, "chargeback.html")
	evaluate[bool](b, `addEventListener("beforeprint", () => window.printed = [`+lines+`, `+closed+`].join()); true`)
	if _, err := chromedp.Run(b.tab, chromedp.PrintToPDF()); err != nil {
		b.t.Fatal(err)
	}
	b.expect(`window.printed === "39,0" && ` + lines + ` === 12 && ` + closed + ` > 0`)

	setMedia := func(media string) {
		_, err := chromedp.Call(b.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media})
		if err != nil {
			b.t.Fatal(err)
		}
	}
	b.do(chromedp.Click(chromedp.CSS("#by-owner .more")))
	setMedia("print")
	defer setMedia("")
	b.expect(`[...document.querySelectorAll("td")].every((cell) => cell.scrollWidth <= cell.clientWidth + 1)`)
	// A button that has a box of its own is missing from the heading row on later pages.
	b.expect(`[...document.querySelectorAll("th button")].every((button) => button.getClientRects().length === 0)`)
}
