package reports_test

import (
	"encoding/csv"
	"fmt"
	"html"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/reports"
)

// site is a written report, with its files by path.
type site struct {
	reports.Summary
	folder string
	files  map[string]string
}

func write(t *testing.T, options reports.Options, configYAML string) site {
	t.Helper()
	options.Out = t.TempDir()
	options.Config = filepath.Join(laketest.Folder(t, map[string]string{"embers.yaml": configYAML}), "embers.yaml")
	summary, err := reports.Write(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	written := site{summary, options.Out, map[string]string{}}
	err = fs.WalkDir(os.DirFS(options.Out), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(options.Out, name))
		written.files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return written
}

// named returns the paths that begin with a prefix, sorted.
func (s site) named(prefix string) (names []string) {
	for name := range s.files {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// column returns a column of a CSV file.
func (s site) column(t *testing.T, file, name string) (values []string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(s.files["csv/"+file+".csv"])).ReadAll()
	if err != nil || len(records) == 0 || !slices.Contains(records[0], name) {
		t.Fatalf("%s.csv has no column %s: %v", file, name, err)
	}
	for _, record := range records[1:] {
		values = append(values, record[slices.Index(records[0], name)])
	}
	return values
}

var (
	linkPattern = regexp.MustCompile(`(?:href|src|data-csv)="([^"]+)"|` +
		`"((?:\.\./[^"]*\.html)?#(?:stage|query)-[^"]+|\.\./[^"]*\.html)"`)
	inlinedAssets = regexp.MustCompile(`(?s)<script>.*?</script>`)
)

func (s site) expectLiveLinks(t *testing.T) {
	t.Helper()
	for name, content := range s.files {
		if path.Ext(name) != ".html" {
			continue
		}
		for _, match := range linkPattern.FindAllStringSubmatch(inlinedAssets.ReplaceAllString(content, ""), -1) {
			link := html.UnescapeString(match[1] + match[2])
			if strings.HasPrefix(link, "https://console.") || link == "data:," {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			if strings.HasPrefix(anchor, "run=") {
				anchor = ""
			}
			anchor, _, _ = strings.Cut(anchor, "/") // a box of a graph follows
			target, exists := content, true
			if file != "" {
				target, exists = s.files[path.Join(path.Dir(name), file)]
			}
			if !exists || anchor != "" && !strings.Contains(target, ` id="`+anchor+`"`) {
				t.Errorf("%s has the dead link %s", name, link)
			}
		}
	}
}

func (s site) expectText(t *testing.T, name string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(s.files[name]), text) {
			t.Errorf("%s lacks %q", name, text)
		}
	}
}

func (s site) expectNoText(t *testing.T, name string, texts ...string) {
	t.Helper()
	content, exists := s.files[name]
	for _, text := range texts {
		if !exists || strings.Contains(html.UnescapeString(content), text) {
			t.Errorf("%s is missing or has %q", name, text)
		}
	}
}

func TestTheFleetsReport(t *testing.T) {
	lake := laketest.Ingest(t, laketest.Testdata("fleet"))
	const fewerPages = "report: {run_pages: 40, cohort_pages: 5}"
	whole := write(t, reports.Options{Lake: lake}, fewerPages)

	t.Run("has no dead link", whole.expectLiveLinks)
	t.Run("in a browser", func(t *testing.T) { browseTheFleet(t, whole) })

	t.Run("adds up to the lake's cost", func(t *testing.T) {
		want := laketest.Rows[struct{ USD float64 }](t, laketest.Open(t, lake, ""),
			"select sum(cost_usd) as usd from run_facts")[0].USD
		for _, file := range []string{"runs", "cost", "cohorts"} {
			sum := 0.0
			for _, text := range whole.column(t, file, "cost_usd") {
				usd, _ := strconv.ParseFloat(text, 64)
				sum += usd
			}
			if math.Abs(sum-want) > 0.001 || math.Abs(whole.CostUSD-want) > 0.001 {
				t.Errorf("%s.csv adds up to %v and the summary says %v, want %v", file, sum, whole.CostUSD, want)
			}
		}
	})

	t.Run("has its CSV columns in the docs", func(t *testing.T) {
		docs, err := os.ReadFile("../docs/report.md")
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range []string{"runs", "cost", "cohorts", "findings", "skew", "spill", "failures"} {
			header, _, _ := strings.Cut(whole.files["csv/"+file+".csv"], "\n")
			want := "`" + strings.ReplaceAll(strings.TrimSpace(header), ",", ", ") + "`"
			if !strings.Contains(string(docs), want) {
				t.Errorf("docs/report.md does not list the columns of %s.csv: %s", file, want)
			}
		}
	})

	t.Run("promises nothing of a fix that has been made", func(t *testing.T) {
		whole.expectText(t, "findings.html", "Of it, resolved since")
		whole.expectText(t, "capacity.html", "skew in orders-enrich")
		whole.expectNoText(t, "capacity.html", "single_task in employees-export")
		page := whole.named("cohorts/employees-export")[0]
		whole.expectText(t, page, "Not seen since 2026-12-13")
		whole.expectNoText(t, page, "Read the table in parallel")
	})

	t.Run("says where the lake begins", func(t *testing.T) {
		whole.expectText(t, "index.html", "The lake begins on Nov 30")
	})

	t.Run("tells a lost executor from one that stayed", func(t *testing.T) {
		whole.expectText(t, whole.named("runs/graph-build")[0], `"status":"lost"`, `"status":"alive"`)
	})

	t.Run("is the same bytes again", func(t *testing.T) {
		again := write(t, reports.Options{Lake: lake}, fewerPages)
		for name, content := range whole.files {
			if again.files[name] != content {
				t.Errorf("%s differs", name)
			}
		}
	})

	t.Run("for a team, a week and a zone, with few pages", func(t *testing.T) {
		part := write(t, reports.Options{Lake: lake, Since: "7d", Where: "platform = 'dataproc_batch' -- a comment"},
			"report: {time_zone: Asia/Tokyo, run_pages: 3, cohort_pages: 1}")
		part.expectLiveLinks(t)
		if runs, cohorts := part.named("runs/"), part.named("cohorts/"); len(runs) != 3 || len(cohorts) != 1 {
			t.Errorf("pages for %q and %q", runs, cohorts)
		}
		platforms := slices.Compact(part.column(t, "runs", "platform"))
		if !slices.Equal(platforms, []string{"dataproc_batch"}) {
			t.Errorf("runs on %q", platforms)
		}
		// The newest run starts on December 20 in UTC, and on the 21st in Tokyo.
		first := part.column(t, "cost", "started_date")[0]
		if first != "2026-12-15" || !strings.HasPrefix(part.Window, "Dec 15 – Dec 21") {
			t.Errorf("cost from %s in %s", first, part.Window)
		}
		part.expectText(t, "index.html", "times in Asia/Tokyo",
			"leaves out "+strconv.FormatInt(part.RunsOutside, 10)+" runs", "Against ")
		part.expectNoText(t, "index.html", `class="notice"`, "leaves out at least")
		batches := strings.Count(strings.Join(whole.column(t, "runs", "platform"), " "), "dataproc_batch")
		if part.Runs+part.RunsOutside != int64(batches) {
			t.Errorf("%d batches in the window and %d outside it, of %d", part.Runs, part.RunsOutside, batches)
		}
	})

	t.Run("for one run", func(t *testing.T) {
		name := whole.column(t, "skew", "name")[0]
		one := write(t, reports.Options{Lake: lake, Run: name}, "")
		one.expectLiveLinks(t)
		one.expectText(t, "index.html", "<h1>"+name, "Skew", "Slowest tasks",
			"console.cloud.google.com/dataproc/batches/us-central1/"+name)
		// Sixteen tasks need four executors, and the one that outlasts the others needs one.
		needed := regexp.MustCompile(`"Needed for the tasks left","values":\[[\d,]*,4,[\d,]*,1,0[,\]]`)
		if !needed.MatchString(one.files["index.html"]) {
			t.Error("the executors needed do not fall as tasks end")
		}
		if len(one.files) != 3 {
			t.Errorf("files beside the page, the index and the inventory: %q", one.named(""))
		}
		browser := newBrowser(t)
		browser.open(one, "index.html")
		browser.expect(`document.querySelectorAll("#over-time svg").length >= 3`)
	})
}

func TestALongStreamIsDrawnFromBins(t *testing.T) {
	const batches = 5000
	start := time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)
	var log strings.Builder
	fmt.Fprintf(&log,
		`{"Event":"SparkListenerApplicationStart","App Name":"clicks","App ID":"app-1","Timestamp":%d,"User":"etl"}`+
			"\n",
		start.UnixMilli())
	for batch := range batches {
		at := start.Add(time.Duration(batch) * time.Second)
		fmt.Fprintf(&log,
			`{"Event":"SparkListenerJobStart","Job ID":%d,"Submission Time":%d,"Stage Infos":[],"Stage IDs":[]}`+"\n",
			batch, at.UnixMilli())
		fmt.Fprintf(&log,
			`{"Event":"org.apache.spark.sql.streaming.StreamingQueryListener$QueryProgressEvent",`+
				`"progress":{"id":"q","runId":"r","name":"to-table",`+
				`"timestamp":%q,"batchId":%d,"batchDuration":700,"durationMs":{"triggerExecution":700},`+
				`"sources":[{"numInputRows":1234}]}}`+"\n",
			at.Format(time.RFC3339), batch)
	}
	report := write(t,
		reports.Options{Lake: laketest.Ingest(t, laketest.Folder(t, map[string]string{"app-1": log.String()}))}, "")
	page := report.named("runs/")[0]
	report.expectText(t, page, "to-table", ">1,234<", "300 of 5,000 rows", "Only the longest of each kind are drawn")
	if size := len(report.files[page]); size > 300_000 {
		t.Errorf("the page has %d bytes", size)
	}
}

func TestMonitoringShowsWithoutAnEventLog(t *testing.T) {
	series := func(node, state string, percent int) string {
		return fmt.Sprintf(`{"metric":{"type":"custom.googleapis.com/memory/percent_used","labels":{"node":%q,`+
			`"state":%q}},"metricKind":"GAUGE",`+
			`"resource":{"type":"cloud_dataproc_batch","labels":{"project_id":"p","location":"us-central1",`+
			`"batch_id":"load"}},`+
			`"points":[{"interval":{"endTime":"2026-12-01T00:05:00Z"},"value":{"doubleValue":%d}}]}`, node, state,
			percent)
	}
	lake := laketest.Ingest(t, laketest.Folder(t, map[string]string{
		"batch.json": `{"name":"projects/p/locations/us-central1/batches/load",` +
			`"uuid":"0a1b2c3d-0000-4000-8000-000000000001",` +
			`"createTime":"2026-12-01T00:00:00Z","state":"SUCCEEDED","stateTime":"2026-12-01T00:10:00Z",` +
			`"pysparkBatch":{}}`,
		"memory.json": `{"timeSeries":[` + series("a", "used", 80) + "," + series("b", "used", 40) + "," +
			series("b", "free", 95) + `]}`,
	}))
	report := write(t, reports.Options{Lake: lake}, "")
	report.expectLiveLinks(t)
	report.expectText(t, report.named("runs/")[0],
		`{"name":"Fullest VM","values":[0.8]},{"name":"Mean","values":[0.6]}`, "This run has no event log")
	report.expectText(t, "index.html", "Spark event logs would fill this")
}
