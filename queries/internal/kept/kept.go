// Package kept stores computed tables between commands, as DuckDB files that never change. A file's name says what
// its tables depend on, so one that is there can be trusted, and one that is lost is only computed again.
package kept

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/embers/embers/internal/cache"
	"github.com/embers/embers/internal/duck"
)

const extension = ".results"

// File is the name of a kept file.
type File string

// Named returns the file whose name has these parts.
func Named(parts ...string) File { return File(strings.Join(parts, "-") + extension) }

// Table names one of the file's tables in SQL, once the file is attached.
func (f File) Table(name string) string { return f.database() + "." + duck.Identifier(name) }

func (f File) database() string { return duck.Identifier(string(f)) }

// Store gives one database the files in a cache. It is safe for concurrent use.
type Store struct {
	db    *duck.DB
	cache *cache.Cache

	// attached has a key for each file that is open.
	attached sync.Map
}

// New returns a store of the files in a cache.
func New(db *duck.DB, local *cache.Cache) *Store {
	return &Store{db: db, cache: local}
}

// List returns the files whose names have a prefix, in order.
func (s *Store) List(prefix string) (files []File) {
	for _, name := range s.cache.Names() {
		if strings.HasPrefix(name, prefix) && strings.HasSuffix(name, extension) {
			files = append(files, File(name))
		}
	}
	return files
}

// Attach opens files for reading, and returns those that it could. It deletes the others.
func (s *Store) Attach(ctx context.Context, files ...File) (opened []File) {
	for _, file := range files {
		path, _ := s.cache.Find(string(file))
		attach := fmt.Sprintf("attach if not exists %s as %s (type duckdb, read_only)",
			duck.Quote(path), file.database())
		if _, err := s.db.ExecContext(ctx, attach); err == nil {
			opened = append(opened, file)
			s.attached.Store(file, true)
		} else if ctx.Err() == nil {
			s.cache.Remove(string(file))
		}
	}
	return opened
}

// Add appends the rows of some selects to the tables of their names. Every call has the same names.
type Add func(selects map[string]string) error

// Write makes a file of what fill adds.
func (s *Store) Write(ctx context.Context, file File, fill func(add Add) error) error {
	return s.cache.Add(string(file), func(path string) error {
		// Most tables are small, and a draft that is cut short is thrown away.
		_, err := s.db.ExecContext(ctx, fmt.Sprintf(
			"attach %s as %s (type duckdb, block_size 16384, storage_version 'latest', recovery_mode no_wal_writes)",
			duck.Quote(path), file.database()))
		if err != nil {
			return err
		}
		form := "create table %s as %s;\n"
		err = fill(func(selects map[string]string) error {
			script := ""
			for _, name := range slices.Sorted(maps.Keys(selects)) {
				script += fmt.Sprintf(form, file.Table(name), selects[name])
			}
			form = "insert into %s by name %s;\n"
			_, err := s.db.ExecContext(ctx, script)
			return err
		})
		if err == nil {
			_, err = s.db.ExecContext(ctx, "checkpoint "+file.database())
		}
		return errors.Join(err, s.detach(file))
	})
}

// Remove deletes a file. Whoever has it attached can go on reading it.
func (s *Store) Remove(file File) { s.cache.Remove(string(file)) }

// DetachAll lets go of all files, and returns them.
func (s *Store) DetachAll() (files []File) {
	for file := range s.attached.Range {
		files = append(files, file.(File))
		_ = s.detach(file.(File)) // it then stays open, and unused
	}
	s.attached.Clear()
	return files
}

func (s *Store) detach(file File) error {
	_, err := s.db.ExecContext(context.Background(), "detach database if exists "+file.database())
	return err
}
