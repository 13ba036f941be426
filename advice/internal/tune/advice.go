// Package tune gathers the properties to set on a recurring job's next run. The views in queries/views/sizing
// work them out; this package adds the number of executors, which takes a replay, and the forms to paste.
package tune

import (
	"errors"
	"time"

	"github.com/embers/embers/advice/internal/whatif"
)

// ErrNoBasis means that no run of the cohort can be learnt from.
var ErrNoBasis = errors.New("no run to tune from")

// Options say what to aim at.
type Options struct {
	// Deadline, if set, is how long a run may take. The aim is the lowest cost within it.
	Deadline time.Duration
	// DueTime, such as 06:00, is a deadline as a time of day in Zone, which counts from the job's usual start.
	DueTime, Zone string
	// Project chooses among the projects where the cohort runs. The default is that where it costs most.
	Project string
	// Form, if one of [Forms], keeps the values within the shapes of the platform
	// that takes this form, where the cohort runs on another.
	Form string
}

// Setting is a property and the value to give it.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	// Current is the value in the latest run, or "" if it set none.
	Current   string `json:"current"`
	IsChanged bool   `json:"is_changed"`
	Reason    string `json:"reason"`
}

// Advice is how to run a cohort next time.
type Advice struct {
	Cohort  string `json:"cohort"`
	Project string `json:"project,omitempty"`
	// Platform is the one whose shapes the values fit.
	Platform string `json:"platform"`
	// BasisRunID is the run that was replayed, the newest of BasisRuns that were learnt from.
	BasisRunID string `json:"basis_run_id"`
	BasisRuns  int    `json:"basis_runs"`
	// Growth is the factor on the input that the values allow for.
	Growth     float64   `json:"growth"`
	DeadlineMS *int64    `json:"deadline_ms"`
	Settings   []Setting `json:"settings"`
	// Autotuned are the values that Dataproc's autotuning set, with those that they replaced as Current.
	Autotuned []Setting `json:"autotuned"`
	// SuggestedCohort is a value for gcloud's --cohort, where a recurring batch has none.
	SuggestedCohort string `json:"suggested_cohort"`
	// The basis run as replayed at its own size, and with the advised properties.
	CurrentMS    *int64   `json:"current_ms"`
	CurrentUSD   *float64 `json:"current_usd"`
	PredictedMS  *int64   `json:"predicted_ms"`
	PredictedUSD *float64 `json:"predicted_usd"`
	// WithCode is nil unless a warning that saves time takes a change in the code.
	WithCode *CodePlan `json:"with_code"`
	Notes    []string  `json:"notes"`
	// OwnProperties are those that the job's record shows it to set. A form that replaces them repeats them.
	OwnProperties map[string]string `json:"own_properties"`
	// Basis is the model of the basis run, or nil if the lake has none of its tasks.
	Basis *whatif.Model `json:"-"`

	target platform
}

// CodePlan is the basis run as replayed with the advised properties and with changes in its code too.
type CodePlan struct {
	// Rules are the findings that take those changes.
	Rules      []string `json:"rules"`
	Executors  int64    `json:"executors"`
	DurationMS int64    `json:"duration_ms"`
	CostUSD    *float64 `json:"cost_usd"`
}
