// Package eventlog turns Spark event logs into rows, in one pass.
//
// Rows leave as soon as their task, stage, job or SQL execution has ended, so
// memory follows what is open in the log and not its length. Totals follow the
// rules of Spark's History Server.
package eventlog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/embers/embers/ingest/internal/codec"
	"github.com/embers/embers/ingest/internal/format"
	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/schema"
)

// Kind is stored in sources.kind.
const Kind = "event_log"

// AppOutput takes the rows of one application attempt.
type AppOutput interface {
	// Add copies a slice of one table's rows.
	Add(ctx context.Context, rows any) error
	Finish(ctx context.Context, app schema.App) error
	Discard(ctx context.Context)
}

// scratch is what one log leaves to the next, to save setting it up again.
type scratch struct {
	lines     format.Lines
	taskStart taskDecoder
	taskEnd   taskDecoder
	rows      rowBuffers
	// Each memo knows one kind of value that is not stored, or not every time.
	environments, stageProperties, rdds jsonscan.Memo
	plan                                plan
	sparePlan                           rawJSON
	ranking                             []int64
	stageInfos                          []stageInfo
	system, hadoop                      clusterFacts
	// loneMetrics serve each execution that starts while no other is open.
	loneMetrics sqlMetrics
	// properties are lent to each application in turn.
	properties map[string]string
	// words saves an allocation for the short texts that every log repeats.
	words map[string]string
}

var scratches = sync.Pool{New: func() any {
	return &scratch{
		words: map[string]string{}, properties: map[string]string{}, loneMetrics: sqlMetrics{},
		plan: plan{counted: map[int64]bool{}, units: map[string]map[string]string{}},
	}
}}

// Reader reads the parts of one log, in order.
type Reader struct {
	*scratch
	layout Layout
	newApp func(appKey string) AppOutput
	cursor jsonscan.Cursor
	app    *application
	// lastKey is the key of the newest application that was passed on.
	lastKey string
	// lastPart is the newest Databricks part. isRepeat is set inside a stale copy of an earlier one.
	lastPart rollover
	isRepeat bool
}

// NewReader starts on a log. Follow it with Close.
func NewReader(layout Layout, newApp func(appKey string) AppOutput) *Reader {
	return &Reader{scratch: scratches.Get().(*scratch), layout: layout, newApp: newApp}
}

// ReadPart reads one file of the log and reports its damage to it. Only the
// last part may stop in the middle of a line. An error is the output's.
func (r *Reader) ReadPart(ctx context.Context, file *format.File, isLast bool) error {
	if r.app == nil {
		r.app = newApplication(r, file)
	}
	r.app.file = file
	r.lines.Reset(file, file.Limits.LineBytes)
	var cutLine error
	for r.lines.Next() {
		if err := r.readEvent(ctx, r.lines.Text); err != nil && r.lines.IsCut {
			cutLine = err
		} else if err != nil {
			file.BadLine(r.lines.Number, err)
			r.findSeamInBadLine(ctx, r.lines.Text)
		}
		if err := r.app.out.flushFull(ctx); err != nil {
			return err
		}
	}
	r.reportEnding(file, cutLine, isLast)
	r.app.row.HasGaps = r.app.row.HasGaps || file.IsDamaged()
	return ctx.Err()
}

// reportEnding tells a log that is still being written from one that is damaged.
func (r *Reader) reportEnding(file *format.File, cutLine error, isLast bool) {
	err := r.lines.Err()
	isCut := errors.Is(err, codec.ErrCut) || err == nil && errors.Is(cutLine, jsonscan.ErrCut)
	isOpen := isLast && !r.app.row.IsComplete
	switch {
	case isCut && isOpen && !r.layout.IsMarkedFinished:
		if !IsNamedOpen(file.Path) && !r.layout.IsRolling {
			file.Warn(fmt.Sprintf("it stops at line %d, before the application's end; "+
				"copy it again if it is no longer being written", r.lines.Number))
		}
	case err != nil && cutLine != nil:
		file.BadLine(r.lines.Number, err)
	case err != nil:
		file.Damage(fmt.Sprintf("after line %d: %v", r.lines.Number, err))
	case cutLine != nil:
		file.BadLine(r.lines.Number, cutLine)
	case isOpen && r.layout.IsMarkedFinished:
		file.Damage("the log is marked as finished but has no end, so its last part may be missing")
	}
}

// SkipPart notes that a part of the log could not be opened.
func (r *Reader) SkipPart() { r.layout.HasGaps = true }

// Close passes the last application on, unless the context is done, and returns
// its key. The key is empty if no application has started yet.
func (r *Reader) Close(ctx context.Context) (appKey string, err error) {
	defer scratches.Put(r.scratch)
	r.lines.Reset(nil, 0)
	if r.app != nil {
		err = r.app.finish(ctx)
	}
	return r.lastKey, err
}

// readEvent applies a line, or returns why it is bad.
func (r *Reader) readEvent(ctx context.Context, line []byte) error {
	nesting := r.app.file.Limits.Nesting
	name, err := eventName(&r.cursor, line, nesting)
	if err != nil {
		return err
	}
	r.cursor.Reset(line, nesting)
	handle, isStored := handlers[string(name)]
	switch {
	case r.isRepeat && string(name) != rolloverEvent && string(name) != logStartEvent:
		return nil
	case !isStored:
		r.cursor.Skip()
		err = r.cursor.End()
	case r.beginsAnotherApp(name):
		r.startNextApp(ctx)
		fallthrough
	default:
		err = handle(r.app, &r.cursor)
	}
	if err == nil && !r.isRepeat {
		r.app.row.EventCount++
	}
	return err
}

// eventName is quick for Spark's own key order, where the name comes first.
func eventName(c *jsonscan.Cursor, line []byte, nesting int64) ([]byte, error) {
	if rest, ok := bytes.CutPrefix(line, []byte(`{"Event":"`)); ok {
		if name, _, ok := bytes.Cut(rest, []byte(`"`)); ok {
			return name, nil
		}
	}
	c.Reset(line, nesting)
	for key := range c.Object {
		if string(key) == "Event" {
			return c.Bytes(), c.Err()
		}
	}
	if err := c.End(); err != nil {
		return nil, err
	}
	return nil, errors.New(`it is no event, having no "Event" key`)
}

// Recognise reports whether one of the first lines is an event of Spark's.
func Recognise(head []byte) bool {
	const nesting = 100
	var cursor jsonscan.Cursor
	for line := range bytes.Lines(head) {
		if !bytes.Contains(line, []byte(`"Event"`)) {
			continue
		}
		name, _ := eventName(&cursor, line, nesting)
		if _, isStored := handlers[string(name)]; isStored || bytes.Contains(name, []byte("SparkListener")) {
			return true
		}
	}
	return false
}
