package encode

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/embers/embers/schema"
)

// Sort orders rows by their table's key. An application's rows arrive together,
// so runs that share the first key column are moved whole and then sorted inside.
func Sort(table *schema.Table, rows []Row) {
	keys := columnsNamed(table, table.Key)
	first, rest := keys[:1], keys[1:]
	if first[0].Type == schema.Timestamp {
		sortRows(rows, keys)
		return
	}
	runs := sortedRuns(slices.Clone(rows), first, rest)
	slices.SortFunc(runs, func(a, b []Row) int { return compare(a[0], b[0], first) })
	for start, end, i := 0, 0, 0; i < len(runs); i++ {
		end += copy(rows[end:], runs[i])
		if i+1 < len(runs) && compare(runs[i][0], runs[i+1][0], first) == 0 {
			continue
		}
		if end-start > len(runs[i]) { // several runs have this key
			sortRows(rows[start:end], rest)
		}
		start = end
	}
}

// sortedRuns sorts each run as soon as it has found its end, while its rows are in the CPU's cache.
func sortedRuns(rows []Row, first, rest []schema.Column) (runs [][]Row) {
	for start, end := 0, 1; end <= len(rows); end++ {
		if end == len(rows) || compare(rows[start], rows[end], first) != 0 {
			sortRows(rows[start:end], rest)
			runs, start = append(runs, rows[start:end]), end
		}
	}
	return runs
}

// sortRows packs a leading number or time with each row's position. Plain
// numbers sort several times faster than rows, which only ties have to visit.
func sortRows(rows []Row, keys []schema.Column) {
	const tooFewToPack = 64
	byKeys := func(a, b Row) int { return compare(a, b, keys) }
	if len(rows) <= tooFewToPack {
		slices.SortFunc(rows, byKeys)
		return
	}
	if slices.IsSortedFunc(rows, byKeys) {
		return
	}
	packed := make([]int64, len(rows))
	for i, row := range rows {
		if first := &keys[0]; first.Type == schema.Timestamp {
			packed[i] = row.Time(first).UnixMicro()
		} else if first.Type == schema.Integer {
			packed[i] = *field[int64](row, first)
		}
	}
	least, positionBits := slices.Min(packed), bits.Len(uint(len(rows)))
	droppedBits := max(bits.Len64(uint64(slices.Max(packed)-least))+positionBits-63, 0)
	for i, rank := range packed {
		packed[i] = int64(uint64(rank-least)>>droppedBits)<<positionBits | int64(i)
	}
	slices.Sort(packed)
	unsorted := slices.Clone(rows)
	for start, i := 0, 0; i < len(rows); i++ {
		rows[i] = unsorted[packed[i]&(1<<positionBits-1)]
		if i+1 == len(rows) || packed[i+1]>>positionBits != packed[i]>>positionBits {
			slices.SortFunc(rows[start:i+1], byKeys)
			start = i + 1
		}
	}
}

// compare relies on an Optional's value being its first field.
func compare(a, b Row, keys []schema.Column) (order int) {
	for i := 0; i < len(keys) && order == 0; i++ {
		switch key := &keys[i]; key.Type {
		case schema.Integer:
			order = cmp.Compare(*field[int64](a, key), *field[int64](b, key))
		case schema.Text:
			order = strings.Compare(a.Text(key), b.Text(key))
		case schema.Real:
			order = cmp.Compare(*field[float64](a, key), *field[float64](b, key))
		case schema.Timestamp:
			order = a.Time(key).Compare(b.Time(key))
		default:
		}
	}
	return order
}
