package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
)

var kills = flag.Int("kills", 2, "how often to kill each command that writes")

func runOnLake(t *testing.T, lake string, args ...string) {
	t.Helper()
	if output, err := exec.Command("embers", append(args, "--lake", lake)...).CombinedOutput(); err != nil {
		t.Fatalf("embers %s: %v\n%s", args, err, output)
	}
}

// countsIn counts the rows of some tables, which must be the same in a bare glob.
func countsIn(t *testing.T, lake string) (counts []string) {
	t.Helper()
	session := laketest.Open(t, lake, "")
	for _, table := range []string{"apps", "stages", "tasks", "sources"} {
		count, globbed := laketest.Lines(t, session, "select count(*) from "+table), []string{"0"}
		if files, _ := filepath.Glob(filepath.Join(lake, table, "*", "*.parquet")); len(files) > 0 {
			globbed = laketest.Lines(t, session,
				"select count(*) from read_parquet(['"+strings.Join(files, "', '")+"'])")
		}
		if !slices.Equal(count, globbed) {
			t.Errorf("%s has %s rows, and %s in a bare glob", table, count, globbed)
		}
		counts = append(counts, count...)
	}
	return append(counts, laketest.Lines(t, session, "select count(*) from apps where app_name = 'etl'")...)
}

// killWhileWriting kills a command so long after its first staged file, and reports whether it still ran.
func killWhileWriting(t *testing.T, lake string, args []string, delay time.Duration) bool {
	command := exec.Command("embers", append(args, "--lake", lake)...)
	command.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for len(ended) == 0 {
		if staged, _ := os.ReadDir(filepath.Join(lake, "_staging")); len(staged) > 0 {
			break
		}
		time.Sleep(time.Millisecond)
	}
	time.Sleep(delay)
	_ = command.Process.Kill()
	return <-ended != nil
}

func TestKillsAtRandomMoments(t *testing.T) {
	const start = `{"Event":"SparkListenerApplicationStart","App Name":"etl","App ID":%q,"Timestamp":%d}` + "\n"
	old := laketest.Folder(t, map[string]string{
		"app-1": fmt.Sprintf(start, "app-1", 1735700000000),
		"app-2": fmt.Sprintf(start, "app-2", 1737700000000),
	})
	template := laketest.Ingest(t, old, laketest.Recorded("gc-pressure"))
	runOnLake(t, template, "ingest", laketest.Recorded("straggler"))
	newLake := func() string {
		lake := t.TempDir()
		if err := os.CopyFS(lake, os.DirFS(template)); err != nil {
			t.Fatal(err)
		}
		return lake
	}
	before, random := countsIn(t, template), rand.New(rand.NewPCG(1, 1))
	config := laketest.Folder(t, map[string]string{"embers.yaml": "secrets: [etl, 'spark.*']"})
	for _, args := range [][]string{
		{"ingest", laketest.Recorded("skewed-join")},
		{"ingest", old, laketest.Recorded("gc-pressure"), "--reread"},
		{"compact"},
		{"prune", "--before", "2025-01-15"},
		{"redact", "--config", filepath.Join(config, "embers.yaml")},
	} {
		calm, started, hits := newLake(), time.Now(), 0
		runOnLake(t, calm, args...)
		took, after := time.Since(started), countsIn(t, calm)
		for range *kills {
			lake := newLake()
			if killWhileWriting(t, lake, args, time.Duration(random.Float64()*random.Float64()*float64(took))) {
				hits++
			}
			if left := countsIn(t, lake); !slices.Equal(left, before) && !slices.Equal(left, after) {
				t.Errorf("a killed %s left %s rows, between %s and %s", args[0], left, before, after)
			}
			runOnLake(t, lake, args...)
			runOnLake(t, lake, "verify")
			if got := countsIn(t, lake); !slices.Equal(got, after) {
				t.Errorf("%s after a kill gave %s rows, want %s", args[0], got, after)
			}
		}
		t.Logf("%d of %d kills hit a running %s", hits, *kills, args[0])
	}
}

// A limit on the size of files fails a real write half-way, as a full disk does.
func TestAWriteThatFailsHalfWay(t *testing.T) {
	lake := laketest.Ingest(t, laketest.Recorded("gc-pressure"))
	runOnLake(t, lake, "ingest", laketest.Recorded("straggler"))
	before := countsIn(t, lake)
	for _, args := range [][]string{{"ingest", laketest.Recorded("skewed-join")}, {"compact"}} {
		limited := append([]string{"-c", `trap "" XFSZ && ulimit -f 8 && exec embers "$@"`,
			"sh", "--lake", lake}, args...)
		output, err := exec.Command("sh", limited...).CombinedOutput()
		text := strings.ToLower(string(output))
		if fmt.Sprint(err) != "exit status 1" || !strings.Contains(text, "write to the lake") ||
			!strings.Contains(text, "file too large") {
			t.Errorf("%s: %v\n%s", args[0], err, output)
		}
		staged, _ := os.ReadDir(filepath.Join(lake, "_staging"))
		if len(staged) > 0 || !slices.Equal(countsIn(t, lake), before) {
			t.Errorf("%s changed the rows, or left %d files in staging", args[0], len(staged))
		}
	}
}

func TestACacheThatTakesNoWritesChangesNoAnswer(t *testing.T) {
	lake, cache := laketest.Ingest(t, laketest.Recorded("skewed-join")), t.TempDir()
	ask := func(cache, fileLimit string) string {
		command := exec.Command("sh", "-c", `trap "" XFSZ && ulimit -f "$0" && exec embers "$@"`, fileLimit,
			"sql", "--lake", lake, "select name, status, round(cost_usd, 6) from runs")
		command.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache)
		output, err := command.CombinedOutput()
		if err != nil {
			t.Errorf("with the cache %s and files of %s blocks: %v\n%s", cache, fileLimit, err, output)
		}
		return string(output)
	}
	want := ask(t.TempDir(), "unlimited")
	for _, got := range []string{ask(cache, "0"), ask(cache, "32"), ask(os.DevNull, "unlimited")} {
		if got != want || !strings.Contains(got, "succeeded") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
