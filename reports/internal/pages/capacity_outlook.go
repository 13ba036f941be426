package pages

import (
	"maps"
	"math"
	"time"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/planning"
	"github.com/embers/embers/reports/internal/view"
)

// openForecasts is how many forecasts are unfolded at first: the fleet's spend, and the first pool's peak.
const openForecasts = 2

// limitKinds colours how near a limit is.
var limitKinds = map[string]string{planning.Reached: "critical", planning.Likely: "warning"}

func limitSection(review *planning.Review) view.Section {
	var cards view.Cards
	for _, limit := range review.Limits {
		card := view.Card{
			Title: view.Link{Text: planning.Title(limit.Subject, limit.Resource)}, Badge: limitKinds[limit.Status],
			Text: capitalised(limit.Standing()) + ". " + limit.Answer,
		}
		if limit.Status == planning.Likely {
			card.Amount, card.AmountNote = *limit.Date, limit.Status
		}
		cards = append(cards, card)
	}
	return view.Section{
		ID: "limits", Title: "When limits are reached", Empty: planning.NoLimits, Blocks: view.Blocks(cards),
		More: when(len(cards) > 0, view.Link{Text: "CSV", Href: "csv/limits.csv"}),
	}
}

func formatInterval(resource string, horizon planning.Horizon) string {
	low, high := planning.Format(resource, horizon.Low), planning.Format(resource, horizon.High)
	if low == high {
		return "No spread in the history"
	}
	return "90% interval: " + low + " to " + high
}

func forecastSection(review *planning.Review) view.Section {
	section := view.Section{
		ID: "forecasts", Title: "Forecasts",
		Note: "A straight trend with a weekly season, by days in UTC. The shaded band is the 90% interval.",
	}
	for i, made := range review.Forecasts {
		fold := view.Fold{
			Title: planning.Title(made.Subject, made.Resource),
			Note:  units.Plural(int64(made.HistoryDays), "day") + " of history", IsOpen: i < openForecasts,
			Blocks: view.Blocks(view.Text(capitalised(made.Refusal) + ".")),
		}
		if made.Future != nil {
			fold.Blocks = forecastBlocks(review, made)
		}
		section.Blocks = append(section.Blocks, fold)
	}
	return section
}

func forecastBlocks(review *planning.Review, made planning.Forecast) []view.Block {
	measure, axis, unit := "Highest peak", "Daily peak", ""
	if made.Resource == planning.Spend {
		measure, axis, unit = "Total", "Spend a day", "usd"
	}
	var figures view.Figures
	for _, horizon := range made.Horizons {
		figures = append(figures, view.Figure{
			Label: measure + ", next " + units.Plural(int64(horizon.Months), "month"),
			Value: planning.Format(made.Resource, horizon.Expected),
			Note:  formatInterval(made.Resource, horizon) + when(horizon.IsSpeculative, " · speculative"),
		})
	}
	// The chart goes as far as the longest horizon that is not speculative, or else the shortest.
	shown := made.Horizons[0]
	for _, horizon := range made.Horizons {
		if !horizon.IsSpeculative {
			shown = horizon
		}
	}
	chart := view.Chart{
		Style: view.Lines, Rows: forecastDays(made, shown.Days), X: view.Col("date", "Day"), Axis: axis,
		Band: [2]string{"low", "high"},
		Y:    []view.Column{view.Col("actual", "Actual").In(unit), view.Col("expected", "Forecast").In(unit)},
	}
	for _, limit := range review.Limits {
		if limit.Subject == made.Subject && limit.Resource == made.Resource && unit == "" {
			chart.Levels = append(chart.Levels, view.Mark{At: limit.Limit, Label: "Quota"})
		}
	}
	isSpeculative := made.Horizons[len(made.Horizons)-1].IsSpeculative
	return view.Blocks(
		figures, chart,
		view.Text(sentences(made.Record(), when(isSpeculative, "A speculative figure "+planning.Speculation))),
	)
}

// forecastDays has a row for each day of the history, and for so many days after it.
func forecastDays(made planning.Forecast, days int) (rows view.Rows) {
	round := func(value float64) float64 { return math.Round(value*100) / 100 }
	for day, value := range made.History.Values {
		rows = append(rows, view.Row{
			"date": made.History.Date(day), "actual": round(value), "low": nil, "expected": nil, "high": nil,
		})
	}
	for day := range days {
		ahead := made.Future.Day(day)
		rows = append(rows, view.Row{
			"date": made.History.Date(made.HistoryDays + day), "actual": nil,
			"low": round(ahead.Low), "expected": round(ahead.Expected), "high": round(ahead.High),
		})
	}
	return rows
}

func writeForecastCSV(r *report, review *planning.Review) {
	var horizons, days view.Rows
	for _, made := range review.Forecasts {
		rows, daysAhead := r.rowsOf(made.Horizons), 0
		if made.Future == nil {
			rows = view.Rows{
				{"months": nil, "days": nil, "low": nil, "expected": nil, "high": nil, "is_speculative": nil},
			}
		}
		for _, row := range rows {
			daysAhead = int(row.Number("days"))
			maps.Copy(row, view.Row{
				"subject": made.Subject, "resource": made.Resource, "history_days": float64(made.HistoryDays),
				"refusal": known(made.Refusal), "backtest_days": nil, "daily_error": nil, "total_error": nil,
				"coverage": nil,
			})
			if tried := made.Backtest; tried != nil {
				row["backtest_days"] = float64(tried.Days)
				row["daily_error"], row["coverage"] = tried.DailyError, tried.Coverage
				row["total_error"] = when[any](made.Resource == planning.Spend, tried.TotalError)
			}
		}
		horizons = append(horizons, rows...)
		for _, row := range forecastDays(made, daysAhead) {
			row["subject"], row["resource"] = made.Subject, made.Resource
			row["date"] = row.Time("date").Format(time.DateOnly)
			days = append(days, row)
		}
	}
	r.writeRowsCSV("forecasts", horizons,
		"subject resource months low expected high is_speculative history_days backtest_days daily_error total_error "+
			"coverage refusal")
	r.writeRowsCSV("forecast_days", days, "subject resource date actual low expected high")
}

func scenarioSection(r *report, review *planning.Review) view.Section {
	rows, assumptions := r.rowsOf(review.Scenarios), view.Fold{Title: "What they assume", IsOpen: true}
	for _, row := range rows {
		row["spend_change"] = nil
		if change := row.Number("change_usd"); row.Text("kind") != "baseline" {
			row["spend_change"] = change / (row.Number("spend_usd") - change)
			assumptions.Blocks = append(assumptions.Blocks, view.Text(row.Text("name")+". "+row.Text("assumption")))
		}
	}
	table := firstRows(rows, "scenarios",
		view.Col("name", "Scenario"), view.Col("spend_usd", "This window"), view.Col("spend_change", "Change"),
		view.Col("next_12_months_usd", "Next year"), view.Col("peak_vcpus", "Peak vCPUs"),
		view.Col("quota_outlook", "Quota reached"), view.Col("budget_outlook", "Budget reached"))
	return view.Section{
		ID: "scenarios", Title: "Scenarios", Empty: needsCosts, Blocks: view.Blocks(table, assumptions),
		Note: "Each changes the window as it was, and the forecast in the same proportion. " +
			"Size them under scenarios in embers.yaml.",
	}
}
