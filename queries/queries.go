// Package queries opens DuckDB over a lake, with a view for each .sql file in
// this folder. Every price, threshold and piece of advice is applied here, so a
// new one re-reads all history with no new ingest.
package queries

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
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

const adHocBaseMB = 1500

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
	// SharesResults has a lake in a bucket hold copies of what is kept, for a next night that starts with no cache.
	SharesResults bool
	// IsAdHoc raises the default memory limit, since a user's query may have a median or a list, which cannot spill.
	IsAdHoc bool
	// IsThrowaway says that the lake was made for one question. A small one is then planned with less care.
	IsThrowaway bool
	// Version, if set, is opened in place of the newest, so that several sessions agree.
	Version *Version
	// Notices, if set, is told before a long wait that the user may not expect.
	Notices io.Writer
}

// Session answers queries about one version of a lake, whatever is committed
// meanwhile. A view is computed when a query first names it, and then kept.
type Session struct {
	db       *duck.DB
	lake     *lake.Lake
	snapshot *lake.Snapshot
	options  Options
	settings config.Config
	openedAt time.Time

	// working is held for reading by each query under way.
	working sync.RWMutex
	// hasStoppedKeeping tells a query under way that its views may have been dropped.
	hasStoppedKeeping atomic.Bool

	mutex   sync.Mutex
	catalog catalog.Catalog
	made    map[string]form
	// madeFrom has what each relation was made from.
	madeFrom    map[string][]string
	groups      map[string]*group
	expected    map[string]statement.Statement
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
	if options.IsAdHoc {
		settings.MemoryLimit = cmp.Or(settings.MemoryLimit, duck.MemoryLimit(adHocBaseMB))
	}
	session := &Session{
		options: options, settings: settings, openedAt: time.Now(),
		made: map[string]form{}, madeFrom: map[string][]string{}, groups: map[string]*group{},
		expected: map[string]statement.Statement{},
	}
	if err := session.start(ctx); err != nil {
		return nil, errors.Join(err, session.Close())
	}
	return session, nil
}

// start does its parts side by side, since they are most of the time that a kept answer takes.
func (s *Session) start(ctx context.Context) error {
	var parts sync.WaitGroup
	var dbErr, lakeErr error
	parts.Go(func() { s.db, dbErr = duck.Open(ctx, s.settings.Engine) })
	parts.Go(func() {
		s.lake, lakeErr = lake.Open(ctx, s.options.Lake, s.settings.Engine)
		if lakeErr == nil {
			s.snapshot, lakeErr = snapshotOf(ctx, s.lake, s.options)
		}
	})
	built, errs := make([][]catalog.Relation, len(settingTables)), make([]error, len(settingTables))
	for i, build := range settingTables {
		parts.Go(func() { built[i], errs[i] = build(s.settings) })
	}
	s.catalog = maps.Clone(fixedRelations())
	parts.Wait()
	if err := cmp.Or(cmp.Or(errs...), lakeErr, dbErr); err != nil {
		return err
	}
	s.catalog.Add(slices.Concat(built...)...)
	s.catalog.Add(s.fileUnits(readsGroup+"_units", hashedPlanNodes))
	s.setWindow(s.options.Since, s.options.Until)
	if s.isBrief() {
		s.db.PlanQuickly(ctx)
	}
	if s.options.KeepsResults {
		s.kept = s.openKept()
	}
	return nil
}

// isBrief says that the session is not worth the work that makes many or large queries fast.
func (s *Session) isBrief() bool { return s.options.IsThrowaway && s.snapshot != nil && s.isSmall() }

// fixedRelations are those that no setting changes.
var fixedRelations = sync.OnceValue(func() catalog.Catalog {
	all := catalog.Catalog{}
	for _, table := range schema.Tables() {
		all.Add(storedRelation(table))
	}
	all.Add(slices.Concat(wholeRelations(), hashedRelations())...)
	for _, file := range sqlfile.MustLoad(sqlFiles, ".") {
		sources, _ := file.CutMark(emptyMark)
		relation := catalog.FromFile(file)
		relation.Shortcut = shortcutOf(file.SQL, sources, emptyFormOf(file.Name))
		all.Add(relation)
	}
	return all
})

// Close releases the session.
func (s *Session) Close() error {
	var err error
	if s.kept != nil {
		s.saveKept()
		s.kept.cache.Close()
	}
	lastLarge.CompareAndSwap(s, nil)
	switch {
	case s.db == nil:
	case s.isBrief():
		err = s.db.CloseSoon()
	default:
		err = s.db.Close()
	}
	if s.lake != nil {
		err = errors.Join(err, s.lake.Close())
	}
	return err
}

// QueryContext runs one statement that only reads.
func (s *Session) QueryContext(ctx context.Context, query string, args ...any) (rows *sql.Rows, err error) {
	err = s.reading(ctx, query, func() error {
		rows, err = s.db.QueryPlannedOnce(ctx, query, args...)
		return err
	})
	return rows, err
}
