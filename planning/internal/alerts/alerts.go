// Package alerts checks a lake for what needs someone's attention, and tells them once.
package alerts

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/planning/internal/notify"
	"github.com/embers/embers/queries"
)

// DefaultWebhookEnv holds the webhook's URL, unless the config names another variable.
const DefaultWebhookEnv = "EMBERS_WEBHOOK_URL"

// Options say what to check.
type Options struct {
	// Lake and Config are as in [queries.Options].
	Lake, Config string
	// Now is the clock. Runs that start after it are left out.
	Now time.Time
	// NoSend leaves the webhook, and the memory of what was sent, alone.
	NoSend bool
	// WithMetrics also measures what [Report.WritePrometheus] writes.
	WithMetrics bool
	// KeepsResults and SharesResults are as in [queries.Options].
	KeepsResults, SharesResults bool
}

// Report is the outcome of one check.
type Report struct {
	CheckedAt time.Time `json:"checked_at"`
	// RunsSince is set if the lake is so large that the alerts saw only its later runs.
	RunsSince time.Time `json:"runs_since,omitzero"`
	Alerts    []Outcome `json:"alerts"`
	// Delivery is nil if there is no webhook to send to.
	Delivery *Delivery `json:"delivery"`

	gauges     []gauge
	gaugeError error
}

// Outcome is what one alert found.
type Outcome struct {
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Firings []Firing `json:"firings"`
	// Recovered would have fired, but were mended before the check.
	Recovered []Firing `json:"recovered"`
	// Error says why the alert could not be checked.
	Error string `json:"error,omitempty"`

	matchesNoRun bool
}

// Firing is one thing that an alert has to tell.
type Firing struct {
	// Key stays the same for as long as it is the same news.
	Key     string `json:"key"`
	Cohort  string `json:"cohort,omitempty"`
	Owner   string `json:"owner,omitempty"`
	Message string `json:"message"`
	Project string `json:"project,omitempty"`
	// RunID is the run that it is about, and Link that run's page.
	RunID string `json:"run_id,omitempty"`
	Link  string `json:"link,omitempty"`
	// Count is how many events, such as failures, the one message stands for.
	Count int `json:"count"`
	// Recovery says how it has been mended, if it has.
	Recovery string `json:"recovery,omitempty"`

	isRecovered bool
	// clearsBefore is the time before which its absence means that it has cleared, and not that it is old news.
	clearsBefore time.Time
}

// Check evaluates every alert and sends what is new. An alert or a delivery that
// fails does not stop the rest: see [Report.Problems].
func Check(ctx context.Context, options Options) (*Report, error) {
	settings, err := config.Load(options.Config)
	if err != nil {
		return nil, err
	}
	rules, err := newRules(settings)
	if err != nil {
		return nil, err
	}
	report, err := evaluateAll(ctx, options, settings, rules)
	if err != nil {
		return nil, err
	}
	routing := newRouter(settings.Alerting)
	if ctx.Err() != nil || options.NoSend || routing.webhooks() == nil {
		return report, ctx.Err()
	}
	store, err := lake.Open(ctx, options.Lake, settings.Engine)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	report.Delivery = deliver(ctx, store, routing, report)
	return report, ctx.Err()
}

// evaluateAll gives the rules one window, which in a large lake is only as long as they need. Then the whole lake
// serves those that need it, or that watch only older runs.
func evaluateAll(ctx context.Context, options Options, settings config.Config, rules []rule) (*Report, error) {
	session, err := queries.Open(ctx, queries.Options{
		Lake: options.Lake, Config: options.Config, Until: options.Now,
		KeepsResults: options.KeepsResults, SharesResults: options.SharesResults,
	})
	if err != nil {
		return nil, err
	}
	defer session.Close()
	history := leastHistory
	for _, rule := range rules {
		history = max(history, rule.history)
	}
	since, asOf := session.Narrow(options.Now.Add(-history)), lakeAt{session, options.Now}
	links, err := notify.RunLinks(ctx, session, settings)
	if err != nil {
		return nil, err
	}
	report := &Report{CheckedAt: options.Now.UTC(), RunsSince: since, Alerts: make([]Outcome, len(rules))}
	if options.WithMetrics {
		report.gauges, report.gaugeError = measure(ctx, asOf)
	}
	for i, rule := range rules {
		if rule.history > 0 {
			report.Alerts[i] = rule.evaluate(ctx, asOf, links)
		}
	}
	for i, rule := range rules {
		mayWatchOlderRuns := report.Alerts[i].matchesNoRun && !since.IsZero()
		if rule.history == 0 || mayWatchOlderRuns {
			session.Widen()
			report.Alerts[i] = rule.evaluate(ctx, asOf, links)
		}
	}
	return report, nil
}

// HasFired says whether any alert fires, sent before or not.
func (r *Report) HasFired() bool {
	return slices.ContainsFunc(r.Alerts, func(outcome Outcome) bool { return len(outcome.Firings) > 0 })
}

// Problems returns what could not be checked, measured or delivered.
func (r *Report) Problems() []error {
	var problems []error
	for _, outcome := range r.Alerts {
		if outcome.Error != "" {
			problems = append(problems,
				fmt.Errorf("the alert %s could not be checked: %s", outcome.Name, outcome.Error))
		}
	}
	if r.gaugeError != nil {
		problems = append(problems, r.gaugeError)
	}
	if r.Delivery != nil && r.Delivery.Error != "" {
		problems = append(problems, errors.New(r.Delivery.Error))
	}
	return problems
}
