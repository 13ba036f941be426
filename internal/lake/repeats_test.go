package lake

import (
	"flag"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/embers/embers/internal/lake/internal/encode"
	"github.com/embers/embers/schema"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestRepeatsInOneCommitCostNoRewrite(t *testing.T) {
	writer := open(t, t.TempDir()).NewWriter()
	var want []string
	var entries []schema.LogEntry
	for i := range 200 {
		entries = append(entries, logged(1+i%40, fmt.Sprintf("%03d", i), "once")...)
		want = append(want, fmt.Sprintf("log %03d once", i))
	}
	check(t, writer.Add(t.Context(), entries[:150]))
	check(t, writer.flushAll(t.Context()))
	early := slices.Clone(writer.staged)
	slices.Reverse(entries)
	check(t, writer.Add(t.Context(), entries))
	clear(entries) // the writer has its own copies
	check(t, writer.Commit(t.Context()))
	expectRows(t, writer.lake, want...)
	for _, file := range early {
		if !slices.Contains(snapshotOf(t, writer.lake).Files, file.File) {
			t.Errorf("%s was rewritten", file.Path())
		}
	}
}

func TestEachKeyKeepsItsBestRowHoweverFewAreRemembered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		filter := newRepeatFilter()
		filter.generationRows = rapid.IntRange(1, 5).Draw(t, "remembered")
		// The last two are one id once they are stored.
		ids := map[string]string{"a": "a", "b": "b", "c": "c", "d": "d", "\xfe": "invalid", "\xff": "invalid"}
		given, passed := map[string]bool{}, map[string]bool{}
		for range rapid.IntRange(1, 30).Draw(t, "rows") {
			id := rapid.SampledFrom(slices.Sorted(maps.Keys(ids))).Draw(t, "id")
			day := rapid.IntRange(1, 3).Draw(t, "day")
			entry := logged(day, id, "")
			entry[0].IsWhole = rapid.IntRange(0, 5).Draw(t, "whole") == 0
			key := fmt.Sprint(ids[id], day)
			given[key] = given[key] || entry[0].IsWhole
			table, rows, _ := encode.Rows(entry)
			if len(filter.pass(table, rows)) == 0 {
				continue
			}
			if _, isRepeat := passed[key]; isRepeat && !filter.mayRepeat {
				t.Fatalf("%q passed twice unnoticed", id)
			}
			passed[key] = passed[key] || entry[0].IsWhole
		}
		if !maps.Equal(given, passed) {
			t.Fatalf("of %v, %v passed", given, passed)
		}
	})
}

func TestRowsInTimeOrderNeedNoSearchHoweverMany(t *testing.T) {
	filter, passed := newRepeatFilter(), 0
	filter.generationRows = 2
	for _, day := range []int{1, 2, 1, 3, 4, 5, 3, 6, 7, 8, 7} {
		table, rows, _ := encode.Rows(logged(day, "a", ""))
		passed += len(filter.pass(table, rows))
	}
	if passed != 8 || filter.mayRepeat {
		t.Errorf("%d rows passed, and mayRepeat is %t", passed, filter.mayRepeat)
	}
	table, rows, _ := encode.Rows(logged(2, "a", ""))
	if len(filter.pass(table, rows)) != 1 || !filter.mayRepeat {
		t.Error("a forgotten row's repeat was not noticed")
	}
}

func TestEveryKeyCanBeIdentified(t *testing.T) {
	for _, table := range knownTables {
		if table.PartOfApp {
			continue
		}
		_, rows, err := encode.Rows(reflect.MakeSlice(reflect.SliceOf(table.RowType), 2, 2).Interface())
		check(t, err)
		if passed := newRepeatFilter().pass(table, rows); len(passed) != 1 {
			t.Errorf("%d of two equal rows of %s passed", len(passed), table.Name)
		}
	}
}
