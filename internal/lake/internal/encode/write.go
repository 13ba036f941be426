package encode

import (
	"encoding/binary"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/embers/embers/schema"
)

const (
	// RowGroupRows is small so that reading one application reads little else.
	RowGroupRows = 16 << 10
	// rowGroupBytes makes groups of long texts smaller, since a reader holds a whole column of one.
	rowGroupBytes = 32 << 20
	// blockRows keeps the rows in the CPU's first cache while each column visits them.
	blockRows = 32
	magic     = "PAR1"
)

// An encoder keeps its buffers from one file to the next.
type encoder struct {
	pager
	vectors []vector
	pending []byte
}

var encoders = sync.Pool{New: func() any { return &encoder{pager: pager{compressor: newCompressor()}} }}

// seats bound the encoders to the cores, since one more would only add its buffers.
var seats = make(chan struct{}, runtime.GOMAXPROCS(0))

// Write writes rows of a table as one Parquet file, in the order given.
func Write(out io.Writer, table *schema.Table, rows []Row) error {
	layout, err := layoutOf(table)
	if err != nil {
		return err
	}
	seats <- struct{}{}
	defer func() { <-seats }()
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	for len(e.vectors) < len(layout.leaves) {
		e.vectors = append(e.vectors, vector{})
	}
	footer, written := layout.footer, int64(0)
	footer.NumRows, footer.RowGroups = int64(len(rows)), nil
	e.pending, e.err = append(e.pending[:0], magic...), nil
	groupRows := min(RowGroupRows, int64(len(rows))*rowGroupBytes/max(Size(table, rows), 1))
	for group := range slices.Chunk(rows, max(int(groupRows), 1)) {
		rowGroup := e.encodeGroup(table, layout, group, written)
		rowGroup.Ordinal = int16(len(footer.RowGroups))
		footer.RowGroups = append(footer.RowGroups, rowGroup)
		if e.err != nil {
			return e.err
		}
		if _, err := out.Write(e.pending); err != nil {
			return err
		}
		written, e.pending = written+int64(len(e.pending)), e.pending[:0]
	}
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &footer)
	if err != nil {
		return err
	}
	ending := binary.LittleEndian.AppendUint32(append(e.pending, encoded...), uint32(len(encoded)))
	_, err = out.Write(append(ending, magic...))
	return err
}

// encodeGroup appends a row group to the pending bytes, which begin at offset in the file.
func (e *encoder) encodeGroup(table *schema.Table, layout *layout, rows []Row, offset int64) format.RowGroup {
	for i, leaf := range layout.leaves {
		e.vectors[i].reserve(len(rows), leaf.Node.Type().Kind() == parquet.ByteArray)
	}
	for block := range slices.Chunk(rows, blockRows) {
		e.fetchRows(table, block)
		for i := range table.Columns {
			gather(e.vectors[layout.firstLeaf[i]:], &table.Columns[i], block)
		}
	}
	group := format.RowGroup{NumRows: int64(len(rows)), FileOffset: offset + int64(len(e.pending))}
	for i, leaf := range layout.leaves {
		var chunk format.ColumnMetaData
		e.pending, chunk = e.appendChunk(e.pending, offset, leaf, &e.vectors[i])
		e.vectors[i].reset()
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: chunk})
		group.TotalByteSize += chunk.TotalUncompressedSize
		group.TotalCompressedSize += chunk.TotalCompressedSize
	}
	return group
}
