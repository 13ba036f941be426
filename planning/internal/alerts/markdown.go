package alerts

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/planning/internal/notify"
)

// maxLines keeps a page or a chat message short. JSON has everything.
const maxLines = 10

// bullets lists the first lines, as far as there is room, and counts the rest.
func bullets(lines []string, bullet string, room int) string {
	var list strings.Builder
	for i, line := range lines {
		room -= utf8.RuneCountInString(line) + len(" \n") + 1
		if i == maxLines || room < 0 {
			fmt.Fprintf(&list, "%s and %d more; see embers check --no-send --format json\n", bullet, len(lines)-i)
			break
		}
		fmt.Fprintf(&list, "%s %s\n", bullet, line)
	}
	return list.String()
}

// notices returns what an alert has to tell, its own failure first.
func (o Outcome) notices() []Firing {
	if o.Error == "" {
		return o.Firings
	}
	cause, _, _ := strings.Cut(o.Error, "\n")
	return slices.Concat([]Firing{{Key: cause, Message: "Could not be checked: " + cause}}, o.Firings)
}

// WriteMarkdown writes a short page of all that fires or has recovered.
func (r *Report) WriteMarkdown(out io.Writer) error {
	var sections strings.Builder
	var quiet, recovered []string
	fired := 0
	for _, outcome := range r.Alerts {
		var lines []string
		for _, notice := range outcome.notices() {
			lines = append(lines, notify.Markdown(notice.Message, notice.Link))
		}
		for _, mended := range outcome.Recovered {
			recovered = append(recovered, notify.Markdown(mended.Message, mended.Link))
		}
		name := notify.Markdown(outcome.Name, "")
		fired += min(len(outcome.Firings), 1)
		if lines == nil {
			quiet = append(quiet, name)
		} else {
			fmt.Fprintf(&sections, "\n## %s\n\n%s", name, bullets(lines, "-", math.MaxInt))
		}
	}
	if recovered != nil {
		fmt.Fprintf(&sections, "\n## Recovered\n\n%s", bullets(recovered, "-", math.MaxInt))
	}
	if quiet != nil {
		fmt.Fprintf(&sections, "\nQuiet: %s.\n", strings.Join(quiet, ", "))
	}
	if !r.RunsSince.IsZero() {
		fmt.Fprintf(&sections, "\nThe lake is large, so the built-in alerts go by the runs since %s.\n",
			r.RunsSince.Format(time.DateOnly))
	}
	_, err := fmt.Fprintf(out, "# embers: %d of %s fired at %s\n%s",
		fired, units.Plural(int64(len(r.Alerts)), "alert"), r.clock(), &sections)
	return err
}

func (r *Report) clock() string { return r.CheckedAt.Format("2006-01-02 15:04 UTC") }
