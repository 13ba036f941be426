// Package digest sums up an owner's week on one screen, and sends it once.
package digest

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"fmt"
	"strings"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/planning/internal/notify"
	"github.com/embers/embers/queries"
)

//go:embed sql mail.html
var embedded embed.FS

var sqlFiles = sqlfile.MustLoad(embedded, "sql")

const (
	day = 24 * time.Hour
	// historyDays reaches back to the fixes whose savings still count.
	historyDays = 91
	// leastHistoryDays is all that a large lake affords. It covers the four weeks of fixes to make.
	leastHistoryDays = 28
	// shownLines of each section fit one screen, and one post to a chat.
	shownLines = 3
)

// topics each have a query that selects a text and a run_id, the most important row first.
var topics = []struct{ name, title, ifEmpty string }{
	{"movers", "Why the cost moved", "No job's cost moved much."},
	{"failures", "Failures", "No run failed."},
	{"fixes", "What to fix first", "No finding has a saving."},
	{"savings", "Savings realised", "No fix has a measured saving yet."},
}

// Options say whose week to sum up, and which.
type Options struct {
	// Lake and Config are as in [queries.Options].
	Lake, Config string
	// Owner and Project keep to some runs, and may contain *.
	Owner, Project string
	// Until is the week's end. The default is the end of the day of the lake's newest run.
	Until time.Time
	// KeepsResults is as in [queries.Options].
	KeepsResults bool
}

// Digest is one week.
type Digest struct {
	Owner   string    `json:"owner,omitempty"`
	Project string    `json:"project,omitempty"`
	Since   time.Time `json:"since"`
	Until   time.Time `json:"until"`
	Totals
	Sections  []Section `json:"sections"`
	ReportURL string    `json:"report_url,omitempty"`
}

// Totals is the row of totals.sql. A cost is nil if no run has one.
type Totals struct {
	Runs            int64    `json:"runs"`
	FailedRuns      int64    `json:"failed_runs"`
	RunsWithoutCost int64    `json:"runs_without_cost"`
	CostUSD         *float64 `json:"cost_usd"`
	CostBeforeUSD   *float64 `json:"cost_before_usd"`
	// IsKnown is set if some run of the last 13 weeks fits the owner and project.
	IsKnown bool `json:"-"`
	// IsEmpty is set if they have no run at all, as on the first nights.
	IsEmpty bool `json:"-"`
}

// Section is one topic, with all its lines.
type Section struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Lines []Line `json:"lines"`

	ifEmpty string
}

// Line is a sentence, and the run that it is about.
type Line struct {
	Text  string `json:"text"`
	RunID string `json:"run_id,omitempty"`
	Link  string `json:"link,omitempty"`
}

// OfLake sums up one week.
func OfLake(ctx context.Context, options Options) (Digest, error) {
	settings, err := config.Load(options.Config)
	if err != nil {
		return Digest{}, err
	}
	lake := queries.Options{Lake: options.Lake, Config: options.Config, KeepsResults: options.KeepsResults}
	until := options.Until
	zone, _ := settings.Report.Zone() // Load has checked it
	if until.IsZero() {
		newest, err := queries.Newest(ctx, lake)
		if err != nil {
			return Digest{}, err
		}
		until = dayOf(newest.In(zone)).AddDate(0, 0, 1)
	}
	opened, err := openWeek(ctx, lake, until.In(zone), settings)
	if err != nil {
		return Digest{}, err
	}
	defer opened.session.Close()
	return opened.sumUp(ctx, options.Owner, options.Project)
}

func dayOf(at time.Time) time.Time {
	return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, at.Location())
}

// week is a lake as of a week's end, which serves the digests of all owners.
type week struct {
	session      *queries.Session
	since, until time.Time
	reportURL    string
	links        map[string]string
}

func openWeek(ctx context.Context, lake queries.Options, until time.Time, settings config.Config) (week, error) {
	lake.Since, lake.Until = until.AddDate(0, 0, -historyDays), until
	session, err := queries.Open(ctx, lake)
	if err != nil {
		return week{}, err
	}
	since := cmp.Or(session.Narrow(until.AddDate(0, 0, -leastHistoryDays)), lake.Since)
	links, err := notify.RunLinks(ctx, session, settings)
	if err != nil {
		_ = session.Close()
	}
	return week{session, since, until, cmp.Or(settings.ServerURL, settings.ReportURL), links}, err
}

func (w week) sumUp(ctx context.Context, owner, project string) (Digest, error) {
	made := Digest{
		Owner: owner, Project: project, Since: w.until.AddDate(0, 0, -7), Until: w.until, ReportURL: w.reportURL,
	}
	args := []any{sql.Named("owner", owner), sql.Named("project", project), sql.Named("since", made.Since)}
	totals, err := duck.Collect[Totals](ctx, w.session, withOwnRuns("totals"), args...)
	if err != nil {
		return made, err
	}
	made.Totals = totals[0]
	if !made.IsKnown {
		return made, fmt.Errorf("%s has no run in the %d days before %s",
			made.subject(), w.until.Sub(w.since).Round(day)/day, w.until.Format(time.DateOnly))
	}
	for _, topic := range topics {
		lines, err := duck.Collect[Line](ctx, w.session, withOwnRuns(topic.name), args...)
		if err != nil {
			return made, fmt.Errorf("sum up the %s: %w", topic.name, err)
		}
		for i := range lines {
			lines[i].Link = w.links[lines[i].RunID]
		}
		made.Sections = append(made.Sections,
			Section{topic.name, topic.title, append([]Line{}, lines...), topic.ifEmpty})
	}
	return made, nil
}

func withOwnRuns(name string) string {
	return fmt.Sprintf("with own_runs as (\n%s\n)\nselect * from (\n%s\n)",
		sqlFiles.SQL("own_runs"), sqlFiles.SQL(name))
}

func (d Digest) subject() string {
	if d.Owner != "" && d.Project != "" {
		return d.Owner + " in " + d.Project
	}
	return cmp.Or(d.Owner, d.Project, "the fleet")
}

// Title says whose week it is, and which.
func (d Digest) Title() string {
	return fmt.Sprintf("The week of %s, %s to %s",
		d.subject(), d.Since.Format(time.DateOnly), d.Until.Add(-time.Second).Format(time.DateOnly))
}

// Summary gives the totals in sentences.
func (d Digest) Summary() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, of which %s failed.", units.Plural(d.Runs, "run"), units.Count(d.FailedRuns))
	if d.CostUSD != nil {
		text.WriteString(" They cost " + units.USD(*d.CostUSD))
		if d.CostBeforeUSD != nil {
			fmt.Fprintf(&text, ", against %s the week before (%s)",
				units.USD(*d.CostBeforeUSD), units.Signed(*d.CostUSD-*d.CostBeforeUSD, units.USD))
		}
		text.WriteString(".")
	}
	if d.RunsWithoutCost > 0 {
		fmt.Fprintf(&text, " The cost of %s is unknown.", units.Plural(d.RunsWithoutCost, "run"))
	}
	return text.String()
}

// Shown returns the lines that fit the screen, then a count of the rest.
func (s Section) Shown() []Line {
	switch more := len(s.Lines) - shownLines; {
	case len(s.Lines) == 0:
		return []Line{{Text: s.ifEmpty}}
	case more > 0:
		return append(s.Lines[:shownLines:shownLines], Line{Text: fmt.Sprintf("And %d more.", more)})
	}
	return s.Lines
}
