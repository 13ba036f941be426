// Package records splits the cloud's exports into records, in whatever way they
// were saved: one JSON object to a line, arrays, pages of an API, or CSV.
package records

import (
	"bytes"
	"context"
	"errors"

	"github.com/embers/embers/ingest/internal/format"
	"github.com/embers/embers/internal/config"
)

// sampledRecords is how far Recognise looks past records that are damaged or foreign.
const sampledRecords = 20

var (
	headLimits = config.Limits{LineBytes: 2 * format.HeadBytes, Nesting: 100}
	errEnough  = errors.New("enough records were seen")
	errForeign = errors.New("this record is of another kind than the others")
)

// Layout says how to find one kind of record.
type Layout struct {
	// Wrappers are the keys under which an API's answer holds the records.
	Wrappers []string
	// Matches tells the kind by its fields. It is also shown cut records and CSV headers.
	Matches func(record Value) bool
	// TrustsLines lets Split pass on a line that looks like one record without parsing it.
	TrustsLines bool
	// MayMatter, if set, lets Split pass over a sound CSV row in which it is true of no cell.
	MayMatter func(cell string) bool
}

// Record is one record as a JSON object, or the fault that took its place.
type Record struct {
	Line int64
	// JSON is valid until the next record. With Err, it is the text from the record's start.
	JSON []byte
	Err  error
	// IsUnchecked marks a trusted line. If it cannot be decoded, it goes to [Layout.SplitLine].
	IsUnchecked bool
}

// Recognise is a [format.Format.Recognise].
func (l Layout) Recognise(_ string, head []byte) bool {
	if _, isTable := l.findHeader(head); isTable {
		return true
	}
	found, seen := false, 0
	_ = l.distrusting().splitJSON(bytes.NewReader(head), headLimits, func(record Record) error {
		value, _ := Parse(record.JSON, headLimits.Nesting)
		found = l.Matches(value)
		seen++
		if found || seen == sampledRecords {
			return errEnough
		}
		return nil
	})
	return found
}

// Split passes each record of the file to use, and stops at its first error.
func (l Layout) Split(file *format.File, use func(Record) error) error {
	head, content := peek(file.Reader, format.HeadBytes)
	if header, isTable := l.findHeader(head); isTable {
		return l.splitCSV(content, file, header, use)
	}
	return l.splitJSON(content, file.Limits, use)
}

func (l Layout) distrusting() Layout { return Layout{Wrappers: l.Wrappers} }

// SplitLine passes on what an unchecked record really holds: a page, several records, or damage.
func (l Layout) SplitLine(line Record, limits config.Limits, use func(Record)) {
	// Neither the bytes nor use can fail.
	_ = l.distrusting().splitJSON(bytes.NewReader(line.JSON), limits, func(record Record) error {
		record.Line = line.Line
		use(record)
		return nil
	})
}

// Decoder turns a record into rows.
type Decoder[Row any] func(record Value) ([]Row, error)

// Read passes on the rows of all records. A record that fails is a bad line.
func Read[Row any](file *format.File, layout Layout, out format.Output, decode Decoder[Row]) error {
	batch := Batch[Row]{Out: out}
	err := layout.Split(file, func(record Record) error {
		rows, err := decodeRecord(record, file, layout, decode)
		if err != nil {
			file.BadLine(record.Line, err)
			return nil
		}
		return batch.Add(rows...)
	})
	return errors.Join(err, batch.Flush())
}

func decodeRecord[Row any](record Record, file *format.File, layout Layout, decode Decoder[Row]) ([]Row, error) {
	if record.Err != nil {
		return nil, record.Err
	}
	value, err := Parse(record.JSON, file.Limits.Nesting)
	if err != nil {
		return nil, err
	}
	if !layout.Matches(value) {
		return nil, errForeign
	}
	rows, err := decode(value)
	if value.Err() != nil {
		return nil, value.Err()
	}
	return rows, err
}

// FormatOf declares a format whose records need nothing of each other.
func FormatOf[Row any](kind string, layout Layout, decode func(Value, *format.File) ([]Row, error)) format.Format {
	read := func(_ context.Context, file *format.File, out format.Output) error {
		return Read(file, layout, out, func(record Value) ([]Row, error) { return decode(record, file) })
	}
	return format.Format{Kind: kind, Recognise: layout.Recognise, Read: read}
}

// Empty is the export of a time in which nothing happened, such as [] or a page with no records.
var Empty = format.Format{
	Kind: "empty_export",
	Recognise: func(_ string, head []byte) bool {
		return len(head) < format.HeadBytes/4 && len(bytes.TrimSpace(head)) > 0 &&
			Layout{}.splitJSON(bytes.NewReader(head), headLimits, func(Record) error { return errEnough }) == nil
	},
	Read: func(context.Context, *format.File, format.Output) error { return nil },
}

// batchRows keeps memory flat, and the lake's lock quiet.
const batchRows = 4096

// Batch passes rows on some thousands at a time.
type Batch[Row any] struct {
	Out  format.Output
	rows []Row
}

// Add takes rows, and passes on those that have gathered.
func (b *Batch[Row]) Add(rows ...Row) error {
	b.rows = append(b.rows, rows...)
	if len(b.rows) < batchRows {
		return nil
	}
	return b.Flush()
}

// Flush passes on the rest.
func (b *Batch[Row]) Flush() error {
	if len(b.rows) == 0 {
		return nil
	}
	rows := b.rows
	b.rows = b.rows[:0]
	return b.Out.Add(rows)
}
