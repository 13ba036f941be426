// Command page times the first opening of a run's page beside a History Server's first load
// of the same event log. Run it from the project's root, with SPARK_HOME set:
//
//	go run ./benchmarks/page LOG
//
// LOG is an event log, or a folder that holds one. Each round starts both servers anew, with
// nothing kept, and waits until each is ready: the History Server has listed the log, and embers has
// computed the views that recent runs share, but holds no run's page. It then asks both for /history/APP_ID/jobs/.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/embers/embers/benchmarks/internal/bench"
)

const rounds = 3

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./benchmarks/page LOG")
	}
	bench.Main(func(scratch, embers string) error {
		logs, lake := filepath.Join(scratch, "logs"), filepath.Join(scratch, "lake")
		if err := copyLog(os.Args[1], logs); err != nil {
			return err
		}
		ingest, err := bench.Run(embers, "ingest", logs, "--lake", lake)
		if err != nil {
			return err
		}
		var theirs, ours, starts []time.Duration
		for range rounds {
			address, their, err := timeHistoryServer(logs)
			if err != nil {
				return err
			}
			start, our, err := timeServe(scratch, embers, lake, address)
			if err != nil {
				return err
			}
			theirs, ours, starts = append(theirs, their), append(ours, our), append(starts, start)
		}
		their, our := slices.Min(theirs).Seconds(), slices.Min(ours).Seconds()
		fmt.Printf("History Server, first load  %6.2f s\n", their)
		fmt.Printf("embers serve, first load    %6.2f s   %.2f times as fast\n", our, their/our)
		fmt.Printf("Before that, embers took %.2f s to ingest the log, and %.2f s to get ready.\n",
			ingest.Elapsed.Seconds(), slices.Min(starts).Seconds())
		return nil
	})
}

// copyLog lays a log out as the History Server needs it: alone in a folder.
func copyLog(from, folder string) error {
	name := filepath.Base(from)
	content, err := os.ReadFile(from)
	switch {
	case err == nil:
		if err := os.Mkdir(folder, 0o777); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, name), content, 0o666)
	case strings.HasPrefix(name, "eventlog_v2_"):
		return os.CopyFS(filepath.Join(folder, name), os.DirFS(from))
	default:
		return os.CopyFS(folder, os.DirFS(from))
	}
}

func timeHistoryServer(logs string) (address string, _ time.Duration, _ error) {
	server, err := bench.StartHistoryServer(os.Getenv("SPARK_HOME"), logs, 1, 1)
	if err != nil {
		return "", 0, err
	}
	defer server.Stop()
	if _, err := bench.Get(server.URL); err != nil {
		return "", 0, err
	}
	app := server.Apps[0]
	address = path.Join("/history", app.ID, app.Attempts[0].AttemptID, "jobs") + "/"
	elapsed, err := timePage(server.URL+address, "Spark Jobs")
	return address, elapsed, err
}

func timeServe(scratch, embers, lake, address string) (start, page time.Duration, _ error) {
	port, err := bench.FreePort()
	if err != nil {
		return 0, 0, err
	}
	cache, err := os.MkdirTemp(scratch, "cache")
	if err != nil {
		return 0, 0, err
	}
	config := filepath.Join(cache, "embers.yaml")
	if err := os.WriteFile(config, fmt.Appendf(nil, "cache_dir: %q", cache), 0o666); err != nil {
		return 0, 0, err
	}
	host, began := fmt.Sprintf("127.0.0.1:%d", port), time.Now()
	stop, err := bench.Start(exec.Command(embers, "serve", "--lake", lake, "--config", config, "--listen", host),
		func() error {
			_, err := bench.Get("http://" + host + "/ready")
			return err
		})
	if err != nil {
		return 0, 0, err
	}
	defer stop()
	start = time.Since(began)
	page, err = timePage("http://"+host+address, `id="stages"`)
	return start, page, err
}

// timePage makes sure by a text that it timed the page, and no notice in its place.
func timePage(url, text string) (time.Duration, error) {
	began := time.Now()
	page, err := bench.Get(url)
	if err == nil && !bytes.Contains(page, []byte(text)) {
		err = fmt.Errorf("%s lacks %q", url, text)
	}
	return time.Since(began), err
}
