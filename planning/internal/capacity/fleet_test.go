package capacity

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
)

var firstDay = time.Date(2026, 9, 1, 0, 0, 0, 0, time.UTC)

// batch is the record of a run of so many default nodes, of 4 vCPUs and 3.95 DCUs each.
func batch(name, region string, start time.Time, minutes, nodes int) map[string]any {
	id := fmt.Sprintf("%s-%s", name, start.Format("20060102-1504"))
	return map[string]any{
		"name": "projects/shop/locations/" + region + "/batches/" + id, "uuid": id, "state": "SUCCEEDED",
		"sparkBatch": map[string]any{"mainClass": name},
		"createTime": start, "stateTime": start.Add(time.Duration(minutes) * time.Minute),
		"stateHistory": []any{map[string]any{"state": "RUNNING", "stateStartTime": start}},
		"runtimeInfo": map[string]any{
			"approximateUsage": map[string]any{"milliDcuSeconds": fmt.Sprint(3950 * nodes * minutes * 60)},
		},
	}
}

func TestReviewOfAGrowingFleet(t *testing.T) {
	// Each night "load" has one more node, "index" overlaps it, and "mail" follows both within the hour.
	var records []map[string]any
	for day := range 30 {
		night := firstDay.AddDate(0, 0, day).Add(2 * time.Hour)
		records = append(records,
			batch("load", "us-central1", night, 30, 10+day),
			batch("index", "us-central1", night.Add(20*time.Minute), 10, 5),
			batch("mail", "us-central1", night.Add(30*time.Minute), 5, 2),
			batch("copy", "us-east1", night.Add(10*time.Hour), 180, 3))
	}
	refused := batch("extra", "us-central1", firstDay.AddDate(0, 0, 20), 1, 0)
	refused["state"], refused["stateMessage"] = "FAILED", "Insufficient 'CPUS' quota. Requested 12.0, available 0.0."
	delete(refused, "stateHistory")
	delete(refused, "runtimeInfo")
	text, err := json.Marshal(append(records, refused))
	if err != nil {
		t.Fatal(err)
	}
	session := laketest.Open(t, laketest.Ingest(t, laketest.Folder(t, map[string]string{"batches.json": string(text)})),
		`
quotas:
  - {project: shop, region: us-central1, vcpus: 218, runs: 2}
  - {project: shop, vcpus: 5000}
  - {project: shpo, vcpus: 10}
budgets: [{monthly_usd: 200}]`)
	review, err := Make(t.Context(), Sources{
		Window: session, History: session, Until: firstDay.AddDate(0, 0, 29).Add(13 * time.Hour),
	})
	if err != nil {
		t.Fatal(err)
	}

	t.Run("runs that follow each other do not add up", func(t *testing.T) {
		laketest.Expect(t, session,
			`select region, strftime(hour_at, '%H'), peak_vcpus, peak_runs, peak_dcus, round(mean_vcpus, 2), `+
				`is_from_usage
			from capacity_hours where hour_at < '2026-09-02' order by hour_at`,
			"us-central1|02|60|2|59.25|24.0|true", "us-east1|12|12|1|11.85|12.0|true",
			"us-east1|13|12|1|11.85|12.0|true", "us-east1|14|12|1|11.85|12.0|true")
	})
	t.Run("nor do regions that peak at different times", func(t *testing.T) {
		laketest.Expect(t, session, "select pool, peak, p50 from capacity_peaks where resource = 'vcpus' order by pool",
			"shop / all regions|176.0|12.0", "shop / us-central1|176.0|116.0", "shop / us-east1|12.0|12.0",
			"shpo / all regions|NULL|NULL")
	})
	t.Run("the hours hold all of the cost", func(t *testing.T) {
		laketest.Expect(t, session,
			"select abs(sum(cost_usd) - (select sum(cost_usd) from runs)) < 1e-4 from capacity_hours", "true")
	})
	t.Run("limits", func(t *testing.T) {
		got := map[string]string{}
		for _, limit := range review.Limits {
			got[Title(limit.Subject, limit.Resource)] = limit.Answer
		}
		// September stays below the budget. October's days cost $7.11, and $0.1185 more each day.
		for title, want := range map[string]string{
			"vCPUs in shop / us-central1": "Around 2026-10-11 ",
			"Runs in shop / us-central1":  "Already reached, on 2026-09-01 and on 29 days since",
			"vCPUs in shop / all regions": "Not within 12 months",
			"vCPUs in shpo / all regions": "Check the quota's project", "Spend of the fleet": "Around 2026-10-24 ",
		} {
			if !strings.Contains(got[title], want) {
				t.Errorf("%s: got %q, want %q", title, got[title], want)
			}
		}
	})
	t.Run("horizons far beyond the history are marked", func(t *testing.T) {
		// The last day of three months from 30 September is day 119.
		got := review.Forecast("shop / us-central1", VCPUs).Horizons[0]
		if math.Abs(got.Expected-4*(15+119)) > 0.01 || !got.IsSpeculative {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("a move leaves the largest job alone in the peak", func(t *testing.T) {
		if got := review.Moves[len(review.Moves)-1]; got.PeakVCPUsBefore != 176 || got.PeakVCPUsAfter != 156 {
			t.Errorf("got %+v", review.Moves)
		}
	})
	t.Run("refused runs", func(t *testing.T) {
		if got := review.QuotaRuns; len(got) != 1 || got[0].Cohort != "extra" || got[0].Effect != "refused" {
			t.Errorf("got %+v", got)
		}
	})
	t.Run("growth", func(t *testing.T) {
		now, grown := review.Scenarios[0], review.Scenarios[1]
		if math.Abs(grown.SpendUSD/now.SpendUSD-1.5) > 1e-9 || *grown.PeakVCPUs != 264 || *grown.QuotaDate != already ||
			*now.QuotaDate != "2026-10-11" {
			t.Errorf("got %+v from %+v", grown, now)
		}
	})
}
