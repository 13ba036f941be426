package encode_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/lake/internal/encode"
	"github.com/embers/embers/schema"
)

// randomValue returns a value for a column's field, and how DuckDB should print it.
func randomValue(random *rand.Rand, column schema.Column, spread int) (value any, printed string) {
	number, isKnown := random.Int64N(int64(spread))-1, random.IntN(4) > 0
	word := fmt.Sprint("wö", number)
	orNull := func(printed string) string { return map[bool]string{true: printed, false: "NULL"}[isKnown] }
	if spread > 1000 {
		number = int64(random.Uint64())
	}
	switch reflect.Zero(column.GoType).Interface().(type) {
	case int64:
		return number, fmt.Sprint(number)
	case schema.Int:
		return schema.Int{Value: number, Known: isKnown}, orNull(fmt.Sprint(number))
	case float64:
		return float64(number%99) + 0.5, fmt.Sprint(float64(number%99) + 0.5)
	case schema.Float:
		return schema.Float{Value: 0.25, Known: isKnown}, orNull("0.25")
	case bool:
		return isKnown, fmt.Sprint(isKnown)
	case schema.Optional[bool]:
		return schema.Optional[bool]{Value: number > 0, Known: isKnown}, orNull(fmt.Sprint(number > 0))
	}
	if !isKnown {
		return reflect.Zero(column.GoType).Interface(), "NULL"
	}
	switch length := random.IntN(3); column.Type {
	case schema.Timestamp:
		at := time.Unix(random.Int64N(2e9), 123_456_000).UTC()
		return at, at.Format("2006-01-02 15:04:05.000000+00")
	case schema.TextList:
		return []string{word, "b"}[:length], []string{"[]", "[" + word + "]", "[" + word + ", b]"}[length]
	case schema.IntList:
		return []int64{number, 7}[:length],
			[]string{"[]", fmt.Sprint("[", number, "]"), fmt.Sprint("[", number, ", 7]")}[length]
	case schema.TextMap:
		return []map[string]string{{}, {"a": word}, {"b": "x", "a": word}}[length],
			[]string{"{}", "{a=" + word + "}", "{a=" + word + ", b=x}"}[length]
	case schema.IntegerMap:
		return []map[string]int64{{}, {word: 1}, {word: 1, "a": 2}}[length],
			[]string{"{}", "{" + word + "=1}", "{a=2, " + word + "=1}"}[length]
	default:
		return word, word
	}
}

func writeFile(t *testing.T, slice any) string {
	t.Helper()
	table, rows, err := encode.Rows(slice)
	if err != nil {
		t.Fatal(err)
	}
	var content strings.Builder
	if err := encode.Write(&content, table, rows); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "rows.parquet")
	if err := os.WriteFile(path, []byte(content.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	return duck.ReadParquet([]string{path})
}

func TestDuckDBReadsWhatWasWritten(t *testing.T) {
	db, err := duck.Open(t.Context(), config.Engine{})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	lines := func(query string) (lines []string) {
		rows, err := duck.Collect[struct{ Line string }](t.Context(), db,
			"select concat_ws('|', unpack(coalesce(columns(*)::varchar, 'NULL'))) as line from "+query)
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			lines = append(lines, row.Line)
		}
		return lines
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, table := range schema.Tables() {
		shapes := [][2]int{{1, 1}, {70, 3}, {1100, 1 << 40}} // rows, and how much values differ
		if table == schema.PlanNodes {
			shapes = append(shapes, [2]int{encode.RowGroupRows + 9, 500})
		}
		for _, shape := range shapes {
			slice := reflect.MakeSlice(reflect.SliceOf(table.RowType), shape[0], shape[0])
			want := make([]string, shape[0])
			for i := range want {
				printed := make([]string, len(table.Columns))
				for c, column := range table.Columns {
					var value any
					value, printed[c] = randomValue(random, column, shape[1])
					reflect.NewAt(column.GoType, unsafe.Add(slice.Index(i).Addr().UnsafePointer(),
						column.Offset)).Elem().Set(reflect.ValueOf(value))
				}
				want[i] = strings.Join(printed, "|")
			}
			if diff := cmp.Diff(want, lines(writeFile(t, slice.Interface()))); diff != "" {
				t.Fatalf("%s, %d rows:\n%.2000s", table.Name, shape[0], diff)
			}
		}
	}

	// A filter goes by the bounds in the footer, and invalid UTF-8 must not spoil the file.
	scan := writeFile(t, []schema.Job{{AppKey: "b", JobID: -3}, {AppKey: "a\xff", JobID: 9}, {AppKey: "c", JobID: 0}})
	got := lines("(select app_key from " + scan + " where job_id in (-3, 9) and app_key <= 'b')")
	if !slices.Equal(got, []string{"b", "a\uFFFD"}) {
		t.Errorf("got %q", got)
	}
}

func TestSortGoesByTheWholeKey(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	jobs := make([]schema.Job, 500)
	for i := range jobs {
		jobs[i] = schema.Job{AppKey: fmt.Sprint(random.IntN(5)), JobID: random.Int64N(100)}
		jobs[i].Name = fmt.Sprintf("%s %03d", jobs[i].AppKey, jobs[i].JobID)
	}
	table, rows, _ := encode.Rows(jobs)
	encode.Sort(table, rows)
	name, _ := table.Column("name")
	got, want := make([]string, len(rows)), make([]string, len(rows))
	for i, row := range rows {
		got[i], want[i] = row.Text(&name), jobs[i].Name
	}
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSortTellsApartNeighboursAmongExtremeNumbers(t *testing.T) {
	ids := []int64{math.MaxInt64, 2, math.MinInt64 + 1, 1, -1, math.MaxInt64 - 1, math.MinInt64, 0}
	jobs := make([]schema.Job, len(ids))
	for i, id := range ids {
		jobs[i] = schema.Job{JobID: id, Name: fmt.Sprint(id)}
	}
	table, rows, _ := encode.Rows(jobs)
	encode.Sort(table, rows)
	name, _ := table.Column("name")
	slices.Sort(ids)
	for i, row := range rows {
		if got := row.Text(&name); got != fmt.Sprint(ids[i]) {
			t.Errorf("row %d is %s, want %d", i, got, ids[i])
		}
	}
}

func TestSortByTimeBreaksTiesByTheRestOfTheKey(t *testing.T) {
	at := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	table, rows, err := encode.Rows([]schema.LogEntry{
		{LoggedAt: at.Add(time.Second), InsertID: "a"}, {LoggedAt: at, InsertID: "c"}, {LoggedAt: at, InsertID: "b"},
	})
	if err != nil {
		t.Fatal(err)
	}
	encode.Sort(table, rows)
	id, _ := table.Column("insert_id")
	if got := rows[0].Text(&id) + rows[1].Text(&id) + rows[2].Text(&id); got != "bca" {
		t.Errorf("got %s, want bca", got)
	}
}

func TestLongTextsGetSmallerRowGroups(t *testing.T) {
	entries, message := make([]schema.LogEntry, 1000), strings.Repeat("x", 100_000)
	for i := range entries {
		entries[i].Message = message
	}
	table, rows, _ := encode.Rows(entries)
	var written bytes.Buffer
	if err := encode.Write(&written, table, rows); err != nil {
		t.Fatal(err)
	}
	file, err := parquet.OpenFile(bytes.NewReader(written.Bytes()), int64(written.Len()))
	if err != nil {
		t.Fatal(err)
	}
	if groups := len(file.RowGroups()); groups < 3 || groups > 4 || file.NumRows() != 1000 {
		t.Errorf("100 MB in %d rows made %d row groups", file.NumRows(), groups)
	}
}
