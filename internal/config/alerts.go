package config

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// Alerting holds the settings of alerts.
type Alerting struct {
	Alerts     []Alert `yaml:"alerts" doc:"What [check](alerts.md) watches. Default: all that need no setting."`
	WebhookEnv string  `yaml:"webhook_env" doc:"The environment variable that holds the webhook's URL."`
	Routes     []Route `yaml:"routes" doc:"Other webhooks for some alerts. The first route that fits counts."`
	ReportURL  string  `yaml:"report_url" doc:"Where the report is served, for the links in alerts and digests."`
}

// Route sends the firings that fit all its patterns to a webhook.
type Route struct {
	Alert      string `yaml:"alert" doc:"The names of the alerts, where * stands for anything."`
	Owner      string `yaml:"owner" doc:"The owners, likewise."`
	Project    string `yaml:"project" doc:"The projects, likewise."`
	WebhookEnv string `yaml:"webhook_env" doc:"The environment variable that holds the webhook's URL."`
}

// Alert is a built-in kind with its settings, or else a query whose rows fire it.
type Alert struct {
	Name    string `yaml:"name" doc:"The name that it is remembered by. Default: its kind."`
	Kind    string `yaml:"kind" doc:"A built-in kind. The kind's own settings stand beside it."`
	SQL     string `yaml:"sql" doc:"A query whose rows fire it."`
	File    string `yaml:"file" doc:"A file with that query, relative to the config."`
	Cohort  string `yaml:"cohort" doc:"The only cohorts to watch, where * stands for anything."`
	Owner   string `yaml:"owner" doc:"The only owners to watch, where * stands for anything."`
	Project string `yaml:"project" doc:"The only projects to watch, where * stands for anything."`
	History string `yaml:"history" doc:"How far back it must see [in a large lake](alerts.md#in-a-large-lake), such as 90d."`
	// Settings are the parameters that the kind's file declares.
	Settings map[string]string `yaml:",inline"`
}

// Title is the name that the alert goes by, and is remembered by.
func (a Alert) Title() string { return cmp.Or(a.Name, a.Kind) }

// IsCustom says whether the alert is the user's own SQL.
func (a Alert) IsCustom() bool { return a.SQL != "" || a.File != "" }

var (
	variableName = regexp.MustCompile(`^\w*$`)
	// plainURL has nothing that would end a link in Markdown or a chat.
	plainURL = regexp.MustCompile(`^(https?://[^\s<>()|?#]+)?$`)
)

func (a Alerting) validate() error {
	var problems []error
	if !variableName.MatchString(a.WebhookEnv) {
		problems = append(problems,
			errors.New("webhook_env must be the name of an environment variable; "+
				"the URL itself stays out of the config"))
	}
	if !plainURL.MatchString(a.ReportURL) {
		problems = append(problems, errors.New("report_url must be the http or https address of the report's folder"))
	}
	for i, route := range a.Routes {
		if route.WebhookEnv == "" || !variableName.MatchString(route.WebhookEnv) {
			problems = append(problems,
				fmt.Errorf("routes: entry %d needs webhook_env, the name of an environment variable", i+1))
		}
	}
	for i, alert := range a.Alerts {
		problem := ""
		switch {
		case alert.IsCustom() && (alert.Kind != "" && alert.Kind != "sql" || alert.SQL != "" && alert.File != ""):
			problem = "takes only one of kind, sql and file"
		case !alert.IsCustom() && (alert.Kind == "" || alert.Kind == "sql"):
			problem = "needs a kind, or sql or file"
		case alert.Title() == "":
			problem = "needs a name"
		case slices.ContainsFunc(a.Alerts[:i], func(earlier Alert) bool { return earlier.Title() == alert.Title() }):
			problem = fmt.Sprintf("is called %q, as an earlier one is; give it a name of its own", alert.Title())
		default:
			continue
		}
		problems = append(problems, fmt.Errorf("alerts: entry %d %s", i+1, problem))
	}
	return errors.Join(problems...)
}
