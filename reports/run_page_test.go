package reports_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/reports"
)

func TestTheRunAndCohortPages(t *testing.T) {
	written := laketest.Folder(t, map[string]string{
		"star": starJoin(), "clicks": stalledStream(), "crash.json": crashEntries(),
		"ours":   oneStage("handed-over", "etl", day(12, 18), 60_000),
		"theirs": oneStage("handed-over", "rival", day(12, 19), 7_200_000),
	})
	lake := laketest.Ingest(t, written, laketest.Recorded("skewed-join"), laketest.Recorded("exploding-join"))
	report := write(t, reports.Options{Lake: lake, Where: "owner is distinct from 'rival'"},
		"{floor_usd: 0, owners: [{creator: rival, owner: rival}]}")
	report.expectLiveLinks(t)
	shared := newBrowser(t)
	for _, check := range []struct {
		name, page string
		width      int64
		run        func(browser)
	}{
		{"ranks operators and names tables", "runs/star", 1300, checkRanking},
		{"zooms, searches and folds a plan", "runs/star", 1300, checkPlanTools},
		{"opens an operator by keyboard", "runs/star", 1300, checkPlanKeys},
		{"suits a phone", "runs/star", 390, checkPhone},
		{"ties a real plan to stages and findings", "runs/orders-enrich", 1300, checkRealPlan},
		{"draws arrows through skipped stages", "runs/basket-pairs", 1300, checkStageGraph},
		{"opens the log at its first error", "runs/crash", 390, checkLog},
		{"shows a stream's longest batch", "runs/clicks", 1300, checkStream},
		{"says why caps are alike", "cohorts/star", 1300, checkWhatIf},
		{"cuts no fix short", "index", 390, checkFixes},
	} {
		t.Run(check.name, func(t *testing.T) {
			b := browser{t, shared.tab}
			b.do(chromedp.Navigate("about:blank"), chromedp.EmulateViewport(check.width, 900, chromedp.EmulateTouch))
			b.open(report, report.named(check.page)[0])
			check.run(b)
		})
	}
	t.Run("reads the filters of other sources", func(t *testing.T) {
		laketest.Expect(t, laketest.Open(t, lake, ""), `
			select coalesce(scan_filters(which, map {}::map(varchar, varchar), description), 'none') from (values
				('PushedFilters', 'Scan JDBCRelation(t) [id#1] PushedFilters: [*In(id, [1,2])], ReadSchema: struct<>'),
				('PushedFilters', 'BatchScan a.b[id#1] a.b [filters=id > 5, groupedBy=] RuntimeFilters: []'),
				('DataFilters', 'BatchScan[id#1] ParquetScan DataFilters: [(id#1L > 5), (id#1L <..., Format: parquet'),
				('PartitionFilters', 'Scan hive t [a#1], HiveTableRelation [t, Partition Cols: [d#2]], [(d#2 = 7)]'),
				('PartitionFilters', 'Scan hive t [a#1], HiveTableRelation [t, Data Cols: [a#1], Partition Cols: []]')
			) as scans (which, description)`, "*In(id, [1,2])", "id > 5", "(id > 5), (id <...", "(d = 7)", "none")
	})
	t.Run("keeps another owner's run out of the advice", func(t *testing.T) {
		page := report.named("cohorts/handed-over")[0]
		report.expectText(t, page, "The advice rests on a run that this report leaves out")
		report.expectNoText(t, page, "As it is", "2 h 0 min")
		report.expectText(t, report.named("cohorts/orders-enrich")[0], "As it is")
	})
}

// expectRows compares the first rows of the table under a title, in some of its columns.
func (b browser) expectRows(title, columns string, want ...string) {
	b.t.Helper()
	rows := evaluate[[]string](b, `{
		const table = [...document.querySelectorAll(".table")]
			.find((table) => table.querySelector("h3")?.textContent === "`+title+`");
		const keys = [...table.querySelectorAll("th")].map((heading) => heading.dataset.key);
		[...table.querySelectorAll("tbody tr")]
			.map((row) => "`+columns+`".split(" ").map((key) => row.cells[keys.indexOf(key)].textContent).join(" | "))
	}`)
	if len(rows) < len(want) || !slices.Equal(rows[:len(want)], want) {
		b.t.Errorf("%s has\n%s\nwant\n%s", title, strings.Join(rows, "\n"), strings.Join(want, "\n"))
	}
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b browser) press(tool string) {
	b.t.Helper()
	evaluate[any](b, `[...document.querySelectorAll("#sql .graph button")]
		.find((button) => (button.ariaLabel ?? button.textContent) === "`+tool+`").click()`)
}

const (
	shownOperators = `document.querySelectorAll("#sql .node:not([hidden])").length`
	openOperator   = `document.querySelector("#sql aside:not([hidden])")?.innerText`
	noFigureIsCut  = `[...document.querySelectorAll("td.number, .node > :first-child > *")]
		.every((part) => part.scrollWidth <= part.clientWidth)`
	currentIsInView = `(() => {
		const [box, view] = ["#sql .current", "#sql .viewport"]
			.map((at) => document.querySelector(at).getBoundingClientRect());
		return box.left >= view.left && box.right <= view.right && box.top >= view.top && box.bottom <= view.bottom;
	})()`
)

func checkRanking(b browser) {
	b.expectRows("The most expensive operators", "name task_ms task_share timed_ms sources stage_ids",
		"BroadcastHashJoin | 13 min 20 s | 80% | – | sales, dim_00, dim_01 and 39 more | 1",
		"Scan parquet | 3 min 10 s | 19% | 3 min 10 s | sales | 1",
		"Filter | 1.6 s | 0.2% | – | dim_83 | 0")
	b.expectRows("Tables read and written", "target access partitions files partition_filters row_filters",
		"gs://shop/report | write | 12 | 48 |  | ",
		"gs://shop/sales | read | 366 | 1,837 | (day >= 20261201) | (price > 5)")
	b.expect(`(([query, operator]) => Math.abs(operator / query - 0.8) < 0.001)(
		[...document.querySelectorAll("#sql table")].slice(0, 2)
			.map((table) => table.rows[1].cells[table.querySelector("[data-key=cost_usd]").cellIndex].dataset.value))`)
	b.expect(`document.querySelector("#sql .current").innerText
		.includes("123,456,789,012,345 rows\n≈ 13 min 20 s · 80%")`)
	b.expect(`document.querySelectorAll("#sql mark").length === 1 && ` + currentIsInView + ` && ` + noFigureIsCut)

	b.click(`#sql details tbody tr:nth-child(2) a`)
	b.expect(openOperator + `.includes("gs://shop/sales") && ` + currentIsInView)
	b.click(`#sql aside a[href^='#stage-1-']`)
	b.expect(`document.querySelector("details:target").open`)
	b.expectRows("Quantiles of its successful tasks", "duration_ms run_ms", "10 s | 8.0 s")
}

func checkPlanTools(b browser) {
	const fits = `((view) => view.scrollWidth <= view.clientWidth + 1 && view.scrollHeight <= view.clientHeight + 1)` +
		`(document.querySelector("#sql .viewport"))`
	const boxWidth = `document.querySelector("#sql .current").getBoundingClientRect().width`
	b.expect(shownOperators + ` === 508 && !` + fits)
	b.expect(`[...document.querySelectorAll("#sql .node")].map((box) => box.getBoundingClientRect())
		.every((a, at, all) => all.slice(at + 1)
			.every((b) => a.right < b.left || b.right < a.left || a.bottom < b.top || b.bottom < a.top))`)
	b.press("Zoom in")
	b.expect(boxWidth + ` > 300 && ` + currentIsInView)
	b.press("Fit")
	b.expect(fits)

	b.press("Most expensive")
	b.press("Fold its inputs")
	b.expect(shownOperators + ` === 262 && document.querySelector("#sql .current .toggle").textContent === "+246"`)

	// A match behind the fold is brought out.
	b.do(chromedp.SendKeys(chromedp.CSS(`#sql .graph input`), "shop/DIM_0"+kb.Enter))
	b.expect(`document.querySelector("#sql .graph output").value === "2 of 10" && ` + currentIsInView)
	b.expect(openOperator + `.includes("gs://shop/dim_01") && ` + shownOperators + ` === 508`)
	b.press("Fold all")
	b.expect(shownOperators + ` < 300 && ` + currentIsInView)
}

func checkPlanKeys(b browser) {
	b.do(chromedp.Focus(chromedp.CSS(`#sql .graph .tools > :last-child`)), chromedp.KeyEvent(kb.Tab+kb.Enter))
	b.expect(openOperator + `.includes("key_of_dim_40")`)
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowDown))
	b.expect(openOperator + `.includes("key_of_dim_41") && document.activeElement.closest(".current") !== null`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.expect(openOperator + ` === undefined`)
}

func checkPhone(b browser) {
	b.expect(`[...document.querySelectorAll(".contents a")]
		.filter((link) => link.getBoundingClientRect().right <= innerWidth).at(-1).textContent === "Profiles"`)
	at := evaluate[[]float64](b, `{
		document.querySelector("#sql .panes").scrollIntoView();
		const box = document.querySelector("#sql .current").getBoundingClientRect();
		[box.left + 30, box.top + 30]
	}`)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at[0], Y: at[1]}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(b.tab, input.DispatchTouchEvent, touch); err != nil {
			b.t.Fatal(err)
		}
	}
	b.expect(openOperator + `?.includes("key_of_dim_40") && ` + currentIsInView)
	b.expect(`document.querySelector("#sql aside").getBoundingClientRect().bottom <= innerHeight + 1`)
	b.expect(`document.documentElement.scrollWidth <= innerWidth && ` + noFigureIsCut)
}

// Adaptive execution lists each finished stage again, as a skipped parent of the next.
func checkStageGraph(b browser) {
	b.expect(`document.querySelectorAll("#stages table [data-kind=skipped]").length === 3`)
	b.expect(`[...document.querySelectorAll("#stages .node")].sort((a, b) => a.offsetLeft - b.offsetLeft)
		.map((box) => box.querySelector("strong").textContent).join() === "Stage 0,Stage 2,Stage 5"`)
	b.expect(`document.querySelectorAll("#stages .graph path").length === 2`)
}

func checkRealPlan(b browser) {
	b.click(`#finding-skew a[href^='#query-']`)
	b.expect(openOperator + `.startsWith("SortMergeJoin") && document.querySelector("#sql .current mark") !== null`)
	b.click(`#sql aside a[href='#finding-skew']`)
	b.expect(`document.querySelector("li:target").id === "finding-skew"`)

	for range 2 {
		b.click(`#finding-skew a[href^='#stage-']`)
		b.expect(`document.querySelector("details:target").open`)
		b.click(`details:target > summary`)
		b.expect(`!document.querySelector("details:target").open`)
	}

	b.click(`#finding-skew .copy`)
	b.expect(`document.querySelector("#finding-skew .copy").textContent !== "Copy"`)
	b.expect(`document.querySelector("#finding-skew .copy").textContent === "Copy"`)
}

func checkLog(b browser) {
	b.click(`#diagnosis a[href='#first-error']`)
	lines := evaluate[[]string](b,
		`[...document.querySelectorAll("#first-error[open] pre")].map((line) => line.textContent)`)
	if len(lines) != 13 || lines[7] != "step 30 done" || !strings.HasSuffix(lines[8], "KeyError: 'region'") ||
		lines[9] != "step 31 done" {
		b.t.Errorf("around the first error: %q", lines)
	}
	b.expect(`document.querySelector("#first-error .marked").innerText.includes("INFO")`)
	for _, place := range []string{"#last-error .marked", "#logs tbody tr:last-child", "#diagnosis"} {
		b.expect(`((text) => text.length < 7000
			&& /Job aborted.*Caused by: java.io.IOException: No space left/s.test(text))
			(document.querySelector("` + place + `").textContent)`)
	}
	b.expect(`document.querySelector("#logs tbody tr").textContent.includes("KeyError")`)
	b.expect(`document.documentElement.scrollWidth <= innerWidth`)
}

func checkStream(b browser) {
	b.expect(`echarts.getInstanceByDom(document.querySelector("#streams .chart")).getOption().series
		.map(({ name, data }) => name + " " + Math.max(...data.map((point) => point[1]))).join() ===
		"Longest time 120000,Mean time 12900"`)
	b.click(`#streams th[data-key=longest_ms] button`)
	b.expect(`/\b1234\s+2 min 0 s/.test(document.querySelector("#streams tbody tr").innerText)`)
}

func checkWhatIf(b browser) {
	b.expect(`document.querySelector("#what-if svg").textContent.includes("Cap on executors")`)
	b.expect(`/never call for more than 1 executor, .* The run had 3/
		.test(document.querySelector("#what-if").innerText)`)
}

func checkFixes(b browser) {
	b.expect(`((fixes) => fixes.length > 0 && fixes.some((fix) => fix.clientHeight > 50)
		&& fixes.every((fix) => fix.scrollHeight <= fix.clientHeight))
		([...document.querySelectorAll("#fixes .statement > p")])`)
}
