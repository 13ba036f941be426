// Command night times the first report on 28 days of a large fleet, and then the next night's. The runs are copies
// of the recorded logs, with their plans and stages. Run it from the project's root.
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
	"github.com/embers/embers/internal/config"
)

func main() {
	perNight := flag.Int("per-night", 10_000, "runs a night")
	keep := flag.String("lakes", "", "a folder in which to keep the lakes")
	isCopying := flag.Bool("copy", false, "only make the lakes, from the one called seed in -lakes")
	flag.Parse()
	if *isCopying {
		if err := makeLakes(context.Background(), *keep, *perNight); err != nil {
			log.Fatal(err)
		}
		return
	}
	bench.Main(func(scratch, embers string) error {
		folder := cmp.Or(*keep, scratch)
		_, err := bench.Run(embers, "ingest", "testdata/recorded", "testdata/pipelines", "--lake", folder+"/seed")
		if err != nil {
			return err
		}
		// In a process of its own, since Linux counts a parent's peak memory as its children's.
		_, err = bench.Run(os.Args[0], "-copy", "-lakes", folder, "-per-night", strconv.Itoa(*perNight))
		if err != nil {
			return err
		}
		settings := filepath.Join(scratch, "embers.yaml")
		if err := os.WriteFile(settings, []byte("cache_dir: "+scratch), 0o666); err != nil {
			return err
		}
		fmt.Printf("%d runs a night for %d days\n", *perNight, earlierDays+config.ReportDays)
		for _, args := range [][]string{
			{"report", "--lake", folder + "/first", "--out", scratch + "/report"},
			{"report", "--lake", folder + "/next", "--out", scratch + "/report"},
			{"explain", "--lake", folder + "/next", fmt.Sprintf("copy-%d-0", config.ReportDays)},
		} {
			usage, err := bench.Run(embers, append(args, "--config", settings)...)
			if err != nil {
				return err
			}
			fmt.Printf("%-7s %-5s %7.1f s, %4d MiB\n",
				args[0], filepath.Base(args[2]), usage.Elapsed.Seconds(), usage.PeakKiB>>10)
		}
		return nil
	})
}
