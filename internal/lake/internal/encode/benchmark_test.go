package encode

import (
	"io"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"

	"github.com/embers/embers/schema"
)

// BenchmarkWriteTasks compares Write with the library's writer, on the same rows and encodings.
func BenchmarkWriteTasks(b *testing.B) {
	random, tasks := rand.New(rand.NewPCG(1, 1)), make([]schema.Task, 4*RowGroupRows)
	for i := range tasks {
		tasks[i] = schema.Task{
			AppKey: "20260301T000000-0123456789ab", TaskID: int64(i), TaskIndex: int64(i), ExecutorID: "1",
			Status: "succeeded", EndReason: "Success", Locality: "ANY", LaunchedAt: time.Unix(1.8e9+int64(i), 0),
		}
		for _, metric := range reflect.ValueOf(&tasks[i].Metrics).Elem().Fields() {
			metric.Set(reflect.ValueOf(schema.Known(random.Int64N(5000))))
		}
	}
	table, rows, err := Rows(tasks)
	if err != nil {
		b.Fatal(err)
	}
	b.Run("own", func(b *testing.B) {
		for b.Loop() {
			if err := Write(io.Discard, table, rows); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			if err := writeByLibrary(table, rows); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// writeByLibrary takes the library's quickest way that allows NULL: a column at a time, with no reflection.
func writeByLibrary(table *schema.Table, rows []Row) error {
	encodings := map[schema.Type]parquet.Node{
		schema.Text:      parquet.Encoded(nodes[schema.Text], &parquet.RLEDictionary),
		schema.Integer:   parquet.Encoded(nodes[schema.Integer], &parquet.DeltaBinaryPacked),
		schema.Timestamp: parquet.Encoded(nodes[schema.Timestamp], &parquet.DeltaBinaryPacked),
		schema.Boolean:   nodes[schema.Boolean],
	}
	group := parquet.Group{}
	for _, column := range table.Columns {
		group[column.Name] = parquet.Optional(encodings[column.Type])
	}
	codec := &zstd.Codec{Level: zstd.SpeedFastest}
	writer := parquet.NewWriter(io.Discard, parquet.NewSchema(table.Name, group), parquet.Compression(codec))
	values := make([]parquet.Value, RowGroupRows)
	for first := 0; first < len(rows); first += RowGroupRows {
		for leaf, named := range group.Fields() {
			column, _ := table.Column(named.Name())
			for i := range values {
				values[i] = valueOf(rows[first+i], &column).Level(0, levelPresent, leaf)
			}
			if _, err := writer.ColumnWriters()[leaf].WriteRowValues(values); err != nil {
				return err
			}
		}
		if err := writer.Flush(); err != nil {
			return err
		}
	}
	return writer.Close()
}

func valueOf(row Row, column *schema.Column) parquet.Value {
	switch column.Type {
	case schema.Text:
		return parquet.ByteArrayValue([]byte(row.Text(column)))
	case schema.Timestamp:
		return parquet.Int64Value(row.Time(column).UnixMicro())
	case schema.Boolean:
		return parquet.BooleanValue(*field[bool](row, column))
	default:
		return parquet.Int64Value(*field[int64](row, column))
	}
}
