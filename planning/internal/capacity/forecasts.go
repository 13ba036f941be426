package capacity

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/embers/embers/planning/internal/forecast"
)

const (
	day = 24 * time.Hour
	// gapDays with no use end a history: what lies before is another era, or a stray old log.
	gapDays = 14
	// speculativeRatio is how many times longer than its history a horizon may be without a warning.
	speculativeRatio = 2
)

// Forecast is the future of the fleet's or an owner's spend, or of a pool's daily peak.
type Forecast struct {
	// Subject is a pool, or whose a budget is; for the fleet's spend it is empty.
	Subject     string `json:"subject"`
	Resource    string `json:"resource"`
	HistoryDays int    `json:"history_days"`
	// Refusal says why there are no horizons.
	Refusal  string             `json:"refusal,omitempty"`
	Horizons []Horizon          `json:"horizons"`
	Backtest *forecast.Backtest `json:"backtest"`

	History forecast.Series `json:"-"`
	// Future is nil if there is a refusal.
	Future *forecast.Forecast `json:"-"`
}

// Horizon is the spend in all, or the highest peak, of the next months.
type Horizon struct {
	Months int `json:"months"`
	Days   int `json:"days"`
	forecast.Interval
	// IsSpeculative is set where the history is too short to show that its trend lasts so long.
	IsSpeculative bool `json:"is_speculative"`
}

type dailyValue struct {
	Subject, Resource string
	Date              time.Time
	Value             float64
}

type budget struct {
	Subject              string
	MonthlyUSD, SpentUSD float64
	ReachedOn            time.Time
	ProjectedUSD         *float64
}

// lookAhead forecasts spend and peaks, and holds them against budgets and quotas.
func (r *Review) lookAhead(ctx context.Context, from Sources, daily []dailyValue) error {
	budgets, err := collect[budget](ctx, from.History, "budgets", from.Until.UTC().Add(-time.Microsecond))
	if err != nil {
		return err
	}
	daily = slices.DeleteFunc(daily, func(value dailyValue) bool { return value.Date.Before(HistoryStart(from.Until)) })
	series := map[[2]string][]dailyValue{}
	for _, value := range daily {
		if key := [2]string{value.Subject, value.Resource}; value.Value > 0 || value.Resource == Spend {
			series[key] = append(series[key], value)
		}
	}
	end := from.Until.UTC().Truncate(day)
	add := func(subject, resource string) Forecast {
		r.Forecasts = append(r.Forecasts,
			newForecast(subject, resource, wholeDays(series[[2]string{subject, resource}], end)))
		return r.Forecasts[len(r.Forecasts)-1]
	}
	r.Limits = []Limit{}
	fleet := add("", Spend)
	for _, peak := range r.Peaks {
		if peak.Quota != nil {
			limit := quotaLimit(peak, add(peak.Pool, peak.Resource), 1)
			limit.dateBack(series[[2]string{peak.Pool, peak.Resource}], from.Until)
			r.Limits = append(r.Limits, limit)
		} else if peak.Resource == VCPUs {
			add(peak.Pool, VCPUs)
		}
	}
	for _, budget := range budgets {
		spend := fleet
		if budget.Subject != "" {
			spend = add(budget.Subject, Spend)
		}
		r.Limits = append(r.Limits, budgetLimit(budget, spend))
	}
	return nil
}

// wholeDays has a value for each day before end, from the day after the first,
// which may be known only in part. Days with no value are zero.
func wholeDays(values []dailyValue, end time.Time) forecast.Series {
	first := end
	for _, value := range slices.Backward(values) {
		if value.Date.Before(first) && first.Sub(value.Date) <= gapDays*day {
			first = value.Date
		}
	}
	series := forecast.Series{Start: first}
	if first.Before(end) {
		series.Start = first.Add(day)
	}
	series.Values = make([]float64, end.Sub(series.Start)/day)
	for _, value := range values {
		if !value.Date.Before(series.Start) && value.Date.Before(end) {
			series.Values[value.Date.Sub(series.Start)/day] = max(value.Value, 0)
		}
	}
	return series
}

func newForecast(subject, resource string, history forecast.Series) Forecast {
	made := Forecast{
		Subject: subject, Resource: resource, HistoryDays: len(history.Values), History: history, Horizons: []Horizon{},
	}
	daysIn := func(months int) int { return int(history.End().AddDate(0, months, 0).Sub(history.End()) / day) }
	var err error
	made.Future, err = forecast.New(history, daysIn(12))
	if err != nil {
		made.Refusal = err.Error()
		return made
	}
	measure := made.Future.Peak
	if resource == Spend {
		measure = made.Future.Sum
	}
	for _, months := range []int{3, 6, 12} {
		days := daysIn(months)
		made.Horizons = append(made.Horizons, Horizon{months, days, measure(0, days), made.isSpeculative(days)})
	}
	made.Backtest = forecast.Try(history)
	return made
}

func (f Forecast) isSpeculative(daysAhead int) bool {
	return daysAhead > speculativeRatio*f.HistoryDays
}

// Record says how the forecast did when tried on the lake's past.
func (f Forecast) Record() string {
	tried := f.Backtest
	if tried == nil {
		return "There is too little history to try it on the past."
	}
	record := fmt.Sprintf("Tried on the past, %d days ahead (%s), it was off by %.0f%% a day",
		tried.Days, plural(tried.Trials, "trial"), 100*tried.DailyError)
	if f.Resource == Spend {
		record += fmt.Sprintf(" and %.0f%% in total", 100*tried.TotalError)
	}
	return record + fmt.Sprintf("; %.0f%% of days fell inside the interval.", 100*tried.Coverage)
}
