package lake

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// folder is a store on a file system, at an absolute path.
type folder string

var _ store = folder("")

func openFolder(location string) (folder, error) {
	absolute, err := filepath.Abs(location)
	return folder(absolute), err
}

func (f folder) root() string { return string(f) }

func (f folder) close() error { return nil }

func (f folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

func (f folder) list(_ context.Context, dir string) ([]entry, error) {
	var entries []entry
	err := fs.WalkDir(os.DirFS(string(f)), dir, func(name string, found fs.DirEntry, err error) error {
		if err != nil || found.IsDir() {
			return unlessAbsent(err)
		}
		info, err := found.Info()
		if err == nil {
			entries = append(entries, entry{name, info.ModTime()})
		}
		return unlessAbsent(err)
	})
	return entries, err
}

func (f folder) exists(_ context.Context, name string) (bool, error) {
	_, err := os.Stat(f.path(name))
	return err == nil, unlessAbsent(err)
}

func (f folder) open(_ context.Context, name string) (io.ReadCloser, error) {
	return os.Open(f.path(name))
}

// claim links a finished file to its name, since a link fails if the name exists.
func (f folder) claim(_ context.Context, name string, data []byte) error {
	draft := path.Join(stagingDir, rand.Text()+".tmp")
	draftPath, err := f.draftPath(draft)
	if err != nil {
		return err
	}
	defer os.Remove(draftPath)
	if err := os.WriteFile(draftPath, data, 0o666); err != nil {
		return err
	}
	// Syncing the staging folder makes the names of all staged files durable.
	if err := errors.Join(f.sync(draft), f.sync(stagingDir)); err != nil {
		return err
	}
	target, err := f.draftPath(name)
	if err != nil {
		return err
	}
	if err := os.Link(draftPath, target); err != nil {
		return err
	}
	return errors.Join(f.sync(path.Dir(name)), f.sync("."))
}

func (f folder) draftPath(name string) (string, error) {
	return f.path(name), os.MkdirAll(filepath.Dir(f.path(name)), 0o777)
}

// publish leaves the wait for the disk to awaitPublished, where a commit's files share it.
func (folder) publish(context.Context, string) error { return nil }

func (f folder) awaitPublished(name string) error { return unlessAbsent(f.sync(name)) }

func (f folder) sync(name string) error {
	file, err := os.Open(f.path(name))
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func (f folder) localPath(_ context.Context, name, _ string) (string, error) {
	_, err := os.Stat(f.path(name))
	return f.path(name), err
}

func (f folder) move(ctx context.Context, from, to string) error {
	source, err := f.localPath(ctx, from, "")
	if err != nil {
		return err
	}
	target, err := f.draftPath(to)
	if err != nil {
		return err
	}
	return os.Rename(source, target)
}

func (f folder) remove(_ context.Context, name string) error { return os.Remove(f.path(name)) }

func (folder) forgetCopies(map[string]bool) error { return nil }
