package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/embers/embers/benchmarks/internal/bench"
	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/schema"
)

// daysWithTasks is how long the lake keeps its tasks, which only a run's own page reads.
const daysWithTasks = 3

// earlierDays lie before the window. A report reads them for its statements and comparisons.
const earlierDays = 35

var firstDay = time.Date(2026, 11, 1, 0, 0, 0, 0, time.UTC)

// copiesSQL gives each job of a night a recorded application, and a name that has no digits to be taken for a counter.
const copiesSQL = `create or replace table copies as
with seeds as (
    select app_key as seed_key, started_at, row_number() over (order by app_key) - 1 as seed, count(*) over () as seeds
    from '%[1]s/apps/*/*.parquet'
)
select
    seed_key,
    '%[3]s'::timestamptz + to_seconds(job * 80000 // %[4]d) as copy_at,
    to_microseconds(epoch_us(copy_at) - epoch_us(started_at)) as shift,
    format('{}-{:012x}', strftime(copy_at, '%%Y%%m%%dT%%H%%M%%S'), job) as copy_key,
    'copy-%[2]d-' || job as copy_id,
    'job_' || translate(job::varchar, '0123456789', 'ghijklmnop') as job_name,
from range(%[4]d) as jobs (job)
inner join seeds on job %% seeds = seed`

// makeLakes makes the lake "first" of all days up to a report's last, and "next" with one more night's files.
func makeLakes(ctx context.Context, folder string, perNight int) error {
	db, err := duck.Open(ctx, config.Engine{})
	if err != nil {
		return err
	}
	defer db.Close()
	seed, first, next := filepath.Join(folder, "seed"), filepath.Join(folder, "first"), filepath.Join(folder, "next")
	for day := -earlierDays; day <= config.ReportDays; day++ {
		if day == config.ReportDays {
			if _, err := bench.Run("cp", "-al", next, first); err != nil {
				return err
			}
		}
		at := firstDay.AddDate(0, 0, day)
		copies := fmt.Sprintf(copiesSQL, seed, day, at.Format(time.DateOnly), perNight)
		if _, err := db.ExecContext(ctx, copies); err != nil {
			return err
		}
		for _, table := range schema.Tables() {
			isPruned := table == schema.Tasks && day < config.ReportDays-daysWithTasks
			if (table.PartOfApp || table == schema.Apps || table == schema.Sources) && !isPruned {
				month := filepath.Join(next, table.Name, at.Format("month=2006-01"))
				err = errors.Join(err, copyRows(ctx, db, table, seed, month))
			}
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(addManifest(ctx, first), addManifest(ctx, next))
}

func copyRows(ctx context.Context, db *duck.DB, table *schema.Table, seed, folder string) error {
	seedFiles, _ := filepath.Glob(filepath.Join(seed, table.Name, "*", "*.parquet"))
	changes := []string{"copy_key as app_key"}
	if table == schema.Apps {
		changes = append(changes, "copy_id as app_id", "job_name as app_name")
	}
	if table == schema.Sources {
		changes = append(changes, "copy_id || '/' || path as path", "copy_at + interval 1 day as ingested_at")
	}
	for _, column := range table.Columns {
		if strings.HasSuffix(column.Name, "_at") && table != schema.Sources {
			changes = append(changes, fmt.Sprintf("to_timestamp(epoch(%s) + epoch(shift)) as %[1]s", column.Name))
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil || len(seedFiles) == 0 {
		return err
	}
	_, err := db.ExecContext(ctx, fmt.Sprintf(`copy (
		select seed.* replace (%s) from %s as seed inner join copies on app_key = seed_key order by copy_key
	) to %s (compression zstd, row_group_size 32768)`, strings.Join(changes, ", "), duck.ReadParquet(seedFiles),
		duck.Quote(filepath.Join(folder, strings.ToLower(rand.Text())+".parquet"))))
	return err
}

// addManifest makes a lake of bare files, as a repair does.
func addManifest(ctx context.Context, location string) error {
	opened, err := lake.Open(ctx, location, config.Engine{})
	if err != nil {
		return err
	}
	_, err = opened.Repair(ctx, func([]string) error { return nil })
	return errors.Join(err, opened.Close())
}
