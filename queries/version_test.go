package queries_test

import (
	"testing"

	"github.com/embers/embers/ingest"
	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/queries"
)

func TestAVersionOutlastsAnIngestAndACompaction(t *testing.T) {
	ctx, options := t.Context(), queries.Options{Lake: laketest.Ingest(t, laketest.Recorded("healthy-aggregate"))}
	first, err := queries.NewestVersion(ctx, options)
	if err != nil {
		t.Fatal(err)
	}
	_, err = ingest.Run(ctx, ingest.Options{Sources: []string{laketest.Recorded("skewed-join")}, Lake: options.Lake})
	if err != nil {
		t.Fatal(err)
	}
	opened, err := lake.Open(ctx, options.Lake, config.Engine{})
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	if _, err := opened.Compact(ctx); err != nil {
		t.Fatal(err)
	}
	newest, err := queries.NewestVersion(ctx, options)
	if err != nil || newest.Equal(first) || newest.Commits() != 3 {
		t.Fatal(newest, err)
	}
	for version, want := range map[*queries.Version]int64{first: 1, newest: 2} {
		options.Version = version
		session, err := queries.Open(ctx, options)
		if err != nil {
			t.Fatal(err)
		}
		if got := laketest.Rows[struct{ N int64 }](t, session, "select count(*) as n from apps")[0].N; got != want {
			t.Errorf("after %d commits there are %d applications, want %d", version.Commits(), got, want)
		}
		_ = session.Close()
	}
}
