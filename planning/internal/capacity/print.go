package capacity

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/embers/embers/internal/terminal"
	"github.com/embers/embers/internal/units"
)

const (
	shownRows  = 8
	timeLayout = "2006-01-02 15:04"
)

// NoLimits stands in for the limits of a config that has none.
const NoLimits = "The config has no quota or budget. Add them to embers.yaml, as in " +
	"quotas: [{project: my-project, region: us-central1, vcpus: 200}] and budgets: [{monthly_usd: 5000}]."

// Speculation explains [Horizon.IsSpeculative].
const Speculation = "looks over twice as far ahead as the history is long. " +
	"Its interval holds only if the trend lasts, which so short a history cannot show."

// Label names a resource for people.
func Label(resource string) string {
	return map[string]string{
		VCPUs: "vCPUs", "memory_gb": "Memory (GB)", "disk_gb": "Disk (GB)", "dcus": "DCUs", "dpus": "DPUs",
		"runs": "Runs", Spend: "Spend",
	}[resource]
}

// Title names a subject's resource for people.
func Title(subject, resource string) string {
	if resource == Spend {
		return "Spend of " + cmp.Or(subject, "the fleet")
	}
	return Label(resource) + " in " + subject
}

// Format writes an amount of a resource, with no more digits than a plan can use.
func Format(resource string, amount float64) string {
	switch {
	case resource == Spend && amount < 100:
		return units.USD(amount)
	case resource == Spend:
		return "$" + units.Count(int64(math.Round(amount)))
	case amount < 10 && resource != VCPUs && resource != "runs":
		return fmt.Sprint(math.Round(amount*100) / 100)
	default:
		return units.Count(int64(math.Round(amount)))
	}
}

// Print lays the review out for a terminal.
func (r *Review) Print(out io.Writer) error {
	var s terminal.Screen
	s.Line("Capacity review of %s, %s to %s (UTC)",
		units.Plural(r.Runs, "run"), r.FirstAt.UTC().Format(time.DateOnly), r.LastAt.UTC().Format(time.DateOnly))
	r.printLimits(&s)
	r.printPeaks(&s)
	r.printQuotaRuns(&s)
	r.printForecasts(&s)
	r.printScenarios(&s)
	s.Notes(r.Notes)
	return s.Print(out)
}

func (r *Review) printLimits(s *terminal.Screen) {
	s.Heading("When limits are reached")
	if len(r.Limits) == 0 {
		s.Wrap("  ", NoLimits)
	}
	for _, limit := range r.Limits {
		s.Line("  %s: %s", Title(limit.Subject, limit.Resource), limit.Standing())
		s.Wrap("    ", limit.Answer)
	}
}

// Standing holds what is used against the limit, in words.
func (l Limit) Standing() string {
	switch limit := Format(l.Resource, l.Limit); {
	case l.Used == nil:
		return "a quota of " + limit
	case l.Projected != nil:
		return fmt.Sprintf("%s so far of %s a month, on course for %s",
			Format(Spend, *l.Used), limit, Format(Spend, *l.Projected))
	case l.Resource == Spend:
		return fmt.Sprintf("%s so far of %s a month", Format(Spend, *l.Used), limit)
	default:
		return fmt.Sprintf("a peak of %s against a quota of %s", Format(l.Resource, *l.Used), limit)
	}
}

func (r *Review) printPeaks(s *terminal.Screen) {
	var rows [][]string
	for i, peak := range r.Peaks {
		cell := func(amount *float64) string {
			if amount == nil {
				return "-"
			}
			return Format(peak.Resource, *amount)
		}
		rows = append(rows, []string{
			Label(peak.Resource), cell(peak.P50), cell(peak.P95), cell(peak.Peak), cell(peak.Quota),
		})
		if i+1 == len(r.Peaks) || r.Peaks[i+1].Pool != peak.Pool {
			s.Heading("Hourly peaks in %s", peak.Pool)
			s.Table("lrrrr", append([][]string{{"", "p50", "p95", "peak", "quota"}}, rows...))
			r.printPeakOf(s, peak.Pool)
			rows = nil
		}
	}
	if r.WhyNoMoves != "" {
		s.Line("")
		s.Wrap("  ", r.WhyNoMoves)
	}
}

func (r *Review) printPeakOf(s *terminal.Screen, pool string) {
	var rows [][]string
	for _, run := range r.PeakRuns {
		if run.Pool != pool {
			continue
		}
		if rows == nil {
			s.Heading("  In the peak at %s:", run.PeakAt.UTC().Format(timeLayout))
		}
		note := fmt.Sprintf("cohort in %d of %d daily peaks", run.DailyPeaks, run.UsedDays)
		if run.IsFromUsage {
			note += "; from usage figures"
		}
		rows = append(rows, []string{
			"  " + terminal.Clip(run.Name, 40), terminal.Clip(run.Owner, 20), Format(VCPUs, run.VCPUs) + " vCPUs", note,
		})
	}
	s.Table("llrl", rows[:min(len(rows), shownRows)])
	s.More(len(rows), shownRows)
	for _, move := range r.Moves {
		if move.Pool == pool {
			s.Wrap("  ", fmt.Sprintf("Start %s %d min later (%s to %s): a peak of %s vCPUs remains.",
				move.Cohort, move.DelayMS/60_000, move.UsualStart, move.NewStart, units.Count(move.PeakVCPUsAfter)))
		}
	}
}

func (r *Review) printQuotaRuns(s *terminal.Screen) {
	if len(r.QuotaRuns) > 0 {
		s.Heading("Runs that a quota refused or capped")
	}
	for _, run := range r.QuotaRuns[:min(len(r.QuotaRuns), shownRows)] {
		s.Line("  %s  %-7s  %s", run.StartedAt.UTC().Format(timeLayout), run.Effect, run.Name)
		if run.Message != nil {
			s.Line("    %s", terminal.Clip(*run.Message, terminal.Width-4))
		}
	}
	s.More(len(r.QuotaRuns), shownRows)
}

func (r *Review) printForecasts(s *terminal.Screen) {
	s.Heading("Forecasts: the total spend or the highest peak of the next months, with a 90%% interval")
	hasSpeculation := false
	for _, made := range r.Forecasts {
		if made.Future == nil {
			s.Wrap("  ", Title(made.Subject, made.Resource)+": "+made.Refusal+".")
			continue
		}
		s.Line("  %s, from %s of history", Title(made.Subject, made.Resource), plural(made.HistoryDays, "day"))
		var rows [][]string
		for _, horizon := range made.Horizons {
			mark := ""
			if horizon.IsSpeculative {
				mark, hasSpeculation = " *", true
			}
			rows = append(rows, []string{
				fmt.Sprintf("  %2d months", horizon.Months), Format(made.Resource, horizon.Expected),
				fmt.Sprintf("(%s to %s)%s",
					Format(made.Resource, horizon.Low), Format(made.Resource, horizon.High), mark),
			})
		}
		s.Table("lrl", rows)
		s.Wrap("    ", made.Record())
	}
	if hasSpeculation {
		s.Wrap("  * ", "Speculative: it "+Speculation)
	}
}

func (r *Review) printScenarios(s *terminal.Screen) {
	if len(r.Scenarios) == 0 {
		return
	}
	s.Heading("Scenarios")
	rows := [][]string{{"", "window's spend", "next 12 months", "peak vCPUs", "quota", "budget"}}
	for _, scenario := range r.Scenarios {
		rows = append(rows, []string{
			scenario.Name, units.USD(scenario.SpendUSD),
			terminal.Known(scenario.Next12MonthsUSD, func(usd float64) string { return Format(Spend, usd) }),
			terminal.Known(scenario.PeakVCPUs, func(vcpus float64) string { return Format(VCPUs, vcpus) }),
			*cmp.Or(scenario.QuotaOutlook, new("-")), *cmp.Or(scenario.BudgetOutlook, new("-")),
		})
	}
	s.Table("lrrrll", rows)
	for _, scenario := range r.Scenarios[1:] {
		s.Wrap("  - ", scenario.Name+". "+scenario.Assumption)
	}
}
