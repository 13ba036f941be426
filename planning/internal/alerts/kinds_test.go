package alerts

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/internal/units"
)

func at(t *testing.T, text string) time.Time {
	t.Helper()
	parsed, err := units.ParseTime(text, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func optionsFor(t *testing.T, lake, now, configYAML string) Options {
	t.Helper()
	return Options{
		Lake: lake, Now: at(t, now),
		Config: filepath.Join(laketest.Folder(t, map[string]string{"embers.yaml": configYAML}), "embers.yaml"),
	}
}

func check(t *testing.T, options Options) *Report {
	t.Helper()
	report, err := Check(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expectMessages checks alerts, each given as YAML, against a pattern for its messages, a line each.
func expectMessages(t *testing.T, lake, now, moreYAML string, wanted map[string]string) {
	t.Helper()
	entries, configYAML := slices.Sorted(maps.Keys(wanted)), moreYAML+"\nalerts:\n"
	for i, entry := range entries {
		configYAML += fmt.Sprintf("- {name: a%d, %s}\n", i, entry)
	}
	options := optionsFor(t, lake, now, configYAML)
	options.NoSend = true
	for i, outcome := range check(t, options).Alerts {
		var lines []string
		for _, notice := range outcome.notices() {
			lines = append(lines, notice.Message)
		}
		got, want := strings.Join(lines, "\n"), wanted[entries[i]]
		if !regexp.MustCompile("^" + want + "$").MatchString(got) {
			t.Errorf("at %s, %s\n got %s\nwant %s", now, entries[i], got, want)
		}
	}
}

func TestKindsOnTheFleet(t *testing.T) {
	lake := laketest.Ingest(t, laketest.Testdata("fleet"))
	expectMessages(t, lake, "2026-12-21T07:00", "", map[string]string{
		"kind: failed_run, owner: finance": `transactions-\S+ \(finance, example-data\) failed at 2026-12-20 .*\n` +
			`margin-report-.* failed at 2026-12-19 .* Error: ZeroDivisionError: .*`,
		"kind: failed_run, within: 1h":       ``,
		"kind: failed_run, cohort: back*":    ``,
		"kind: failed_run, cohort: bakcfill": `Could not be checked: no run in the lake matches its cohort`,
		"kind: quiet_feed, cohort: backfill": `Could not be checked: it has no cohort to filter by`,
		"kind: regression, within: 21d": `\$[\d.]+ more a month: orders-enrich .*, since 2026-12-12\. ` +
			`.* c47addc9-2d9b-4f22-98a5-0636452fac9a`,
		"kind: costly_finding, cohort: orders-enrich": `\$[\d.]+ a month: skew in orders-enrich .*\. See: .*`,
		"kind: regression, within: 1d":                ``,
		"kind: idle_session, within: 3w":              `The session notebook-.* had no job for 3 h 28 min, .*`,
		"kind: idle_session, within: 3w, idle: 4h":    ``,
		"kind: long_run, limit: 70m, within: 1d":      `partner-sync-20261220-.* took 1 h 13 min; .*`,
		"kind: missing_run":                           ``,
		"kind: quiet_feed":                            ``,
		"kind: quiet_feed, after: 12h":                `The feed billing has .*\nThe feed logging has .*`,
		"kind: missed_deadline, by: 03:30, time_zone: Europe/Berlin, cohort: daily-revenue": `.* on ` +
			`2026-12-21: the lake has no run .*\n.* on 2026-12-20: a run succeeded 15 min 43 s later\.`,
		"kind: missed_deadline, by: 03:30, days: sun, cohort: daily-revenue": ``,
		`sql: "select cohort, count(*) as n from runs ` +
			`where cost_usd > 5 and started_at < $now group by 1"`: `cohort=notebook, n=1`,
	})

	options := optionsFor(t, lake, "2026-12-21T07:00", "budgets: [{monthly_usd: 120}]")
	options.NoSend, options.WithMetrics = true, true
	report := check(t, options)
	var text strings.Builder
	if err := report.WritePrometheus(&text); err != nil || report.Problems() != nil {
		t.Fatal(err, report.Problems())
	}
	for _, metric := range metrics {
		if !regexp.MustCompile(`(?m)^# TYPE embers_` + metric.Name + ` gauge\nembers_` + metric.Name +
			`(\{(\w+="[^"]+",?)+\})? [\d.]+$`).MatchString(text.String()) {
			t.Errorf("%s has no sample:\n%s", metric.Name, &text)
		}
	}
	want := `embers_day_runs{cohort="transactions",owner="finance",project="example-data",status="failed"} 1`
	if !strings.Contains(text.String(), want) {
		t.Errorf("there is no %s", want)
	}
}

// eventLog is an application with only a driver, which has no end if its length is 0.
func eventLog(name string, start time.Time, length time.Duration) string {
	log := fmt.Sprintf(`{"Event":"SparkListenerLogStart","Spark Version":"3.5.1"}
{"Event":"SparkListenerApplicationStart","App Name":%q,"App ID":"app-%d","Timestamp":%[2]d,"User":"etl"}
`, name, start.UnixMilli())
	if length > 0 {
		log += fmt.Sprintf(`{"Event":"SparkListenerApplicationEnd","Timestamp":%d}`+"\n", start.Add(length).UnixMilli())
	}
	return log
}

func TestRhythmsAndOpenSessions(t *testing.T) {
	logs := map[string]string{
		"session": eventLog("projects/p/locations/us-central1/sessions/lab", at(t, "2025-06-22T09:00"), 0),
	}
	for day := 2; day <= 20; day++ { // from a Monday to a Friday
		start := time.Date(2025, 6, day, 2, 0, 0, 0, time.UTC)
		if start.Weekday()%6 != 0 {
			logs[fmt.Sprint("office", day)] = eventLog("office", start, time.Hour)
		}
		if slices.Contains([]int{2, 3, 6, 8, 12, 13}, day) {
			logs[fmt.Sprint("whim", day)] = eventLog("whim", start.Add(time.Minute), time.Hour)
		}
	}
	lake := laketest.Ingest(t, laketest.Folder(t, logs))
	expectMessages(t, lake, "2025-06-22T12:00", "", map[string]string{
		"kind: missing_run": ``,
		"kind: missing_run, cohort: whim, every: 7d": `whim .* has not run since 2025-06-13 ` +
			`02:01 UTC, .* ago\.`,
		"kind: missed_deadline, cohort: office, by: 04:00, days: weekdays": ``,
		"kind: idle_session": `The session lab .* of etl is not known to ` +
			`have ended, and has had no job for 3 h 0 min, .*`,
		"kind: quiet_feed, feed: billing": `The feed billing has no data in the lake\.`,
	})
	expectMessages(t, lake, "2025-06-25T12:00", "", map[string]string{
		"kind: missing_run":  `office .* has not run since 2025-06-20 02:00 UTC, .* usually runs every 24 h 0 min\.`,
		"kind: idle_session": ``,
	})
}

func TestMoney(t *testing.T) {
	// A run takes an hour on each day of June, three on Sundays, and five on the 20th.
	logs := map[string]string{}
	for day := 1; day <= 20; day++ {
		hours := map[int]time.Duration{1: 2, 8: 2, 15: 2, 20: 4}[day] + 1
		logs[fmt.Sprint(day)] = eventLog("etl", time.Date(2025, 6, day, 2, 0, 0, 0, time.UTC), hours*time.Hour)
	}
	lake := laketest.Ingest(t, laketest.Folder(t, logs))
	costs := laketest.Rows[struct{ USD float64 }](t, laketest.Open(t, lake, ""),
		"select distinct cost_usd as usd from runs order by 1")
	weekday, sunday, jump := costs[0].USD, costs[1].USD, costs[2].USD
	spent := 16*weekday + 3*sunday + jump
	usd := func(sum float64) string { return regexp.QuoteMeta(units.USD(sum)) }
	budgets := fmt.Sprintf("budgets: [{monthly_usd: %g}, {owner: nobody, monthly_usd: 1}]", spent/0.75)

	expectMessages(t, lake, "2025-06-20T12:00", budgets, map[string]string{
		"kind: budget":             ``,
		"kind: budget, share: 0.7": `The fleet has spent ` + usd(spent) + ` in 2025-06: 75% of its budget .*`,
		// Ten days remain.
		"kind: budget_projection": `The fleet is on course for ` +
			usd(spent+10*(12*weekday+2*sunday)/14) + ` in 2025-06, .* over the last 14 days\.`,
		"kind: budget_projection, share: 1.1": ``,
		"kind: cost_jump":                     ``,
		"kind: cost_jump, min_usd: 0, within: 7d, cohort: etl": `etl \(unassigned\) cost ` + usd(jump) +
			` on 2025-06-20; up to ` + usd(weekday) + ` is usual\.`,
	})
	expectMessages(t, lake, "2025-06-05T12:00", budgets, map[string]string{"kind: budget_projection": ``})
	expectMessages(t, lake, "2025-07-02T12:00", budgets, map[string]string{
		"kind: budget_projection, share: 0.1": ``, "kind: budget, share: 0.1": ``,
	})
}

func TestMistakesInTheConfigAreNamed(t *testing.T) {
	for configYAML, want := range map[string]string{
		"alerts: [{kind: failure}]":                        `there is no kind "failure"; there are budget, `,
		"alerts: [{kind: failed_run, whithin: 1d}]":        `no parameter "whithin"; it has recovered=false within=2d`,
		"alerts: [{kind: failed_run, within: soon}]":       `within: "soon" is no span`,
		"alerts: [{kind: failed_run, history: long}]":      `history: "long" is no span`,
		"alerts: [{kind: missed_deadline}]":                `by: it needs a value`,
		"alerts: [{kind: budget}]":                         `it needs budgets`,
		"alerts: [{kind: regression}, {kind: regression}]": `entry 2 is called "regression"`,
		"alerts: [{sql: select 1}]":                        `entry 1 needs a name`,
		"alerts: [{name: a, file: absent.sql}]":            `absent.sql: no such file`,
		"webhook_env: https://secret":                      `the URL itself stays out of the config`,
	} {
		_, err := Check(t.Context(), optionsFor(t, t.TempDir(), "2026-01-01", configYAML))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", configYAML, err)
		}
	}
}
