package queries_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/embers/embers/internal/laketest"
)

// nestedQueriesLog is 100 s of a driver that costs a dollar a second. Execution 1
// is nested in 0, and 2 and 3 run side by side, 3 on three times the cores.
func nestedQueriesLog() string {
	const start, ui = 1_790_000_000_000, "org.apache.spark.sql.execution.ui.SparkListenerSQLExecution"
	var log strings.Builder
	event := func(name, format string, args ...any) {
		fmt.Fprintf(&log, `{"Event":%q,`+format+"}\n", append([]any{name}, args...)...)
	}
	begin := func(id, root, second int, text, plan string) {
		event(ui+"Start", `"executionId":%d,"rootExecutionId":%d,"time":%d,"description":%q,"sparkPlanInfo":%s`, id,
			root, start+1000*second, text, plan)
	}
	end := func(id, second int) { event(ui+"End", `"executionId":%d,"time":%d`, id, start+1000*second) }
	work := func(id, tasks int) {
		stage := fmt.Sprintf(`{"Stage ID":%d,"Stage Attempt ID":0,"Number of Tasks":%d}`, id, tasks)
		event("SparkListenerJobStart",
			`"Job ID":%d,"Stage Infos":[%s],"Stage IDs":[%d],"Properties":{"spark.sql.execution.id":"%d"}`, id, stage, id, id)
		event("SparkListenerStageSubmitted", `"Stage Info":%s`, stage)
		for task := range tasks {
			event("SparkListenerTaskEnd", `"Stage ID":%d,"Stage Attempt ID":0,"Task End Reason":{"Reason":"Success"},`+
				`"Task Info":{"Task ID":%d,"Index":%d,"Executor ID":"driver","Launch Time":%d,"Finish Time":%d}`, id,
				10*id+task, task, start+50_000, start+90_000)
		}
		event("SparkListenerStageCompleted", `"Stage Info":%s`, stage)
	}
	scan := func(path string) string {
		return `{"nodeName":"Scan parquet","metadata":{"Location":"InMemoryFileIndex(1 paths)[` + path + `]"}}`
	}
	event("SparkListenerLogStart", `"Spark Version":"3.5.1"`)
	event("SparkListenerEnvironmentUpdate", `"Spark Properties":{"spark.master":"local[1]","spark.driver.cores":"1"}`)
	event("SparkListenerApplicationStart", `"App Name":"nested","App ID":"local-1","Timestamp":%d`, start)
	begin(0, 0, 10, "create table",
		`{"nodeName":"Execute CreateDataSourceTableAsSelectCommand",`+
			`"simpleString":"Execute CreateDataSourceTableAsSelectCommand `+"`spark_catalog`.`shop`.`totals`"+`, Overwrite"}`)
	begin(1, 0, 12, "insert",
		`{"nodeName":"Union",`+
			`"children":[`+scan("gs://shop/orders/day=2026-09-01")+","+scan("gs://shop/refunds/2026/09/01")+`]}`)
	end(1, 38)
	end(0, 40)
	begin(2, 2, 50, "select * from t where day = '2026-09-01'", "{}")
	begin(3, 3, 50, "SELECT * from t  where day = '2026-09-02'", "{}")
	work(2, 1)
	work(3, 3)
	end(2, 90)
	end(3, 90)
	event("SparkListenerApplicationEnd", `"Timestamp":%d`, start+100_000)
	return log.String()
}

func TestExecutionsShareARunsCostOnce(t *testing.T) {
	lake := laketest.Ingest(t, laketest.Folder(t, map[string]string{"local-1": nestedQueriesLog()}))
	session := laketest.Open(t, lake, "rates: [{platform: local, core_hour: 3600}]")
	laketest.Expect(t, session, "select execution_id, round(cost_usd, 1) from execution_costs order by execution_id",
		"0|30.0", "2|10.0", "3|30.0", "NULL|30.0")
	laketest.Expect(t, session, "select count(distinct query_id) from execution_costs", "2")
	laketest.Expect(t, session, "select table_name, access, round(cost_usd, 1) from table_costs order by table_name",
		"gs://shop/orders|read|15.0", "gs://shop/refunds|read|15.0", "shop.totals|write|30.0")
}

func TestPlanningViewsOfAFleet(t *testing.T) {
	stray := `{"service":{"description":"%s"},"sku":{"description":"Compute"},` +
		`"usage_start_time":"2026-12-03 01:00:00 UTC","usage_end_time":"2026-12-03 02:00:00 UTC","cost":%s,` +
		`"currency":"USD"}` + "\n"
	capped := `{"logName":"projects/example-data/logs/dataproc.googleapis.com%2Fautoscaler","insertId":"1",` +
		`"timestamp":"2026-12-20T02:15:00Z",` +
		`"resource":{"type":"cloud_dataproc_batch","labels":{"project_id":"example-data","location":"us-central1",` +
		`"batch_id":"sessionize-20261220-b48c0e"}},` +
		`"jsonPayload":{"@type":"type.googleapis.com/google.cloud.dataproc.logging.AutoscalerLog",` +
		`"recommendation":{"outputs":{"constraintsReached":["SCALING_CAPPED_DUE_TO_LACK_OF_QUOTA"]}}}}` + "\n"
	extras := laketest.Folder(t, map[string]string{"bill.json": fmt.Sprintf(stray, "Dataproc", "1.25") +
		fmt.Sprintf(stray, "BigQuery", "900"), "log.json": capped})
	session := laketest.Open(t, laketest.Ingest(t, laketest.Testdata("fleet"), extras), "")
	t.Run("each hour's peak is the most found at any node's start", func(t *testing.T) {
		laketest.Expect(t, session, `
			with instants as (select start_ms as at_ms, place from usage_spans union select epoch_ms(hour_at), pool
				from pool_hours),
			levels as (
				select place, at_ms, sum(vcpus) as vcpus from instants inner join usage_spans using (place)
					where start_ms <= at_ms and at_ms < end_ms group by all
			),
			slow as (select place as pool, to_timestamp(at_ms // 3600000 * 3600) as hour_at, max(vcpus) as vcpus
				from levels group by all)
			select count(*) > 100, count(*) filter (peak_vcpus is distinct from vcpus)
				from slow full join pool_hours using (pool, hour_at)`, "true|0")
	})
	t.Run("a run with no event log is sized from its usage", func(t *testing.T) {
		laketest.Expect(t, session, "select cohort, vcpus from usage_spans where is_from_usage", "backfill|12")
	})
	t.Run("runs that met a quota", func(t *testing.T) {
		laketest.Expect(t, session, "select cohort, effect from quota_runs order by cohort", "backfill|refused",
			"sessionize|capped")
	})
	t.Run("every statement adds up to the same cents", func(t *testing.T) {
		for _, by := range []string{"owner", "cohort", "label:team", "goog-dataproc-batch-uuid", "platform"} {
			laketest.Expect(t, session, `
				select month, sum(amount_usd) = any_value(exact.usd)
				from chargeback_by('`+by+`')
				inner join (select month, sum(cost_usd)::decimal(18, 2) as usd from charges group by month) as exact using (month)
				group by month order by month`, "2026-11|true", "2026-12|true")
		}
		laketest.Expect(t, session, `
			select max(abs(amount_usd - usd)) < 0.01 from chargeback_by('cohort')
			inner join (select month, cohort as charged_to, sum(cost_usd) as usd from charges
				group by all) using (month, charged_to)`, "true")
	})
	t.Run("an owner's own statement has the fleet's line, with the idle time of its cluster", func(t *testing.T) {
		laketest.Expect(t, session, `
			select charged_to, own.amount_usd, abs(own.amount_usd - chargeback.amount_usd) <= 0.01
			from chargeback_by('owner', run_ids := (select list(run_id) from run_facts where owner = 'commerce')) as own
			left join chargeback on own.month = chargeback.month and charged_to = owner
			where own.month = '2026-12'`, "commerce|68.06|true")
	})
	t.Run("money with no owner is shown, and other services are not", func(t *testing.T) {
		laketest.Expect(t, session,
			"select kind, runs, runs > 0 or amount_usd = 1.25 from chargeback "+
				"where month = '2026-12' and owner is null order by kind",
			"unassigned|20|true", "unattributed|0|true")
	})
	t.Run("executions and the rest add up to each run", func(t *testing.T) {
		laketest.Expect(t, session, `
			select count(*) > 100, count(*) filter (abs(cost_usd - total) > 1e-9 or least_part < 0)
			from (select run_id, sum(cost_usd) as total, min(cost_usd) as least_part from execution_costs
				group by run_id) inner join run_facts using (run_id)`, "true|0")
	})
}
