// Package scratch makes temporary files and folders, and clears those that a killed command left.
// One that is in use is locked, and the system drops the lock when its process ends in any way.
package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// Item is a temporary file or folder that is in use.
type Item struct {
	Path string
	held *os.File
}

// Close deletes whatever is still at the item's path.
func (i Item) Close() error { return errors.Join(os.RemoveAll(i.Path), i.held.Close()) }

var folderName = regexp.MustCompile(`^embers-(spill|explain|result|billing|collect|csv|export)-\d+$`)

// Folder makes a folder in parent, or in the system's temporary folder. folderName lists the purposes.
func Folder(parent, purpose string) (Item, error) {
	if parent == "" {
		parent = os.TempDir()
	}
	Sweep(parent, folderName)
	return Hold(func() (string, error) { return os.MkdirTemp(parent, "embers-"+purpose+"-") })
}

// Hold locks what create makes. It tries again if another command's sweep came between the two.
func Hold(create func() (path string, err error)) (Item, error) {
	for {
		path, err := create()
		if err != nil {
			return Item{}, err
		}
		held, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return Item{}, err
		}
		lock(held)
		if _, err := os.Stat(path); err == nil {
			return Item{path, held}, nil
		}
		_ = held.Close()
	}
}

// Sweep removes the items of a folder that have such a name and that nobody holds, as far as it can.
func Sweep(folder string, name *regexp.Regexp) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !name.MatchString(entry.Name()) || !entry.IsDir() && !entry.Type().IsRegular() {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		left, err := os.Open(path)
		if err != nil {
			continue
		}
		if tryLock(left) {
			_ = os.RemoveAll(path)
		}
		_ = left.Close()
	}
}
