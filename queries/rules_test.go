package queries_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
)

// A ruleCase is a workload with the rule's finding, and one that just misses it.
type ruleCase struct {
	rule, variant string
	fires, nearly workload
	// says is a part of the finding's evidence, fix or properties.
	says string
}

var (
	evenTask     = effort{ms: 10_000, records: 100_000, shuffled: 10 * mib}
	hotTask      = effort{ms: 200_000, records: 2_000_000, shuffled: 200 * mib}
	plainJoin    = emitting("SortMergeJoin", 1000, exchange(1000, 500*mib), exchange(1000, 500*mib))
	evenStage    = oneStage(times(16, evenTask))
	skewedJoin   = workload{stages: oneStage(times(15, evenTask, hotTask), plainJoin)}
	longEvenWork = oneStage(times(16, effort{ms: 60_000}))
)

func dynamicUpTo(executors string) map[string]string {
	return map[string]string{
		"spark.dynamicAllocation.enabled": "true", "spark.dynamicAllocation.maxExecutors": executors,
	}
}

func stageCases() []ruleCase {
	of := func(tasks []effort, plan ...operator) workload { return workload{stages: oneStage(tasks, plan...)} }
	planned := func(plan operator) workload { return of(times(16, effort{ms: 10_000}), plan) }
	files := func(count, size int64) workload {
		metrics := map[string]int64{"number of files read": count, "size of files read": count * size}
		return planned(operator{name: "Scan parquet", metrics: metrics})
	}
	written := func(count, folders int64, shuffleOrigin string) workload {
		shuffle := exchange(1000, mib)
		shuffle.arguments = "hashpartitioning(k#1, 200), " + shuffleOrigin
		run := of(times(200, evenTask), operator{
			name: "Execute InsertIntoHadoopFsRelationCommand", inputs: []operator{shuffle},
			metrics: map[string]int64{
				"number of written files": count, "written output": count * 1000, "number of dynamic part": folders,
			},
		})
		run.properties = map[string]string{"spark.sql.adaptive.enabled": "false"}
		return run
	}
	const bySpark, byCode = "ENSURE_REQUIREMENTS", "REPARTITION_BY_NUM"
	onFour := func(tasks []effort) workload {
		return workload{executors: 4, stages: oneStage(tasks)}
	}
	cold := func(tasks []effort) workload { return workload{isCold: true, stages: oneStage(tasks)} }
	outerJoin := emitting("SortMergeJoin", 1000, exchange(10, mib), exchange(1000, 900*mib))
	outerJoin.arguments = "LeftOuter"
	briefSpill := oneStage(times(8, effort{ms: 400, shuffled: mib, spilled: mib}))
	failedFetch := times(16, evenTask, effort{ms: 5000, failure: fetchFailedFrom("1")})
	onGlue := map[string]string{"spark.master": "jes"}
	jdbc := emitting("Scan JDBCRelation(staff)", 10)
	return []ruleCase{
		{rule: "skew", says: "skewedPartitionThresholdInBytes=50m",
			fires:  skewedJoin,
			nearly: of(times(15, evenTask, effort{ms: 29_000, records: 2_000_000, shuffled: 200 * mib}), plainJoin)},
		{rule: "skew", variant: "no join", says: "salt it",
			fires:  of(times(15, evenTask, hotTask)),
			nearly: of(times(15, evenTask, effort{ms: 200_000, records: 250_000, shuffled: 25 * mib}))},
		{rule: "skew", variant: "one executor", says: "That executor read 55% of the stage's bytes",
			fires: onFour(times(27, evenTask, hotTask)), nearly: onFour(times(28, evenTask))},
		{rule: "straggler", says: "spark.speculation=true",
			fires:  of(times(15, evenTask, effort{ms: 200_000, records: 100_000, shuffled: 10 * mib})),
			nearly: of(times(15, evenTask, hotTask))},
		{rule: "straggler", variant: "warm-up", says: "1 of 16 tasks",
			fires:  cold(times(8, effort{ms: 1000}, times(7, effort{ms: 9000}, effort{ms: 60_000})...)),
			nearly: cold(times(16, effort{ms: 1000}, times(7, effort{ms: 9000}, effort{ms: 20_000})...))},
		{rule: "straggler", variant: "slow host", says: "It ran on executor 0",
			fires:  workload{executors: 3, slowExecutor: 2.5, stages: oneStage(times(120, evenTask))},
			nearly: workload{executors: 3, slowExecutor: 1.8, stages: oneStage(times(120, evenTask))}},
		{rule: "spill", says: "spark.sql.shuffle.partitions=296",
			fires:  of(times(16, effort{ms: 10_000, shuffled: 500 * mib, spilled: 500 * mib}), emitting("Sort", 10)),
			nearly: workload{stages: append(briefSpill, longEvenWork...)}},
		{rule: "gc_pressure", says: "spark.executor.memory=1280m",
			fires: of(times(16, effort{ms: 10_000, gcMS: 3000})), nearly: of(times(16, effort{ms: 10_000, gcMS: 900}))},
		{rule: "gc_pressure", variant: "one executor", says: "On executor 0 it took 36%",
			fires:  onFour(times(12, effort{ms: 10_000}, times(4, effort{ms: 10_000, gcMS: 3600})...)),
			nearly: onFour(times(12, effort{ms: 10_000}, times(4, effort{ms: 10_000, gcMS: 1900})...))},
		{rule: "shuffle_write_time", says: "KryoSerializer",
			fires:  of(times(16, effort{ms: 10_000, writeMS: 5000})),
			nearly: of(times(16, effort{ms: 10_000, writeMS: 2900}))},
		{rule: "single_task", says: "numPartitions=8",
			fires: of(times(1, effort{ms: 100_000}), jdbc), nearly: of(times(3, effort{ms: 100_000}), jdbc)},
		{rule: "single_task", variant: "glue", says: "hashpartitions",
			fires:  workload{properties: onGlue, stages: oneStage(times(1, effort{ms: 100_000}), jdbc)},
			nearly: of(times(1, effort{ms: 9000}), jdbc)},
		{rule: "tiny_tasks", says: "about 16 partitions",
			fires:  of(times(250, effort{ms: 30, overheadMS: 30})),
			nearly: of(times(250, effort{ms: 90, overheadMS: 10}))},
		{rule: "small_files", says: "read 5,000 files", fires: files(5000, 1000), nearly: files(5000, 4*mib)},
		{rule: "small_files", variant: "a file to a partition", says: "spark.sql.adaptive.enabled=true",
			fires: written(200, 0, bySpark), nearly: written(99, 0, bySpark)},
		{rule: "small_files", variant: "a file to a folder", says: "Repartition before the write",
			fires: written(200, 200, bySpark), nearly: written(99, 99, bySpark)},
		{rule: "small_files", variant: "the code's partitions", says: "Repartition before the write",
			fires: written(200, 0, byCode), nearly: written(99, 0, byCode)},
		{rule: "row_explosion", says: "100 times as many",
			fires:  planned(emitting("SortMergeJoin", 40e6, exchange(2e5, 90*mib), exchange(2e5, 90*mib))),
			nearly: planned(emitting("SortMergeJoin", 3.9e6, exchange(2e5, 90*mib), exchange(2e5, 90*mib)))},
		{rule: "cartesian_join", says: "10.0 billion pairs",
			fires:  planned(emitting("BroadcastNestedLoopJoin", 10, emitting("Scan", 1e5), emitting("Scan", 1e5))),
			nearly: planned(emitting("BroadcastNestedLoopJoin", 3e9, emitting("Scan", 1e9), emitting("Scan", 3)))},
		{rule: "broadcast_candidate", says: "autoBroadcastJoinThreshold=16m",
			fires:  planned(emitting("SortMergeJoin", 1000, exchange(1000, 900*mib), exchange(10, 8*mib))),
			nearly: planned(outerJoin)},
		{rule: "executor_loss", says: "memoryOverhead=768m",
			fires:  of(times(16, evenTask, effort{ms: 5000, failure: executorLost("Command exited with code 137")})),
			nearly: of(times(16, evenTask, effort{ms: 5000, failure: executorLost("Executor decommission: scaled down")}))},
		{rule: "fetch_failure", says: "spark.shuffle.io.maxRetries=60",
			fires:  of(failedFetch),
			nearly: workload{removal: "Command exited with code 52", stages: oneStage(failedFetch)}},
	}
}

func wholeRunCases() []ruleCase {
	session := func(number int) map[string]string {
		return map[string]string{"spark.master": "spark://gdpic-srvls-session-" + uuidOf(number) + "-m:7077"}
	}
	heap := map[string]string{"spark.executor.memory": "10g"}
	return []ruleCase{
		{rule: "idle_executors", says: "spark.dynamicAllocation.enabled=true",
			fires:  workload{stages: oneStage(times(3, effort{ms: 60_000}))},
			nearly: workload{stages: oneStage(times(5, effort{ms: 60_000}))}},
		{rule: "idle_session", says: "idle TTL of 600s",
			fires:  workload{properties: session(901), stages: evenStage, idleMS: 3_600_000},
			nearly: workload{properties: session(902), stages: evenStage, idleMS: 590_000}},
		{rule: "scaling_capped", says: "tune --deadline",
			fires:  workload{properties: dynamicUpTo("2"), stages: oneStage(times(80, evenTask))},
			nearly: workload{properties: dynamicUpTo("3"), stages: oneStage(times(80, evenTask))}},
		{rule: "no_executor_cap", says: "embers tune",
			fires:  workload{properties: dynamicUpTo("1000"), stages: evenStage},
			nearly: workload{properties: dynamicUpTo("900"), stages: evenStage}},
		{rule: "oversized_memory", says: "spark.executor.memory=5120m",
			fires:  workload{properties: heap, stages: evenStage, peakHeap: 2048 * mib},
			nearly: workload{properties: heap, stages: evenStage, peakHeap: 7200 * mib}},
		{rule: "memory_pressure", says: "spark.executor.memory=12800m",
			fires:  workload{properties: heap, stages: evenStage, peakHeap: 10_000 * mib, totalGCMS: 4000},
			nearly: workload{properties: heap, stages: evenStage, peakHeap: 10_000 * mib, totalGCMS: 1000}},
	}
}

func TestEachRuleFiresAndNearlyDoes(t *testing.T) {
	t.Parallel()
	cases, files := slices.Concat(stageCases(), wholeRunCases()), map[string]string{}
	add := func(name string, app workload) {
		id := fmt.Sprint("app-", len(files))
		files[id] = app.log(id, name)
	}
	for _, c := range cases {
		add(c.rule+c.variant+" fires", c.fires)
		add(c.rule+c.variant+" nearly", c.nearly)
	}
	onClient := workload{stages: evenStage}
	onClient.properties = map[string]string{"spark.master": "yarn", "spark.submit.deployMode": "client"}
	for _, outcome := range []string{"fires", "fires", "fires", "nearly", "nearly"} {
		onClient.start += time.Hour
		add("client_mode "+outcome, onClient)
	}
	cases = append(cases, ruleCase{rule: "client_mode", says: "deployMode=cluster"}, idleClusterCase(files))
	session := laketest.Open(t, lakeOf(t, files), "")
	type found struct{ Key, Text string }
	texts := map[string]string{}
	for _, row := range laketest.Rows[found](t, session, `
		select app_name || '/' || rule as key,
			concat_ws(' ', evidence, fix, replace(fix_properties::varchar, '''', '')) as text
		from findings join run_apps using (run_id) join apps on apps.app_key = run_apps.app_key
		where explained_by is null and evidence <> '' and fix <> ''`) {
		texts[row.Key] = row.Text
	}
	untested := laketest.Lines(t, session, "select rule from rules")
	untested = slices.DeleteFunc(untested, func(rule string) bool { return slices.Contains(codeRules, rule) })
	for _, c := range cases {
		untested = slices.DeleteFunc(untested, func(rule string) bool { return rule == c.rule })
		if text := texts[c.rule+c.variant+" fires/"+c.rule]; !strings.Contains(text, c.says) {
			t.Errorf("%s %s: %q lacks %q", c.rule, c.variant, text, c.says)
		}
		if text, ok := texts[c.rule+c.variant+" nearly/"+c.rule]; ok {
			t.Errorf("%s %s: false alarm: %s", c.rule, c.variant, text)
		}
	}
	if len(untested) > 0 {
		t.Errorf("no case for %v", untested)
	}
	laketest.Expect(t, session, `
		select run_id from findings join runs using (run_id)
		group by run_id, cost_usd, duration_ms
		having sum(saving_usd) > cost_usd or sum(saving_ms) > duration_ms or min(saving_usd) < 0`)
}

const rulesIntro = `# Rules

This page is generated from the rules' own files by ` + "`go test ./queries -run GeneratedDocs -update-tables`" + `.
[Findings](findings.md) explains how to read a finding, change a threshold, mute a rule and write your own.
`

func TestGeneratedDocsListEveryRule(t *testing.T) {
	t.Parallel()
	type rule struct {
		Rule, Summary string
		SymptomOf     []string
		Thresholds    []struct{ Name, Value, Description string }
	}
	session := laketest.Open(t, laketest.Ingest(t, laketest.Recorded("missing-argument")), "")
	rules := laketest.Rows[rule](t, session, `
		select rule, summary, symptom_of, (
			select list({name: threshold, value: format('{:.15g}', default_value), description: description})
			from rule_thresholds where rule_thresholds.rule = rules.rule
		) as thresholds
		from rules order by rule`)
	var page strings.Builder
	page.WriteString(rulesIntro)
	for _, rule := range rules {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", rule.Rule, rule.Summary)
		if len(rule.SymptomOf) > 0 {
			fmt.Fprintf(&page, "It can be a symptom of `%s`.\n", strings.Join(rule.SymptomOf, "`, `"))
		}
		if len(rule.Thresholds) > 0 {
			page.WriteString("\n| Threshold | Default | Meaning |\n|---|---|---|\n")
		}
		for _, threshold := range rule.Thresholds {
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", threshold.Name, threshold.Value, threshold.Description)
		}
	}
	const path = "../docs/rules.md"
	if *updateTablesDoc {
		if err := os.WriteFile(path, []byte(page.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if current, _ := os.ReadFile(path); string(current) != page.String() {
		t.Error("docs/rules.md is out of date; run: go test ./queries -run GeneratedDocs -update-tables")
	}
}
