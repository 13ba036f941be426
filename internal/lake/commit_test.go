package lake

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"testing"
)

func TestACheckpointStandsForAllBeforeIt(t *testing.T) {
	lake := open(t, t.TempDir())
	check(t, write(t.Context(), lake, app{1, 2, false}, seen(1, "x", "0")))
	for commits := int64(1); commits < checkpointEvery; commits++ {
		_, err := lake.claim(t.Context(), commits, manifest{FormatVersion: FormatVersion})
		check(t, err)
	}
	check(t, write(t.Context(), lake, seen(2, "x", "1")))
	check(t, write(t.Context(), lake, app{2, 1, false}))
	for number := range int64(checkpointEvery) {
		check(t, lake.store.remove(t.Context(), manifestPath(number)))
	}
	expectRows(t, lake, "app 0301 finished 2", "app 0302 finished 1", "source x 1", "tasks 0301 2", "tasks 0302 1")
}

// claimHook is a store whose claims go through a function.
type claimHook struct {
	store
	around func(claim func() error) error
}

func (c claimHook) claim(ctx context.Context, name string, data []byte) error {
	return c.around(func() error { return c.store.claim(ctx, name, data) })
}

func TestALostRaceIsPlannedAgain(t *testing.T) {
	location := t.TempDir()
	slow, fast, claims := open(t, location), open(t, location), 0
	slow.store = claimHook{slow.store, func(claim func() error) error {
		claims++
		if claims == 1 {
			check(t, write(t.Context(), fast, app{1, 3, false}))
		}
		return claim()
	}}
	check(t, write(t.Context(), slow, app{1, 5, true}, app{2, 1, true}))
	expectRows(t, fast, "app 0301 finished 3", "app 0302 open 1", "tasks 0301 3", "tasks 0302 1")
}

func TestAClaimThatMeetsItselfHasWon(t *testing.T) {
	lake := open(t, t.TempDir())
	check(t, write(t.Context(), lake, app{1, 1, true}, app{2, 1, true}))
	lake.store = claimHook{lake.store, func(claim func() error) error {
		check(t, claim())
		return fs.ErrExist
	}}
	check(t, write(t.Context(), lake, app{1, 3, false}))
	expectRows(t, lake, "app 0301 finished 3", "app 0302 open 1", "tasks 0301 3", "tasks 0302 1")
}

func TestASnapshotOutlivesItsFiles(t *testing.T) {
	lake := open(t, t.TempDir())
	check(t, write(t.Context(), lake, app{1, 5, true}))
	old := snapshotOf(t, lake)
	check(t, write(t.Context(), lake, app{1, 6, false}))
	if got := liveRows(t, old); !slices.Equal(got, []string{"app 0301 open 5", "tasks 0301 5"}) {
		t.Errorf("the old version has %q", got)
	}
}

func TestFilesClearedFromStagingAreNotCommitted(t *testing.T) {
	lake := open(t, t.TempDir())
	writer := lake.NewWriter()
	check(t, app{1, 5, true}.addTo(t.Context(), writer))
	check(t, writer.flushAll(t.Context()))
	tasks := slices.IndexFunc(writer.staged, func(file stagedFile) bool { return file.Table == "tasks" })
	check(t, lake.store.remove(t.Context(), writer.staged[tasks].stagedPath()))
	expectError(t, writer.Commit(t.Context()), "was removed before its commit")
	expectRows(t, lake)
}

// unsyncedStore cannot make a file durable.
type unsyncedStore struct{ store }

func (unsyncedStore) awaitPublished(string) error { return errors.New("the disk failed") }

func TestFilesThatAreNotDurableAreNotCommitted(t *testing.T) {
	lake := open(t, t.TempDir())
	lake.store = unsyncedStore{lake.store}
	expectError(t, write(t.Context(), lake, app{1, 5, true}), "the disk failed")
	expectRows(t, lake)
}

func TestANewerFormatIsRefusedUnchanged(t *testing.T) {
	lake := open(t, t.TempDir())
	check(t, write(t.Context(), lake, app{1, 5, true}))
	check(t,
		lake.store.claim(t.Context(), manifestPath(1), []byte(`{"added": "in another shape", "format_version": 2}`)))
	before := namesIn(t, lake, ".")
	_, err := lake.Snapshot(t.Context())
	expectError(t, err, "format version 2 and this embers knows 1; upgrade")
	expectError(t, write(t.Context(), lake, app{1, 6, false}), "format version 2")
	if after := namesIn(t, lake, "."); !slices.Equal(before, after) {
		t.Errorf("the files went from %q to %q", before, after)
	}
}

func TestAnAlteredManifestIsRefused(t *testing.T) {
	lake := open(t, t.TempDir())
	check(t, write(t.Context(), lake, app{1, 5, true}))
	path := lake.store.(folder).path(manifestPath(0))
	text, err := os.ReadFile(path)
	check(t, err)
	for _, altered := range [][]byte{
		nil, []byte("{}"), text[:len(text)/2], bytes.Replace(text, []byte(`"rows":5`), []byte(`"rows":6`), 1),
	} {
		check(t, os.WriteFile(path, altered, 0o666))
		_, err := lake.Snapshot(t.Context())
		expectError(t, err, "000000000000.json is broken")
	}
}
