package sqlfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqltext"
	"github.com/embers/embers/internal/units"
)

// Parameter is a value that the user may choose, and the SQL names as $name. One that
// is declared with no "=" must be given, and one with nothing after the "=" is NULL.
type Parameter struct {
	Name string `json:"name"`
	// Type is text, integer, number, span, month, or some words with bars between them. Left out, it is number.
	Type        string `json:"type"`
	Default     string `json:"default"`
	IsRequired  bool   `json:"is_required"`
	Description string `json:"description"`
}

var (
	typedDeclaration  = regexp.MustCompile(`^\$(\w+) ([\w|]+)( = ?(.*?))?: (.+)$`)
	numberDeclaration = regexp.MustCompile(`^\$(\w+) *= *([0-9.]+(?:e[0-9]+)?) *(?:: *(.*))?$`)
)

func parseParameter(line string) (_ Parameter, isDeclaration bool) {
	if !strings.HasPrefix(line, "$") { // spares every start the patterns
		return Parameter{}, false
	}
	if match := typedDeclaration.FindStringSubmatch(line); match != nil {
		isRequired := match[3] == ""
		return Parameter{match[1], match[2], match[4], isRequired, match[5]}, true
	}
	if match := numberDeclaration.FindStringSubmatch(line); match != nil {
		return Parameter{Name: match[1], Type: "number", Default: match[2], Description: match[3]}, true
	}
	return Parameter{}, false
}

// Fill returns the SQL with each parameter's given or default value. It leaves any other $name.
func (f File) Fill(given map[string]string) (string, error) {
	var problems []error
	literals := map[string]string{}
	for _, parameter := range f.Parameters {
		value, isGiven := given[parameter.Name]
		if !isGiven {
			value = parameter.Default
		}
		literal, err := parameter.literal(value)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", parameter.Name, err))
		}
		literals[parameter.Name] = literal
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, isDeclared := literals[name]; !isDeclared {
			declared := cmp.Or(f.Usage(), "none")
			problems = append(problems, fmt.Errorf("%s has no parameter %q; it has %s", f.Name, name, declared))
		}
	}
	filled, _ := sqltext.Substitute(f.SQL, literals)
	return filled, errors.Join(problems...)
}

// Usage lists the parameters with their defaults, such as "cohort days=28 [owner]".
func (f File) Usage() string {
	var words []string
	for _, parameter := range f.Parameters {
		switch {
		case parameter.IsRequired:
			words = append(words, parameter.Name)
		case parameter.Default == "":
			words = append(words, "["+parameter.Name+"]")
		default:
			words = append(words, parameter.Name+"="+parameter.Default)
		}
	}
	return strings.Join(words, " ")
}

var month = regexp.MustCompile(`^(last|\d{4}-(0[1-9]|1[0-2]))$`)

func (p Parameter) literal(value string) (string, error) {
	switch {
	case value == "" && (p.IsRequired || p.Default != ""):
		return "", fmt.Errorf("it needs a value. %s", p.Description)
	case value == "":
		return "null", nil
	}
	switch p.Type {
	case "text":
	case "integer":
		count, err := strconv.ParseUint(value, 10, 20)
		if err != nil {
			return "", fmt.Errorf("%q is no whole number from 0 to a million", value)
		}
		return fmt.Sprint(count), nil
	case "number":
		number, err := strconv.ParseFloat(value, 64)
		if err != nil || !(number >= 0) || math.IsInf(number, 0) {
			return "", fmt.Errorf("%q is no number of 0 or more", value)
		}
		return fmt.Sprintf("(%s)", strconv.FormatFloat(number, 'e', -1, 64)), nil // the exponent makes it a double
	case "span":
		span, err := units.ParseSpan(value)
		return fmt.Sprintf("to_microseconds(%d)", span.Microseconds()), err
	case "month":
		if !month.MatchString(value) {
			return "", fmt.Errorf("%q is no month; write it like 2026-11, or last", value)
		}
	default:
		if allowed := strings.Split(p.Type, "|"); !slices.Contains(allowed, value) {
			return "", fmt.Errorf("%q is none of %s", value, strings.Join(allowed, ", "))
		}
	}
	return duck.Quote(value), nil
}
