// Command growth compares the daily commands on a lake of three years with the
// same commands on a lake of its last 28 days. Run it from the project's root.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"

	"github.com/embers/embers/benchmarks/internal/bench"
)

const (
	years, nightlyCommits, windowDays = 3, 365, 28
	rounds                            = 2
)

func main() {
	perDay := flag.Int("per-day", 914, "runs a day; the default makes a million in three years")
	keep := flag.String("lakes", "", "a folder in which to keep the lakes, and to find them next time")
	days := flag.Int("construct", 0, "only construct a lake of this many days, at -lakes")
	flag.Parse()
	if *days > 0 {
		if err := construct(context.Background(), *keep, *days, *perDay); err != nil {
			log.Fatal(err)
		}
		return
	}
	bench.Main(func(scratch, embers string) error {
		folder := cmp.Or(*keep, scratch)
		lakes := []string{filepath.Join(folder, "28-days"), filepath.Join(folder, "3-years")}
		for i, days := range []int{windowDays, years * 365} {
			if err := ensureLake(lakes[i], days, *perDay); err != nil {
				return err
			}
			files, _ := filepath.Glob(filepath.Join(lakes[i], "[a-z]*", "*", "*.parquet"))
			fmt.Printf("%s: %d runs in %d files\n", filepath.Base(lakes[i]), days**perDay, len(files))
		}
		return compare(scratch, embers, lakes)
	})
}

// ensureLake constructs in a process of its own, since Linux counts a parent's peak memory as its children's.
func ensureLake(location string, days, perDay int) error {
	if _, err := os.Stat(location); err == nil {
		return nil
	}
	unfinished := location + "-unfinished"
	if err := os.RemoveAll(unfinished); err != nil {
		return err
	}
	if _, err := bench.Run(os.Args[0], "-construct", strconv.Itoa(days),
		"-per-day", strconv.Itoa(perDay), "-lakes", unfinished); err != nil {
		return err
	}
	return os.Rename(unfinished, location)
}

func compare(scratch, embers string, lakes []string) error {
	for _, args := range [][]string{
		{"report", "--out", filepath.Join(scratch, "report")},
		{"explain", runID(0, 0)},
		{"check", "--no-send", "--now", "2026-12-20T23:59"},
		{"ingest", "testdata/fleet"},
	} {
		var best [2]bench.Usage
		for round := range rounds {
			for i, lake := range lakes {
				if args[0] == "ingest" { // into a copy, so that each round has the night still to read
					copied := filepath.Join(scratch, fmt.Sprint("copy", round, i))
					if _, err := bench.Run("cp", "-al", lake, copied); err != nil {
						return err
					}
					lake = copied
				}
				usage, err := bench.Run(embers, append(args, "--lake", lake, "--no-cache")...)
				if err != nil {
					return err
				}
				if round == 0 || usage.Elapsed < best[i].Elapsed {
					best[i] = usage
				}
			}
		}
		fmt.Printf("%-8s 28 days %6.2f s, %4d MiB;  3 years %6.2f s, %4d MiB;  %.2f times as long\n", args[0],
			best[0].Elapsed.Seconds(), best[0].PeakKiB>>10, best[1].Elapsed.Seconds(),
			best[1].PeakKiB>>10, best[1].Elapsed.Seconds()/best[0].Elapsed.Seconds())
	}
	return nil
}
