package lake

import (
	"context"
	"errors"
	"io"
	"path"
	"sync"

	"github.com/embers/embers/internal/bucket"
	"github.com/embers/embers/internal/cache"
	"github.com/embers/embers/internal/config"
)

// uploadsAtOnce bounds the memory that uploads hold.
const uploadsAtOnce = 8

// remote is a store in a bucket. DuckDB reads its files from a local cache.
type remote struct {
	bucket *bucket.Bucket
	cache  *cache.Cache
	// seats has a place for each upload under way.
	seats chan struct{}
	// uploads has, by base name, a function that waits for the upload and returns its error.
	uploads sync.Map
}

var _ store = (*remote)(nil)

func openRemote(ctx context.Context, location string, engine config.Engine) (*remote, error) {
	local, err := cache.Open(engine.CacheDir, engine.CacheBytes)
	if err != nil {
		return nil, err
	}
	opened, err := bucket.Open(ctx, location)
	return &remote{bucket: opened, cache: local, seats: make(chan struct{}, uploadsAtOnce)}, err
}

func (r *remote) root() string { return r.bucket.URL("") }

func (r *remote) close() error {
	r.cache.Close()
	return r.bucket.Close()
}

func (r *remote) list(ctx context.Context, dir string) ([]entry, error) {
	objects, err := r.bucket.List(ctx, dir+"/")
	entries := make([]entry, len(objects))
	for i, object := range objects {
		entries[i] = entry{object.Name, object.ModifiedAt}
	}
	return entries, err
}

func (r *remote) exists(ctx context.Context, name string) (bool, error) {
	return r.bucket.Exists(ctx, name)
}

func (r *remote) open(ctx context.Context, name string) (io.ReadCloser, error) {
	return r.bucket.Read(ctx, name)
}

func (r *remote) claim(ctx context.Context, name string, data []byte) error {
	return r.bucket.Create(ctx, name, data)
}

// A file keeps its last name wherever it moves, so the cache goes by that.
func (r *remote) draftPath(name string) (string, error) { return r.cache.Draft(path.Base(name)), nil }

func (r *remote) publish(ctx context.Context, name string) error {
	r.seats <- struct{}{}
	upload := sync.OnceValue(func() error {
		defer func() { <-r.seats }()
		return r.cache.Keep(path.Base(name), func(localPath string) error {
			return r.bucket.Upload(ctx, name, localPath)
		})
	})
	r.uploads.Store(path.Base(name), upload)
	go upload() //nolint:errcheck // awaitPublished gets the error
	return nil
}

func (r *remote) awaitPublished(name string) error {
	if upload, ok := r.uploads.Load(path.Base(name)); ok {
		return upload.(func() error)()
	}
	return nil
}

func (r *remote) localPath(ctx context.Context, name, checksum string) (string, error) {
	if err := r.awaitPublished(name); err != nil {
		return "", err
	}
	localPath, err := r.cache.Get(ctx, path.Base(name), checksum, func() (io.ReadCloser, error) {
		return r.bucket.Read(ctx, name)
	})
	if errors.Is(err, cache.ErrChecksum) {
		err = errors.New(r.bucket.URL(name) + " is not as it was written; run 'embers verify'")
	}
	return localPath, err
}

func (r *remote) move(ctx context.Context, from, to string) error {
	if err := r.bucket.Copy(ctx, from, to); err != nil {
		return err
	}
	return r.bucket.Delete(ctx, from)
}

func (r *remote) remove(ctx context.Context, name string) error {
	_ = r.awaitPublished(name) // or it would arrive after its removal
	r.cache.Remove(path.Base(name))
	return r.bucket.Delete(ctx, name)
}

func (r *remote) forgetCopies(keep map[string]bool) error { return r.cache.Clear(keep) }
