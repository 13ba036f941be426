package queries_test

import (
	"os"
	"slices"
	"testing"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/internal/sqlfile"
)

func TestEachViewIsWrittenSoThatItsInputsAreFoundWithoutTheParser(t *testing.T) {
	session := laketest.Open(t, laketest.Ingest(t, laketest.Recorded("driver-oom")), "")
	reportFiles, err := sqlfile.Load(os.DirFS("../reports/internal/pages/sql"), "shared")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range reportFiles {
		session.DefineFile(file)
	}
	inputs, err := session.SkimmedAndParsed(t.Context())
	for _, name := range []string{"runs", "report_runs"} {
		if err != nil || len(inputs[name][1]) == 0 {
			t.Fatalf("the inputs of %s are %v: %v", name, inputs[name], err)
		}
	}
	for name, both := range inputs {
		skimmed := slices.Compact(slices.Sorted(slices.Values(both[0])))
		parsed := slices.Compact(slices.Sorted(slices.Values(both[1])))
		if !slices.Equal(skimmed, parsed) {
			t.Errorf("%s reads %v, but seems to read %v; put each table after from or join", name, parsed, skimmed)
		}
	}
}

func TestARepeatedColumnKeepsItsName(t *testing.T) {
	session := laketest.Open(t, laketest.Ingest(t, laketest.Recorded("driver-oom")), "")
	rows, err := session.QueryContext(t.Context(), "select app_id, app_id from apps")
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	if names, _ := rows.Columns(); !slices.Equal(names, []string{"app_id", "app_id"}) || rows.Err() != nil {
		t.Errorf("the columns are %v: %v", names, rows.Err())
	}
}

func TestAQueryWithoutItsArgumentFails(t *testing.T) {
	session := laketest.Open(t, laketest.Ingest(t, laketest.Recorded("driver-oom")), "")
	if found, err := duck.Collect[struct{ Text string }](t.Context(), session, "select $1::varchar as text"); err == nil {
		t.Errorf("got %q", found)
	}
}
