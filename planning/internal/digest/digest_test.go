package digest

import (
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"google.golang.org/api/dataproc/v1"

	"github.com/embers/embers/internal/cloudtest"
	"github.com/embers/embers/internal/laketest"
	"github.com/embers/embers/queries"
)

func december(day, hour int) time.Time { return time.Date(2026, 12, day, hour, 0, 0, 0, time.UTC) }

// twoWeeks end on Sunday the 20th. An hour costs $0.72.
func twoWeeks(t *testing.T) string {
	var batches []*dataproc.Batch
	add := func(project, job, state string, start time.Time, hours int) *dataproc.Batch {
		batches = append(batches, cloudtest.Batch(project, job, state, start, time.Duration(hours)*time.Hour))
		return batches[len(batches)-1]
	}
	for day := 7; day <= 20; day++ {
		add("prod", "slower", "SUCCEEDED", december(day, 1), 1+2*(day/14))
		add("prod", "oftener", "SUCCEEDED", december(day, 1), 1)
		if day >= 14 {
			add("prod", "oftener", "SUCCEEDED", december(day, 9), 1)
		}
	}
	add("dev", "slower", "SUCCEEDED", december(15, 1), 9)
	add("prod", "ledger", "FAILED", december(19, 1), 1).StateMessage = "KeyError: <script>alert(1)</script> <!channel>"
	return laketest.Ingest(t, cloudtest.Export(t, batches...))
}

func markdownOf(t *testing.T, options Options) string {
	t.Helper()
	var text strings.Builder
	made, err := OfLake(t.Context(), options)
	if err == nil {
		err = made.WriteMarkdown(&text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func expectAll(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("there is no %s in:\n%s", pattern, text)
		}
	}
}

func TestAWeek(t *testing.T) {
	lake := twoWeeks(t)
	expectAll(t, markdownOf(t, Options{Lake: lake, Owner: "finance", Project: "prod"}),
		`^# The week of finance in prod, 2026-12-14 to 2026-12-20\n\n`+
			`22 runs, of which 1 failed\. They cost \$25\.92, against \$10\.08 the week before \(\+\$15\.84\)\.`,
		`\n- slower cost \$10\.08 more\. A run went from 1 h 0 min to 3 h 0 min.*\n`+
			`- oftener cost \$5\.04 more\. It had 14 runs, against 7\.\n- ledger cost \$0\.72 more\. It did not run`,
		`ledger had 1 failure, which cost \$0\.72, and has not succeeded since\..* \\<script\\>`)
	_, err := OfLake(t.Context(), Options{Lake: lake, Owner: "fniance"})
	expectAll(t, fmt.Sprint(err), "fniance has no run")
}

func TestFixesAndSavings(t *testing.T) {
	lake := laketest.Ingest(t, laketest.Testdata("fleet"))
	expectAll(t, markdownOf(t, Options{Lake: lake, Owner: "unassigned"}),
		`- employees-export has had no single_task since 2026-12-14, and costs \$3\d\.\d+ a month less; \$3\d`)
	text := markdownOf(t, Options{Lake: lake, Owner: "commerce"})
	expectAll(t, text, `## What to fix first\n\n- inventory.rollup: fixing idle_cluster .*\n`+
		`- partner-sync .* saves \$[\d.]+ a month.*\n- orders-enrich`)
	if strings.Contains(text, "employees-export") {
		t.Errorf("it has another owner's job:\n%s", text)
	}
}

func TestEachReaderGetsEachWeekOnce(t *testing.T) {
	server, letters := cloudtest.StartMail(t, "right")
	posts := cloudtest.StartWebhook(t, "CHAT")
	lake := queries.Options{Lake: twoWeeks(t), Config: filepath.Join(laketest.Folder(t, map[string]string{"c": `
report_url: https://report.example.com
server_url: https://embers.example.com/
digests: [{owner: finance, to: [finance@example.com], webhook_env: CHAT}]
mail: {server: "` + server + `", tls: none, from: embers@example.com, user: embers, password_env: PASSWORD}`}), "c")}
	send := func(now time.Time, password, want string) {
		t.Helper()
		t.Setenv("PASSWORD", password)
		delivery, err := SendDue(t.Context(), lake, now)
		expectAll(t, fmt.Sprint(delivery, " ", delivery.Error, err), want)
	}
	send(december(21, 6), "wrong", `1 sent, 0 sent before, 1 waiting\. the mail to finance@example.com failed`)
	expectAll(t, strings.Join(posts.Take(), "|"),
		`^\*The week of finance, 2026-12-14 to 2026-12-20\*\n`, `‹!channel›`)
	send(december(22, 6), "right", `1 sent, 1 sent before, 0 waiting`)
	send(december(27, 6), "right", `0 sent, 2 sent before`)
	got := letters.Take()
	if len(got) != 1 || len(posts) != 0 {
		t.Fatalf("%d mails, and %d more posts", len(got), len(posts))
	}
	parts := partsOf(t, got[0])
	expectAll(t, parts["text/plain"], `^# The week of finance`)
	expectAll(t, parts["text/html"], `&lt;script&gt;`, `<a href="https://embers.example.com/run\.html\?id=[0-9a-f-]{36}"`)
	if strings.Contains(parts["text/html"], "<script") {
		t.Error("the mail has a script")
	}
	send(december(28, 6), "right", `2 sent, 0 sent before`)
}

// partsOf returns a mail's bodies by their types.
func partsOf(t *testing.T, raw string) map[string]string {
	message, err := mail.ReadMessage(strings.NewReader(raw))
	if err != nil {
		t.Fatal(err)
	}
	_, parameters, _ := mime.ParseMediaType(message.Header.Get("Content-Type"))
	parts, reader := map[string]string{}, multipart.NewReader(message.Body, parameters["boundary"])
	for part, err := reader.NextPart(); err == nil; part, err = reader.NextPart() {
		kind, _, _ := mime.ParseMediaType(part.Header.Get("Content-Type"))
		body, _ := io.ReadAll(part)
		parts[kind] = string(body)
	}
	return parts
}

func TestALargeLakeIsReadNoFurtherBackThanItMust(t *testing.T) {
	lake := twoWeeks(t)
	before := markdownOf(t, Options{Lake: lake})
	if err := laketest.Crowd(t.Context(), lake, december(1, 0).AddDate(0, -1, 0)); err != nil {
		t.Fatal(err)
	}
	if after := markdownOf(t, Options{Lake: lake}); after != before {
		t.Errorf("older runs changed\n%s\nto\n%s", before, after)
	}
	_, err := OfLake(t.Context(), Options{Lake: lake, Owner: "nobody"})
	if err == nil || !strings.Contains(err.Error(), "no run in the 42 days before 2026-12-21") {
		t.Errorf("got %v", err)
	}
}
