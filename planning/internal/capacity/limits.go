package capacity

import (
	"fmt"
	"slices"
	"time"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/planning/internal/forecast"
)

// How near a limit is.
const (
	Reached  = "reached"
	Likely   = "likely"
	Possible = "possible"
	Unlikely = "unlikely"
	Unknown  = "unknown"
)

// Limit says when a quota or a monthly budget is reached.
type Limit struct {
	Subject  string  `json:"subject"`
	Resource string  `json:"resource"`
	Limit    float64 `json:"limit"`
	// Used is the window's peak, or the month's spend so far.
	Used *float64 `json:"used"`
	// Projected is what a budget's month will cost, as the alert budget_projection has it.
	Projected *float64 `json:"projected"`
	Status    string   `json:"status"`
	// Date is when it was first reached, or else the median forecast. Earliest and Latest
	// bound the 90% interval. Each is nil if it is not within 12 months.
	Date     *string `json:"date"`
	Earliest *string `json:"earliest_date"`
	Latest   *string `json:"latest_date"`
	// Chance is that of reaching it within 12 months.
	Chance *float64 `json:"chance"`
	// Answer is all of the above in a sentence.
	Answer string `json:"answer"`
}

// quotaLimit holds a peak and its forecast, both scaled by a factor, against its quota.
func quotaLimit(peak Peak, ahead Forecast, factor float64) Limit {
	limit := Limit{Subject: peak.Pool, Resource: peak.Resource, Limit: *peak.Quota}
	if peak.Peak == nil {
		limit.Status = Unknown
		limit.Answer = "No run in the window is known to use this. Check the quota's project and region."
		return limit
	}
	limit.Used = new(*peak.Peak * factor)
	if *limit.Used >= limit.Limit {
		limit.setReached(*peak.PeakHourAt)
		return limit
	}
	limit.foresee(ahead, func() forecast.Crossing { return ahead.Future.Reaches(limit.Limit / factor) })
	return limit
}

// dateBack moves a reached quota's date to the first of the days on which it was reached.
func (l *Limit) dateBack(peaks []dailyValue, until time.Time) {
	days := slices.DeleteFunc(slices.Clone(peaks), func(peak dailyValue) bool {
		return peak.Value < l.Limit || !peak.Date.Before(until)
	})
	if l.Status != Reached || len(days) < 2 {
		return
	}
	l.Date = date(days[0].Date)
	l.Answer = fmt.Sprintf("Already reached, on %s and on %s since, most recently on %s.",
		*l.Date, plural(len(days)-1, "day"), *date(days[len(days)-1].Date))
}

func budgetLimit(use budget, ahead Forecast) Limit {
	limit := Limit{
		Subject: use.Subject, Resource: Spend, Limit: use.MonthlyUSD, Used: &use.SpentUSD, Projected: use.ProjectedUSD,
	}
	if use.ReachedOn.IsZero() {
		limit.foresee(ahead, func() forecast.Crossing { return ahead.Future.ReachesInAMonth(use.MonthlyUSD) })
	} else {
		limit.setReached(use.ReachedOn)
	}
	return limit
}

func (l *Limit) setReached(at time.Time) {
	l.Status, l.Date = Reached, date(at)
	l.Answer = "Already reached, on " + *l.Date + "."
}

func (l *Limit) foresee(ahead Forecast, cross func() forecast.Crossing) {
	if ahead.Future == nil {
		l.Status, l.Answer = Unknown, "Not reached so far. No date: "+ahead.Refusal+"."
		return
	}
	crossing := cross()
	l.Date, l.Earliest, l.Latest = date(crossing.Likely), date(crossing.Earliest), date(crossing.Latest)
	l.Chance = &crossing.Chance
	furthest := ahead.History.End().AddDate(1, 0, 0)
	switch {
	case l.Date != nil && l.Latest == nil:
		l.Status, furthest = Likely, crossing.Likely
		l.Answer = fmt.Sprintf("Around %s; perhaps by %s, or not within 12 months.", *l.Date, *l.Earliest)
	case l.Date != nil:
		l.Status, furthest = Likely, crossing.Likely
		l.Answer = fmt.Sprintf("Around %s (90%% interval: %s to %s).", *l.Date, *l.Earliest, *l.Latest)
	case l.Earliest != nil:
		l.Status = Possible
		l.Answer = fmt.Sprintf("Probably not within 12 months: a %s chance, from %s on.",
			units.Percent(crossing.Chance), *l.Earliest)
	default:
		l.Status, l.Answer = Unlikely, "Not within 12 months on the present trend."
	}
	if ahead.isSpeculative(int(furthest.Sub(ahead.History.End()) / day)) {
		l.Answer += fmt.Sprintf(" That rests on only %s of history.", plural(ahead.HistoryDays, "day"))
	}
}

func date(at time.Time) *string {
	if at.IsZero() {
		return nil
	}
	return new(at.UTC().Format(time.DateOnly))
}

func plural(count int, noun string) string { return units.Plural(int64(count), noun) }
