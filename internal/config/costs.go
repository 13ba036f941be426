package config

import (
	"errors"
	"fmt"
	"time"

	"go.yaml.in/yaml/v3"
)

// Costs holds the settings of prices, owners and cohorts.
type Costs struct {
	Platforms []string     `yaml:"platforms" doc:"Platform files of your own, relative to the config."`
	Prices    []Price      `yaml:"prices" doc:"Overrides of the price list; see [costs](costs.md)."`
	Rates     []Rate       `yaml:"rates" doc:"What you pay where there is no price list."`
	Discounts []Discount   `yaml:"discounts" doc:"Discounts on list prices. A bill has its own."`
	Owners    []OwnerRule  `yaml:"owners" doc:"Who pays for a run. The first rule that fits counts."`
	Cohorts   []CohortRule `yaml:"cohorts" doc:"Which runs are one job. The first rule that fits counts."`
}

// Price overrides an item of the built-in price list.
type Price struct {
	Item   string   `yaml:"item" doc:"The item of the price list."`
	USD    *float64 `yaml:"usd" doc:"Its price in dollars."`
	Region string   `yaml:"region" doc:"The only region where it holds."`
	From   Day      `yaml:"from" doc:"Its first day."`
}

// Rate is what the user pays on a platform that has no price list.
type Rate struct {
	Platform string  `yaml:"platform" doc:"The platform where it holds. It is required."`
	CoreHour float64 `yaml:"core_hour" doc:"Dollars for a core for an hour."`
	GBHour   float64 `yaml:"gb_hour" doc:"Dollars for a GB of memory for an hour."`
	From     Day     `yaml:"from" doc:"Its first day."`
}

// Discount lowers some items, or all, in [From, Until). Bills have theirs already.
type Discount struct {
	Percent  float64  `yaml:"percent" doc:"The share taken off."`
	Items    []string `yaml:"items" doc:"The only items that it lowers."`
	Platform string   `yaml:"platform" doc:"The only platform where it holds."`
	From     Day      `yaml:"from" doc:"Its first day."`
	Until    Day      `yaml:"until" doc:"The day after its last."`
}

// RunMatch fits a run that meets all the conditions that it sets.
type RunMatch struct {
	Label   string  `yaml:"label" doc:"A label that the run must have."`
	Name    Pattern `yaml:"name" doc:"What the run's name must match."`
	Creator Pattern `yaml:"creator" doc:"What the run's creator must match."`
	Project Pattern `yaml:"project" doc:"What the run's project or account must match."`
}

// OwnerRule gives its runs an owner: its own, or else the label's value or the
// pattern's first group.
type OwnerRule struct {
	RunMatch `yaml:",inline"`
	Owner    string `yaml:"owner" doc:"The owner. Default: the label's value, or the pattern's first group."`
}

// CohortRule is to cohorts what [OwnerRule] is to owners.
type CohortRule struct {
	RunMatch `yaml:",inline"`
	Cohort   string `yaml:"cohort" doc:"The cohort. Default: the label's value, or the pattern's first group."`
}

// Day is the start of a date in UTC.
type Day struct{ time.Time }

// UnmarshalYAML takes only the one format that cannot be misread.
func (d *Day) UnmarshalYAML(node *yaml.Node) (err error) {
	d.Time, err = time.Parse("2006-1-2", node.Value)
	if err != nil {
		return fmt.Errorf("line %d: %q is no date; write it like 2026-12-01", node.Line, node.Value)
	}
	return nil
}

func (c Costs) validate() error {
	var problems []error
	check := func(isRight bool, section string, index int, rule string) {
		if !isRight {
			problems = append(problems, fmt.Errorf("%s, entry %d: %s", section, index+1, rule))
		}
	}
	for i, price := range c.Prices {
		check(price.USD != nil && *price.USD >= 0, "prices", i, "usd must be given, and be 0 or more")
	}
	for i, rate := range c.Rates {
		check(min(rate.CoreHour, rate.GBHour) >= 0, "rates", i, "core_hour and gb_hour must be 0 or more")
	}
	for i, discount := range c.Discounts {
		check(discount.Percent > 0 && discount.Percent <= 100,
			"discounts", i, "percent must be above 0 and at most 100")
	}
	for i, rule := range c.Owners {
		check(rule.Owner != "" || rule.RunMatch != RunMatch{}, "owners", i,
			"it needs a label, name, creator, project or owner")
	}
	for i, rule := range c.Cohorts {
		check(rule.RunMatch != RunMatch{}, "cohorts", i, "it needs a label, name, creator or project")
	}
	return errors.Join(problems...)
}
