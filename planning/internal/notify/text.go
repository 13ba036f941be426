// Package notify sends messages to people by webhook and mail, and keeps text from logs plain in them.
package notify

import (
	"context"
	"regexp"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/pagename"
	"github.com/embers/embers/internal/units"
)

// maxLineWidth keeps a message short. JSON has everything.
const maxLineWidth = 480

// ShortLine keeps text to one line of bounded width.
func ShortLine(text string) string {
	return runewidth.Truncate(units.Printable(text), maxLineWidth, "…")
}

// markup finds what Markdown would act on. An underscore within a word is plain.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>|~&#]|\\b_+|_+\\b")

// Markdown writes a [ShortLine] and its link, if it has one.
func Markdown(text, link string) string {
	line := markup.ReplaceAllStringFunc(ShortLine(text), func(marks string) string {
		return `\` + strings.Join(strings.Split(marks, ""), `\`)
	})
	if link != "" {
		line += " ([page](" + link + "))"
	}
	return line
}

// Slack and Google Chat read <...> as a link or a mention of everyone, and they
// share no way to escape it, so marks give way to look-alikes.
var chatMarks = strings.NewReplacer("<", "‹", ">", "›", "*", "∗", "`", "ˋ", "~", "∼")

// Chat is [Markdown] for a webhook.
func Chat(text, link string) string {
	line := chatMarks.Replace(ShortLine(text))
	if link != "" {
		line += " <" + link + "|page>"
	}
	return line
}

// RunLinks returns the address of each run's page, by its id. A server has a page for every run, and so comes
// before the report. With neither to link to, it has none.
func RunLinks(ctx context.Context, session duck.Querier, settings config.Config) (map[string]string, error) {
	if settings.ServerURL == "" && settings.ReportURL == "" {
		return nil, nil
	}
	runs, err := duck.Collect[struct{ RunID, Name string }](ctx, session,
		"select run_id, name from run_facts qualify started_at > max(started_at) over () - interval 28 day")
	links := map[string]string{}
	for _, run := range runs {
		if settings.ServerURL != "" {
			links[run.RunID] = settings.Server() + pagename.ServedRun(run.RunID)
		} else {
			links[run.RunID] = strings.TrimSuffix(settings.ReportURL, "/") + "/" + pagename.Run(run.Name, run.RunID)
		}
	}
	return links, err
}
