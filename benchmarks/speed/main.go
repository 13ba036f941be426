// Command speed times a first ingest beside its peers, on the same files and all
// cores. Run it from the project's root, with zstd and duckdb on PATH. With
// SPARK_HOME set it times Spark's History Server too.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/benchmarks/internal/bench"
	"github.com/embers/embers/internal/duck"
)

const rounds = 5

// twelveFields is the least that an analysis of tasks could keep.
const twelveFields = `copy (
	select filename, "Stage ID", "Task Info".*, unnest("Task Metrics", recursive := true)
	from read_ndjson(%s, compression = zstd, filename = true, columns = {
		Event: varchar, "Stage ID": bigint,
		"Task Info": 'struct("Task ID" bigint, "Executor ID" varchar, "Launch Time" bigint, "Finish Time" bigint)',
		"Task Metrics": 'struct("Executor Run Time" bigint, "Executor CPU Time" bigint, "JVM GC Time" bigint,
		"Disk Bytes Spilled" bigint,
			"Shuffle Read Metrics" struct("Local Bytes Read" bigint, "Remote Bytes Read" bigint),
			"Shuffle Write Metrics" struct("Shuffle Bytes Written" bigint))'})
	where Event = 'SparkListenerTaskEnd'
) to %s (compression zstd)`

func main() {
	bench.Main(func(scratch, embers string) error {
		for _, load := range []struct {
			name       string
			copies     int
			recordings []string
		}{
			{"large", 24, []string{"many-tasks"}},
			{"small", 250, []string{"healthy-aggregate", "skewed-join-fixed", "executor-killed", "capped-autoscaling"}},
		} {
			logs := filepath.Join(scratch, load.name)
			files, jsonBytes, err := cloneLogs(logs, load.recordings, load.copies)
			if err != nil {
				return err
			}
			fmt.Printf("%d %s logs, %d MB of JSON\n", len(files), load.name, jsonBytes/1e6)
			if err := raceEventLogs(scratch, embers, logs, files); err != nil {
				return err
			}
		}
		return raceCloudLogging(scratch, embers)
	})
}

func lakeIn(scratch string) string { return filepath.Join(scratch, "lake") }

func ingestion(scratch, embers, source string) func() error {
	return func() error {
		err := os.RemoveAll(lakeIn(scratch))
		if err == nil {
			_, err = bench.Run(embers, "ingest", source, "--lake", lakeIn(scratch))
		}
		return err
	}
}

func duckDB(scratch, query, glob string) func() error {
	return func() error {
		_, err := bench.Run("duckdb", "-c",
			fmt.Sprintf(query, duck.Quote(glob), duck.Quote(filepath.Join(scratch, "peer.parquet"))))
		return err
	}
}

// onAllCores gives each core an equal share of the items.
func onAllCores(items []string, work func(share []string) error) error {
	var group errgroup.Group
	for share := range slices.Chunk(items, (len(items)-1)/runtime.NumCPU()+1) {
		group.Go(func() error { return work(share) })
	}
	return group.Wait()
}

func raceEventLogs(scratch, embers, logs string, files []string) error {
	unpack := func() error {
		return onAllCores(files, func(share []string) error {
			_, err := bench.Run("zstd", append([]string{"-dcq"}, share...)...)
			return err
		})
	}
	times, err := bench.Best(rounds, ingestion(scratch, embers, logs), duckDB(scratch, twelveFields, logs+"/*"), unpack)
	if err != nil {
		return err
	}
	report("embers", times[0], times[0])
	report("DuckDB, twelve task fields", times[1], times[0])
	report("zstd -d", times[2], times[0])
	if home := os.Getenv("SPARK_HOME"); home != "" {
		replay, err := timeHistoryServer(home, logs, len(files))
		if err != nil {
			return err
		}
		report("History Server, warm", replay, times[0])
	}
	return nil
}

func report(name string, elapsed, ours time.Duration) {
	fmt.Printf("  %-28s %6.2f s   embers is %.2f times as fast\n",
		name, elapsed.Seconds(), elapsed.Seconds()/ours.Seconds())
}
