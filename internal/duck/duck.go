// Package duck is the one place where DuckDB is opened and where Go values
// become SQL text.
package duck

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/scratch"
)

const defaultBaseMB, defaultSpillLimit = 700, "16GB"

// MemoryLimit adds to a base what DuckDB's threads need, each for buffers that it cannot spill.
func MemoryLimit(baseMB int) string { return fmt.Sprintf("%dMB", baseMB+100*runtime.GOMAXPROCS(0)) }

// DB is an in-memory database that works offline and in UTC.
type DB struct {
	*sql.DB
	spill       scratch.Item
	memoryLimit string
}

// Open starts an empty database.
func Open(ctx context.Context, settings config.Engine) (*DB, error) {
	connector, err := duckdb.NewConnector("?autoinstall_known_extensions=false&autoload_known_extensions=false", nil)
	if err != nil {
		return nil, fmt.Errorf("start DuckDB: %w", err)
	}
	db := &DB{DB: sql.OpenDB(connector)}
	db.spill, err = scratch.Folder(settings.SpillDir, "spill")
	if err != nil {
		return nil, errors.Join(fmt.Errorf("make a spill folder (spill_dir): %w", err), db.DB.Close())
	}
	db.memoryLimit = cmp.Or(settings.MemoryLimit, MemoryLimit(defaultBaseMB))
	spillLimit := cmp.Or(settings.SpillLimit, defaultSpillLimit)
	_, err = db.ExecContext(ctx, fmt.Sprintf(`
		set global TimeZone = 'UTC';
		set global Calendar = 'gregorian';
		set global parquet_metadata_cache = true;
		set global temp_directory = %s;
		set global max_temp_directory_size = %s;
		set global memory_limit = %s`, Quote(db.spill.Path), Quote(spillLimit), Quote(db.memoryLimit)))
	if err != nil {
		return nil, errors.Join(fmt.Errorf("set up DuckDB (memory_limit, spill_limit): %w", err), db.Close())
	}
	return db, nil
}

// Close ends the database and removes what it spilled.
func (db *DB) Close() error { return errors.Join(db.DB.Close(), db.spill.Close()) }

// CloseSoon is [DB.Close] with no wait for the memory to be freed, which a program that ends has no use for.
func (db *DB) CloseSoon() error {
	go func() { _ = db.DB.Close() }()
	return db.spill.Close()
}

// PlanQuickly turns off the optimizers that take longer than they save on a few rows.
func (db *DB) PlanQuickly(ctx context.Context) {
	const slowest = "common_subexpressions,common_subplan,statistics_propagation"
	_, _ = db.ExecContext(ctx, "set global disabled_optimizers = "+Quote(slowest)) // the answers are the same either way
}

// Shrink moves most tables to disk, if it can. They come back as queries read them.
func (db *DB) Shrink(ctx context.Context) {
	// The threads give freed memory back to the system.
	_, _ = db.ExecContext(ctx, "set global allocator_background_threads = true; set global memory_limit = '100MB'")
	_, _ = db.ExecContext(context.WithoutCancel(ctx), "set global memory_limit = "+Quote(db.memoryLimit))
}

// ExecIn runs a statement with a schema's names before those of main. What it creates goes into that schema.
func (db *DB) ExecIn(ctx context.Context, schema, statement string, args ...any) error {
	connection, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	_, err = connection.ExecContext(ctx, "set search_path = "+Quote(schema+",main")+";"+statement, args...)
	_, resetErr := connection.ExecContext(context.WithoutCancel(ctx), "reset search_path")
	return errors.Join(err, resetErr, connection.Close())
}

// QueryPlannedOnce runs a select. If that has arguments or reads Parquet, DuckDB would plan it when it is prepared and
// again when it is run, which is most of a small query's time. So its text is passed as one more argument.
func (db *DB) QueryPlannedOnce(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	all, declared := append(slices.Clone(args), sql.Named("own_text", query)), ""
	if _, areNamed := all[0].(sql.NamedArg); !areNamed {
		all[len(args)] = query
	}
	for i, arg := range all {
		name := fmt.Sprint(i + 1)
		if named, isNamed := arg.(sql.NamedArg); isNamed {
			name = named.Name
		}
		declared += "$" + name + "::varchar,"
	}
	rows, err := db.QueryContext(ctx, "from query(["+declared+"][-1])", all...)
	switch {
	case HasType(err, duckdb.ErrorTypeIO) || HasType(err, duckdb.ErrorTypeOutOfMemory):
		return nil, err
	case err == nil && !mayHaveRenamed(rows):
		return rows, nil
	case err == nil:
		_ = rows.Close()
	}
	return db.QueryContext(ctx, query, args...) // for the columns' own names, or an error that points into the text
}

// mayHaveRenamed finds the suffix that a subquery's column gets if its name repeats.
func mayHaveRenamed(rows *sql.Rows) bool {
	names, _ := rows.Columns()
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, "_1") })
}

// HasType says whether an error is DuckDB's, and of a type.
func HasType(err error, errorType duckdb.ErrorType) bool {
	failure, isDuckDBs := errors.AsType[*duckdb.Error](err)
	return isDuckDBs && failure.Type == errorType
}

// UseOneThread has each query run on its caller's thread alone or, given false, on all cores again.
func (db *DB) UseOneThread(isWanted bool) {
	statement := "reset global threads"
	if isWanted {
		statement = "set global threads = 1"
	}
	_, _ = db.ExecContext(context.Background(), statement) // the answers are the same either way
}

// Columns returns the names of a table's columns.
func (db *DB) Columns(ctx context.Context, table string) ([]string, error) {
	rows, err := db.QueryContext(ctx, "from "+table+" limit 0")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	names, err := rows.Columns()
	return names, errors.Join(err, rows.Err())
}

// AboutLimits rewords an error in which DuckDB gives up for lack of memory or spill space, and advises settings
// that a query here may not change.
func AboutLimits(err error) error {
	if !HasType(err, duckdb.ErrorTypeOutOfMemory) {
		return err
	}
	reason, _, _ := strings.Cut(err.Error(), "\n")
	lack, keys := "memory than memory_limit", "memory_limit"
	if strings.Contains(err.Error(), "max_temp_directory_size") {
		lack, keys = "disk than spill_limit", "spill_limit or memory_limit"
	}
	return fmt.Errorf("%s\nA query needed more %s allows. Narrow it with --since or an alert's history, "+
		"or raise %s in embers.yaml", reason, lack, keys)
}

// Quote writes text as a SQL string.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// Identifier writes a name as a SQL identifier.
func Identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// List writes texts as a SQL list.
func List(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

var globCharacters = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// ReadParquet writes a scan of exactly these local files. A column that only
// some of them have is NULL in the others.
func ReadParquet(paths []string) string {
	literal := make([]string, len(paths))
	for i, path := range paths {
		literal[i] = globCharacters.Replace(path)
	}
	return "read_parquet(" + List(literal) + ", union_by_name = true, hive_partitioning = false)"
}
