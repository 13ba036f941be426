package reports_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/embers/embers/ingest"
	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/reports"
)

// served is a running server.
type served struct {
	reports.ServeOptions
	url string
}

func serve(t *testing.T, options reports.ServeOptions) served {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		if err := reports.Serve(t.Context(), listener, options); err != nil {
			t.Error(err)
		}
	})
	return served{options, "http://" + listener.Addr().String()}
}

// answer is a response, with its HTML entities read.
type answer struct {
	*http.Response
	text string
}

// ask follows redirects. change may alter the request.
func (s served) ask(address string, change ...func(*http.Request)) (answer, error) {
	request, err := http.NewRequest(http.MethodGet, s.url+address, nil)
	if err != nil {
		return answer{}, err
	}
	for _, apply := range change {
		apply(request)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return answer{response, html.UnescapeString(string(body))}, err
}

func (s served) expect(t *testing.T, address string, status int, text string, change ...func(*http.Request)) answer {
	t.Helper()
	got, err := s.ask(address, change...)
	if err != nil {
		t.Fatal(err)
	}
	if got.StatusCode != status || !strings.Contains(got.text, text) {
		t.Errorf("%s gives %s, want %d and %q:\n%.3000s", address, got.Status, status, text, got.text)
	}
	return got
}

func (s served) await(t *testing.T, address string, status int) {
	t.Helper()
	for due := time.Now().Add(5 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		got, err := s.ask(address)
		if err != nil || time.Now().After(due) {
			t.Fatalf("%s never gave %d: %v", address, status, err)
		}
		if got.StatusCode == status {
			return
		}
	}
}

// ownedBatch is a Dataproc batch of ten minutes, whose id ends in a number.
func ownedBatch(number int, name, owner, date string) string {
	return fmt.Sprintf(`{"name":"projects/p/locations/us-central1/batches/%s",`+
		`"uuid":"0a1b2c3d-0000-4000-8000-%012d","labels":{"owner":%q},"state":"SUCCEEDED","pysparkBatch":{},`+
		`"createTime":"%[4]sT00:00:00Z","stateTime":"%[4]sT00:10:00Z"}`, name, number, owner, date)
}

// awkwardName has what ends a part of an address, of a SQL string and of a shell's word.
const awkwardName = "it's a/b & #c?"

// servedSources has an application with 250 tasks, of which the 124th is the slowest, and more queries
// than a page draws; a batch with 150 log lines; and another owner's batch. All are of one day, so that
// their pages share a window, whose views are most of the work.
func servedSources(t *testing.T) string {
	start := time.Date(2026, 10, 20, 0, 0, 0, 0, time.UTC).UnixMilli()
	var events, entries strings.Builder
	stage := fmt.Sprintf(`"Stage ID":7,"Stage Attempt ID":0,"Stage Name":"save","Submission Time":%d`, start)
	fmt.Fprintf(&events, `{"Event":"SparkListenerApplicationStart","App Name":%q,"App ID":"app-1","Timestamp":%d}
{"Event":"SparkListenerJobStart","Job ID":0,"Submission Time":%[2]d,"Stage Infos":[{%s}],"Stage IDs":[7]}
{"Event":"SparkListenerStageSubmitted","Stage Info":{%[3]s}}
`, awkwardName, start, stage)
	for task := range 250 {
		ms := cmp.Or(map[int]int64{123: 9000}[task], int64(1000+task))
		fmt.Fprintf(&events, `{"Event":"SparkListenerTaskEnd","Stage ID":7,"Stage Attempt ID":0,`+
			`"Task End Reason":{"Reason":"Success"},"Task Metrics":{"Executor Run Time":%d},"Task Info":{"Task ID":%d,`+
			`"Index":%[2]d,"Executor ID":"%d","Launch Time":%d,"Finish Time":%d}}`+"\n",
			ms, task, task%5, start, start+ms)
	}
	for query := range 210 {
		fmt.Fprintf(&events, `{"Event":"org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart","time":%d,`+
			`"executionId":%d,"sparkPlanInfo":{"nodeName":"Scan parquet shop.t%[2]d","children":[]}}`+"\n", start, query)
	}
	fmt.Fprintf(&events, `{"Event":"SparkListenerStageCompleted","Stage Info":{%s,"Completion Time":%d}}
{"Event":"SparkListenerApplicationEnd","Timestamp":%[2]d}
`, stage, start+9000)
	for line := range 150 {
		fmt.Fprintf(&entries, `{"insertId":"%d","timestamp":"2026-10-20T00:%02d:%02dZ","severity":"INFO",`+
			`"logName":"projects/p/logs/dataproc.googleapis.com%%2Foutput","resource":{"type":"cloud_dataproc_batch",`+
			`"labels":{"project_id":"p","location":"us-central1","batch_id":"load-20261020"}},`+
			`"textPayload":"wrote <b>part</b> (%[1]d)"}`+"\n", line+1, line/60, line%60)
	}
	return laketest.Folder(t, map[string]string{
		"app-1": events.String(), "entries.json": entries.String(),
		"load.json":   ownedBatch(1, "load-20261020", "ml", "2026-10-20"),
		"ledger.json": ownedBatch(2, "ledger-20261020", "finance", "2026-10-20"),
	})
}

// configKeepingResults writes a config whose cache is the given folder.
func configKeepingResults(t *testing.T, cache, more string) string {
	folder := laketest.Folder(t, map[string]string{"embers.yaml": fmt.Sprintf("cache_dir: %q\n%s", cache, more)})
	return filepath.Join(folder, "embers.yaml")
}

func TestServe(t *testing.T) {
	cache := t.TempDir()
	s := serve(t, reports.ServeOptions{
		Lake: laketest.Ingest(t, servedSources(t)), KeepsResults: true,
		Config: configKeepingResults(t, cache, "server_url: https://embers.example.com/spark"),
		Hosts:  []string{"Inner.example.com"},
	})
	s.await(t, "/ready", http.StatusOK)

	t.Run("in a browser", func(t *testing.T) { browseTheServer(t, s) })
	t.Run("beside a report in a bucket", func(t *testing.T) { browseABucket(t, s, cache) })

	t.Run("follows a History Server's links", func(t *testing.T) {
		run := s.expect(t, "/history/app-1/SQL/", 200, "&query=209#query-209-")
		if at := run.Request.URL; at.Fragment != "sql" || strings.Contains(run.text, "shop.t209") {
			t.Errorf("ended at %s, or the page draws every plan", at)
		}
		s.expect(t, "/history/app-1/SQL/execution/?id=209", 200, "shop.t209")
		s.expect(t, "/history/app-1/1/stages/stage/?id=7&attempt=0", 200, "Rows 1 to 100 of 250")
		s.expect(t, "/history/app-", 404, `no run called "app-"`)
		s.expect(t, "/runs/load", 200, "load-20261020</a>")
	})

	t.Run("says what is wrong with a request", func(t *testing.T) {
		const logs = "/logs.html?run=0a1b2c3d-0000-4000-8000-000000000001"
		s.expect(t, logs+"&sort=place,(select+1)", 400, "the table has no column")
		s.expect(t, logs+"&from=-1", 400, "no whole number")
		s.expect(t, logs+"&from=999", 200, "Rows 1 to 100 of 150")
		s.expect(t, logs+"&as=regex&text=(", 400, "missing closing )")
		s.expect(t, "/?since=soon", 400, `>since: "soon" is no time`)
		s.expect(t, "/?owner=%00", 400, "no text")
		s.expect(t, "/runs.html?owner='+or+true+or+'", 200,
			"No run is in this window and meets the condition. To take in every run, set Since")
		s.expect(t, "/run.html?id=0a1b2c3d", 404, "no run called")
		s.expect(t, "/a/b", 404, `href="../assets/embers.css"`)
	})

	t.Run("answers only to its own names, and only reads", func(t *testing.T) {
		for host, status := range map[string]int{
			"localhost:8080": 200, "[::1]:80": 200, "embers.example.com": 200, "inner.example.com:443": 200,
			"other.example.com": 403, "localhost.example.com": 403,
		} {
			asHost := func(request *http.Request) { request.Host = host }
			s.expect(t, "/", status, "", asHost)
			s.expect(t, "/health", 200, "ok", asHost)
		}
		s.expect(t, "/", 405, "only reads", func(request *http.Request) { request.Method = http.MethodPost })
		tag := s.expect(t, "/", 200, "Overview").Header.Get("ETag")
		s.expect(t, "/", 304, "", func(request *http.Request) { request.Header.Set("If-None-Match", tag) })
	})

	t.Run("gives up on a slow page", func(t *testing.T) {
		hasty := s.ServeOptions
		hasty.Timeout = time.Nanosecond
		serve(t, hasty).expect(t, "/", 503, "--timeout")
	})

	t.Run("to fifty readers during an ingest and a compaction", func(t *testing.T) { readDuringCommits(t, s) })

	t.Run("shows all history for a cohort that has stopped", func(t *testing.T) {
		request, _ := http.NewRequest(http.MethodGet, s.url+"/cohort.html?name=ledger", nil)
		response, err := http.DefaultTransport.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if next := response.Header.Get("Location"); next != "./cohort.html?name=ledger&since=all" {
			t.Errorf("%s, to %q", response.Status, next)
		}
	})

	t.Run("is unhealthy without its lake", func(t *testing.T) {
		if err := os.RemoveAll(s.Lake); err != nil {
			t.Fatal(err)
		}
		s.await(t, "/health", http.StatusServiceUnavailable)
		s.expect(t, "/", 500, "is empty")
	})
}

// readDuringCommits adds a run of a later day. The window's last day and its runs come from different
// sessions, so a page that mixed versions would show the one without the other.
func readDuringCommits(t *testing.T, s served) {
	const readers, lastVersion = 50, "3"
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	defer stop()
	isNewDay := regexp.MustCompile(`class="window">[^<]*Dec 28, 2026`)
	var reading, begun sync.WaitGroup
	begun.Add(readers)
	for reader := range readers {
		reading.Go(func() {
			hasBegun := sync.OnceFunc(begun.Done)
			defer hasBegun()
			address := []string{"/runs.html", "/csv/runs.csv"}[reader%2]
			for version := ""; version != lastVersion; time.Sleep(100 * time.Millisecond) {
				got, err := s.ask(address)
				if err := cmp.Or(err, ctx.Err()); err != nil || got.StatusCode != http.StatusOK {
					t.Errorf("%s: %v\n%s", address, err, got.text)
					return
				}
				hasBegun()
				version = got.Header.Get("Embers-Lake-Version")
				hasRun := strings.Contains(got.text, "late-20261228")
				if hasRun != (version != "1") || reader%2 == 0 && hasRun != isNewDay.MatchString(got.text) {
					t.Errorf("%s mixes version %s with another", address, version)
					return
				}
			}
		})
	}
	defer reading.Wait()
	begun.Wait()
	later := laketest.Folder(t, map[string]string{"late.json": ownedBatch(3, "late-20261228", "ml", "2026-12-28")})
	if _, err := ingest.Run(ctx, ingest.Options{Sources: []string{later}, Lake: s.Lake}); err != nil {
		t.Fatal(err)
	}
	// By now the pages of the second version are being made, from files that the compaction moves.
	time.Sleep(1200 * time.Millisecond)
	opened, err := lake.Open(ctx, s.Lake, config.Engine{})
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	if _, err := opened.Compact(ctx); err != nil {
		t.Fatal(err)
	}
}

// openListener is on loopback, but claims to be open to the network.
type openListener struct{ net.Listener }

func (openListener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero, Port: 8080} }

func (openListener) Accept() (net.Conn, error) { return nil, net.ErrClosed }

func TestServeWarnsWhenOpenToANetwork(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	options := reports.ServeOptions{Lake: laketest.Ingest(t, laketest.Recorded("healthy-aggregate")), Log: &log}
	_ = reports.Serve(t.Context(), openListener{listener}, options)
	if !strings.HasPrefix(log.String(), "warning: embers has no login, so whoever can reach 0.0.0.0:8080") {
		t.Errorf("logged %q", log.String())
	}
}

func TestLinksIntoALargeLakeFindRecentAndOlderRuns(t *testing.T) {
	newest := time.Date(2026, 6, 15, 0, 0, 0, 0, time.UTC)
	location := laketest.Ingest(t, laketest.Folder(t, map[string]string{
		"recent": eventLog("recent", "app-recent", newest, ""),
		"older":  eventLog("older", "app-older", newest.AddDate(0, -3, 0), ""),
	}))
	if err := laketest.Crowd(t.Context(), location, newest.AddDate(-1, 0, 0)); err != nil {
		t.Fatal(err)
	}
	s := serve(t, reports.ServeOptions{Lake: location})
	s.expect(t, "/history/app-recent", 200, "<h1>recent")
	s.expect(t, "/history/app-older", 200, "<h1>older")
}
