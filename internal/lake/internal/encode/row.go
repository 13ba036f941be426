// Package encode writes rows of package schema as sorted Parquet files.
//
// It reads the structs' fields by offset into vectors, and makes a page of each
// with the Parquet library's encodings. The library's own writer wraps every
// value that can be NULL, and is several times slower; see BenchmarkWriteTasks.
package encode

import (
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/embers/embers/schema"
)

// Row points to one row struct.
type Row struct{ start unsafe.Pointer }

// Rows returns the table and the rows of a slice such as []schema.Job.
func Rows(slice any) (*schema.Table, []Row, error) {
	value := reflect.ValueOf(slice)
	if value.Kind() != reflect.Slice || schema.TableOf(value.Type().Elem()) == nil {
		return nil, nil, fmt.Errorf("%T is no slice of a table's rows", slice)
	}
	table, rows := schema.TableOf(value.Type().Elem()), make([]Row, value.Len())
	first, size := value.UnsafePointer(), int(table.RowType.Size())
	for i := range rows {
		rows[i] = Row{unsafe.Add(first, i*size)}
	}
	return table, rows, nil
}

// field is safe as long as T is the column's Go type and the row is of its table.
func field[T any](row Row, column *schema.Column) *T {
	return (*T)(unsafe.Add(row.start, column.Offset))
}

// Time returns the row's value in a timestamp column.
func (r Row) Time(column *schema.Column) time.Time { return *field[time.Time](r, column) }

// Text returns the row's value in a text column.
func (r Row) Text(column *schema.Column) string { return *field[string](r, column) }

// Size estimates the memory that rows hold, from a sample of them.
func Size(table *schema.Table, rows []Row) int64 {
	const samples, bytesPerMapEntry = 32, 128
	step, sampled := len(rows)/samples+1, 0
	for c := range table.Columns {
		column := &table.Columns[c]
		var sizeIn func(Row) int
		switch column.Type {
		case schema.Text:
			sizeIn = func(row Row) int { return len(row.Text(column)) }
		case schema.TextMap:
			sizeIn = func(row Row) int { return bytesPerMapEntry * len(*field[map[string]string](row, column)) }
		case schema.IntegerMap:
			sizeIn = func(row Row) int { return bytesPerMapEntry * len(*field[map[string]int64](row, column)) }
		default:
			continue
		}
		for i := 0; i < len(rows); i += step {
			sampled += sizeIn(rows[i])
		}
	}
	return int64(len(rows))*int64(table.RowType.Size()) + int64(sampled*min(step, len(rows)))
}
