// Package outfile writes the file that a user names for a command's result.
package outfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/embers/embers/internal/scratch"
)

// Write gives the file all that write writes, or leaves it as it was. It refuses
// a path inside the lake, where a stray file would be read as part of a table.
func Write(path, lake string, write func(io.Writer) error) error {
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() { // a pipe or device cannot be replaced
		return writeTo(path, 0, write)
	}
	target, err := resolve(path)
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	if isInside(target, strings.TrimPrefix(lake, "file://")) {
		return fmt.Errorf("%s is inside the lake; name a file outside it", path)
	}
	draft, err := scratch.Hold(func() (string, error) {
		name := filepath.Join(filepath.Dir(target), ".embers-"+rand.Text())
		return name, writeTo(name, os.O_CREATE|os.O_EXCL, func(io.Writer) error { return nil })
	})
	if err == nil {
		defer draft.Close()
		err = writeTo(draft.Path, 0, write)
	}
	if err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok && draftName.MatchString(filepath.Base(failure.Path)) {
			failure.Path = path
		}
		return err
	}
	if existing != nil {
		if err := os.Chmod(draft.Path, existing.Mode()); err != nil {
			return err
		}
	}
	return os.Rename(draft.Path, target)
}

// CheckOutside refuses a folder or bucket URL that is the lake or lies in it, also through a link. It need not exist.
func CheckOutside(folder, lake string) error {
	isNamedInside := strings.HasPrefix(folder+"/", strings.TrimSuffix(lake, "/")+"/")
	existing, _ := filepath.Abs(strings.TrimPrefix(folder, "file://"))
	resolved, err := filepath.EvalSymlinks(existing)
	for err != nil && existing != filepath.Dir(existing) {
		existing = filepath.Dir(existing)
		resolved, err = filepath.EvalSymlinks(existing)
	}
	isLocal := !strings.Contains(strings.TrimPrefix(folder, "file://"), "://")
	if isNamedInside || isLocal && isInside(filepath.Join(resolved, "any"), strings.TrimPrefix(lake, "file://")) {
		return fmt.Errorf("%s is inside the lake; name a place outside it", folder)
	}
	return nil
}

var draftName = regexp.MustCompile(`^\.embers-[A-Z2-7]{26}$`)

// ClearDrafts removes from a folder the unfinished files of commands that were killed.
func ClearDrafts(folder string) { scratch.Sweep(folder, draftName) }

func writeTo(path string, flags int, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// resolve returns the absolute path, free of links, of a file that need not exist.
func resolve(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved, nil
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(absolute))
	if errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("its folder does not exist")
	}
	return filepath.Join(folder, filepath.Base(absolute)), err
}

func isInside(path, folder string) bool {
	outer, err := os.Stat(folder)
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		if parent, err := os.Stat(filepath.Dir(path)); err == nil && os.SameFile(parent, outer) {
			return true
		}
	}
	return false
}
