// Package logging reads Cloud Logging's entries, from a sink, gcloud, the REST
// API, the Logs Explorer or BigQuery.
package logging

import (
	"cmp"
	"context"
	"errors"

	"github.com/embers/embers/ingest/internal/format"
	"github.com/embers/embers/ingest/internal/records"
)

const (
	// downloadLimit is where the Logs Explorer stops without saying so.
	downloadLimit = 10_000
	// maxDecoders is about what one splitter can feed. They are more than a small
	// machine's cores, so that those stay busy while one decoder writes a file.
	maxDecoders = 8
)

// Format reads log entries as JSON or CSV.
var Format = format.Format{Kind: "cloud_logging", Recognise: layout.Recognise, Read: read}

var layout = records.Layout{Wrappers: []string{"entries"}, TrustsLines: true, Matches: func(entry records.Value) bool {
	return entry.Has("insertId", "timestamp", "receiveTimestamp") &&
		entry.Has("logName", "jsonPayload", "textPayload", "protoPayload", "protopayload_auditlog")
}}

// A reader splits a file on one core and decodes its chunks on the others.
type reader struct {
	file *format.File
	out  format.Output
	// filling is the chunk that takes the next record; decoding has those under way, oldest first.
	filling  *chunk
	decoding []*chunk
	pieces   joiner
	entries  int64
}

func read(_ context.Context, file *format.File, out format.Output) error {
	r := &reader{file: file, out: out, filling: newChunk(file)}
	err := layout.Split(file, r.take)
	r.filling.start(out)
	for _, last := range append(r.decoding, r.filling) {
		err = cmp.Or(err, r.settle(last))
		spareChunks.Put(last)
	}
	if r.entries == downloadLimit {
		file.Warn("it has exactly 10,000 entries, the most that the Logs Explorer downloads, " +
			"so some are probably missing; " +
			"download a shorter time, or use gcloud logging read")
	}
	return errors.Join(err, r.store(r.pieces.release()))
}

func (r *reader) take(record records.Record) error {
	if isFull := r.filling.add(record); !isFull {
		return nil
	}
	r.filling.start(r.out)
	r.decoding = append(r.decoding, r.filling)
	if len(r.decoding) <= maxDecoders {
		r.filling = newChunk(r.file)
		return nil
	}
	r.filling, r.decoding = r.decoding[0], r.decoding[1:]
	return r.settle(r.filling)
}

// settle waits for a chunk, does what has to be done in the file's order, and empties the chunk.
func (r *reader) settle(done *chunk) error {
	defer done.reset()
	err := <-done.result
	r.entries += done.entries
	for _, fault := range done.faults {
		r.file.BadLine(fault.Line, fault.Err)
	}
	for _, piece := range done.pieces {
		err = cmp.Or(err, r.store(r.pieces.add(piece, r.file.Limits.Nesting)))
	}
	return err
}

// store passes on the entries that the joiner has let go.
func (r *reader) store(entries []piece) error {
	if len(entries) == 0 {
		return nil
	}
	decoder := &decoder{file: r.file}
	for _, entry := range entries {
		if err := decoder.decodePiece(entry); err != nil {
			r.file.BadLine(entry.line, err)
		}
	}
	return decoder.flush(r.out)
}
