package server

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/embers/embers/queries"
	"github.com/embers/embers/reports/internal/pages"
)

// maxWaiting is how many different pages may wait for a worker.
const maxWaiting = 100

var errBusy = errors.New("too many pages are waiting")

// Workshop makes pages, a few at a time, and keeps them until the lake or the config changes.
type Workshop struct {
	// ctx ends all work. A page outlives the request that began it, since others may be waiting for it.
	ctx     context.Context
	source  queries.Options
	timeout time.Duration
	// workers holds a token for each page that is being made, and admitted also for each that waits.
	workers, admitted chan struct{}

	checking  sync.Mutex
	checkedAt time.Time
	checkErr  error
	edition   atomic.Pointer[edition]
	// isWarm is set once [Workshop.KeepWarm] has been through the first version.
	isWarm atomic.Bool
}

// page is an answer, with the number of commits in the version that it is of.
type page struct {
	content []byte
	commits int64
}

// NewWorkshop fails if the lake cannot be read.
func NewWorkshop(ctx context.Context, source queries.Options, workers int, timeout time.Duration) (*Workshop, error) {
	shop := newWorkshop(ctx, workers, timeout)
	shop.source = source
	_, err := shop.current()
	return shop, err
}

func newWorkshop(ctx context.Context, workers int, timeout time.Duration) *Workshop {
	return &Workshop{
		ctx: ctx, timeout: timeout,
		workers: make(chan struct{}, workers), admitted: make(chan struct{}, workers+maxWaiting),
	}
}

// KeepWarm computes what most pages read of each new version, before anyone asks.
// It returns when the workshop's context ends, and all work with it.
func (w *Workshop) KeepWarm() {
	var warmed *edition
	for w.ctx.Err() == nil {
		if newest, err := w.current(); err == nil && newest != warmed {
			// A reader who asks is told of any error.
			_, _ = w.getOf(w.ctx, newest, "", nil)
			_, _ = w.work(func(ctx context.Context) ([]byte, error) {
				return nil, pages.Prepare(ctx, w.request(newest, "", nil))
			})
			warmed = newest
			w.isWarm.Store(true)
		}
		select {
		case <-time.After(time.Minute):
		case <-w.ctx.Done():
		}
	}
	for range cap(w.workers) {
		w.workers <- struct{}{}
	}
}

// get returns a page of the newest version.
func (w *Workshop) get(ctx context.Context, path string, query url.Values) (page, error) {
	from, err := w.current()
	if err != nil {
		return page{}, err
	}
	made, err := w.getOf(ctx, from, path, query)
	// Redact deletes the files of older versions at once, even those in use.
	if err != nil && ctx.Err() == nil && !errors.Is(err, context.DeadlineExceeded) {
		if newer, _ := w.check(time.Now()); newer != nil && newer != from {
			return w.getOf(ctx, newer, path, query)
		}
	}
	return made, err
}

func (w *Workshop) getOf(ctx context.Context, from *edition, path string, query url.Values) (page, error) {
	answer := func(ctx context.Context) ([]byte, error) { return pages.Answer(ctx, w.request(from, path, query)) }
	content, err := from.once(ctx, path+"?"+query.Encode(), func() ([]byte, error) { return w.work(answer) })
	return page{content, from.version.Commits()}, err
}

func (w *Workshop) request(of *edition, path string, query url.Values) pages.Request {
	source := w.source
	source.Version = of.version
	return pages.Request{Source: source, Settings: of.settings, Path: path, Query: query}
}

// work waits for a worker. The wait counts against the timeout.
func (w *Workshop) work(makePage func(context.Context) ([]byte, error)) (content []byte, err error) {
	select {
	case w.admitted <- struct{}{}:
		defer func() { <-w.admitted }()
	default:
		return nil, errBusy
	}
	ctx, cancel := context.WithTimeout(w.ctx, w.timeout)
	defer cancel()
	select {
	case w.workers <- struct{}{}:
		defer func() { <-w.workers }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in embers: %v", fault)
		}
	}()
	content, err = makePage(ctx)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return content, err
}
