package config

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // a container often has no zone files
)

// Reporting holds the settings of the report.
type Reporting struct {
	Report    Report `yaml:"report" doc:"The settings of the [report](report.md)."`
	ServerURL string `yaml:"server_url" doc:"Where [serve](serve.md) runs. Reports, alerts and digests link to it."`
}

// Report is the section "report". Read it through its methods, which know the defaults.
type Report struct {
	Title       string `yaml:"title" doc:"What the top of each page says."`
	TimeZone    string `yaml:"time_zone" doc:"The zone of its days and times. Default UTC."`
	RunPages    *int   `yaml:"run_pages" doc:"How many runs get a page. Default 200."`
	CohortPages *int   `yaml:"cohort_pages" doc:"How many cohorts get a page. Default 40."`
}

const (
	defaultRunPages    = 200
	defaultCohortPages = 40
)

// Name is what the top of each page says.
func (r Report) Name() string { return cmp.Or(r.Title, "embers") }

// ReportDays is the length of the report's window, unless another is asked for.
const ReportDays = 28

// Zone is where the report's days begin and its times are told.
func (r Report) Zone() (*time.Location, error) {
	zone, err := time.LoadLocation(r.TimeZone)
	if err != nil || zone == time.Local {
		return nil, fmt.Errorf("report.time_zone: %q is no time zone; write it like Europe/Paris or UTC", r.TimeZone)
	}
	return zone, nil
}

// MaxRunPages is how many runs get a page.
func (r Report) MaxRunPages() int { return *cmp.Or(r.RunPages, new(defaultRunPages)) }

// MaxCohortPages is how many cohorts get a page.
func (r Report) MaxCohortPages() int { return *cmp.Or(r.CohortPages, new(defaultCohortPages)) }

// Server is server_url with one slash at its end, or empty.
func (r Reporting) Server() string {
	if r.ServerURL == "" {
		return ""
	}
	return strings.TrimRight(r.ServerURL, "/") + "/"
}

func (r Reporting) validate() error {
	if !plainURL.MatchString(r.ServerURL) {
		return errors.New("server_url must be the http or https address of embers serve")
	}
	if r.Report.MaxRunPages() < 0 || r.Report.MaxCohortPages() < 0 {
		return fmt.Errorf("report.run_pages and report.cohort_pages must be 0 or more")
	}
	_, err := r.Report.Zone()
	return err
}
