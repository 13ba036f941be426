// Package queries opens DuckDB over a lake, with a view for each .sql file in
// this folder. Every price, threshold and piece of advice is applied here, so a
// new one re-reads all history with no new ingest.
package queries

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"sync"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/queries/internal/statement"
	"github.com/embers/embers/schema"
)

//go:embed views macros
var sqlFiles embed.FS

// settingTables build the relations that come from the config and from data
// files. The file that knows a setting adds its builder.
var settingTables []func(config.Config) ([]catalog.Relation, error)

// Options say which lake to open, and how much of it.
type Options struct {
	// Lake is a folder or a bucket URL.
	Lake string
	// Config is the path of embers.yaml. If empty, that in the working folder is used, if any.
	Config string
	// Since and Until, if set, keep to the runs that started in [Since, Until).
	// Stored tables are then bound to the files that those runs need.
	Since, Until time.Time
	// KeepsResults has views taken from this machine's cache, and left there for later commands.
	KeepsResults bool
	// Version, if set, is opened in place of the newest, so that several sessions agree.
	Version *Version
}

// Session answers queries about one version of a lake, whatever is committed
// meanwhile. A view is computed when a query first names it, and then kept.
type Session struct {
	db       *duck.DB
	lake     *lake.Lake
	snapshot *lake.Snapshot
	options  Options

	mutex       sync.Mutex
	catalog     catalog.Catalog
	parsed      map[string]statement.Statement
	made        map[string]bool
	isDescribed bool
	// kept is nil if results are not kept.
	kept *keptResults
}

// Open opens the newest version of a lake, which must not be empty.
func Open(ctx context.Context, options Options) (*Session, error) {
	settings, err := config.Load(options.Config)
	if err != nil {
		return nil, err
	}
	session := &Session{options: options, parsed: map[string]statement.Statement{}, made: map[string]bool{}}
	session.catalog, err = newCatalog(settings)
	if err != nil {
		return nil, err
	}
	session.lake, err = lake.Open(ctx, options.Lake, settings.Engine)
	if err != nil {
		return nil, err
	}
	if err := session.start(ctx, settings); err != nil {
		return nil, errors.Join(err, session.Close())
	}
	return session, nil
}

func newCatalog(settings config.Config) (catalog.Catalog, error) {
	all := catalog.Catalog{}
	for _, table := range schema.Tables() {
		all.Add(storedRelation(table))
	}
	all.Add(wholeRelations()...)
	for _, file := range sqlfile.MustLoad(sqlFiles, ".") {
		all.Add(catalog.FromFile(file))
	}
	for _, build := range settingTables {
		relations, err := build(settings)
		if err != nil {
			return nil, err
		}
		all.Add(relations...)
	}
	return all, nil
}

func (s *Session) start(ctx context.Context, settings config.Config) (err error) {
	s.snapshot, err = snapshotOf(ctx, s.lake, s.options)
	if err != nil {
		return err
	}
	s.catalog.Add(s.scopeRelation())
	if s.options.KeepsResults {
		s.kept = openKept(settings)
	}
	s.db, err = duck.Open(ctx, settings.Engine)
	return err
}

// Close releases the session.
func (s *Session) Close() error {
	var err error
	if s.kept != nil && s.db != nil {
		s.saveKept()
		s.kept.cache.Close()
	}
	if s.db != nil {
		err = s.db.Close()
	}
	return errors.Join(err, s.lake.Close())
}

// QueryContext runs one statement that only reads.
func (s *Session) QueryContext(ctx context.Context, query string, args ...any) (rows *sql.Rows, err error) {
	if err := s.prepare(ctx, query); err != nil {
		return nil, err
	}
	err = s.followingFiles(ctx, func() error {
		rows, err = s.db.QueryContext(ctx, query, args...)
		return err
	})
	return rows, err
}
