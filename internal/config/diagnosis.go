package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Diagnosis holds the settings of findings, failure causes and changes.
type Diagnosis struct {
	RulesDir          string                        `yaml:"rules_dir" doc:"A folder of your own rules."`
	Thresholds        map[string]map[string]float64 `yaml:"thresholds" doc:"By rule and name; see [rules](rules.md)."`
	Severity          Severity                      `yaml:"severity" doc:"When a saving raises a finding."`
	FloorUSD          *float64                      `yaml:"floor_usd" doc:"Hides fixes worth less a month. Default 1."`
	Mutes             []Mute                        `yaml:"mute" doc:"Findings to hide."`
	FailureSignatures []FailureSignature            `yaml:"failure_signatures" doc:"Your own causes, tried first."`
	Changes           Changes                       `yaml:"changes" doc:"What counts as a lasting step."`
}

// Severity gives the shares of a run's time or cost at which a saving raises a finding.
type Severity struct {
	WarningShare  *float64 `yaml:"warning_share" doc:"The share of a run's time or cost that makes a warning."`
	CriticalShare *float64 `yaml:"critical_share" doc:"The share that makes it critical."`
}

// Changes says what counts as a lasting step in a cohort's history.
type Changes struct {
	MinStep *float64 `yaml:"min_step" doc:"The least step, as a share."`
	MinRuns *int     `yaml:"min_runs" doc:"The fewest runs for which it must last."`
}

// Mute hides a rule's findings: all of them, or those of one cohort or run.
type Mute struct {
	Rule   string `yaml:"rule" doc:"The rule to hide."`
	Cohort string `yaml:"cohort" doc:"The only cohort to hide it for."`
	RunID  string `yaml:"run_id" doc:"The only run to hide it for."`
	Reason string `yaml:"reason" doc:"Why it is hidden. It is required."`
	Until  Day    `yaml:"until" doc:"The last day on which it is. It is required."`
}

// FailureSignature ties a text in a run's errors to a cause and a fix.
type FailureSignature struct {
	Name          string            `yaml:"name" doc:"Its name."`
	Cause         string            `yaml:"cause" doc:"The failure_cause that it gives."`
	Pattern       Pattern           `yaml:"pattern" doc:"What an error must match."`
	Process       string            `yaml:"process" doc:"driver or executor, to keep to that one's errors."`
	Detail        Pattern           `yaml:"detail" doc:"Its first group replaces {detail} in the fix."`
	Fix           string            `yaml:"fix" doc:"What to do."`
	FixProperties map[string]string `yaml:"fix_properties" doc:"The Spark properties to set."`
	Raise         string            `yaml:"raise" doc:"heap or overhead: the memory to raise."`
	Retry         *bool             `yaml:"retry" doc:"Whether a retry may succeed."`
}

// Validate reports what a signature lacks or has wrong.
func (s FailureSignature) Validate() error {
	switch {
	case s.Name == "" || s.Cause == "" || s.Fix == "" || s.Pattern.Regexp == nil:
		return errors.New("it needs a name, a cause, a pattern and a fix")
	case s.Pattern.MatchString(""):
		return errors.New("its pattern matches any text")
	case !slices.Contains([]string{"", "driver", "executor"}, s.Process):
		return fmt.Errorf("process is %q, and must be driver or executor", s.Process)
	case !slices.Contains([]string{"", "heap", "overhead"}, s.Raise):
		return fmt.Errorf("raise is %q, and must be heap or overhead", s.Raise)
	case strings.Contains(s.Fix, "{detail}") && (s.Detail.Regexp == nil || s.Detail.NumSubexp() == 0):
		return errors.New("its fix has {detail}, so it needs a detail pattern with a group")
	}
	return nil
}

// Floor is the saving, in dollars a month, below which pages fold a fix away and alerts leave it out.
func (d Diagnosis) Floor() float64 { return *cmp.Or(d.FloorUSD, new(1.0)) }

func (d Diagnosis) validate() error {
	var problems []error
	if d.Floor() < 0 {
		problems = append(problems, errors.New("floor_usd must be 0 or more"))
	}
	checkShare := func(key string, share *float64) {
		if share != nil && !(*share > 0 && *share < 1) {
			problems = append(problems, fmt.Errorf("%s is %v, and must be between 0 and 1", key, *share))
		}
	}
	checkShare("severity: warning_share", d.Severity.WarningShare)
	checkShare("severity: critical_share", d.Severity.CriticalShare)
	checkShare("changes: min_step", d.Changes.MinStep)
	if runs := d.Changes.MinRuns; runs != nil && (*runs < 2 || *runs > 100) {
		problems = append(problems, fmt.Errorf("changes: min_runs is %d, and must be from 2 to 100", *runs))
	}
	for i, mute := range d.Mutes {
		if mute.Rule == "" || mute.Reason == "" || mute.Until.IsZero() {
			problems = append(problems, fmt.Errorf("mute: entry %d needs a rule, a reason and an until date", i+1))
		}
	}
	for i, signature := range d.FailureSignatures {
		if err := signature.Validate(); err != nil {
			problems = append(problems, fmt.Errorf("failure_signatures: entry %d: %w", i+1, err))
		}
	}
	return errors.Join(problems...)
}
