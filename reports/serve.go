package reports

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/embers/embers/queries"
	"github.com/embers/embers/reports/internal/server"
)

// The defaults of [ServeOptions].
const (
	DefaultWorkers = 2
	DefaultTimeout = 5 * time.Minute
)

// ServeOptions say which lake to serve, and within what limits.
type ServeOptions struct {
	// Lake, Config and KeepsResults are as in [queries.Options].
	Lake, Config string
	KeepsResults bool
	// Hosts are the names to answer to, besides localhost, that of server_url and any IP address.
	Hosts []string
	// Workers is how many pages are made at once.
	Workers int
	// Timeout is how long a page may take, with its wait for a worker.
	Timeout time.Duration
	// Log, if set, is told where the server listens, and of each request that fails on its side.
	Log io.Writer
}

// Serve answers with the report's pages, for any run of the lake's newest version, until the context ends.
// It has no login. It closes the listener.
func Serve(ctx context.Context, listener net.Listener, options ServeOptions) error {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	source := queries.Options{Lake: options.Lake, Config: options.Config, KeepsResults: options.KeepsResults}
	timeout := cmp.Or(options.Timeout, DefaultTimeout)
	shop, err := server.NewWorkshop(ctx, source, cmp.Or(options.Workers, DefaultWorkers), timeout)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	background.Go(shop.KeepWarm)

	logger := log.New(cmp.Or(options.Log, io.Discard), "", 0)
	if address, isTCP := listener.Addr().(*net.TCPAddr); isTCP && !address.IP.IsLoopback() {
		logger.Printf("warning: embers has no login, so whoever can reach %s can read every run, log and cost; "+
			"let only a proxy that signs readers in reach it", address)
	}
	logger.Printf("Serving http://%s/ until interrupted.", listener.Addr())
	site := &http.Server{
		Handler:     gzhttp.GzipHandler(server.NewHandler(shop, options.Hosts, logger)),
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    logger, MaxHeaderBytes: 64 << 10,
		ReadTimeout: 30 * time.Second, WriteTimeout: 2*timeout + time.Minute, IdleTimeout: 15 * time.Minute,
	}
	context.AfterFunc(ctx, func() { _ = site.Close() })
	if err := site.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
