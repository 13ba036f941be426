package catalog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"strings"
	"time"

	"github.com/embers/embers/internal/duck"
)

// Values makes a relation of Go structs, such as settings from the config. A field is named by its `column` or
// `yaml` tag, and described by its `doc` tag. An empty string, a zero time and a nil pointer are NULL.
func Values[Row any](name, doc string, rows []Row) Relation {
	relation := Relation{Name: name, Doc: doc, ColumnDocs: map[string]string{}, IsSource: true}
	for column, field := range columnsOf(reflect.TypeFor[Row]()) {
		relation.ColumnDocs[column] = field.Tag.Get("doc")
	}
	// DuckDB reads one JSON text many times faster than it plans as many literals.
	text, err := json.Marshal(plain(reflect.ValueOf(rows)))
	if err != nil {
		panic(err) // plain gives only what JSON can hold
	}
	relation.SQL = fmt.Sprintf("select given.* from unnest(%s::json::%s) as listed (given)",
		duck.Quote(string(text)), sqlType(reflect.TypeOf(rows)))
	return relation
}

func columnsOf(structType reflect.Type) iter.Seq2[string, reflect.StructField] {
	return func(yield func(string, reflect.StructField) bool) {
		for field := range structType.Fields() {
			column := cmp.Or(field.Tag.Get("column"), field.Tag.Get("yaml"))
			if column != "-" && !yield(column, field) {
				return
			}
		}
	}
}

var timeType = reflect.TypeFor[time.Time]()

func sqlType(goType reflect.Type) string {
	if goType == timeType {
		return "timestamptz"
	}
	switch goType.Kind() {
	case reflect.Pointer:
		return sqlType(goType.Elem())
	case reflect.Slice:
		return sqlType(goType.Elem()) + "[]"
	case reflect.Map:
		return "map(varchar, " + sqlType(goType.Elem()) + ")"
	case reflect.Struct:
		var members []string
		for column, field := range columnsOf(goType) {
			members = append(members, duck.Identifier(column)+" "+sqlType(field.Type))
		}
		return "struct(" + strings.Join(members, ", ") + ")"
	case reflect.String:
		return "varchar"
	case reflect.Bool:
		return "boolean"
	case reflect.Float64:
		return "double"
	default:
		return "bigint"
	}
}

// plain returns a value as the maps, lists and texts that its JSON is made of.
func plain(value reflect.Value) any {
	kind := value.Kind()
	if (kind == reflect.Pointer || kind == reflect.String || value.Type() == timeType) && value.IsZero() {
		return nil
	}
	if value.Type() == timeType {
		return value.Interface().(time.Time).UTC().Format(time.RFC3339Nano)
	}
	list, object := []any{}, map[string]any{}
	switch kind {
	case reflect.Pointer:
		return plain(value.Elem())
	case reflect.Slice:
		for _, item := range value.Seq2() {
			list = append(list, plain(item))
		}
		return list
	case reflect.Map:
		for key, item := range value.Seq2() {
			object[key.String()] = plain(item)
		}
		return object
	case reflect.Struct:
		for column, field := range columnsOf(value.Type()) {
			object[column] = plain(value.FieldByIndex(field.Index))
		}
		return object
	default: // as text, since JSON has no number for infinity
		return fmt.Sprint(value.Interface())
	}
}
