package lake

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/embers/embers/schema"
)

// Snapshot is the lake as one commit left it.
type Snapshot struct {
	// Commits is the next manifest's number, and 0 in an empty lake.
	Commits int64
	// Files are the live files, oldest first.
	Files []File

	lake   *Lake
	latest manifest
}

// Snapshot returns the newest version of the lake. Its files stay readable for
// as long as the trash is kept.
func (l *Lake) Snapshot(ctx context.Context) (*Snapshot, error) {
	snapshot, err := l.load(ctx)
	if err == nil {
		// A reader may have no right to write. It then finds the files in staging.
		_ = l.settle(ctx, snapshot.Commits, snapshot.latest)
	}
	return snapshot, err
}

// filledSnapshot is Snapshot for upkeep, which must not make a lake of a mistyped path.
func (l *Lake) filledSnapshot(ctx context.Context) (*Snapshot, error) {
	snapshot, err := l.Snapshot(ctx)
	if err == nil && snapshot.Commits == 0 {
		err = fmt.Errorf("there is no lake at %s; name one with --lake", l.location)
	}
	return snapshot, err
}

// load reads the newest manifest and those back to its checkpoint.
func (l *Lake) load(ctx context.Context) (*Snapshot, error) {
	written, err := l.listManifests(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the lake %s: %w", l.location, err)
	}
	snapshot := &Snapshot{lake: l, Commits: countCommits(written)}
	manifests, failures := l.readManifests(ctx, checkpointOf(max(snapshot.Commits-1, 0)), snapshot.Commits)
	if err := newestFailure(failures); err != nil {
		return nil, fmt.Errorf("read the lake %s: %w", l.location, err)
	}
	for _, commit := range manifests {
		snapshot.Files = append(append(without(snapshot.Files, commit.Removed), commit.Kept...), commit.Added...)
		snapshot.latest = commit
	}
	l.knownRedaction.CompareAndSwap(nil, &snapshot.latest.RedactedAt)
	return snapshot, nil
}

// FilesOf returns a table's live files.
func (s *Snapshot) FilesOf(table *schema.Table) []File {
	var files []File
	for _, file := range s.Files {
		if file.Table == table.Name {
			files = append(files, file)
		}
	}
	return files
}

// LocalPaths returns the paths at which DuckDB can read the files.
func (s *Snapshot) LocalPaths(ctx context.Context, files []File) ([]string, error) {
	return s.lake.localPaths(ctx, files)
}

func (l *Lake) localPaths(ctx context.Context, files []File) ([]string, error) {
	paths := make([]string, len(files))
	return paths, sideBySide(files, func(i int, file File) error {
		return l.follow(file, func(name string) (err error) {
			paths[i], err = l.store.localPath(ctx, name, file.SHA256)
			return err
		})
	})
}

var errMissing = errors.New("is missing")

// follow goes after a file on its one way from staging to its place to the
// trash, until use finds it there.
func (l *Lake) follow(file File, use func(name string) error) error {
	for _, name := range []string{file.Path(), file.stagedPath(), file.Path(), file.trashedPath()} {
		if err := use(name); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return fmt.Errorf("%s %w from the lake %s; run 'embers verify'", file.Path(), errMissing, l.location)
}
