package logging

import (
	"bytes"
	"errors"
	"slices"
	"sync"

	"github.com/embers/embers/ingest/internal/format"
	"github.com/embers/embers/ingest/internal/records"
)

const (
	chunkBytes   = 512 << 10
	chunkRecords = 4096
)

// A chunk is a run of records that one goroutine decodes.
type chunk struct {
	decoder *decoder
	// text holds the JSON of the records.
	text    []byte
	records []records.Record
	entries int64
	faults  []records.Record
	pieces  []piece
	result  chan error
}

// spareChunks leave their memory to the next file.
var spareChunks = sync.Pool{New: func() any {
	return &chunk{decoder: &decoder{}, text: make([]byte, 0, 2*chunkBytes), result: make(chan error, 1)}
}}

func newChunk(file *format.File) *chunk {
	taken := spareChunks.Get().(*chunk)
	*taken.decoder = decoder{file: file, rows: taken.decoder.rows}
	return taken
}

func (c *chunk) add(record records.Record) (isFull bool) {
	start := len(c.text)
	if record.Err == nil {
		c.text = append(c.text, record.JSON...)
	}
	record.JSON = c.text[start:]
	c.records = append(c.records, record)
	return len(c.text) >= chunkBytes || len(c.records) >= chunkRecords
}

// start decodes the records and passes their rows on. It leaves their faults and the pieces of split entries.
func (c *chunk) start(out format.Output) {
	go func() {
		c.decoder.rows = slices.Grow(c.decoder.rows, len(c.records))
		for _, record := range c.records {
			c.decode(record)
		}
		c.result <- c.decoder.flush(out)
	}()
}

func (c *chunk) decode(record records.Record) {
	if record.Err == nil {
		record.Err = c.decoder.decodeWhole(record.JSON)
	}
	switch {
	case record.Err == nil:
	case errors.Is(record.Err, errPiece):
		c.pieces = append(c.pieces, piece{split: c.decoder.split, line: record.Line, json: bytes.Clone(record.JSON)})
	case record.IsUnchecked:
		layout.SplitLine(record, c.decoder.file.Limits, c.decode)
		return
	default:
		c.faults = append(c.faults, record)
	}
	c.entries++
}

func (c *chunk) reset() {
	*c = chunk{decoder: c.decoder, text: c.text[:0], records: c.records[:0], result: c.result}
}
