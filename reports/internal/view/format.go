package view

import (
	"math"
	"strings"
	"time"

	"github.com/embers/embers/internal/units"
)

// Unknown stands for NULL in a figure or a sentence. A table has a dash.
const Unknown = "unknown"

// unitOf returns the last word of a column's name, which tells how to format it:
// usd, cents (dollars to the cent), ms, bytes, share (0 to 1), change (a signed share), move (signed dollars),
// ratio, at, date or id.
func unitOf(column string) string { return column[strings.LastIndex(column, "_")+1:] }

// Format writes a row's value for people, in the unit that its column's name ends in.
func Format(row Row, column string, zone *time.Location) string {
	return format(row.Value(column), unitOf(column), zone)
}

func format(value any, unit string, zone *time.Location) string {
	switch value := plain(value).(type) {
	case nil:
		return Unknown
	case float64:
		return formatNumber(value, unit)
	case bool:
		return map[bool]string{true: "yes", false: "no"}[value]
	case time.Time:
		switch unit {
		case "date":
			return value.Format(time.DateOnly)
		case "clock":
			return value.In(zone).Format(time.TimeOnly)
		}
		return value.In(zone).Format("2006-01-02 15:04")
	default:
		return raw(value)
	}
}

func formatNumber(number float64, unit string) string {
	switch unit {
	case "usd":
		return units.USD(number)
	case "cents":
		return units.Cents(number)
	case "move":
		return units.Signed(math.Round(number*1000)/1000, units.USD)
	case "ms":
		return units.Milliseconds(int64(math.Round(number)))
	case "bytes":
		return units.Bytes(int64(number))
	case "share":
		return units.Percent(number)
	case "change":
		return units.Signed(math.Round(number*1000)/1000, units.Percent)
	case "ratio":
		return units.Quantity(math.Round(number*10)/10) + "×"
	case "id":
		return raw(number)
	default:
		return units.Quantity(number)
	}
}
