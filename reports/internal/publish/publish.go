// Package publish puts a finished report in the place of the last one, and
// leaves everybody else's files alone.
package publish

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/internal/bucket"
	"github.com/embers/embers/internal/outfile"
	"github.com/embers/embers/reports/internal/view"
)

const (
	// Index is the page that a report opens with.
	Index = "index.html"
	// inventory lists the files that reports have written in a folder.
	inventory = ".embers-report"

	parallelWrites = 16
)

// place is a folder or a bucket. Names are relative, with forward slashes.
type place interface {
	// read returns [fs.ErrNotExist] for a file that is not there.
	read(ctx context.Context, name string) ([]byte, error)
	write(ctx context.Context, name string, content []byte) error
	// remove accepts a file that is not there.
	remove(ctx context.Context, name string) error
	close() error
}

func open(ctx context.Context, out, lake string) (place, error) {
	if err := outfile.CheckOutside(out, lake); err != nil {
		return nil, fmt.Errorf("--out %w", err)
	}
	if !bucket.IsURL(out) {
		return folder{out, lake}, nil
	}
	opened, err := bucket.Open(ctx, out)
	return objects{opened}, err
}

// Folder writes the files below out, removes what is left of the last report, and
// returns the index's location.
func Folder(ctx context.Context, out, lake string, files map[string][]byte) (index string, err error) {
	target, err := open(ctx, out, lake)
	if err != nil {
		return "", err
	}
	if err := errors.Join(replace(ctx, target, files), target.close()); err != nil {
		return "", fmt.Errorf("write the report to %s: %w", out, err)
	}
	return strings.TrimSuffix(out, "/") + "/" + Index, nil
}

func readInventory(ctx context.Context, target place) ([]string, error) {
	listed, err := target.read(ctx, inventory)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return slices.DeleteFunc(strings.Fields(string(listed)), func(name string) bool { return !fs.ValidPath(name) }), nil
}

func replace(ctx context.Context, target place, files map[string][]byte) error {
	old, err := readInventory(ctx, target)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	added, stale := without(names, old), without(old, names)
	// The inventory grows first and shrinks last, so that an interrupted report leaves no orphan.
	steps := []struct {
		names []string
		do    func(name string) error
	}{
		{added, func(name string) error { return checkFree(ctx, target, name, files[name]) }},
		{
			[]string{inventory},
			func(name string) error { return target.write(ctx, name, lines(slices.Concat(old, added))) },
		},
		{without(names, []string{Index}), func(name string) error { return target.write(ctx, name, files[name]) }},
		{[]string{Index}, func(name string) error { return target.write(ctx, name, files[name]) }},
		{stale, func(name string) error { return target.remove(ctx, name) }},
		{[]string{inventory}, func(name string) error { return target.write(ctx, name, lines(names)) }},
	}
	for _, step := range steps {
		var group errgroup.Group
		group.SetLimit(parallelWrites)
		for _, name := range step.names {
			group.Go(func() error { return step.do(name) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// checkFree refuses to overwrite what is neither a report's page nor the same bytes.
func checkFree(ctx context.Context, target place, name string, content []byte) error {
	const headSize = 200
	existing, err := target.read(ctx, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case bytes.Equal(existing, content) ||
		bytes.Contains(existing[:min(len(existing), headSize)], []byte(view.Signature)):
		return nil
	default:
		return fmt.Errorf("%s is in the way, and no report wrote it; move it, or choose another --out", name)
	}
}

// IsPage reports whether out names a file rather than a folder.
func IsPage(out string) bool {
	return slices.Contains([]string{".html", ".htm"}, strings.ToLower(path.Ext(out)))
}

// Page writes a page that stands alone.
func Page(ctx context.Context, out, lake string, content []byte) error {
	folder, name := path.Split(out)
	target, err := open(ctx, folder, lake)
	if err != nil {
		return err
	}
	listed, err := readInventory(ctx, target)
	if len(listed) > 1 && slices.Contains(listed, name) {
		err = fmt.Errorf("%s is a page of the report there; choose another --out", out)
	}
	if err == nil {
		err = checkFree(ctx, target, name, content)
	}
	if err == nil {
		err = target.write(ctx, name, content)
	}
	return errors.Join(err, target.close())
}

// Beside adds a page that stands alone to a folder, and returns its location. Where
// there is no whole report and no other index, the folder also opens with it.
func Beside(ctx context.Context, out, lake, name string, content []byte) (location string, err error) {
	location = strings.TrimSuffix(out, "/") + "/" + name
	if err := Page(ctx, location, lake, content); err != nil {
		return "", err
	}
	target, err := open(ctx, out, lake)
	if err != nil {
		return "", err
	}
	listed, err := readInventory(ctx, target)
	_, indexErr := target.read(ctx, Index)
	isEmpty := len(listed) == 0 && errors.Is(indexErr, fs.ErrNotExist)
	if err == nil && (isEmpty || slices.Equal(listed, []string{Index})) {
		err = replace(ctx, target, map[string][]byte{Index: content})
	}
	return location, errors.Join(err, target.close())
}

func without(names, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, isFound := slices.BinarySearch(others, name)
		return isFound
	})
}

func lines(names []string) []byte { return []byte(strings.Join(names, "\n") + "\n") }
