package encode

import (
	"unsafe"

	"github.com/embers/embers/schema"
)

const cacheLineBytes = 64

// A fetcher reads a byte of what is needed next. Sorted rows lie all over memory,
// and in so bare a loop the processor waits for many of them at once.
type fetcher struct {
	// sum keeps the compiler from dropping the reads.
	sum byte
}

func (f *fetcher) fetchRows(table *schema.Table, rows []Row) {
	sum, size := f.sum, table.RowType.Size()
	for offset := uintptr(0); offset < size; offset += cacheLineBytes {
		for _, row := range rows {
			sum += *(*byte)(unsafe.Add(row.start, offset))
		}
	}
	f.sum = sum
}

func (f *fetcher) fetchTexts(texts []string) {
	sum := f.sum
	for _, text := range texts {
		if text != "" {
			sum += text[0] + text[len(text)-1]
		}
	}
	f.sum = sum
}
