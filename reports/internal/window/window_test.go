package window

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

func paris(t *testing.T, text string) time.Time {
	t.Helper()
	zone, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	at, err := time.ParseInLocation(time.DateTime, text, zone)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func bounds(w Window) string {
	return w.Since.Format("01-02 15:04") + " to " + w.Until.Format("01-02 15:04")
}

func TestResolve(t *testing.T) {
	newest := paris(t, "2026-11-10 06:30:00") // the clocks went back on October 25
	for _, test := range []struct {
		request      Request
		want, before string
	}{
		{Request{}, "10-14 00:00 to 11-10 06:30", "09-16 00:00 to 10-13 06:30"},
		{Request{Since: "1w"}, "11-04 00:00 to 11-10 06:30", "10-28 00:00 to 11-03 06:30"},
		{Request{Since: "1d"}, "11-09 06:30 to 11-10 06:30", "11-08 06:30 to 11-09 06:30"},
		{Request{Until: "2026-11-01"}, "10-04 00:00 to 11-01 00:00", "09-06 00:00 to 10-04 00:00"},
		{Request{Since: "2026-11-01T00:00:00Z"}, "11-01 01:00 to 11-10 06:30", "10-22 01:00 to 10-31 06:30"},
		{Request{Month: "2026-10"}, "10-01 00:00 to 11-01 00:00", "09-01 00:00 to 10-01 00:00"},
		{Request{Month: "2026-11"}, "11-01 00:00 to 11-10 06:30", "10-01 00:00 to 10-10 06:30"},
	} {
		got, err := test.request.Resolve(newest)
		if err != nil || bounds(got) != test.want || bounds(got.Before()) != test.before {
			t.Errorf("%+v: %s, after %s (%v); want %s, after %s",
				test.request, bounds(got), bounds(got.Before()), err, test.want, test.before)
		}
	}
}

func TestTheLastMonthIsTheOneBeforeThis(t *testing.T) {
	newest := paris(t, "2020-11-10 06:30:00")
	last, _ := Request{Month: "last"}.Resolve(newest)
	this, _ := Request{Month: "this"}.Resolve(newest)
	now := time.Now()
	if !last.IsMonth || !last.Until.Equal(this.Since) || now.Before(this.Since) || !now.Before(this.Until) {
		t.Errorf("the last month is %s, and this one %s", last, this)
	}
}

func TestValidateNamesTheFlag(t *testing.T) {
	for request, want := range map[Request]string{
		{Month: "November"}: "--month",
		{Since: "soon"}:     "--since",
		{Until: "all"}:      "--until",
		{Since: "2026-11-02", Until: "2026-11-01"}: "before --until",
	} {
		if err := request.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", request, err, want)
		}
	}
}

func TestLongWindowsGetLongerPeriods(t *testing.T) {
	for since, want := range map[string]string{
		"2026-11-08 00:00:00": "day 2026-11-08 2026-11-10",
		"2026-01-01 00:00:00": "week 2025-12-29 2026-11-09",
		"2023-03-15 00:00:00": "month 2023-03-01 2026-11-01",
		"2020-03-15 00:00:00": "year 2020-01-01 2026-01-01",
	} {
		unit, dates := Window{Since: paris(t, since), Until: paris(t, "2026-11-10 06:30:00")}.Periods()
		if got := unit + " " + dates[0] + " " + dates[len(dates)-1]; got != want {
			t.Errorf("since %s: %s, want %s", since, got, want)
		}
	}
}

func TestHalvesAreWholeWeeks(t *testing.T) {
	half, _ := Window{Since: paris(t, "2026-11-01 00:00:00"), Until: paris(t, "2026-11-20 06:30:00")}.LatterHalf()
	if got, want := bounds(half), "11-14 00:00 to 11-20 06:30"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}
