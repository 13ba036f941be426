package encode

import (
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/embers/embers/schema"
)

const rowsPerBlock = 32

// Blocks are memory that one file's rows leave to the next, since fresh memory
// costs more than filling it does.
type Blocks []*block

type block struct {
	rows reflect.Value
	pool *sync.Pool
}

var blockPools = func() map[*schema.Table]*sync.Pool {
	pools := map[*schema.Table]*sync.Pool{}
	for _, table := range schema.Tables() {
		pool := &sync.Pool{}
		pool.New = func() any { return &block{makeRows(table, rowsPerBlock), pool} }
		pools[table] = pool
	}
	return pools
}()

func makeRows(table *schema.Table, count int) reflect.Value {
	return reflect.MakeSlice(reflect.SliceOf(table.RowType), count, count)
}

// Keep points the rows at copies of themselves, which last until the blocks are released.
func Keep(table *schema.Table, rows []Row) (blocks Blocks) {
	for some := range slices.Chunk(rows, rowsPerBlock) {
		var copies reflect.Value
		if len(some) < rowsPerBlock {
			copies = makeRows(table, len(some))
		} else {
			taken := blockPools[table].Get().(*block)
			blocks, copies = append(blocks, taken), taken.rows
		}
		copyInto(copies, some)
	}
	return blocks
}

// copyInto moves neighbouring rows in one piece.
func copyInto(copies reflect.Value, rows []Row) {
	rowType := copies.Type().Elem()
	first, size := copies.UnsafePointer(), rowType.Size()
	for start, end := 0, 1; end <= len(rows); end++ {
		if end == len(rows) || uintptr(rows[end].start) != uintptr(rows[end-1].start)+size {
			reflect.Copy(copies.Slice(start, end), reflect.SliceAt(rowType, rows[start].start, end-start))
			start = end
		}
	}
	for i := range rows {
		rows[i].start = unsafe.Add(first, uintptr(i)*size)
	}
}

// Release ends the use of the rows in the blocks.
func (b Blocks) Release() {
	for _, used := range b {
		used.pool.Put(used)
	}
}
