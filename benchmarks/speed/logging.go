package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/embers/embers/benchmarks/internal/bench"
)

const logEntries = 1_000_000

// eachEntryOnce drops the repeats and sorts, as an ingest does. It masks no secrets.
const eachEntryOnce = `copy (
	select distinct on (insertId, timestamp) * from read_ndjson(%s) order by timestamp
) to %s (compression zstd)`

// keepsEveryEntry fails unless the lake has each entry once.
const keepsEveryEntry = `
	select if(count(*) = %[1]d and count(distinct insert_id) = %[1]d, true, error('entries were lost or repeated'))
	from log_entries`

var (
	timestamp = regexp.MustCompile(`"timestamp":"[^"]+`)
	insertID  = []byte(`"insertId":"`)
)

func raceCloudLogging(scratch, embers string) error {
	numbers := make([]int, logEntries)
	for i := range numbers {
		numbers[i] = i
	}
	var overlapping [][]int
	for fifth := range 4 {
		overlapping = append(overlapping, numbers[fifth*logEntries/5:(fifth+2)*logEntries/5])
	}
	random := rand.New(rand.NewPCG(1, 2))
	unordered := slices.Concat(numbers, random.Perm(logEntries)[:logEntries/50])
	random.Shuffle(len(unordered), func(i, j int) { unordered[i], unordered[j] = unordered[j], unordered[i] })
	return errors.Join(
		raceExports(scratch, embers, "four exports that overlap by half", overlapping...),
		raceExports(scratch, embers, "one export in no order, 2% of them twice", unordered))
}

func raceExports(scratch, embers, name string, exports ...[]int) error {
	folder, err := os.MkdirTemp(scratch, "exports")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	for i, numbers := range exports {
		if err := cloneLogEntries(filepath.Join(folder, fmt.Sprint(i, ".json")), numbers); err != nil {
			return err
		}
	}
	times, err := bench.Best(rounds, ingestion(scratch, embers, folder), duckDB(scratch, eachEntryOnce, folder+"/*"))
	if err != nil {
		return err
	}
	fmt.Printf("%d Cloud Logging entries in %s\n", logEntries, name)
	report("embers", times[0], times[0])
	report("DuckDB, all fields", times[1], times[0])
	_, err = bench.Run(embers, "sql", fmt.Sprintf(keepsEveryEntry, logEntries), "--lake", lakeIn(scratch))
	return err
}

// cloneLogEntries writes the constructed fleet's driver output over and over. An entry's number sets its id and time.
func cloneLogEntries(path string, numbers []int) error {
	sinkFiles, _ := filepath.Glob("testdata/fleet/logging/dataproc.googleapis.com/output/*/*/*/*.json")
	var entries [][]byte
	for _, file := range sinkFiles {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		entries = slices.AppendSeq(entries, bytes.Lines(content))
	}
	if len(entries) == 0 {
		return errors.New("testdata/fleet has no log entries")
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	for _, number := range numbers {
		at := time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(number) * 2 * time.Millisecond)
		entry := bytes.Replace(entries[number%len(entries)], insertID, fmt.Appendf(nil, "%s%06x", insertID, number), 1)
		// Flush has the error
		_, _ = out.Write(timestamp.ReplaceAllLiteral(entry, at.AppendFormat(nil, `"timestamp":"`+time.RFC3339Nano)))
	}
	return errors.Join(out.Flush(), file.Close())
}
