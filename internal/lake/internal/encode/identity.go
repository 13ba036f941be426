package encode

import (
	"encoding/binary"
	"hash/maphash"
	"reflect"

	"github.com/embers/embers/schema"
)

// An Identity is two independent hashes of a row, as it would be stored. It holds for one process.
type Identity struct {
	// Key covers the table's key, and Rank also the columns that decide between equal keys.
	Key, Rank uint64
	// At is the time that the key begins with, in microseconds, or else 0.
	At int64
}

var keySeed, rankSeed = maphash.MakeSeed(), maphash.MakeSeed()

// Identify returns each row's identity.
func Identify(table *schema.Table, rows []Row) []Identity {
	keys, wins := columnsNamed(table, table.Key), columnsNamed(table, table.Wins)
	identities := make([]Identity, len(rows))
	var values []byte
	for i, row := range rows {
		values = appendValues(values[:0], row, keys)
		identities[i].Key = maphash.Bytes(keySeed, values)
		values = appendValues(values, row, wins)
		identities[i].Rank = maphash.Bytes(rankSeed, values)
		if keys[0].Type == schema.Timestamp {
			identities[i].At = row.Time(&keys[0]).UnixMicro()
		}
	}
	return identities
}

func appendValues(values []byte, row Row, columns []schema.Column) []byte {
	for i := range columns {
		switch column := &columns[i]; {
		case column.Type == schema.Text:
			text := validText(row.Text(column))
			values = append(binary.AppendUvarint(values, uint64(len(text))), text...)
		case column.Type == schema.Timestamp:
			values = binary.LittleEndian.AppendUint64(values, uint64(row.Time(column).UnixMicro()))
		case column.GoType.Kind() == reflect.Int64:
			values = binary.AppendVarint(values, *field[int64](row, column))
		case column.GoType.Kind() == reflect.Bool:
			values = append(values, *field[byte](row, column))
		default:
			panic("the column " + column.Name + " is of no type that can identify a row")
		}
	}
	return values
}

func columnsNamed(table *schema.Table, names []string) []schema.Column {
	columns := make([]schema.Column, len(names))
	for i, name := range names {
		columns[i], _ = table.Column(name)
	}
	return columns
}
