package queries

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/internal/cache"
	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/queries/internal/catalog"
	"github.com/embers/embers/queries/internal/kept"
)

// keptResults are the views that earlier commands computed from the same files, window and config. What holds for
// longer than that is in groups.go.
type keptResults struct {
	*kept.Store
	cache *cache.Cache
	lake  *lake.Lake
	// isSharing is [Options.SharesResults].
	isSharing bool
	// isVolatile says that a user's rule can change its mind though the lake has not changed.
	isVolatile bool
	// key begins the name of each view's file. It is empty until the window's first computed view is needed.
	key string
	// isThere has the files with that key.
	isThere map[kept.File]bool
	// asked are the views that a query has read.
	asked map[string]bool
}

// readsOutside finds SQL that reads the clock or a file.
var readsOutside = regexp.MustCompile(
	`(?i)\b(now|today|random|uuid\w*|glob|read_\w+|\w+_scan)\s*\(|current_(date|time|local)|\b(from|join)\s+['"]`)

// openKept returns nil where results cannot be kept.
func (s *Session) openKept() *keptResults {
	local, err := cache.Open(s.settings.CacheDir, s.settings.CacheBytes)
	if err != nil {
		return nil
	}
	isVolatile := func(name string) bool {
		return s.catalog[name].IsCustom && readsOutside.MatchString(s.catalog[name].SQL)
	}
	return &keptResults{
		Store: kept.New(s.db, local), cache: local, lake: s.lake, isSharing: s.options.SharesResults,
		asked: map[string]bool{}, isVolatile: slices.ContainsFunc(s.catalog.Names(), isVolatile),
	}
}

// ForgetResults deletes all that this machine has kept of any lake.
func ForgetResults(configPath string) error {
	settings, err := config.Load(configPath)
	if err != nil {
		return err
	}
	local, err := cache.Open(settings.CacheDir, settings.CacheBytes)
	if err != nil {
		return nil // with no folder, nothing was kept
	}
	return local.Clear(nil)
}

// program tells this build from others, in the same way on every machine.
var program = sync.OnceValue(func() string {
	build, _ := debug.ReadBuildInfo()
	path, _ := os.Executable()
	if file, err := os.Stat(path); err == nil {
		return fmt.Sprintln(build, file.Size())
	}
	return fmt.Sprintln(build)
})

// recipe is a key for the program, the SQL of some relations, and whatever else their results depend on.
func (s *Session) recipe(names []string, others ...string) string {
	hash := sha256.New()
	fmt.Fprintln(hash, program(), others)
	for _, name := range slices.Sorted(slices.Values(names)) {
		fmt.Fprintf(hash, "%s %d %s", name, len(s.catalog[name].SQL), s.catalog[name].SQL)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// windowKey covers the lake's files and every relation's SQL, which holds the window and all that the config sets.
func (s *Session) windowKey() string {
	var others []string
	for _, file := range s.snapshot.Files {
		others = append(others, file.Name+file.SHA256)
	}
	if len(s.settings.Mutes) > 0 { // a mute may end with any day
		others = append(others, s.openedAt.UTC().Format(time.DateOnly))
	}
	return s.recipe(slices.DeleteFunc(s.catalog.Names(), s.isDefined), others...)
}

// longSQL is the length from which a table of settings takes longer to parse than to read from a file.
const longSQL = 4096

// isWorthKeeping says whether a relation is kept with the window's results.
func (s *Session) isWorthKeeping(name string) bool {
	relation := s.catalog[name]
	return s.kept != nil && !s.kept.isVolatile && relation.Kind == catalog.Computed && !s.isDefined(name) &&
		!s.isGrouped(name) && (!relation.IsSource || len(relation.SQL) > longSQL)
}

// isDefined says that a relation, or a group's units, came from the caller. The window's key does not cover those.
func (s *Session) isDefined(name string) bool {
	if group := s.groups[name]; group != nil {
		name = group.units
	}
	return s.catalog[name].IsDefined
}

// keptFile returns the file for a view's rows, and whether it is there.
func (s *Session) keptFile(name string) (_ kept.File, isKept bool) {
	if !s.isWorthKeeping(name) {
		return "", false
	}
	if s.kept.key == "" {
		s.kept.key, s.kept.isThere = s.windowKey(), map[kept.File]bool{}
		s.kept.noteFiles()
	}
	file := kept.Named(s.kept.key, name)
	return file, s.kept.isThere[file]
}

func (k *keptResults) noteFiles() {
	for _, file := range k.List(k.key) {
		k.isThere[file] = true
	}
}

// noteAsked marks the views that a query reads, itself or through lazy views and macros.
func (s *Session) noteAsked(names []string) {
	if s.kept == nil {
		return
	}
	for _, name := range names {
		s.kept.asked[name] = true
		if s.catalog[name].Kind != catalog.Computed || s.isDefined(name) {
			s.noteAsked(s.madeFrom[name])
		}
	}
}

// saveKept keeps the views that this session had to compute, but for the steps on the way to them, which are
// larger. If it cannot, the next command computes them too.
func (s *Session) saveKept() {
	if s.kept == nil || s.kept.key == "" {
		return
	}
	s.takeMemory(context.Background())
	var writing errgroup.Group
	writing.SetLimit(stepsAtOnce(s.boundRows()))
	for name, form := range s.made {
		isWanted := s.kept.asked[name] || s.catalog[name].IsPromised || s.groups[name] != nil
		if file, isKept := s.keptFile(name); isWanted && form == asTable && file != "" && !isKept {
			writing.Go(func() error {
				return s.kept.Write(context.Background(), file, func(add kept.Add) error {
					return add(map[string]string{name: "from " + duck.Identifier(name)})
				})
			})
		}
	}
	_ = writing.Wait()
}

// Keep saves now what [Session.Close] would save.
func (s *Session) Keep() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.kept != nil && s.kept.key != "" {
		s.saveKept()
		s.kept.noteFiles()
	}
}

// releaseKept forgets all that came from kept files, and returns those.
func (s *Session) releaseKept() []kept.File {
	if s.kept == nil {
		return nil
	}
	for name := range s.made {
		if s.kept.isThere[kept.Named(s.kept.key, name)] || s.groups[name] != nil {
			s.forget(name)
		}
	}
	s.kept.key, s.kept.isThere = "", nil
	return s.kept.DetachAll()
}

// stopKeeping has the session compute everything itself from here on.
func (s *Session) stopKeeping(ctx context.Context, isDamaged bool) {
	if s.kept == nil {
		return
	}
	s.hasStoppedKeeping.Store(true)
	for _, file := range s.releaseKept() {
		if isDamaged {
			s.kept.discard(ctx, file)
		}
	}
	s.kept.cache.Close()
	s.kept = nil
}
