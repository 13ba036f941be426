package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Schedule holds what the nightly job fetches, reads and writes.
type Schedule struct {
	Lake    string  `yaml:"lake" doc:"The lake of every command, unless --lake or $EMBERS_LAKE names one."`
	Collect Collect `yaml:"collect" doc:"What [collect](collect.md) fetches from the clouds."`
	Nightly Nightly `yaml:"nightly" doc:"What [nightly](nightly.md) reads and writes."`
}

// Nightly is the section "nightly".
type Nightly struct {
	Sources []string `yaml:"sources" doc:"Event logs and other sources to ingest, beside what is collected."`
	Out     string   `yaml:"out" doc:"The folder or bucket URL of the report."`
	Parquet string   `yaml:"parquet" doc:"A folder or bucket URL to export runs, findings and charges to."`
}

// Collect is the section "collect".
type Collect struct {
	Out               string          `yaml:"out" doc:"The folder or bucket URL of the export files."`
	FirstDays         int             `yaml:"first_days" doc:"How far back the first fetch of a part goes."`
	LogCallsPerMinute int             `yaml:"log_calls_per_minute" doc:"The pace of calls to Cloud Logging."`
	Google            []GoogleProject `yaml:"google" doc:"Google Cloud projects."`
	AWS               []AWSAccount    `yaml:"aws" doc:"AWS accounts."`
}

// GoogleProject says what to fetch from one project.
type GoogleProject struct {
	Project      string   `yaml:"project" doc:"The project's id."`
	Regions      []string `yaml:"regions" doc:"The regions in which it runs Spark."`
	Parts        []string `yaml:"parts" doc:"Default: batches, sessions, logs, metrics and, with a table, billing."`
	BillingTable string   `yaml:"billing_table" doc:"The billing export, as PROJECT.DATASET.TABLE."`
	LogFilter    string   `yaml:"log_filter" doc:"A Cloud Logging query that entries must also match."`
}

// AWSAccount says what to fetch from one account.
type AWSAccount struct {
	Profile string   `yaml:"profile" doc:"A profile of the AWS config. Default: the usual credentials."`
	RoleARN string   `yaml:"role_arn" doc:"A role to assume with them, as in another account."`
	Regions []string `yaml:"regions" doc:"The regions in which it runs Spark."`
	Parts   []string `yaml:"parts" doc:"glue, emr-serverless or both. Default: glue."`
}

var defaultSchedule = Schedule{
	Collect: Collect{Out: "exports", FirstDays: 30, LogCallsPerMinute: 50},
	Nightly: Nightly{Out: "report"},
}

// The parts that can be collected.
var (
	GoogleParts = []string{"batches", "sessions", "jobs", "logs", "metrics", "profiles", "billing"}
	AWSParts    = []string{"glue", "emr-serverless"}
)

// ChosenParts returns the parts that are listed, or else the default ones.
func (g GoogleProject) ChosenParts() []string {
	if len(g.Parts) > 0 {
		return g.Parts
	}
	parts := []string{"batches", "sessions", "logs", "metrics"}
	if g.BillingTable != "" {
		parts = append(parts, "billing")
	}
	return parts
}

// ChosenParts returns the parts that are listed, or else the default one.
func (a AWSAccount) ChosenParts() []string {
	if len(a.Parts) > 0 {
		return a.Parts
	}
	return AWSParts[:1]
}

// IsEmpty says that there is nothing to fetch.
func (c Collect) IsEmpty() bool { return len(c.Google)+len(c.AWS) == 0 }

// Locate returns where a path or bucket URL of the config lies.
func (c Config) Locate(location string) string {
	if location == "" || strings.Contains(location, "://") || filepath.IsAbs(location) {
		return location
	}
	return filepath.Join(c.Dir, location)
}

// NightlySources returns what the nightly job ingests.
func (c Config) NightlySources() (sources []string) {
	if !c.Collect.IsEmpty() {
		sources = append(sources, c.Locate(c.Collect.Out))
	}
	for _, source := range c.Nightly.Sources {
		sources = append(sources, c.Locate(source))
	}
	return sources
}

// LakeIn returns the lake that a config names, if any. A faulty config is left to [Load] to report.
func LakeIn(path string) string {
	info, err := os.Stat(cmp.Or(path, DefaultPath))
	if err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return ""
	}
	settings, _ := Load(path)
	return settings.Locate(settings.Lake)
}

// These names go into paths, filters and SQL, so they are held to what the clouds allow.
var (
	projectID  = regexp.MustCompile(`^([a-z0-9][a-z0-9.-]*:)?[a-z0-9][a-z0-9-]*$`)
	regionName = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)
	tableName  = regexp.MustCompile(`^[a-z0-9][a-z0-9.:-]*[.:]\w+\.[\w-]+$`)
)

func (s Schedule) validate() error { return s.Collect.Validate() }

// Validate reports the values that make no sense, in words that fit keys and flags alike.
func (c Collect) Validate() error {
	var problems []error
	if c.Out == "" || c.FirstDays < 1 || c.FirstDays > 3650 || c.LogCallsPerMinute < 1 {
		problems = append(problems,
			errors.New("collect: out must be set, first_days be from 1 to 3650, and log_calls_per_minute be above 0"))
	}
	for i, entry := range c.Google {
		err := cmp.Or(entry.check(), checkPlaces(entry.Regions, entry.Parts, GoogleParts))
		if slices.ContainsFunc(c.Google[:i], func(other GoogleProject) bool { return other.Project == entry.Project }) {
			err = errors.New("it is listed twice; put its regions in one entry")
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("collect: the project %q: %w", entry.Project, err))
		}
	}
	for i, entry := range c.AWS {
		if err := checkPlaces(entry.Regions, entry.Parts, AWSParts); err != nil {
			problems = append(problems, fmt.Errorf("collect: AWS account %d: %w", i+1, err))
		}
	}
	return errors.Join(problems...)
}

func (g GoogleProject) check() error {
	switch {
	case !projectID.MatchString(g.Project):
		return errors.New("that is no project id, such as shop-prod")
	case slices.Contains(g.ChosenParts(), "billing") && !tableName.MatchString(g.BillingTable):
		return errors.New("billing needs the table of the billing export, as PROJECT.DATASET.TABLE")
	}
	return nil
}

func checkPlaces(regions, parts, known []string) error {
	if len(regions) == 0 {
		return errors.New("it needs at least one region")
	}
	for _, region := range regions {
		if !regionName.MatchString(region) {
			return fmt.Errorf("%q is no region", region)
		}
	}
	for _, part := range parts {
		if !slices.Contains(known, part) {
			return fmt.Errorf("there is no part called %s; there are %s", part, strings.Join(known, ", "))
		}
	}
	return nil
}
