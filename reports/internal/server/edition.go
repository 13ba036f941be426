package server

import (
	"context"
	"reflect"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/queries"
)

const (
	// freshFor is how long a look at the lake's manifests holds.
	freshFor = time.Second
	// checkTimeout bounds that look, for which all requests wait.
	checkTimeout = 30 * time.Second
	// maxKeptBytes bounds the pages in memory.
	maxKeptBytes = 128 << 20
)

// edition is all that a page depends on besides its address, and the pages made of that so far.
type edition struct {
	version  *queries.Version
	settings config.Config
	// day is that of the clock, on which a mute may end.
	day string

	making    singleflight.Group
	mutex     sync.Mutex
	kept      map[string][]byte
	keptBytes int
}

func (w *Workshop) current() (*edition, error) { return w.check(time.Now().Add(-freshFor)) }

// lastSettings are the last that could be read.
func (w *Workshop) lastSettings() config.Config { return w.edition.Load().settings }

// check returns the edition, after a new look at the lake and the config unless the last began since a time.
func (w *Workshop) check(since time.Time) (*edition, error) {
	w.checking.Lock()
	defer w.checking.Unlock()
	if w.checkedAt.Before(since) {
		w.checkedAt = time.Now()
		w.checkErr = w.renew()
	}
	if w.checkErr != nil {
		return nil, w.checkErr
	}
	return w.edition.Load(), nil
}

func (w *Workshop) renew() error {
	ctx, cancel := context.WithTimeout(w.ctx, checkTimeout)
	defer cancel()
	settings, err := config.Load(w.source.Config)
	if err != nil {
		return err
	}
	version, err := queries.NewestVersion(ctx, w.source)
	if err != nil {
		return err
	}
	last, day := w.edition.Load(), time.Now().UTC().Format(time.DateOnly)
	if last == nil || !last.version.Equal(version) || last.day != day || !reflect.DeepEqual(last.settings, settings) {
		w.edition.Store(&edition{version: version, settings: settings, day: day, kept: map[string][]byte{}})
	}
	return nil
}

// once returns a kept page, or has it made for all who ask meanwhile.
func (e *edition) once(ctx context.Context, address string, makePage func() ([]byte, error)) ([]byte, error) {
	made := e.making.DoChan(address, func() (any, error) {
		if content, isKept := e.find(address); isKept {
			return content, nil
		}
		content, err := makePage()
		if err == nil {
			e.keep(address, content)
		}
		return content, err
	})
	select {
	case result := <-made:
		return result.Val.([]byte), result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (e *edition) find(address string) ([]byte, bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	content, isKept := e.kept[address]
	return content, isKept
}

// keep makes room by dropping pages at random.
func (e *edition) keep(address string, content []byte) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.kept[address] = content
	e.keptBytes += len(address) + len(content)
	for other, dropped := range e.kept {
		if e.keptBytes <= maxKeptBytes {
			break
		}
		delete(e.kept, other)
		e.keptBytes -= len(other) + len(dropped)
	}
}
