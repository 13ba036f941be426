package queries_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/queries"
)

// Usage that Dataproc Serverless reported for six real batches, as their users
// published it. Their event logs are not public, so each is sketched from its
// shape, with an application that lasts 40 s less than the batch ran.
// The pricing constants were fitted to these six, so this guards the fit and says nothing of its accuracy elsewhere.
func TestTheEstimateStillFitsTheBatchesItWasFittedTo(t *testing.T) {
	pyspark := []string{"spark.driver.memory", "9600m", "spark.driver.memoryOverhead", "3840m",
		"spark.executor.memory", "9600m", "spark.executor.memoryOverhead", "3840m"}
	smallDisks := append([]string{"spark.dataproc.driver.disk.size", "250g", "spark.dataproc.executor.disk.size",
		"250g"}, pyspark...)
	alone := func(heap, overhead string) []string {
		return []string{"spark.master", "local", "spark.driver.memory", heap, "spark.driver.memoryOverhead", overhead,
			"spark.dataproc.driver.disk.size", "250g"}
	}
	batches := []struct {
		runningSeconds      float64
		executors           int
		properties          []string
		dcuHours, diskHours float64
		tolerance           float64
	}{
		{305.6, 2, nil, 3_608_000 / 3.6e6, 360_800 / 3600.0, 0.02},
		{45, 2, pyspark, 711_000 / 3.6e6, 72_000 / 3600.0, 0.001}, // billed for the minimum
		{154, 2, smallDisks, 0.5069, 32.08, 0.001},
		{12, 2, smallDisks, 0.1975, 12.5, 0.001},
		{313, 0, alone("16000m", "6400m"), 0.4174, 26.09, 0.001},
		{106, 0, alone("2867m", "1229m"), 0.0888, 8.95, 0.02},
	}
	files := map[string]string{}
	for i, real := range batches {
		span := time.Duration(max(real.runningSeconds-40, 1) * float64(time.Second))
		files[fmt.Sprint(i)] = sketch{id: "batch-" + uuidOf(i), span: span, executors: real.executors,
			properties: onBatch(i, real.properties...)}.log()
	}
	runs := laketest.Rows[struct{ DCUHours, ShuffleUSD float64 }](t, laketest.Open(t, lakeOf(t, files), ""),
		"select dcu_hours, shuffle_usd from run_facts order by run_id")
	for i, real := range batches {
		dcuError, diskError := runs[i].DCUHours/real.dcuHours-1, runs[i].ShuffleUSD/(0.04/730)/real.diskHours-1
		t.Logf("batch %d: DCU-hours %+.2f%%, GB-hours %+.2f%%", i+1, 100*dcuError, 100*diskError)
		if max(math.Abs(dcuError), math.Abs(diskError)) > real.tolerance {
			t.Errorf("batch %d is off by more than %v", i+1, real.tolerance)
		}
	}
}

func TestPrices(t *testing.T) {
	const hour = time.Hour
	with := func(properties object) object { return object{"runtimeConfig": object{"properties": properties}} }
	in := func(region, name string) object {
		return object{"name": "projects/p/locations/" + region + "/batches/" + name}
	}
	glue := func(name string, more object) object {
		run := object{"Id": "jr_" + name, "JobName": name, "JobRunState": "SUCCEEDED", "StartedOn": iso(0),
			"CompletedOn":   iso(hour),
			"ExecutionTime": 3600, "WorkerType": "G.2X", "NumberOfWorkers": 5, "GlueVersion": "5.0"}
		for key, value := range more {
			run[key] = value
		}
		return run
	}
	lake := lakeOf(t, map[string]string{
		"batches.json": batch(1, "standard", 0, hour, nil) + batch(2, "later", 48*hour, hour, nil) +
			batch(3, "premium", 0, hour, with(object{"dataproc:dataproc.tier": "premium"})) +
			batch(4, "premium-disk", 0, hour, with(object{"spark:spark.dataproc.executor.disk.tier": "premium"})) +
			batch(5, "seoul", 0, hour, in("asia-northeast3", "seoul")) +
			batch(6, "unlisted", 0, hour, in("europe-west9", "unlisted")) +
			batch(7, "version-4", 0, hour, object{"runtimeConfig": object{"version": "4.0"}}) +
			batch(8, "with-gpu", 0, hour, object{"runtimeInfo": object{"approximateUsage": object{
				"milliDcuSeconds": "36000000", "milliAcceleratorSeconds": "7200000", "acceleratorType": "l4"}}}),
		"session.json": batch(9, "", 0, hour, object{"name": "projects/p/locations/us-central1/sessions/session",
			"state": "TERMINATED"}),
		"glue.json": jsonLines(object{"JobRuns": []object{glue("glue", nil), glue("glue-6", object{"GlueVersion": "6.0"}),
			glue("glue-flex", object{"ExecutionClass": "FLEX", "DPUSeconds": 7200.0}),
			glue("glue-r", object{"WorkerType": "R.1X"}),
			glue("glue-short", object{"ExecutionTime": 6}),
			glue("glue-short-old", object{"ExecutionTime": 6, "GlueVersion": "1.0"}),
			glue("glue-shell", object{"ExecutionTime": 6, "GlueVersion": "1.0", "WorkerType": nil,
				"NumberOfWorkers": nil, "MaxCapacity": 1})}}),
		"emr.json": jsonLines(object{"jobRun": object{"applicationId": "a", "jobRunId": "e1", "name": "emr",
			"state": "SUCCESS", "createdAt": iso(0), "updatedAt": iso(hour),
			"billedResourceUtilization": object{"vCPUHour": 10, "memoryGBHour": 100, "storageGBHour": 1000}}}),
		"yarn": sketch{name: "yarn", span: hour, executors: 2, properties: map[string]string{"spark.master": "yarn",
			"spark.executor.memory": "7g", "spark.executor.memoryOverhead": "1024", "spark.driver.memory": "3g",
			"spark.driver.memoryOverhead": "1g"}}.log(),
	})
	const query = "select name, tier, round(compute_usd, 4), round(shuffle_usd, 4), round(accelerator_usd, 4), " +
		"is_region_priced from run_facts where %s order by name"
	laketest.Expect(t, laketest.Open(t, lake, ""), fmt.Sprintf(query, "cost_basis = 'reported'"),
		"emr|NULL|1.1041|0.111|0.0|false",
		"glue|standard|4.4|0.0|0.0|false", "glue-6|standard|3.08|0.0|0.0|false", "glue-flex|flex|0.58|0.0|0.0|false",
		"glue-r|memory|2.6|0.0|0.0|false",
		"glue-shell|standard|0.0073|0.0|0.0|false", "glue-short|standard|0.0733|0.0|0.0|false",
		"glue-short-old|standard|0.7333|0.0|0.0|false",
		"later|standard|0.6|0.04|0.0|true", "premium|premium|0.89|0.04|0.0|true", "premium-disk|standard|0.6|0.1|0.0|true",
		"seoul|standard|0.7698|0.052|0.0|true", "session|premium|0.89|0.04|0.0|true", "standard|standard|0.6|0.04|0.0|true",
		"unlisted|standard|0.6|0.04|0.0|false", "version-4|premium|0.89|0.1|0.0|true", "with-gpu|standard|0.6|0.0|1.344|true")

	laketest.Expect(t, laketest.Open(t, lake, `
prices:
  - {item: dcu_standard, usd: 0.07, region: europe-west9}
  - {item: dcu_standard, usd: 0.05, region: us-central1, from: 2026-12-02}
discounts: [{percent: 20, items: [dcu_premium], platform: dataproc_batch, until: "2026-12-02"}]
rates: [{platform: yarn, core_hour: 0.1, gb_hour: 0.01}]`),
		fmt.Sprintf(query, "name in ('later', 'premium', 'session', 'standard', 'unlisted', 'yarn')"),
		"later|standard|0.5|0.04|0.0|true", "premium|premium|0.712|0.04|0.0|true", "session|premium|0.89|0.04|0.0|true",
		"standard|standard|0.6|0.04|0.0|true", "unlisted|standard|0.7|0.04|0.0|true",
		"yarn|NULL|1.1|0.0|0.0|true") // 9 cores and 20 GB for an hour

	for config, want := range map[string]string{
		"prices: [{item: dcu, usd: 1}]":                      `item "dcu" is unknown`,
		"prices: [{item: dcu_standard, price: 1}]":           `line 1: unknown key "price"`,
		"prices: [{item: dcu_standard}]":                     "usd must be given",
		"prices: [{item: dpu_flex, usd: 1, from: 01/02/26}]": `"01/02/26" is no date`,
		"rates: [{platform: glue}]":                          `platform "glue" is unknown`,
		"rates: [{core_hour: 1}]":                            "platform is missing",
		"owners: [{name: '('}]":                              "line 1: error parsing regexp",
		"discount: []":                                       `unknown key "discount"`,
	} {
		path := filepath.Join(laketest.Folder(t, map[string]string{"c.yaml": config}), "c.yaml")
		if _, err := queries.Open(t.Context(), queries.Options{Lake: lake, Config: path}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", config, err, want)
		}
	}
}

func TestBills(t *testing.T) {
	const hour = time.Hour
	row := func(number int, at time.Duration, sku string, cost float64, more object) object {
		billed := object{"service": object{"description": "Dataproc"}, "sku": object{"description": sku},
			"usage_start_time": iso(at), "usage_end_time": iso(at + hour),
			"labels": []object{{"key": "goog-dataproc-batch-uuid", "value": uuidOf(number)}}, "cost": cost, "currency": "USD"}
		for key, value := range more {
			billed[key] = value
		}
		return billed
	}
	const dcu = "Data Compute Unit (milli) Hours"
	session := laketest.Open(t, lakeOf(t, map[string]string{
		"batches.json": batch(1, "whole", hour/2, hour, nil) + batch(2, "first-hour", hour/2, hour, nil) +
			batch(3, "only-shuffle", 0, hour, nil) +
			batch(4, "in-euros", 0, hour, nil) + batch(5, "no-rate", 0, hour, nil),
		"whole": sketch{start: hour / 2, span: hour, executors: 2, properties: onBatch(1)}.log(),
		"billing.json": jsonLines(
			row(1, 0, dcu, 0.3, object{"credits": []object{{"amount": -0.1}}}), row(1, hour, dcu, 0.3, nil),
			row(1, 0, "Shuffle Storage", 0.04, nil),
			row(2, 0, dcu, 0.3, nil), row(3, 0, "Shuffle Storage", 0.04, nil),
			row(4, 0, dcu, 0.4, object{"currency": "EUR", "currency_conversion_rate": 0.8}),
			row(5, 0, dcu, 99, object{"currency": "JPY"}),
			row(99, 0, dcu, 7, nil), row(0, 0, "Analysis", 3,
				object{"service": object{"description": "BigQuery"}, "labels": nil})),
	}), "")
	laketest.Expect(t, session,
		"select name, cost_basis, round(cost_usd, 4), round(shuffle_usd, 4), round(billed_usd, 4), round(reported_usd, "+
			"4) from run_facts order by 1",
		"first-hour|reported|0.64|0.04|0.3|0.64", "in-euros|billed|0.5|0.0|0.5|0.64", "no-rate|reported|0.64|0.04|NULL|0.64",
		"only-shuffle|reported|0.64|0.04|0.04|0.64", "whole|billed|0.54|0.04|0.54|0.64")
	laketest.Expect(t, session, "select service, is_dataproc, cost_usd from unattributed_costs order by 1",
		"BigQuery|false|3.0", "Dataproc|true|7.0")
	// Three nodes of 3.95 DCUs and 400 GB for an hour and 40 s come to $0.7854.
	laketest.Expect(t, session,
		"select basis, run_count, round(estimated_usd, 4), round(total_error, 2) from estimate_errors order by 1",
		"billed|1|0.7854|0.45", "reported|1|0.7854|0.23")
	laketest.Expect(t, session, "select round(sum(cost_usd), 6) from run_nodes", "0.54")
}
