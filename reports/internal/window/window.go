// Package window works out which stretch of time a report covers. It looks
// at the clock only for the months "last" and "this".
package window

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/units"
)

const (
	defaultDays = config.ReportDays
	day         = 24 * time.Hour
)

// Request is a window as the user typed it.
type Request struct{ Since, Until, Month string }

// Window is [Since, Until), in the report's zone.
type Window struct {
	// Since is zero for all of the past.
	Since, Until time.Time
	// EndsAtNewest tells that Until is just after the lake's newest run.
	EndsAtNewest bool
	IsMonth      bool
}

// Validate finds what is misspelt.
func (r Request) Validate() error {
	// In the far future, so that only two given times can be out of order.
	_, err := r.Resolve(time.Date(9000, 1, 1, 0, 0, 0, 0, time.UTC))
	return err
}

// Resolve places the window. newest is just after the lake's newest run, in the report's zone.
func (r Request) Resolve(newest time.Time) (window Window, err error) {
	if strings.EqualFold(r.Month, "all") {
		return Request{Since: "all"}.Resolve(newest)
	}
	if r.Month != "" {
		start, err := units.ParseMonth(r.Month, time.Now().In(newest.Location()))
		if err != nil {
			return window, fmt.Errorf("--month: %w", err)
		}
		return Window{Since: start, Until: start.AddDate(0, 1, 0), IsMonth: true}.upTo(newest), nil
	}
	window.Until, window.EndsAtNewest = newest, r.Until == ""
	if r.Until != "" {
		window.Until, err = units.ParseTime(r.Until, newest)
		if err != nil {
			return window, fmt.Errorf("--until: %w", err)
		}
		window.Until = window.Until.In(newest.Location())
	}
	window.Since, err = start(cmp.Or(r.Since, fmt.Sprint(defaultDays, "d")), window.Until)
	if err != nil {
		return window, fmt.Errorf("--since: %w", err)
	}
	switch {
	case window.Since.Before(window.Until):
		return window.upTo(newest), nil
	case r.Until != "":
		return window, errors.New("--since must be before --until")
	default:
		return window, fmt.Errorf("--since %s is after the lake's newest run, of %s",
			r.Since, newest.Format("2006-01-02 15:04 MST"))
	}
}

// start counts whole days as calendar days, the last one included, so that no
// chart begins with part of a day.
func start(since string, end time.Time) (time.Time, error) {
	if since == "all" {
		return time.Time{}, nil
	}
	if span, err := units.ParseSpan(since); err == nil && span > day && span%day == 0 {
		return Midnight(end.Add(-time.Nanosecond)).AddDate(0, 0, 1-int(span/day)), nil
	}
	at, err := units.ParseTime(since, end)
	return at.In(end.Location()), err
}

// upTo ends a window at the newest run, if that is inside it.
func (w Window) upTo(newest time.Time) Window {
	if newest.After(w.Since) && newest.Before(w.Until) {
		w.Until = newest
	}
	return w
}

// Midnight returns the start of a time's day.
func Midnight(at time.Time) time.Time {
	return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, at.Location())
}

// Last returns the last instant inside the window.
func (w Window) Last() time.Time { return w.Until.Add(-time.Nanosecond) }

// Days counts the calendar days that the window touches.
func (w Window) Days() int {
	return int(math.Round(Midnight(w.Last()).Sub(Midnight(w.Since)).Hours()/24)) + 1
}

// Before returns the window that this one is compared with: as long, and at the
// same times of day.
func (w Window) Before() Window {
	switch {
	case w.IsMonth:
		before := Window{Since: w.Since.AddDate(0, -1, 0), Until: w.Until.AddDate(0, -1, 0)}
		if before.Until.After(w.Since) {
			before.Until = w.Since
		}
		return before
	case w.Until.Sub(w.Since) <= day:
		return w.shifted(-1)
	default:
		return w.shifted(-w.Days())
	}
}

func (w Window) shifted(days int) Window {
	return Window{Since: w.Since.AddDate(0, 0, days), Until: w.Until.AddDate(0, 0, days)}
}

// LatterHalf returns the last days of the window, few enough that as many fit
// before them, in up to four whole weeks if possible. A single day has no halves.
func (w Window) LatterHalf() (_ Window, exists bool) {
	days := min(w.Days()/2, defaultDays)
	if days > 7 {
		days -= days % 7
	}
	return Window{Since: Midnight(w.Last()).AddDate(0, 0, 1-days), Until: w.Until}, days > 0
}

// String names the first and last day.
func (w Window) String() string {
	const layout = "Jan 2, 2006"
	switch first, last := w.Since, w.Last(); {
	case first.IsZero():
		return "up to " + last.Format(layout)
	case w.Days() == 1:
		return last.Format(layout)
	case first.Year() == last.Year():
		return first.Format("Jan 2") + " – " + last.Format(layout)
	default:
		return first.Format(layout) + " – " + last.Format(layout)
	}
}

// Periods returns the unit of time that gives a chart of the window a readable
// number of bars, and the first date of each.
func (w Window) Periods() (unit string, dates []string) {
	at, months, days := Midnight(w.Since), 0, 1
	unit = "day"
	switch {
	case w.Days() > 5*365:
		unit, months, days, at = "year", 12, 0, at.AddDate(0, 0, 1-at.YearDay())
	case w.Days() > 2*365:
		unit, months, days, at = "month", 1, 0, at.AddDate(0, 0, 1-at.Day())
	case w.Days() > 100:
		unit, days, at = "week", 7, at.AddDate(0, 0, -(int(at.Weekday())+6)%7)
	}
	for ; at.Before(w.Until); at = at.AddDate(0, months, days) {
		dates = append(dates, at.Format(time.DateOnly))
	}
	return unit, dates
}
