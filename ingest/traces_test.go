package ingest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/embers/embers/internal/laketest"
)

func TestATraceThatIsCutKeepsItsLastCause(t *testing.T) {
	trace := "SparkException: Job aborted" + strings.Repeat("\nCaused by: Wrapper\n\tat a.b(C.java:1)", 5000) +
		"\nCaused by: SQLException: no access to jdbc:mysql://db?password=hunter22\n\tat d.e(F.java:2)"
	log := fmt.Sprintf(`{"Event":"SparkListenerApplicationStart","App ID":"app-1","Timestamp":1790000000000}
{"Event":"SparkListenerJobStart","Job ID":0,"Submission Time":1790000000000}
{"Event":"SparkListenerJobEnd","Job ID":0,"Job Result":{"Result":"JobFailed","Exception":{"Message":%q}}}
`, trace)
	session := laketest.Open(t, laketest.Ingest(t, laketest.Folder(t, map[string]string{"app-1": log})), "")
	for _, text := range []string{"error_message", "brief_trace(error_message, 600)"} {
		laketest.Expect(t, session, `select length(text) < 66000 and not contains(text, 'hunter22')
			and regexp_matches(text, '(?s)^SparkException.*….*Caused by: SQLException: no access.*F.java:2\)$')
			from (select `+text+` as text from jobs)`, "true")
	}
}
