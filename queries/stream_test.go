package queries_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/queries"
)

func countStreamed(ctx context.Context, session *queries.Session, query string) (count int, err error) {
	result, err := session.Stream(ctx, query)
	if err != nil {
		return 0, err
	}
	defer result.Close()
	for result.Next() {
		count++
	}
	return count, result.Err()
}

func TestUsersSQL(t *testing.T) {
	session := laketest.Open(t, laketest.Ingest(t, laketest.Recorded("healthy-aggregate")), "memory_limit: 128MB")

	t.Run("errors point and suggest", func(t *testing.T) {
		for query, want := range map[string]string{
			"selec 1": "LINE 1: selec 1\n        ^",
			"select 1\nfrom stage_quantls": "Did you mean \"stage_quantiles\"?\n\nLINE 2: " +
				"from stage_quantls\n             ^",
			"select app_nam from apps": `"app_name"`,
			"-- nothing":               "the query is empty",
		} {
			_, err := countStreamed(t.Context(), session, query)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", query, err, want)
			}
		}
		if count, err := countStreamed(t.Context(), session, "from stage_quantiles"); count == 0 || err != nil {
			t.Errorf("after a suggestion: %d rows, %v", count, err)
		}
	})

	t.Run("nothing writes", func(t *testing.T) {
		folder := t.TempDir()
		for _, query := range []string{
			"copy apps to FILE", "select 1; copy apps to FILE", "explain analyze copy apps to FILE",
			"explain (analyze) copy apps to FILE",
			"/* */ explain analyze copy apps to FILE", "export database FILE", "explain export database FILE",
			"attach FILE",
			"pivot apps on app_id; copy apps to FILE", "copy (pivot apps on app_id) to FILE",
			"create table made as pivot apps on app_id",
			"select 1) ; copy apps to FILE; from (select 1", "select 1\x00; copy apps to FILE",
			"set threads = 1", "pragma enable_profiling", "drop view apps", "load json", "begin",
			"with gone as (delete from runs returning *) from gone",
			"from enable_logging(storage = 'file', storage_path = FILE)",
			"from system.main.\"ENABLE_profiling\" /* */ (save_location = FILE)",
			"pivot enable_logging /* */ () on 1", "describe from enable_profiling()", "select (from checkpoint())",
			"from query('from enable_' || 'logging()')",
			"from json_execute_serialized_sql(json_serialize_sql('select 1'))",
		} {
			query = strings.ReplaceAll(query, "FILE", duck.Quote(filepath.Join(folder, "out")))
			if _, err := countStreamed(t.Context(), session, query); err == nil {
				t.Errorf("Stream ran %s", query)
			}
			if rows, err := session.QueryContext(t.Context(), query); err == nil {
				t.Errorf("QueryContext ran %s (%v)", query, rows.Close())
			}
		}
		if written, _ := os.ReadDir(folder); len(written) > 0 {
			t.Errorf("%v was written", written)
		}
	})

	t.Run("all that reads runs", func(t *testing.T) {
		teams := filepath.Join(laketest.Folder(t, map[string]string{"teams.csv": "team,head\nml,a\nops,b\n"}),
			"teams.csv")
		for query, want := range map[string]int{
			"from " + duck.Quote(teams):                                             2,
			"\uFEFFselect ';' as query; -- the end":                                 1,
			"-- it's; wide\npivot apps on app_id using count(*);":                   1,
			"unpivot (select 1 as a, 2 as b) on a, b":                               2,
			"select 'query(1)', 1e999, -1e999":                                      1,
			"from pragma_table_info('run_apps')":                                    2,
			"show run_apps":                                                         2,
			"pivot (select 1 as query) on query using count(*)":                     1,
			"describe select 1, 2":                                                  2,
			"summarize select app_id from apps":                                     1,
			"explain analyze select 1":                                              1,
			"from duckdb_views() where view_name = 'tasks' and comment is not null": 1,
		} {
			if got, err := countStreamed(t.Context(), session, query); got != want || err != nil {
				t.Errorf("%s: %d rows, %v", query, got, err)
			}
		}
	})

	t.Run("a query computes what it reads and no more", func(t *testing.T) {
		session.Define("broken", "select error('computed') from missing")
		for query, isRead := range map[string]bool{
			"select 'no broken' as broken -- from broken":                          false,
			"with broken as (select 1) from broken":                                false,
			"with recursive broken(n) as (select 1 union from broken) from broken": false,
			"from apps, BROKEN":                                         true,
			"with broken as (from broken) from broken":                  true,
			"with broken as (select 1) from main.broken":                true,
			"(with broken as (select 1) from broken) union from broken": true,
			"from range((select count(*) from broken))":                 true,
			"from query_table(['apps', 'broken'])":                      true,
			"from histogram(broken, n)":                                 true,
			"pivot broken on n":                                         true,
		} {
			_, err := countStreamed(t.Context(), session, query)
			if isRead != (err != nil) || isRead && !strings.Contains(err.Error(), "compute broken") {
				t.Errorf("%s: %v", query, err)
			}
		}
		session.Define("reader", "from broken")
		for _, rows := range []string{"1", "2"} {
			session.Define("broken", "from range("+rows+")")
			laketest.Expect(t, session, "select count(*) from reader", rows)
		}
	})

	t.Run("pages keep the order", func(t *testing.T) {
		const total = 150_000
		result, err := session.Stream(t.Context(), "select range, -1 as rowid from range(?) order by 1 desc", total)
		if err != nil {
			t.Fatal(err)
		}
		defer result.Close()
		left := total
		for result.Next() {
			var value, rowID int
			if left--; result.Scan(&value, &rowID) != nil || value != left {
				t.Fatalf("got %d, want %d", value, left)
			}
		}
		if left != 0 || result.Err() != nil {
			t.Errorf("%d rows are missing: %v", left, result.Err())
		}
	})

	t.Run("a cancelled query leaves the session usable", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		_, err := countStreamed(ctx, session, "select sum(hash(range)) from range(1e15::bigint)")
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		laketest.Expect(t, session, "select count(*) from apps", "1")
	})
}

func TestAQueryPastALimitNamesItsKey(t *testing.T) {
	lake := laketest.Ingest(t, laketest.Recorded("healthy-aggregate"))
	session := laketest.Open(t, lake, "memory_limit: 64MB\nspill_limit: 1MB")
	for key, query := range map[string]string{
		"spill_limit":  "select md5(range::varchar) from range(10_000_000)",
		"memory_limit": "select list(range) from range(100_000_000)",
	} {
		_, err := countStreamed(t.Context(), session, query)
		if err == nil || !strings.Contains(err.Error(), "raise "+key) {
			t.Errorf("%s: got %v", query, err)
		}
	}
}

func TestTheDefaultMemoryLimitGrowsWithTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(32))
	lake := laketest.Ingest(t, laketest.Recorded("healthy-aggregate"))
	for isAdHoc, want := range map[bool]string{false: "3.6 GiB", true: "4.3 GiB"} {
		session, err := queries.Open(t.Context(), queries.Options{Lake: lake, IsAdHoc: isAdHoc})
		if err != nil {
			t.Fatal(err)
		}
		defer session.Close()
		laketest.Expect(t, session, "select current_setting('memory_limit')", want)
	}
}
