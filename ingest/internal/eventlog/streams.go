package eventlog

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/schema"
)

func (a *application) onStreamProgress(c *jsonscan.Cursor) error {
	var batch schema.StreamBatch
	var id schema.Int
	for key := range c.Object {
		if string(key) == "progress" {
			id = a.readProgress(c, &batch)
		}
	}
	if err := require(c, id.Known, "batchId"); err != nil {
		return err
	}
	batch.BatchID = id.Value
	a.see(schema.Known(batch.StartedAt.UnixMilli()))
	delete(a.streamErrors, batch.QueryID)
	// An idle trigger repeats a batch's number, so each batch waits for the next.
	previous, hasPrevious := a.batches[batch.QueryRunID]
	switch {
	case hasPrevious && previous.BatchID < batch.BatchID:
		a.closeBatch(previous)
	case hasPrevious && (previous.BatchID > batch.BatchID || previous.AddBatchMS.Known):
		return nil
	}
	a.batches[batch.QueryRunID] = batch
	return nil
}

func (a *application) onStreamEnd(c *jsonscan.Cursor) error {
	var id, exception []byte
	fields{"id": &id, "exception": &exception}.read(c, nil)
	if err := c.End(); err != nil {
		return err
	}
	delete(a.streamErrors, string(id))
	if len(exception) > 0 {
		a.streamErrors[a.intern(id)] = a.trace(string(exception), queryBytes)
	}
	return nil
}

func (a *application) readProgress(c *jsonscan.Cursor, batch *schema.StreamBatch) (id schema.Int) {
	var queryID, runID, name, timestamp []byte
	var triggerMS schema.Int
	var sources, state rawJSON
	fields{
		"id": &queryID, "runId": &runID, "name": &name, "timestamp": &timestamp,
		"batchId": &id, "batchDuration": &batch.DurationMS, "sources": &sources, "stateOperators": &state,
		"durationMs": fields{"addBatch": &batch.AddBatchMS, "triggerExecution": &triggerMS},
		"sink":       fields{"numOutputRows": &batch.OutputRows},
	}.read(c, nil)
	batch.QueryID = a.intern(queryID)
	batch.QueryRunID = a.intern(runID)
	batch.QueryName = a.text(string(name), nameBytes)
	batch.StartedAt, _ = time.Parse(time.RFC3339, string(timestamp)) // stays unknown if it is no time
	if !batch.DurationMS.Known {
		batch.DurationMS = triggerMS
	}
	if batch.OutputRows.Value < 0 {
		batch.OutputRows = schema.Int{}
	}
	batch.InputRows = a.sumOver(sources, "numInputRows")
	batch.StateRows, batch.StateBytes = a.sumOver(state, "numRowsTotal"), a.sumOver(state, "memoryUsedBytes")
	batch.StateRemovedRows, batch.Backlog = a.sumOver(state, "numRowsRemoved"), a.backlogOf(sources)
	return id
}

// backlogOf adds up what Kafka, Delta and Auto Loader sources report as unread. Their metrics are strings.
func (a *application) backlogOf(sources rawJSON) (sum schema.Int) {
	c := a.cursorAt(sources)
	for range c.Array {
		var offsets, files []byte
		fields{"metrics": fields{"maxOffsetsBehindLatest": &offsets, "numFilesOutstanding": &files}}.read(c, nil)
		count, err := strconv.ParseInt(cmp.Or(string(offsets), string(files)), 10, 64)
		if err == nil {
			sum = plus(sum, schema.Known(count))
		}
	}
	return sum
}

// sumOver adds up one field of an array's objects.
func (a *application) sumOver(array rawJSON, field string) (sum schema.Int) {
	c := a.cursorAt(array)
	for range c.Array {
		for key := range c.Object {
			if string(key) == field {
				sum = plus(sum, c.Int())
			}
		}
	}
	return sum
}

func (a *application) closeBatch(batch schema.StreamBatch) {
	batch.AppKey = a.key()
	a.out.batches = append(a.out.batches, batch)
}

func (a *application) closeStreams() {
	for _, batch := range a.batches {
		a.closeBatch(batch)
	}
	if len(a.streamErrors) > 0 {
		a.row.StreamError = slices.Min(slices.Collect(maps.Values(a.streamErrors)))
	}
}
