package encode

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/embers/embers/schema"
)

// Parquet's definition levels.
const (
	levelNull    = 0
	levelPresent = 1
	levelItem    = 2
)

// A vector holds one physical column of a row group. A map has two.
type vector struct {
	definitions, repetitions []byte
	// numbers also holds times, the bits of reals, and truth values as 0 and 1.
	numbers []int64
	texts   []string
}

func (v *vector) reset() {
	clear(v.texts)
	*v = vector{v.definitions[:0], v.repetitions[:0], v.numbers[:0], v.texts[:0]}
}

// reserve makes room at once, which is cheaper than growing to it.
func (v *vector) reserve(rows int, isText bool) {
	v.definitions = slices.Grow(v.definitions, rows)
	if isText {
		v.texts = slices.Grow(v.texts, rows)
	} else {
		v.numbers = slices.Grow(v.numbers, rows)
	}
}

func (v *vector) addNumber(number int64, isKnown bool) {
	if !isKnown {
		v.definitions = append(v.definitions, levelNull)
		return
	}
	v.definitions, v.numbers = append(v.definitions, levelPresent), append(v.numbers, number)
}

// gather appends a column of the rows to its vectors.
func gather(vectors []vector, column *schema.Column, rows []Row) {
	v, isOptional := &vectors[0], column.GoType.Kind() == reflect.Struct
	switch column.Type {
	case schema.Integer:
		v.gatherIntegers(column.Offset, isOptional, rows)
	case schema.Text:
		v.gatherTexts(column.Offset, rows)
	case schema.Real:
		for _, row := range rows {
			v.addNumber(int64(math.Float64bits(*field[float64](row, column))),
				!isOptional || field[schema.Float](row, column).Known)
		}
	case schema.Boolean:
		for _, row := range rows {
			v.addNumber(int64(*field[byte](row, column)),
				!isOptional || field[schema.Optional[bool]](row, column).Known)
		}
	case schema.Timestamp:
		for _, row := range rows {
			at := row.Time(column)
			v.addNumber(at.UnixMicro(), !at.IsZero())
		}
	case schema.TextList:
		gatherLists(v, &v.texts, column, rows)
	case schema.IntList:
		gatherLists(v, &v.numbers, column, rows)
	case schema.TextMap:
		gatherMaps(v, &vectors[1], &vectors[1].texts, column, rows)
	case schema.IntegerMap:
		gatherMaps(v, &vectors[1], &vectors[1].numbers, column, rows)
	}
}

// gatherIntegers does the bulk of all values, so it has no call and no append.
func (v *vector) gatherIntegers(offset uintptr, isOptional bool, rows []Row) {
	count := len(v.numbers)
	definitions, numbers := v.nextDefinitions(len(rows)), v.numbers[:count+len(rows)]
	for i, row := range rows {
		value, level := unsafe.Add(row.start, offset), byte(levelPresent)
		if isOptional && !(*schema.Int)(value).Known {
			level = levelNull
		}
		definitions[i], numbers[count] = level, *(*int64)(value)
		count += int(level)
	}
	v.numbers = v.numbers[:count]
}

func (v *vector) gatherTexts(offset uintptr, rows []Row) {
	count := len(v.texts)
	definitions, texts := v.nextDefinitions(len(rows)), v.texts[:count+len(rows)]
	for i, row := range rows {
		definitions[i] = levelNull
		if text := *(*string)(unsafe.Add(row.start, offset)); text != "" {
			definitions[i], texts[count] = levelPresent, text
			count++
		}
	}
	v.texts = v.texts[:count]
}

// nextDefinitions takes so many of the reserved levels.
func (v *vector) nextDefinitions(count int) []byte {
	v.definitions = v.definitions[:len(v.definitions)+count]
	return v.definitions[len(v.definitions)-count:]
}

// addItemLevels notes one row's list or map of the given length.
func (v *vector) addItemLevels(length int, isNull bool) {
	switch {
	case isNull:
		v.definitions, v.repetitions = append(v.definitions, levelNull), append(v.repetitions, 0)
	case length == 0:
		v.definitions, v.repetitions = append(v.definitions, levelPresent), append(v.repetitions, 0)
	}
	for i := range length {
		v.definitions, v.repetitions = append(v.definitions, levelItem), append(v.repetitions, byte(min(i, 1)))
	}
}

func gatherLists[T any](v *vector, values *[]T, column *schema.Column, rows []Row) {
	for _, row := range rows {
		items := *field[[]T](row, column)
		v.addItemLevels(len(items), items == nil)
		*values = append(*values, items...)
	}
}

func gatherMaps[T any](keys, v *vector, values *[]T, column *schema.Column, rows []Row) {
	type pair struct {
		key   string
		value T
	}
	pairs := make([]pair, 0, 16)
	for _, row := range rows {
		entries := *field[map[string]T](row, column)
		keys.addItemLevels(len(entries), entries == nil)
		v.addItemLevels(len(entries), entries == nil)
		if len(entries) == 0 {
			continue
		}
		pairs = pairs[:0]
		for key, value := range entries {
			pairs = append(pairs, pair{key, value})
		}
		slices.SortFunc(pairs, func(a, b pair) int { return strings.Compare(a.key, b.key) })
		for _, next := range pairs {
			keys.texts, *values = append(keys.texts, next.key), append(*values, next.value)
		}
	}
}
