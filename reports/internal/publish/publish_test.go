package publish

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/embers/embers/internal/bucket/buckettest"
)

func files(names ...string) map[string][]byte {
	all := map[string][]byte{}
	for _, name := range names {
		all[name] = []byte("a report's " + name)
	}
	return all
}

func TestAReportReplacesOnlyTheLastOne(t *testing.T) {
	for _, kind := range []string{"folder", "gs", "s3"} {
		t.Run(kind, func(t *testing.T) {
			ctx, out := t.Context(), t.TempDir()
			if kind != "folder" {
				out = buckettest.Start(t, kind).URL + "/reports"
			}
			target, err := open(ctx, out, "lake")
			if err != nil {
				t.Fatal(err)
			}
			defer target.close()
			for _, err := range []error{
				target.write(ctx, "runs/notes.txt", []byte("mine")),
				target.write(ctx, "csv/mine.csv", []byte("mine")),
				second(Folder(ctx, out, "lake", files(Index, "runs/old.html", "runs/deleted.html"))),
				target.remove(ctx, "runs/deleted.html"),
				second(Folder(ctx, out, "lake", files(Index, "runs/new.html"))),
			} {
				if err != nil {
					t.Fatal(err)
				}
			}
			_, err = Folder(ctx, out, "lake", files(Index, "csv/mine.csv"))
			if err == nil || !strings.Contains(err.Error(), "csv/mine.csv is in the way") {
				t.Errorf("writing over another's file: %v", err)
			}
			for name, want := range map[string]string{
				"runs/notes.txt": "mine", "csv/mine.csv": "mine", "runs/new.html": "a report's runs/new.html",
				"runs/old.html": "",
			} {
				if got, _ := target.read(ctx, name); string(got) != want {
					t.Errorf("%s holds %q, want %q", name, got, want)
				}
			}
		})
	}
}

func TestAPageGoesBesideWhatIsThere(t *testing.T) {
	ctx, empty, report, mine := t.Context(), t.TempDir(), t.TempDir(), t.TempDir()
	for _, err := range []error{
		second(Folder(ctx, report, "lake", files(Index, "runs/old.html"))),
		os.WriteFile(filepath.Join(mine, Index), []byte("mine"), 0o666),
		second(Beside(ctx, empty, "lake", "a.html", []byte("a"))),
		second(Beside(ctx, empty, "lake", "b.html", []byte("b"))),
		second(Beside(ctx, report+"/", "lake", "a.html", []byte("a"))),
		second(Beside(ctx, mine, "lake", "a.html", []byte("a"))),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{
		empty + "/a.html": "a", empty + "/b.html": "b", empty + "/index.html": "b",
		report + "/a.html": "a", report + "/index.html": "a report's index.html",
		report + "/runs/old.html": "a report's runs/old.html", mine + "/a.html": "a", mine + "/index.html": "mine",
	} {
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q, want %q", path, got, want)
		}
	}
}

func second(_ string, err error) error { return err }

func TestAnInventoryReachesNothingOutsideItsFolder(t *testing.T) {
	parent := t.TempDir()
	neighbour, out := filepath.Join(parent, "neighbour"), filepath.Join(parent, "out")
	for _, err := range []error{
		os.WriteFile(neighbour, nil, 0o666),
		os.Mkdir(out, 0o777),
		os.WriteFile(filepath.Join(out, inventory), []byte("../neighbour\n"), 0o666),
		second(Folder(t.Context(), out, "lake", files(Index))),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if _, err := os.Stat(neighbour); err != nil {
		t.Error(err)
	}
}

func TestTheNextReportClearsAKilledOnesDrafts(t *testing.T) {
	out := t.TempDir()
	if err := second(Folder(t.Context(), out, "lake", files(Index, "runs/a.html"))); err != nil {
		t.Fatal(err)
	}
	stays := map[string]bool{
		".embers-" + rand.Text(): false, "runs/.embers-" + rand.Text(): false, ".embers-mine": true,
	}
	for name := range stays {
		if err := os.WriteFile(filepath.Join(out, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := second(Folder(t.Context(), out, "lake", files(Index))); err != nil {
		t.Fatal(err)
	}
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(out, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
