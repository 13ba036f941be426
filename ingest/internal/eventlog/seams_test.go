package eventlog_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/embers/embers/schema"
)

func TestALogJoinedToACutOneDoesNotLengthenIt(t *testing.T) {
	first, second := logOf(t, "skewed-join"), logOf(t, "python-error")
	cut := first[:bytes.LastIndexByte(first[:len(first)/2], '\n')+20]
	alone, apps := rowsOf[schema.App](read(t, cut))[0], rowsOf[schema.App](read(t, slices.Concat(cut, second)))
	if len(apps) != 2 || !apps[0].LastEventAt.Equal(alone.LastEventAt) ||
		apps[1].AppKey != rowsOf[schema.App](read(t, second))[0].AppKey {
		t.Errorf("got %+v", apps)
	}
}

func TestJoinedLogsWithNoFirstLineKeepTheirSettings(t *testing.T) {
	headless := func(name string) []byte {
		log := logOf(t, name)
		return log[bytes.Index(log, []byte(`{"Event":"SparkListenerBlockManagerAdded"`)):]
	}
	first, second := headless("skewed-join"), headless("python-error")
	want := slices.Sorted(slices.Values(slices.Concat(read(t, first).printed(), read(t, second).printed())))
	if got := read(t, slices.Concat(first, second)).printed(); !slices.Equal(got, want) {
		t.Errorf("joined they give %d rows, and apart %d others", len(got), len(want))
	}
}

func TestAStaleCopyOfARolledPartIsPassedOver(t *testing.T) {
	lines := slices.Collect(bytes.Lines(logOf(t, "skewed-join")))[1:]
	part := func(number int, lines [][]byte) []byte {
		return fmt.Appendf(nil,
			`{"Event":"DBCEventLoggingListenerMetadata","Rollover Number":%d,"SparkContext Id":7}`+"\n%s",
			number, bytes.Join(lines, nil))
	}
	whole := slices.Concat(part(0, lines[:10]), part(1, lines[10:]))
	if !slices.Equal(read(t, slices.Concat(whole, part(1, lines[10:len(lines)/2]))).printed(),
		read(t, whole).printed()) {
		t.Error("the copy changed the rows")
	}
}

// The reader reuses memory and remembers values from one log to the next.
func TestALogTakesNothingFromTheOneBefore(t *testing.T) {
	const log = `{"Event":"SparkListenerLogStart","Spark Version":"3.5.1"}
{"Event":"SparkListenerEnvironmentUpdate","Spark Properties":{"spark.master":%q,"spark.only.%d":"x"},"Hadoop Properties":%s}
{"Event":"SparkListenerApplicationStart","App ID":"application_1_%[2]d","Timestamp":1700000000000}
{"Event":"org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart","executionId":0,"sparkPlanInfo":{"nodeName":"Sort","metrics":[{"name":"time","accumulatorId":1,"metricType":%[4]q}]}}
{"Event":"org.apache.spark.sql.execution.ui.SparkListenerDriverAccumUpdates","executionId":0,"accumUpdates":[[1,5]]}
`
	tests := []struct{ master, hadoop, metricType, wantHost, wantUnit string }{
		{"yarn", `{"yarn.resourcemanager.hostname":"a-m"}`, "timing", "a-m", "ms"},
		{"yarn", `{"yarn.resourcemanager.hostname":"a-m"}`, "nsTiming", "a-m", "ns"},
		{"local", `{"yarn.resourcemanager.hostname":"a-m"}`, "sum", "", ""},
		{"yarn", `{"yarn.resourcemanager.hostname":"b-m"}`, "timing", "b-m", "ms"},
		{"yarn", `{}`, "timing", "", "ms"},
	}
	var joined []byte
	for i, test := range tests {
		joined = fmt.Appendf(joined, log, test.master, i, test.hadoop, test.metricType)
	}
	rows := read(t, joined)
	for i, test := range tests {
		host := rowsOf[schema.App](rows)[i].Environment["yarn.resourcemanager.hostname"]
		unit := rowsOf[schema.PlanNode](rows)[i].MetricUnits["time"]
		if host != test.wantHost || unit != test.wantUnit {
			t.Errorf("%+v gave the host %q and the unit %q", test, host, unit)
		}
	}
	if properties := rowsOf[schema.Property](rows); len(properties) != 2*len(tests) {
		t.Errorf("each log has two properties, but they gave %v", properties)
	}
}
