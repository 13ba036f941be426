package main

import (
	"time"

	"github.com/embers/embers/benchmarks/internal/bench"
)

// timeHistoryServer times a replay of every log, leaving out the server's
// start and its first listing. It keeps too few applications to answer from memory.
func timeHistoryServer(sparkHome, logs string, count int) (time.Duration, error) {
	server, err := bench.StartHistoryServer(sparkHome, logs, count, 4)
	if err != nil {
		return 0, err
	}
	defer server.Stop()
	urls := make([]string, len(server.Apps))
	for i, app := range server.Apps {
		urls[i] = server.URL + "/api/v1/applications/" + app.ID + "/executors"
	}
	times, err := bench.Best(3, func() error {
		return onAllCores(urls, func(share []string) (err error) {
			for i := 0; i < len(share) && err == nil; i++ {
				_, err = bench.Get(share[i])
			}
			return err
		})
	})
	if err != nil {
		return 0, err
	}
	return times[0], nil
}
