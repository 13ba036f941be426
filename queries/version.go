package queries

import (
	"context"
	"fmt"
	"slices"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/lake"
)

// Version is a lake as one commit left it. It can be opened for as long as the lake keeps its trash.
type Version struct {
	commits int64
	files   []lake.File
}

// NewestVersion returns the version that [Open] would take now. It starts no database.
func NewestVersion(ctx context.Context, options Options) (*Version, error) {
	settings, err := config.Load(options.Config)
	if err != nil {
		return nil, err
	}
	opened, err := lake.Open(ctx, options.Lake, settings.Engine)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	options.Version = nil
	snapshot, err := snapshotOf(ctx, opened, options)
	if err != nil {
		return nil, err
	}
	return &Version{snapshot.Commits, snapshot.Files}, nil
}

// Commits counts the commits that made the version.
func (v *Version) Commits() int64 { return v.commits }

// Equal also compares the files, since a lake that is made anew counts its commits from the start.
func (v *Version) Equal(other *Version) bool {
	isSame := func(a, b lake.File) bool { return a.Name == b.Name }
	return v.commits == other.commits && slices.EqualFunc(v.files, other.files, isSame)
}

// snapshotOf returns the version that the options ask for, which must not be empty.
func snapshotOf(ctx context.Context, opened *lake.Lake, options Options) (*lake.Snapshot, error) {
	snapshot, err := opened.Snapshot(ctx)
	switch {
	case err != nil:
		return nil, err
	case snapshot.Commits == 0:
		return nil, fmt.Errorf("the lake %s is empty; fill it with 'embers ingest SOURCE', or name another with --lake",
			options.Lake)
	case options.Version != nil:
		snapshot.Commits, snapshot.Files = options.Version.commits, options.Version.files
	}
	return snapshot, nil
}
