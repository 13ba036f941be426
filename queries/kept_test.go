package queries_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/embers/embers/ingest"
	"github.com/embers/embers/internal/bucket/buckettest"
	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/queries"
)

// keeper is a lake with a cache of its own.
type keeper struct {
	*testing.T
	queries.Options
	cacheDir string
}

func newKeeper(t *testing.T, location string) *keeper {
	k := &keeper{T: t, cacheDir: t.TempDir()}
	k.Options = queries.Options{Lake: location, Config: filepath.Join(t.TempDir(), "embers.yaml"), KeepsResults: true}
	k.configure("")
	return k
}

func (k *keeper) must(err error) {
	k.Helper()
	if err != nil {
		k.Fatal(err)
	}
}

func (k *keeper) configure(text string) {
	k.must(os.WriteFile(k.Config, []byte("cache_dir: "+k.cacheDir+"\n"+text), 0o666))
}

func (k *keeper) ingest(sources ...string) {
	_, err := ingest.Run(k.Context(), ingest.Options{Sources: sources, Lake: k.Lake, Config: k.Config})
	k.must(err)
}

func (k *keeper) open(options queries.Options) *queries.Session {
	session, err := queries.Open(k.Context(), options)
	k.must(err)
	return session
}

func (k *keeper) lines(query string) []string {
	session := k.open(k.Options)
	defer session.Close()
	return laketest.Lines(k, session, query)
}

func (k *keeper) keptFiles() []string {
	files, _ := filepath.Glob(filepath.Join(k.cacheDir, "*", "*.results"))
	return files
}

func (k *keeper) damage(file string, spoil func([]byte) []byte) {
	content, err := os.ReadFile(file)
	k.must(errors.Join(err, os.WriteFile(file, spoil(content), 0o666)))
}

func cutShort(content []byte) []byte { return content[:len(content)/2] }

// childOptions is the variable that makes the test program a command, which asks for findings.
const childOptions = "EMBERS_TEST_OPTIONS"

func TestMain(m *testing.M) {
	var options queries.Options
	if json.Unmarshal([]byte(os.Getenv(childOptions)), &options) != nil {
		os.Exit(m.Run())
	}
	if err := askForFindings(context.Background(), options); err != nil {
		log.Fatal(err)
	}
}

func askForFindings(ctx context.Context, options queries.Options) error {
	session, err := queries.Open(ctx, options)
	if err != nil {
		return err
	}
	_, err = duck.Collect[struct{ Rule string }](ctx, session, "select rule from findings")
	return errors.Join(err, session.Close())
}

// killWhileKeeping kills a command once it has begun so many kept files. It returns 0 if the command ended before that.
func (k *keeper) killWhileKeeping(files int) (kills int) {
	drafts := func() []string {
		found, _ := filepath.Glob(filepath.Join(k.cacheDir, "*", "*.busy"))
		return found
	}
	options, err := json.Marshal(k.Options)
	command, seen := exec.Command(os.Args[0]), drafts()
	command.Env = append(os.Environ(), childOptions+"="+string(options), "TMPDIR="+k.TempDir())
	k.must(errors.Join(err, command.Start()))
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for wanted := len(seen) + files; len(seen) < wanted; time.Sleep(time.Millisecond) {
		if len(ended) > 0 {
			k.must(<-ended)
			return 0
		}
		seen = slices.Compact(slices.Sorted(slices.Values(append(seen, drafts()...))))
	}
	_ = command.Process.Kill()
	if err := <-ended; err == nil {
		return 0
	}
	return 1
}

// scramble spares the header, so that the file opens.
func scramble(content []byte) []byte {
	for i := len(content) / 4; i < len(content)/2; i += 1000 {
		content[i]++
	}
	return content
}

var fraction = regexp.MustCompile(`\d+\.\d+(e-?\d+)?`)

// answers has the rows of all that is kept, and of what users read. A sum's last digits depend on the order of rows.
func (k *keeper) answers(options queries.Options) map[string][]string {
	session := k.open(options)
	defer session.Close()
	answers := map[string][]string{}
	for _, view := range append(session.KeptViews(), "runs", "findings", "run_logs") {
		if view == "filed_digests" || view == "log_streams" {
			continue // they show in the others
		}
		for _, line := range laketest.Lines(k, session, "select entry::varchar from "+view+" as entry") {
			answers[view] = append(answers[view], fraction.ReplaceAllStringFunc(line, func(text string) string {
				number, _ := strconv.ParseFloat(text, 64)
				return fmt.Sprintf("%.5f", number+1e-9)
			}))
		}
		slices.Sort(answers[view])
	}
	return answers
}

// fleetFiles returns the sample fleet's bills, and its other files.
func fleetFiles(t *testing.T) (bills, others []string) {
	err := filepath.WalkDir(laketest.Testdata("fleet"), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case strings.HasPrefix(entry.Name(), "bill"):
			bills = append(bills, path)
		case !entry.IsDir() || strings.HasPrefix(entry.Name(), "eventlog_v2_"):
			others = append(others, path)
		default:
			return nil
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	if err != nil || len(bills) == 0 {
		t.Fatalf("%d bills: %v", len(bills), err)
	}
	return bills, others
}

func TestKeptResultsChangeNoAnswer(t *testing.T) {
	t.Parallel()
	k, random := newKeeper(t, filepath.Join(t.TempDir(), "lake")), rand.New(rand.NewPCG(1, 2))
	bills, files := fleetFiles(t)
	random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	upkeep := func(do func(*lake.Lake) error) {
		opened, err := lake.Open(t.Context(), k.Lake, config.Engine{})
		k.must(err)
		k.must(errors.Join(do(opened), opened.Close()))
	}
	anyKept := func() string { return k.keptFiles()[random.IntN(len(k.keptFiles()))] }
	steps := []func(){
		func() { k.ingest(files[:15]...) },
		func() { k.ingest(files[15:30]...) },
		func() { k.ingest(files[30:60]...) },
		func() { k.ingest(bills...) },
		func() { k.Since = time.Date(2026, 12, 9, 0, 0, 0, 0, time.UTC) },
		func() { k.configure("prices: [{item: dcu_standard, usd: 2}]\nthresholds: {skew: {min_slowdown: 50}}") },
		func() { k.damage(anyKept(), cutShort); k.must(os.Remove(anyKept())) },
		func() {
			upkeep(func(opened *lake.Lake) error {
				before := time.Date(2026, 12, 4, 0, 0, 0, 0, time.UTC)
				_, err := opened.Prune(t.Context(), lake.PruneOptions{Before: before})
				return err
			})
		},
		func() {
			upkeep(func(opened *lake.Lake) error { _, err := opened.Compact(t.Context()); return err })
		},
		func() { // a command is stopped on its way
			ctx, stop := context.WithTimeout(t.Context(), time.Duration(500+random.IntN(1500))*time.Millisecond)
			defer stop()
			_ = askForFindings(ctx, k.Options)
		},
	}
	random.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
	k.ingest(files[60:]...)
	k.answers(k.Options)
	kills := 0
	for i, step := range steps {
		step()
		if i%3 != 0 || i == 0 {
			continue
		}
		kills += k.killWhileKeeping(1 + random.IntN(4))
		plain := k.Options
		plain.KeepsResults = false
		want, got := k.answers(plain), k.answers(k.Options)
		if len(want["findings"]) == 0 {
			t.Fatal("there is no finding to compare")
		}
		for view, lines := range want {
			if !slices.Equal(got[view], lines) {
				isSame := func(line string) bool { return slices.Contains(lines, line) }
				t.Errorf("after step %d, %s has %d rows for %d, and these of its own: %.1500q",
					i, view, len(got[view]), len(lines), slices.DeleteFunc(got[view], isSame))
			}
		}
	}
	if kills == 0 {
		t.Error("no kill hit a command that was keeping results")
	}
}

func TestTroubleWithTheCacheCostsOnlyTime(t *testing.T) {
	t.Parallel()
	const query = "select entry::varchar from app_settings as entry union all select platform from platforms order by 1"
	k := newKeeper(t, laketest.Ingest(t, laketest.Testdata("recorded")))
	want := k.lines(query)
	for trouble, cause := range map[string]func(){
		"cut short": func() {
			for _, file := range k.keptFiles() {
				k.damage(file, cutShort)
			}
		},
		"scrambled": func() {
			for _, file := range k.keptFiles() {
				k.damage(file, scramble)
			}
		},
		"short of its segments": func() {
			for _, file := range k.keptFiles() {
				if strings.Count(filepath.Base(file), "-") > 2 {
					k.must(os.Remove(file))
				}
			}
		},
	} {
		k.lines(query)
		cause()
		var both sync.WaitGroup
		for range 2 {
			both.Go(func() {
				if got := k.lines(query); !slices.Equal(got, want) {
					t.Errorf("with a cache that is %s: got %q, want %q", trouble, got, want)
				}
			})
		}
		both.Wait()
	}

	k.must(queries.ForgetResults(k.Config))
	k.configure("cache_bytes: 1")
	if got := k.lines(query); !slices.Equal(got, want) || len(k.keptFiles()) > 0 {
		t.Errorf("with no room: got %q, want %q; kept %q", got, want, k.keptFiles())
	}
}

func TestAKeptResultAnswersWithoutTheLakesFiles(t *testing.T) {
	t.Parallel()
	const query = "select name, cost_usd from run_facts"
	k := newKeeper(t, lakeOf(t, map[string]string{"0": batch(0, "first", 0, time.Hour, nil)}))
	want := k.lines(query)
	k.must(os.RemoveAll(filepath.Join(k.Lake, "platform_runs")))
	if got := k.lines(query); len(got) != 1 || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheNextNightOnAnEmptyDiskComputesOnlyItsOwnRuns(t *testing.T) {
	location := buckettest.Start(t, "gs").Upload(t, t.TempDir(), "lake")
	night := func(logs ...string) map[string]int {
		k := newKeeper(t, location)
		k.SharesResults = true
		for _, name := range logs {
			k.ingest(laketest.Recorded(name))
		}
		session := k.open(k.Options)
		defer session.Close()
		laketest.Lines(t, session, "select count(*) from runs")
		return session.Segments("outcomes_per_run")
	}
	first, next := night("skewed-join", "healthy-aggregate"), night("executor-killed")
	for file, used := range next {
		if want := max(first[file], 1); used != want || len(next) != 2 {
			t.Errorf("the first night used %v, and the next %v", first, next)
		}
	}

	opened, err := lake.Open(t.Context(), location, config.Engine{})
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	if names, _ := opened.Results(t.Context()); len(names) == 0 {
		t.Error("the lake has no results")
	}
	if _, err := ingest.Redact(t.Context(), location, ""); err != nil {
		t.Fatal(err)
	}
	if names, err := opened.Results(t.Context()); err != nil || len(names) > 0 {
		t.Errorf("a redaction left %q: %v", names, err)
	}
}

func TestADefinedViewIsComputedOnceForEachOfItsRuns(t *testing.T) {
	t.Parallel()
	k := newKeeper(t, lakeOf(t, map[string]string{"0": batch(0, "first", 0, time.Hour, nil)}))
	draws := func(condition string) []string {
		session := k.open(k.Options)
		defer session.Close()
		session.Define("drawn_units", "select run_id as unit, started_at as unit_at, run_id from runs where "+condition)
		session.DefineFile(sqlfile.File{
			Name: "draws", Header: []string{"computed once", "per run: drawn"},
			SQL: "select run_id, name, random() as draw from runs",
		})
		return laketest.Lines(t, session, "select name, draw from draws order by name")
	}
	first := draws("true")
	k.ingest(laketest.Folder(t, map[string]string{"1": batch(1, "second", 24*time.Hour, time.Hour, nil)}))
	second, both := draws("name = 'second'"), draws("true")
	if len(both) != 2 || !slices.Equal(both, slices.Concat(first, second)) {
		t.Errorf("%q and %q became %q", first, second, both)
	}
}

func TestTheNextNightFetchesOnlyTheLogEntriesOfRunsThatItDiagnoses(t *testing.T) {
	location := buckettest.Start(t, "gs").Upload(t, t.TempDir(), "lake")
	const query = `select name, message, (select count(newest_at) from feed_times(now()))
		from run_failures inner join runs using (run_id) order by name`
	night := func(input string, want ...string) (fetched []string) {
		newKeeper(t, location).ingest(laketest.Folder(t, map[string]string{"night.json": input}))
		k := newKeeper(t, location)
		k.SharesResults = true
		session := k.open(k.Options)
		defer session.Close()
		laketest.Expect(t, session, query, want...)
		for _, name := range laketest.Lines(t, session, "select distinct file_name from log_streams") {
			if copies, _ := filepath.Glob(filepath.Join(k.cacheDir, "*", name)); len(copies) > 0 {
				fetched = append(fetched, name)
			}
		}
		return fetched
	}
	first := night(driverOutput(1, "a", time.Minute, traceback+"KeyError: 'a'"), "a|KeyError: 'a'|1")
	second := night(driverOutput(2, "b", time.Hour, traceback+"KeyError: 'b'"), "a|KeyError: 'a'|1", "b|KeyError: 'b'|1")
	if len(first) != 1 || len(second) != 1 || first[0] == second[0] {
		t.Errorf("the first night fetched %q, and the second %q", first, second)
	}
	// A late record has its run diagnosed again, from the older file.
	late := night(failedBatch(1, "a", "Job failed."), "a|KeyError: 'a'|2", "b|KeyError: 'b'|2")
	if !slices.Equal(late, first) {
		t.Errorf("a late record fetched %q, not %q", late, first)
	}
}

func TestRunsWithLongLogsAreComputedApart(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("working\n", 20_000)
	k := newKeeper(t, lakeOf(t, map[string]string{
		"a.json": driverOutput(1, "a", time.Minute, long), "b.json": driverOutput(2, "b", time.Minute, long),
		"c.json": driverOutput(3, "c", time.Minute, "done"),
	}))
	session := k.open(k.Options)
	defer session.Close()
	session.Define("seen_units", "select run_id as unit, started_at as unit_at, run_id from run_facts")
	session.DefineFile(sqlfile.File{
		Name: "batch_sizes", Header: []string{"computed once", "per run: seen"},
		SQL: "select run_id, count(*) over () as runs from (select distinct run_id from run_logs)",
	})
	laketest.Expect(t, session, "select runs from batch_sizes order by run_id", "1", "2", "2")
}

func TestTheNextNightKnowsWhatOldPlansReadWithoutFetchingThem(t *testing.T) {
	location := buckettest.Start(t, "gs").Upload(t, t.TempDir(), "lake")
	logOf := func(name string, start time.Duration, plan operator) string {
		stage := work{tasks: times(2, effort{ms: 10_000}), plan: &plan}
		return workload{stages: []work{stage}, start: start}.log("app-"+name, name)
	}
	night := func(files map[string]string, want ...string) (hasFetchedOld bool) {
		newKeeper(t, location).ingest(laketest.Folder(t, files))
		k := newKeeper(t, location)
		k.SharesResults, k.Since = true, midnight
		session := k.open(k.Options)
		defer session.Close()
		laketest.Expect(t, session, "select table_name from unread_tables order by all", want...)
		old := laketest.Lines(t, session, "select file_name from filed_reads where read_name = 'gs://b/yearly'")
		copies, _ := filepath.Glob(filepath.Join(k.cacheDir, "*", old[0]))
		return len(copies) > 0
	}
	first := night(map[string]string{
		"audit": logOf("audit", -200*day, scanning("gs://b/yearly", 1)),
		"north": logOf("north", 0, writing("gs://b/north", scanning("gs://b/orders", 1))),
	}, "gs://b/north")
	second := night(map[string]string{
		"archive": logOf("archive", day, writing("gs://b/yearly", scanning("gs://b/north", 1))),
		"south":   logOf("south", day, writing("gs://b/south", scanning("gs://b/orders", 1))),
	}, "gs://b/south")
	if !first || second {
		t.Errorf("the old plans were fetched on the first night: %t, and on the second: %t", first, second)
	}
}
