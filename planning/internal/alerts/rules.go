package alerts

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/internal/sqltext"
	"github.com/embers/embers/internal/tabular"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/queries"
)

const (
	customKind = "sql"
	// maxFirings keeps a careless query from filling the memory of what was sent.
	maxFirings = 10_000
	// leastHistory covers the metrics, and every kind with its default settings. missing_run needs the most: five
	// weeks of starts, the gap that it allows, and two weeks more.
	leastHistory = 70 * 24 * time.Hour
)

//go:embed kinds metrics
var sqlFiles embed.FS

// kinds each select the columns that newFiring reads, as far as they have them. $now is the clock.
var kinds = sqlfile.MustLoad(sqlFiles, "kinds")

// rule is an alert of the config, with its SQL.
type rule struct {
	config.Alert
	query string
	// history is how far back it must see. Zero is the whole lake.
	history time.Duration
}

func newRules(settings config.Config) ([]rule, error) {
	alerts := settings.Alerts
	if alerts == nil {
		for _, kind := range kinds {
			needsSetting := slices.ContainsFunc(kind.Parameters, func(p sqlfile.Parameter) bool { return p.IsRequired })
			_, isOptIn := kind.CutMark("opt-in")
			if !isOptIn && !needsSetting && !lacksBudgets(kind, settings) {
				alerts = append(alerts, config.Alert{Kind: kind.Name})
			}
		}
	}
	var rules []rule
	var problems []error
	for _, alert := range alerts {
		made, err := newRule(alert, settings)
		if err != nil {
			problems = append(problems, fmt.Errorf("alerts: %s: %w", alert.Title(), err))
		}
		rules = append(rules, made)
	}
	return rules, errors.Join(problems...)
}

func newRule(alert config.Alert, settings config.Config) (made rule, err error) {
	made.Alert, made.Name = alert, alert.Title()
	file := sqlfile.File{Name: customKind, SQL: alert.SQL}
	switch {
	case !alert.IsCustom():
		file, err = sqlfile.Find(kinds, alert.Kind, "kind")
	case filepath.IsAbs(alert.File):
		file.SQL, err = sqltext.ReadFile(alert.File)
	case alert.File != "":
		file.SQL, err = sqltext.ReadFile(filepath.Join(settings.Dir, alert.File))
	}
	if err != nil {
		return made, err
	}
	if lacksBudgets(file, settings) {
		return made, errors.New("it needs budgets in the config")
	}
	if made.history, err = historyOf(alert); err != nil {
		return made, fmt.Errorf("history: %w", err)
	}
	made.Kind = file.Name
	made.query, err = file.Fill(alert.Settings)
	return made, err
}

func historyOf(alert config.Alert) (time.Duration, error) {
	if alert.IsCustom() && alert.History == "" {
		return 0, nil
	}
	needed := leastHistory
	for _, setting := range alert.Settings {
		span, _ := units.ParseSpan(setting) // zero for a setting of another kind
		needed += span
	}
	asked, err := units.ParseSpan(cmp.Or(alert.History, "0d"))
	return max(needed, asked), err
}

func lacksBudgets(file sqlfile.File, settings config.Config) bool {
	return len(settings.Budgets) == 0 && strings.Contains(file.SQL, "budget_use(")
}

func (r rule) evaluate(ctx context.Context, asOf lakeAt, links map[string]string) Outcome {
	outcome := Outcome{Name: r.Name, Kind: r.Kind, Firings: []Firing{}, Recovered: []Firing{}}
	err := asOf.each(ctx, r.query, func(names, cells []string) error {
		if len(outcome.Firings)+len(outcome.Recovered) == maxFirings {
			return fmt.Errorf("it returns more than %d rows", maxFirings)
		}
		firing := newFiring(names, cells)
		firing.Link = links[firing.RunID]
		if r.IsCustom() {
			firing.clearsBefore = asOf.now.Add(rememberFor)
		}
		switch {
		case !r.watches(firing):
		case firing.isRecovered:
			outcome.Recovered = append(outcome.Recovered, firing)
		default:
			outcome.Firings = append(outcome.Firings, firing)
		}
		return nil
	}, r.filteredColumns()...)
	if err == nil && len(outcome.Firings) == 0 && r.filteredColumns() != nil {
		err = r.checkFilterMatches(ctx, asOf.session)
	}
	if err != nil {
		outcome.Error, outcome.matchesNoRun = err.Error(), errors.Is(err, errNoMatch)
	}
	return outcome
}

func (r rule) watches(firing Firing) bool {
	return matches(r.Cohort, firing.Cohort) && matches(r.Owner, firing.Owner) && matches(r.Project, firing.Project)
}

func (r rule) filteredColumns() (columns []string) {
	for _, filter := range [][2]string{{"cohort", r.Cohort}, {"owner", r.Owner}, {"project", r.Project}} {
		if filter[1] != "" {
			columns = append(columns, filter[0])
		}
	}
	return columns
}

var errNoMatch = errors.New("no run in the lake matches")

// checkFilterMatches keeps a misspelt name from passing for all being well.
func (r rule) checkFilterMatches(ctx context.Context, session *queries.Session) error {
	runs, err := duck.Collect[struct{ RunID string }](ctx, session, `
		select run_id from run_facts
		where fits_wildcard(cohort, ?) and fits_wildcard(owner, ?) and fits_wildcard(project, ?)
		limit 1`, r.Cohort, r.Owner, r.Project)
	if err == nil && len(runs) == 0 {
		return fmt.Errorf("%w its %s", errNoMatch, strings.Join(r.filteredColumns(), " and "))
	}
	return err
}

// matches is the macro fits_wildcard: a pattern is a whole name, where * stands for anything, or is empty for all.
func matches(pattern, name string) bool {
	if !strings.Contains(pattern, "*") {
		return pattern == "" || pattern == name
	}
	expression := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$"
	return regexp.MustCompile(expression).MatchString(name)
}

// newFiring lets the whole row stand in for a key or message that a query does not have.
func newFiring(names, cells []string) Firing {
	values, pairs := map[string]string{}, make([]string, len(names))
	for i, name := range names {
		values[strings.ToLower(name)], pairs[i] = cells[i], name+"="+cells[i]
	}
	row := strings.Join(pairs, ", ")
	count, _ := strconv.Atoi(values["count"])
	clearsBefore, _ := time.Parse(time.RFC3339, values["clears_before"])
	return Firing{
		Key: cmp.Or(values["key"], row), Message: cmp.Or(values["message"], row), Count: max(count, 1),
		Cohort: values["cohort"], Owner: values["owner"], Project: values["project"], RunID: values["run_id"],
		Recovery: values["recovery"], isRecovered: values["is_recovered"] == "true", clearsBefore: clearsBefore,
	}
}

// lakeAt runs queries in which $now is a given time.
type lakeAt struct {
	session *queries.Session
	now     time.Time
}

// each hands use the rows of a query, which must have the needed columns.
func (l lakeAt) each(ctx context.Context, query string, use func(names, cells []string) error, needed ...string) error {
	query, missing := sqltext.Substitute(query, map[string]string{
		"now": duck.Quote(l.now.UTC().Format(time.RFC3339Nano)) + "::timestamptz",
	})
	if len(missing) > 0 {
		return fmt.Errorf("$%s is not known; an alert's only parameter is $now", missing[0])
	}
	result, err := l.session.Stream(ctx, query)
	if err != nil {
		return err
	}
	defer result.Close()
	columns, _ := result.ColumnTypes()
	for _, name := range needed {
		isNamed := func(column *sql.ColumnType) bool { return strings.EqualFold(column.Name(), name) }
		if !slices.ContainsFunc(columns, isNamed) {
			return fmt.Errorf("it has no %s to filter by", name)
		}
	}
	return tabular.EachText(result, use)
}
