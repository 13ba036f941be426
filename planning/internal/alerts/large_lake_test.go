package alerts

import (
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
)

// largeLake has a run on January 1st, many on the 2nd, and those of some later days.
func largeLake(t *testing.T, laterDays ...string) string {
	t.Helper()
	logs := map[string]string{"early": eventLog("early", at(t, "2025-01-01"), time.Hour)}
	for _, day := range laterDays {
		logs[day] = eventLog("later", at(t, day), time.Hour)
	}
	lake := laketest.Ingest(t, laketest.Folder(t, logs))
	if err := laketest.Crowd(t.Context(), lake, at(t, "2025-01-02")); err != nil {
		t.Fatal(err)
	}
	return lake
}

func TestALargeLakeIsCheckedAsFarBackAsItsAlertsNeed(t *testing.T) {
	const countApps = `sql: "select count(*) as apps from apps"`
	lake := largeLake(t, "2025-02-03", "2025-05-31")
	expectMessages(t, lake, "2025-06-01", "", map[string]string{
		countApps:                         `apps=3`,
		countApps + ", history: 7d":       `apps=2`,
		"kind: long_run, limit: 30m":      `later .* took 1 h 0 min; .*`,
		"kind: quiet_feed, feed: records": `The feed records has no data in the lake since 2025-01-06\.`,
	})
	for _, longer := range []string{countApps + ", history: 30w", "kind: quiet_feed, after: 20w, history: 7d"} {
		options := optionsFor(t, lake, "2025-06-01", "alerts: [{name: a, "+longer+"}]")
		options.NoSend = true
		if since := check(t, options).RunsSince; !since.IsZero() {
			t.Errorf("with %s, the window starts at %v", longer, since)
		}
	}

	var page strings.Builder
	options := optionsFor(t, lake, "2025-06-01", "")
	options.NoSend = true
	if err := check(t, options).WriteMarkdown(&page); err != nil || !strings.Contains(page.String(), "since 2025-01-06") {
		t.Errorf("the page does not say what it covers: %v\n%s", err, &page)
	}
}

func TestAQuietFeedThatLeavesTheWindowHasNotCleared(t *testing.T) {
	room, lake := startChat(t), largeLake(t)
	for _, now := range []string{"2025-03-01", "2025-04-01"} {
		check(t, optionsFor(t, lake, now, "alerts: [{kind: quiet_feed}]"))
	}
	if heard := room.heard(); len(heard) != 1 || !strings.Contains(heard[0], "event_logs has nothing newer") {
		t.Errorf("heard %q", heard)
	}
}

func TestAnAlertOnOlderRunsAloneReadsTheWholeLake(t *testing.T) {
	expectMessages(t, largeLake(t, "2025-05-31"), "2025-06-01", "", map[string]string{
		"kind: idle_session, cohort: early": ``,
		"kind: idle_session, cohort: erly":  `Could not be checked: no run in the lake matches its cohort`,
	})
}

func TestAMissingWeeklyJobHasNotClearedWhenItsFirstStartsGrowOld(t *testing.T) {
	room, lake := startChat(t), largeLake(t, "2025-01-12", "2025-01-19", "2025-01-26", "2025-02-02", "2025-02-09")
	if err := laketest.Crowd(t.Context(), lake, at(t, "2025-01-12")); err != nil {
		t.Fatal(err)
	}
	for _, now := range []string{"2025-02-24", "2025-03-03T06:00"} {
		check(t, optionsFor(t, lake, now, "alerts: [{kind: missing_run}]"))
	}
	if heard := room.heard(); len(heard) != 1 || !strings.Contains(heard[0], "later (unassigned) has not run since") {
		t.Errorf("heard %q", heard)
	}
}
