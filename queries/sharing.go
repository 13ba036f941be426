package queries

import (
	"context"
	"slices"
	"strings"

	"github.com/embers/embers/queries/internal/kept"
)

// A bucket lake holds copies of segments, for a nightly job that starts with an empty disk. Any trouble with
// those only costs the next night time.

// fetchShared brings the lake's segments of a recipe into the cache.
func (k *keptResults) fetchShared(ctx context.Context, recipe string, isUnwanted func(kept.File) bool) {
	names, _ := k.lake.Results(ctx)
	_ = k.lake.FetchResults(ctx, slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasPrefix(name, recipe) || isUnwanted(kept.File(name))
	}))
}

// share gives the lake the segments in use.
func (k *keptResults) share(ctx context.Context, segments []segment) {
	var names []string
	for _, found := range segments {
		if found.Used > 0 {
			names = append(names, string(found.File))
		}
	}
	if k.isSharing {
		_ = k.lake.PutResults(ctx, names)
	}
}

// discard deletes a file that is damaged or no longer needed.
func (k *keptResults) discard(ctx context.Context, file kept.File) {
	k.Remove(file)
	if k.isSharing {
		_ = k.lake.RemoveResult(ctx, string(file))
	}
}
