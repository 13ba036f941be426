// Package cache keeps local copies of files that never change, in a folder of
// bounded size that several processes may share.
package cache

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// DefaultBytes is the size that a cache is cut back to.
const DefaultBytes = 4 << 30

const (
	// A file has this suffix while it is written or uploaded.
	busySuffix = ".busy"
	// abandonedAfter is when a busy file is taken for that of a killed process.
	abandonedAfter = 24 * time.Hour
)

// ErrChecksum is the error of a download that is not the file that was asked for.
var ErrChecksum = errors.New("wrong checksum")

// Cache is safe for concurrent use.
type Cache struct {
	dir   string
	limit int64

	mutex sync.Mutex
	// users counts, by name, those who keep a file from being evicted.
	users map[string]int
	// grown is the bytes added since the last trim.
	grown int64
	// isChanged is set once anything was added.
	isChanged bool
}

// Open makes the cache's folder below parent. Zero values stand for the defaults.
func Open(parent string, limit int64) (_ *Cache, err error) {
	if parent == "" {
		parent, err = os.UserCacheDir()
	}
	// Eviction deletes whatever is here, so it is never a folder that the user named.
	dir := filepath.Join(parent, "embers-lake-cache")
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("make a cache folder (cache_dir): %w", err)
	}
	return &Cache{dir: dir, limit: cmp.Or(limit, DefaultBytes), users: map[string]int{}}, nil
}

// Draft returns the path at which to write a new file. Follow it with Keep or Remove.
func (c *Cache) Draft(name string) string { return filepath.Join(c.dir, name+busySuffix) }

// Keep makes a draft a copy like any other, once upload has stored it elsewhere.
func (c *Cache) Keep(name string, upload func(localPath string) error) error {
	if err := upload(c.Draft(name)); err != nil {
		return err
	}
	return c.admit(c.Draft(name), name)
}

// Add has a file written at a path of its own, and then gives it its name.
func (c *Cache) Add(name string, write func(path string) error) error {
	draft := c.Draft(rand.Text())
	defer os.Remove(draft)
	if err := write(draft); err != nil {
		return err
	}
	return c.admit(draft, name)
}

// Find returns the path of a file, if it is there, and counts that as a use.
func (c *Cache) Find(name string) (path string, isThere bool) {
	path, now := filepath.Join(c.dir, name), time.Now()
	return path, name != "" && os.Chtimes(path, now, now) == nil
}

// Names lists the files, in order.
func (c *Cache) Names() (names []string) {
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// Remove forgets a file.
func (c *Cache) Remove(name string) {
	_ = os.Remove(c.Draft(name))
	_ = os.Remove(filepath.Join(c.dir, name))
}

// Clear forgets all files but those with the given names.
func (c *Cache) Clear(keep map[string]bool) error {
	entries, err := os.ReadDir(c.dir)
	for _, entry := range entries {
		if !keep[entry.Name()] {
			err = errors.Join(err, os.RemoveAll(filepath.Join(c.dir, entry.Name())))
		}
	}
	return err
}

// Get returns the path of a copy, which this process does not evict until ctx
// ends. A download must have the SHA-256 checksum, if one is given.
func (c *Cache) Get(
	ctx context.Context, name, checksum string, download func() (io.ReadCloser, error),
) (string, error) {
	c.addUsers(name, 1)
	context.AfterFunc(ctx, func() { c.addUsers(name, -1) })
	path, isThere := c.Find(name)
	if isThere {
		return path, nil
	}
	content, err := download()
	if err != nil {
		return "", err
	}
	defer content.Close()
	file, err := os.CreateTemp(c.dir, "*"+busySuffix)
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, hash), content)
	err = errors.Join(err, file.Close())
	if err != nil {
		return "", err
	}
	if checksum != "" && checksum != hex.EncodeToString(hash.Sum(nil)) {
		return "", ErrChecksum
	}
	return path, c.admit(file.Name(), name)
}

func (c *Cache) addUsers(name string, change int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.users[name] += change
	if c.users[name] <= 0 {
		delete(c.users, name)
	}
}

// admit syncs first, since a file that has its name is trusted.
func (c *Cache) admit(busyPath, name string) error {
	file, err := os.Open(busyPath)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		return err
	}
	if err := os.Rename(busyPath, filepath.Join(c.dir, name)); err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.grown, c.isChanged = c.grown+info.Size(), true
	if c.grown > c.limit/8 {
		c.trim()
	}
	return nil
}

// Close cuts the cache back to its limit.
func (c *Cache) Close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	clear(c.users)
	if c.isChanged {
		c.trim()
	}
}

// trim evicts what was used longest ago. What it cannot remove waits for the next time.
func (c *Cache) trim() {
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	var total int64
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files, total = append(files, info), total+info.Size()
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, file := range files {
		isBusy := strings.HasSuffix(file.Name(), busySuffix) && time.Since(file.ModTime()) < abandonedAfter
		if total > c.limit && !isBusy && c.users[file.Name()] == 0 &&
			os.Remove(filepath.Join(c.dir, file.Name())) == nil {
			total -= file.Size()
		}
	}
	c.grown = 0
}
