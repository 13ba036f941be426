package capacity

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/units"
)

const (
	defaultGrowthPercent   = 50.0
	defaultTopFixes        = 5.0
	defaultDiscountPercent = 20.0
	hoursPerMonth          = 730
)

// Scenario is the window as it would have been under one assumption.
type Scenario struct {
	// Kind is baseline, growth, fixes or commitment.
	Kind       string  `json:"kind"`
	Name       string  `json:"name"`
	Assumption string  `json:"assumption"`
	SpendUSD   float64 `json:"spend_usd"`
	ChangeUSD  float64 `json:"change_usd"`
	// Next12MonthsUSD is the forecast, changed in the same proportion.
	Next12MonthsUSD *float64 `json:"next_12_months_usd"`
	// PeakVCPUs is the highest of any pool. It is nil where the effect is not known.
	PeakVCPUs *float64 `json:"peak_vcpus"`
	// QuotaDate and BudgetDate are when the first vCPU quota and the fleet's budget are
	// reached: a date, or "already". They are nil if unknown or not within 12 months.
	QuotaDate  *string `json:"quota_date"`
	BudgetDate *string `json:"budget_date"`
	// QuotaOutlook and BudgetOutlook are that date, or else "unknown" or "not within 12 months".
	// They are nil if the config has no such limit.
	QuotaOutlook  *string `json:"quota_outlook"`
	BudgetOutlook *string `json:"budget_outlook"`
}

type fix struct {
	Cohort, Rule string
	SavingUSD    float64
}

func (r *Review) tryScenarios(ctx context.Context, from Sources) error {
	given := from.Scenarios
	spend, err := collect[struct{ TotalUSD, WorkingUSD float64 }](ctx, from.Window, "spend")
	if err != nil {
		return err
	}
	r.Scenarios = []Scenario{}
	if spend[0].TotalUSD <= 0 {
		return nil
	}
	fixes, err := collect[fix](ctx, from.Window, "top_fixes", int64(*cmp.Or(given.TopFixes, new(defaultTopFixes))))
	if err != nil {
		return err
	}
	hours, err := collect[struct{ USD float64 }](ctx, from.Window, "hourly_spend")
	if err != nil {
		return err
	}
	hourly := make([]float64, len(hours))
	for i, hour := range hours {
		hourly[i] = hour.USD
	}
	total, growth := spend[0].TotalUSD, *cmp.Or(given.GrowthPercent, new(defaultGrowthPercent))/100
	// Whole days, so that the idle hours of a nightly fleet's last day count.
	windowHours := max(math.Ceil(r.LastAt.Sub(r.FirstAt).Hours()/24+0.001)*24, float64(len(hourly)))
	baseline := r.withPeaks(Scenario{Kind: "baseline", Name: "As it is", Assumption: "Nothing changes."}, 0)
	for _, scenario := range []Scenario{
		baseline,
		r.withPeaks(growthScenario(growth, spend[0].WorkingUSD, total), growth),
		fixesScenario(fixes),
		r.withPeaks(commitmentScenario(given, hourly, windowHours), 0),
	} {
		scenario.SpendUSD = total + scenario.ChangeUSD
		r.Scenarios = append(r.Scenarios, r.withOutlooks(r.withForecast(scenario, scenario.SpendUSD/total)))
	}
	return nil
}

func growthScenario(growth, workingUSD, totalUSD float64) Scenario {
	verb := "grows"
	if growth < 0 {
		verb = "shrinks"
	}
	return Scenario{
		Kind: "growth", Name: fmt.Sprintf("Data %s by %.4g%%", verb, 100*math.Abs(growth)),
		ChangeUSD: growth * workingUSD,
		Assumption: fmt.Sprintf("The %.0f%% of spend during which tasks ran %s in step, "+
			"and so do autoscaled executors at the peak. New spill or new overlaps would add to that.",
			100*workingUSD/totalUSD, verb),
	}
}

func fixesScenario(fixes []fix) Scenario {
	scenario := Scenario{
		Kind: "fixes", Name: "The top fixes are applied", Assumption: "No finding in the window saves money.",
	}
	names := make([]string, len(fixes))
	for i, fix := range fixes {
		names[i] = fix.Rule + " in " + fix.Cohort
		scenario.ChangeUSD -= fix.SavingUSD
	}
	if len(fixes) > 0 {
		scenario.Assumption = "Each saves what its findings estimate: " + strings.Join(names, ", ") + "."
	}
	return scenario
}

// commitmentScenario takes the spend of the hours with runs, most expensive first.
func commitmentScenario(given config.Scenarios, hourly []float64, windowHours float64) Scenario {
	percent := *cmp.Or(given.DiscountPercent, new(defaultDiscountPercent))
	price := 1 - percent/100
	scenario := Scenario{Kind: "commitment"}
	// Each period's commitment is paid whether it is used or not, and covers commit/price of spend.
	commit, period, periods := 0.0, "an hour", windowHours
	switch breakEven := int(price * windowHours); {
	case given.CommitMonthlyUSD != nil:
		commit, period, periods = *given.CommitMonthlyUSD, "a month", windowHours/hoursPerMonth
	case given.CommitHourlyUSD != nil:
		commit = *given.CommitHourlyUSD
	case breakEven < len(hourly):
		// A dollar more of cover pays only if a share of the hours above price uses it.
		commit, scenario.Assumption = hourly[breakEven]*price, "This is the hourly commitment that saves most. "
	default:
		scenario.Name = fmt.Sprintf("No commitment at %.4g%% off", percent)
		scenario.Assumption = fmt.Sprintf(
			"An hourly commitment pays only if it is used in over %.4g%% of hours, and there were runs in %.0f%%.",
			100*price, 100*float64(len(hourly))/windowHours)
		return scenario
	}
	covered := 0.0
	for _, usd := range hourly {
		if given.CommitMonthlyUSD == nil {
			usd = min(usd, commit/price)
		}
		covered += usd
	}
	covered = min(covered, commit*periods/price)
	scenario.Name = fmt.Sprintf("Commit %s %s at %.4g%% off", units.USD(commit), period, percent)
	scenario.ChangeUSD = commit*periods - covered
	scenario.Assumption += fmt.Sprintf("%.0f%% of the commitment would be used; the rest is paid for and lost. "+
		"The discount comes on top of any that today's costs include.", 100*covered*price/(commit*periods))
	return scenario
}

// withPeaks scales each pool's peak by the growth of the executors in it that can scale.
func (r *Review) withPeaks(scenario Scenario, growth float64) Scenario {
	for _, peak := range r.Peaks {
		if peak.Resource != VCPUs || peak.Peak == nil {
			continue
		}
		grown := *peak.Peak
		for _, run := range r.PeakRuns {
			if run.Pool == peak.Pool {
				grown += growth * run.ScalableVCPUs
			}
		}
		if scenario.PeakVCPUs == nil || grown > *scenario.PeakVCPUs {
			scenario.PeakVCPUs = new(math.Round(grown))
		}
		if peak.Quota == nil {
			continue
		}
		limit := quotaLimit(peak, r.Forecast(peak.Pool, VCPUs), grown / *peak.Peak)
		switch first := scenario.QuotaDate; {
		case limit.Status == Reached:
			scenario.QuotaDate = new(already)
		case limit.Date != nil && (first == nil || *first != already && *limit.Date < *first):
			scenario.QuotaDate = limit.Date
		}
	}
	return scenario
}

const already = "already"

func (r *Review) withForecast(scenario Scenario, factor float64) Scenario {
	spend := r.Forecast("", Spend)
	if spend.Future != nil {
		scenario.Next12MonthsUSD = new(factor * spend.Horizons[len(spend.Horizons)-1].Expected)
	}
	at := slices.IndexFunc(r.Limits, func(limit Limit) bool { return limit.Resource == Spend && limit.Subject == "" })
	switch {
	case at < 0:
	case factor**r.Limits[at].Used >= r.Limits[at].Limit:
		scenario.BudgetDate = new(already)
	case spend.Future != nil:
		scenario.BudgetDate = date(spend.Future.ReachesInAMonth(r.Limits[at].Limit / factor).Likely)
	}
	return scenario
}

// withOutlooks tells a limit that is far off from one of which nothing is known.
func (r *Review) withOutlooks(scenario Scenario) Scenario {
	const far = "not within 12 months"
	var quota, budget *string
	for _, limit := range r.Limits {
		isForeseen := r.Forecast(limit.Subject, limit.Resource).Future != nil
		switch {
		case limit.Resource == VCPUs && (scenario.PeakVCPUs == nil || !isForeseen):
			quota = new(Unknown)
		case limit.Resource == VCPUs:
			quota = cmp.Or(quota, new(far))
		case limit.Resource == Spend && limit.Subject == "" && isForeseen:
			budget = new(far)
		case limit.Resource == Spend && limit.Subject == "":
			budget = new(Unknown)
		}
	}
	scenario.QuotaOutlook = cmp.Or(scenario.QuotaDate, quota)
	scenario.BudgetOutlook = cmp.Or(scenario.BudgetDate, budget)
	return scenario
}

// Forecast returns the forecast of a subject's resource, or one with no future.
func (r *Review) Forecast(subject, resource string) Forecast {
	for _, made := range r.Forecasts {
		if made.Subject == subject && made.Resource == resource {
			return made
		}
	}
	return Forecast{}
}
