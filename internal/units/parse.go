package units

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

var daysOrWeeks = regexp.MustCompile(`^(\d{1,4})([dw])$`)

// ParseSpan reads a span such as 90m, 1h30m, 28d or 4w.
func ParseSpan(text string) (time.Duration, error) {
	if match := daysOrWeeks.FindStringSubmatch(text); match != nil {
		count, _ := strconv.Atoi(match[1])
		return time.Duration(count) * map[string]time.Duration{"d": day, "w": 7 * day}[match[2]], nil
	}
	span, err := time.ParseDuration(text)
	if err != nil || span < 0 {
		return 0, fmt.Errorf("%q is no span of time; write it like 90m, 12h, 28d or 4w", text)
	}
	return span, nil
}

var timeLayouts = []string{
	time.DateOnly, time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02 15:04",
}

// ParseMonth reads a month such as 2026-11, or last or this, and returns its start in the zone of now.
func ParseMonth(text string, now time.Time) (time.Time, error) {
	start := time.Date(now.Year(), now.Month(), 1, 0, 0, 0, 0, now.Location())
	switch strings.ToLower(text) {
	case "this":
		return start, nil
	case "last":
		return start.AddDate(0, -1, 0), nil
	}
	start, err := time.ParseInLocation("2006-1", text, now.Location())
	if err != nil {
		return start, fmt.Errorf("%q is no month; write it like 2026-11, or as last, this or all", text)
	}
	return start, nil
}

// ParseTime reads a date, a time, or a span that is counted back from now.
// A time with no offset is in now's zone.
func ParseTime(text string, now time.Time) (time.Time, error) {
	for _, layout := range timeLayouts {
		if at, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return at, nil
		}
	}
	span, err := ParseSpan(text)
	if err != nil {
		return time.Time{}, fmt.Errorf("%q is no time; write it like 2026-12-01, 2026-12-01T06:00:00Z or 28d", text)
	}
	return now.Add(-span), nil
}
