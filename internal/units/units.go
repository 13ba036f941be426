// Package units formats quantities for people, and reads times as they type them.
//
// Sentences that are written in SQL use the human_ macros instead, and charts format their own values
// in the browser. All three are held to the cases in testdata/number_formats.csv.
package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Bytes formats a size as DuckDB's format_bytes does: in binary units, rounded down, such as 1.5 GiB.
func Bytes(bytes int64) string {
	if bytes < 1024 {
		return strings.ReplaceAll(Plural(max(bytes, 0), "byte"), ",", "")
	}
	size, names := bytes, []string{"KiB", "MiB", "GiB", "TiB", "PiB"}
	for size >= 1024*1024 && len(names) > 1 {
		size, names = size/1024, names[1:]
	}
	return fmt.Sprintf("%d.%d %s", size/1024, size%1024*10/1024, names[0])
}

// Count formats a number with thousands separators.
func Count(count int64) string { return humanize.Comma(count) }

// Plural formats a count with its noun, which must take an s.
func Plural(count int64, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return Count(count) + " " + noun + "s"
}

// Duration formats a time span in its two largest units.
func Duration(span time.Duration) string {
	seconds, minutes := int64(span.Round(time.Second).Seconds()), int64(span.Round(time.Minute).Minutes())
	switch {
	case span < 0:
		return "-" + Duration(-span)
	case span < time.Second:
		return fmt.Sprintf("%d ms", span.Milliseconds())
	case span < 9950*time.Millisecond:
		return fmt.Sprintf("%.1f s", span.Seconds())
	case seconds < 60:
		return fmt.Sprintf("%d s", seconds)
	case seconds < 3600:
		return fmt.Sprintf("%d min %d s", seconds/60, seconds%60)
	default:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	}
}

// Milliseconds is [Duration] for the lake's _ms columns.
func Milliseconds(ms int64) string { return Duration(time.Duration(ms) * time.Millisecond) }

// USD formats dollars to the cent, and smaller sums so that they do not read as nothing.
func USD(usd float64) string {
	switch {
	case usd < 0:
		return "-" + USD(-usd)
	case usd > 0 && usd < 0.0005:
		return "<$0.001"
	case usd > 0 && usd < 0.0995:
		return fmt.Sprintf("$%.3f", usd)
	default:
		return Cents(usd)
	}
}

// Cents formats an amount to the cent, however small, as a statement does.
func Cents(usd float64) string {
	cents := int64(math.Round(usd * 100))
	if cents < 0 {
		return "-" + Cents(-usd)
	}
	return fmt.Sprintf("$%s.%02d", Count(cents/100), cents%100)
}

// Quantity formats a number with three significant digits, or all its whole ones.
func Quantity(number float64) string {
	if math.Abs(number) >= 100 || number == math.Trunc(number) {
		return Count(int64(math.Round(number)))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Percent formats a share of 1.
func Percent(share float64) string {
	switch {
	case share > 0 && share < 0.0005:
		return "<0.1%"
	case share != 0 && math.Abs(share) < 0.0995:
		return fmt.Sprintf("%.1f%%", share*100)
	default:
		return Count(int64(math.Round(share*100))) + "%"
	}
}

// Signed formats a difference with its sign.
func Signed(number float64, format func(float64) string) string {
	switch {
	case number > 0:
		return "+" + format(number)
	case number < 0:
		return "−" + format(-number)
	default:
		return format(0)
	}
}
