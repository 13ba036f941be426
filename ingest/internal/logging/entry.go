package logging

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/embers/embers/ingest/internal/format"
	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/ingest/internal/records"
	"github.com/embers/embers/schema"
)

var (
	errNoTimestamp = errors.New("the entry has no timestamp")
	errFlattened   = errors.New("the entry's fields are flattened; keep them nested in JSON, and dotted in CSV, " +
		"as in resource.labels.batch_id")
)

// A decoder turns entries into rows. What many entries repeat is decoded once.
type decoder struct {
	file   *format.File
	cursor jsonscan.Cursor
	rows   []schema.LogEntry
	runs   []schema.PlatformRun

	resources  memo[origin]
	labels     memo[origin]
	logs       memo[logName]
	severities memo[string]
	// words has the short texts of payloads, masked.
	words memo[string]
	// keys tells the names of payload fields that hold a secret.
	keys memo[bool]

	parts
}

// parts are the fields of one entry that its row does not take as they come.
type parts struct {
	timestamp, received, logName, severity, operation []byte
	resource, labelSet                                *origin
	split                                             split
}

// decodeWhole adds an entry's rows, or returns errPiece.
func (d *decoder) decodeWhole(json []byte) error {
	var row schema.LogEntry
	payload, err := d.scan(&row, json)
	if err == nil && d.split.total > 1 && d.split.uid != "" {
		return errPiece
	}
	if err != nil {
		return err
	}
	return d.finish(&row, payload)
}

func (d *decoder) decodePiece(entry piece) error {
	row := schema.LogEntry{SplitID: entry.uid, IsWhole: entry.isWhole}
	if !entry.isWhole {
		row.SplitIndex = schema.Known(entry.index)
	}
	payload, err := d.scan(&row, entry.json)
	if err != nil {
		return err
	}
	return d.finish(&row, payload)
}

// scan walks the entry once. It returns the payload if that needs more than [decoder.scanPayload] does.
func (d *decoder) scan(row *schema.LogEntry, json []byte) (payload []byte, err error) {
	var folded [32]byte
	cursor := &d.cursor
	cursor.Reset(json, d.file.Limits.Nesting)
	d.parts = parts{resource: nowhere, labelSet: nowhere}
	for key := range cursor.Object {
		if cursor.Peek() == 'n' { // BigQuery writes null for each column of other entries
			continue
		}
		switch name := records.AppendFolded(folded[:0], key); string(name) {
		case "insertid":
			row.InsertID = strings.TrimSpace(string(d.scalar()))
		case "timestamp":
			d.timestamp = d.scalar()
		case "receivetimestamp":
			d.received = d.scalar()
		case "severity":
			d.severity = d.scalar()
		case "logname":
			d.logName = cursor.Bytes()
		case "resource":
			d.resource = d.readOrigin(&d.resources, 2, d.decodeResource)
		case "labels":
			d.labelSet = d.readOrigin(&d.labels, 1, d.decodeLabels)
		case "operation":
			d.operation = cursor.Raw()
		case "split":
			mark := d.parse(cursor.Raw())
			d.split = split{mark.Get("uid").Word(), mark.Get("index").Int().Value, mark.Get("totalSplits").Int().Value}
		case "textpayload":
			row.Message = d.file.Secrets.Text(string(d.scalar()))
		case "resourcetype", "resourcelabelsbatchid", "jsonpayloadmessage":
			return nil, errFlattened
		default: // BigQuery adds a payload's type to its name
			if isPayload(name) {
				if unusual := d.scanPayload(row); unusual != nil {
					payload = unusual
				}
			}
		}
	}
	return payload, cursor.End()
}

// scalar returns a string's content or a number's digits.
func (d *decoder) scalar() []byte {
	if d.cursor.Peek() == '"' {
		return d.cursor.Bytes()
	}
	return d.cursor.Raw()
}

func (d *decoder) parse(json []byte) records.Value {
	if json == nil {
		return records.Value{}
	}
	value, _ := records.Parse(json, d.file.Limits.Nesting) // the cursor reports the same fault
	return value
}

func (d *decoder) finish(row *schema.LogEntry, payload []byte) (err error) {
	if len(d.timestamp) == 0 {
		d.timestamp = d.received
		if len(d.timestamp) == 0 {
			return errNoTimestamp
		}
	}
	// The usual form needs no copy of the text.
	if row.LoggedAt.UnmarshalText(d.timestamp) != nil {
		row.LoggedAt, err = records.ParseTime(string(d.timestamp))
	}
	if err != nil {
		return fmt.Errorf("timestamp: %w", err)
	}
	row.LoggedAt = row.LoggedAt.UTC()
	row.Origin, row.IsWhole = "logging", !row.SplitIndex.Known
	row.Severity = *d.severities.get(d.severity, severityOf)
	d.place(row)
	if row.InsertID == "" {
		id := sha256.Sum256(fmt.Appendf(nil, "%q", []string{
			row.LogName, row.BatchID, row.SessionID, row.Node, row.Message, row.Payload, string(payload),
		}))
		row.InsertID = fmt.Sprintf("%x", id[:10])
	}
	if payload != nil {
		d.readPayload(row, payload)
	}
	if row.LogName == schema.DriverOutputLog {
		row.Component = cmp.Or(row.Component, "driver")
	}
	d.rows = append(d.rows, *row)
	return nil
}

func (d *decoder) flush(out format.Output) (err error) {
	if len(d.rows) > 0 {
		err = out.Add(d.rows)
	}
	if len(d.runs) > 0 && err == nil {
		err = out.Add(d.runs)
	}
	d.rows, d.runs = d.rows[:0], nil
	return err
}

// memoEntries bounds a memo, should every entry differ.
const memoEntries = 4096

// A memo remembers what was made of a text.
type memo[T any] map[string]*T

func (m *memo[T]) get(text []byte, decode func(text []byte) T) *T {
	if known := (*m)[string(text)]; known != nil {
		return known
	}
	if *m == nil || len(*m) >= memoEntries {
		*m = memo[T]{}
	}
	made := decode(text)
	(*m)[string(text)] = &made
	return &made
}
