package config

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"go.yaml.in/yaml/v3"
)

// keysOf returns the fields of a section with their keys, in order. The field
// with an empty key, if any, takes the keys that have none of their own.
func keysOf(section reflect.Type) (keys []string, fields []reflect.StructField) {
	for _, field := range fieldsOf(section) {
		key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if !field.Anonymous && key != "-" {
			keys, fields = append(keys, key), append(fields, field)
		}
	}
	return keys, fields
}

// knownFields saves most of the time that checking the platform files takes, which every command does.
var knownFields sync.Map

func fieldsOf(section reflect.Type) []reflect.StructField {
	fields, isKnown := knownFields.Load(section)
	if !isKnown {
		fields = reflect.VisibleFields(section)
		knownFields.Store(section, fields)
	}
	return fields.([]reflect.StructField)
}

// takes says in the user's words what a key of this Go type takes.
func takes(key string, goType reflect.Type) string {
	switch kind := goType.Kind(); {
	case kind == reflect.Pointer:
		return takes(key, goType.Elem())
	case goType == reflect.TypeFor[Day]():
		return "a date"
	case goType == reflect.TypeFor[Pattern]():
		return "a pattern"
	case kind == reflect.Struct || kind == reflect.Map:
		return "keys with values"
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.String:
		return "text"
	case kind == reflect.Bool:
		return "true or false"
	case strings.HasSuffix(key, "_bytes"):
		return "a size"
	case kind == reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}

var examples = map[string]string{
	"a size": ", such as 256MiB", "a number": " with no unit, such as 12.5", "a list": ", such as [a, b]",
}

// Check returns what is wrong with a YAML document that is to be decoded into a T, with lines and keys.
func Check[T any](document *yaml.Node) error {
	return errors.Join(check(document.Content[0], "", reflect.TypeFor[T]())...)
}

// check returns what is wrong with the value of a key, and turns sizes with units into numbers.
// The YAML library's own errors name Go's types, and no key.
func check(node *yaml.Node, key string, goType reflect.Type) []error {
	if node.Alias != nil {
		node = node.Alias
	}
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	wanted := takes(key, goType)
	switch {
	case node.ShortTag() == "!!null":
		return nil
	case wanted == "keys with values":
		if node.Kind == yaml.MappingNode {
			return checkKeys(node, key, goType)
		}
		if goType.Kind() == reflect.Struct {
			keys, _ := keysOf(goType)
			wanted = "keys such as " + strings.Join(keys[:min(len(keys), 3)], ", ")
		}
	case wanted == "a list":
		if node.Kind == yaml.SequenceNode {
			var problems []error
			for i, entry := range node.Content {
				problems = append(problems, check(entry, fmt.Sprintf("%s[%d]", key, i+1), goType.Elem())...)
			}
			return problems
		}
	case node.Kind == yaml.ScalarNode:
		if wanted == "a size" {
			convertSize(node)
		}
		err := node.Decode(reflect.New(goType).Interface())
		if err != nil && goType.Kind() == reflect.Struct {
			return []error{fmt.Errorf("%s, %w", key, err)}
		}
		number, _ := strconv.ParseFloat(node.Value, 64)
		if err == nil && (wanted != "a whole number" || number == math.Trunc(number)) {
			return nil
		}
	}
	found := map[yaml.Kind]string{
		yaml.ScalarNode: strconv.Quote(node.Value), yaml.SequenceNode: "a list", yaml.MappingNode: "keys with values",
	}
	if key == "" {
		key = "the config"
	}
	return []error{fmt.Errorf("line %d: %s has %s, but takes %s",
		node.Line, key, found[node.Kind], wanted+examples[wanted])}
}

func checkKeys(mapping *yaml.Node, parent string, goType reflect.Type) (problems []error) {
	for i := 0; i < len(mapping.Content); i += 2 {
		name, value := mapping.Content[i], mapping.Content[i+1]
		switch valueType := typeOfKey(goType, name.Value); {
		case name.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			problems = append(problems, check(value, parent, reflect.SliceOf(goType))...)
		case name.ShortTag() == "!!merge":
			problems = append(problems, check(value, parent, goType)...)
		case valueType == nil:
			problems = append(problems, fmt.Errorf("line %d: unknown key %q", name.Line, name.Value))
		default:
			problems = append(problems, check(value, strings.TrimPrefix(parent+"."+name.Value, "."), valueType)...)
		}
	}
	return problems
}

// typeOfKey returns nil for a key that the section does not have.
func typeOfKey(section reflect.Type, key string) (goType reflect.Type) {
	if section.Kind() == reflect.Map {
		return section.Elem()
	}
	keys, fields := keysOf(section)
	for i, field := range fields {
		switch keys[i] {
		case "":
			goType = field.Type.Elem()
		case key:
			return field.Type
		}
	}
	return goType
}

// convertSize leaves a comma alone, since it may mark thousands or decimals.
func convertSize(node *yaml.Node) {
	bytes, err := humanize.ParseBytes(node.Value)
	if err == nil && node.ShortTag() == "!!str" && !strings.Contains(node.Value, ",") {
		node.Tag, node.Style, node.Value = "!!int", 0, strconv.FormatUint(bytes, 10)
	}
}
