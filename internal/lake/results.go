package lake

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"

	"github.com/embers/embers/internal/bucket"
	"github.com/embers/embers/internal/cache"
)

// resultsDir has copies of files from the cache. They are no part of any version, and only a bucket has them.
const resultsDir = "_results"

// Results lists the cached files that the lake has copies of.
func (l *Lake) Results(ctx context.Context) (names []string, _ error) {
	entries, err := l.store.list(ctx, resultsDir)
	for _, found := range entries {
		names = append(names, path.Base(found.name))
	}
	return names, err
}

// FetchResults brings files into the cache, where they stay until ctx ends.
func (l *Lake) FetchResults(ctx context.Context, names []string) error {
	return sideBySide(names, func(_ int, name string) error {
		_, err := l.store.localPath(ctx, path.Join(resultsDir, name), "")
		return err
	})
}

// PutResults copies those files of the cache that a bucket lacks. It then deletes the oldest others, down to the
// cache's limit.
func (l *Lake) PutResults(ctx context.Context, names []string) error {
	store, isBucket := l.store.(*remote)
	if !isBucket {
		return nil
	}
	objects, err := store.bucket.List(ctx, resultsDir+"/")
	if err != nil {
		return err
	}
	isThere, spare := map[string]bool{}, cmp.Or(l.engine.CacheBytes, cache.DefaultBytes)
	slices.SortFunc(objects, func(a, b bucket.Object) int { return b.ModifiedAt.Compare(a.ModifiedAt) })
	for _, object := range objects {
		name := path.Base(object.Name)
		isThere[name], spare = true, spare-object.Size
		if spare < 0 && !slices.Contains(names, name) {
			err = errors.Join(err, store.bucket.Delete(ctx, object.Name))
		}
	}
	for _, name := range names {
		if localPath, _ := store.cache.Find(name); !isThere[name] {
			err = errors.Join(err, store.bucket.Upload(ctx, path.Join(resultsDir, name), localPath))
		}
	}
	return err
}

// RemoveResult deletes the lake's copy of a file.
func (l *Lake) RemoveResult(ctx context.Context, name string) error {
	return unlessAbsent(l.store.remove(ctx, path.Join(resultsDir, name)))
}
