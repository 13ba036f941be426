package pages

import (
	"cmp"
	"fmt"
	"net/url"

	"github.com/embers/embers/internal/pagename"
	"github.com/embers/embers/reports/internal/view"
)

// choosePages decides which runs and cohorts get a page, before anything links to one.
func (r *report) choosePages() {
	r.pagedRuns, r.pagedCohorts = map[string]string{}, map[string]string{}
	for _, run := range r.query("runs/chosen", r.settings.Report.MaxRunPages()) {
		r.pagedRuns[run.Text("run_id")] = pagename.Run(run.Text("name"), run.Text("run_id"))
	}
	for _, row := range r.query("runs/chosen_cohorts", r.settings.Report.MaxCohortPages()) {
		r.pagedCohorts[row.Text("cohort")] = "cohorts/" + pagename.File(row.Text("cohort"), row.Text("cohort"))
	}
}

// served is the link to an address of the server: this one, or that of the config. It is empty if there is none.
func (r *report) served(address string) string {
	if r.request != nil {
		return address
	}
	return when(r.settings.ServerURL != "", r.settings.Server()+address)
}

// runPage is where the page of a row's run_id is, if anywhere.
func (r *report) runPage(row view.Row) string {
	runID := row.Text("run_id")
	return when(runID != "", cmp.Or(r.pagedRuns[runID], r.served(pagename.ServedRun(runID))))
}

// runLink leads to the page of a row's run_id, or else to the command that opens it.
func (r *report) runLink(row view.Row) string {
	runID := row.Text("run_id")
	return when(runID != "", cmp.Or(r.runPage(row), openerPath+"#run="+url.QueryEscape(runID)))
}

// cohortLink leads to the page of a row's cohort. Like all links, it is empty if there is none.
func (r *report) cohortLink(row view.Row) string {
	cohort := row.Text("cohort")
	return when(cohort != "", cmp.Or(r.pagedCohorts[cohort], r.served(cohortAddress(cohort))))
}

func cohortAddress(cohort string) string { return "cohort.html?name=" + url.QueryEscape(cohort) }

// stageLink leads to a finding's stage, which its run's page always shows in full.
func (r *report) stageLink(finding view.Row) string {
	if page := r.runPage(finding); page != "" && finding.Has("stage_id") {
		return page + "#" + stageAnchor(finding)
	}
	return ""
}

// tasksLink leads to the server's page of a stage, which has all its tasks.
func (r *report) tasksLink(stage view.Row) string {
	return r.served("stage.html?" + url.Values{
		"run": {stage.Text("run_id")}, "app": {stage.Text("app_key")}, "stage": {stage.Text("stage_id")},
		"attempt": {stage.Text("stage_attempt")},
	}.Encode())
}

// planLink leads to the server's page of a run, with the plan of a row's execution_id drawn.
func (r *report) planLink(row view.Row) string {
	page := pagename.ServedRun(row.Text("run_id")) + "&query=" + row.Text("execution_id")
	return r.served(page + "#" + queryAnchor(row))
}

// runPartLink leads to the server's list of all of a run's stages or logs.
func (r *report) runPartLink(part string, run view.Row) string {
	return r.served(part + ".html?run=" + url.QueryEscape(run.Text("run_id")))
}

// stageAnchor names a stage attempt by a row's app_key, stage_id and stage_attempt.
func stageAnchor(row view.Row) string {
	return fmt.Sprintf("stage-%s-%.0f-%s", row.Text("stage_id"), row.Number("stage_attempt"), appSuffix(row))
}

func queryAnchor(row view.Row) string {
	return "query-" + row.Text("execution_id") + "-" + appSuffix(row)
}

// appSuffix tells apart the applications of one run, by the hash that ends their keys.
func appSuffix(row view.Row) string {
	key := row.Text("app_key")
	return key[max(len(key)-4, 0):]
}

func (r *report) runColumn() view.Column { return view.Col("name", "Run").Link(r.runLink) }

func (r *report) cohortColumn() view.Column { return view.Col("cohort", "Cohort").Link(r.cohortLink) }
