// Package reports writes a lake's report, as static pages that need no network and CSV files, or serves it.
package reports

import (
	"cmp"
	"context"
	"fmt"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/queries"
	"github.com/embers/embers/reports/internal/pages"
	"github.com/embers/embers/reports/internal/publish"
	"github.com/embers/embers/reports/internal/window"
)

// DefaultOut is where the report goes unless [Options] say otherwise.
const DefaultOut = "report"

// Options say what to report on, and where to.
type Options struct {
	// Lake and Config are as in [queries.Options].
	Lake, Config string
	// Out is a folder or a bucket URL. With Run, it may be a file that ends in .html or .htm.
	Out string
	// Since and Until keep to the runs that started in [Since, Until). Each is a date
	// or time in the report's zone, or a span such as 7d back from the window's end.
	// Since may be "all". The default is the 28 days that end with the newest run.
	Since, Until string
	// Month, such as 2026-11, or last or this by the clock, stands for both.
	Month string
	// Where is a SQL condition on the view runs.
	Where string
	// Run asks for only this run's page, as one file that needs no other.
	Run string
	// KeepsResults is as in [queries.Options].
	KeepsResults bool
}

// Validate finds the mistakes that can be told without the lake.
func (o Options) Validate() error {
	if o.Run == "" && publish.IsPage(o.Out) {
		return fmt.Errorf("--out %s names a file, and only --run writes one; name a folder", o.Out)
	}
	return o.window().Validate()
}

func (o Options) window() window.Request {
	return window.Request{Since: o.Since, Until: o.Until, Month: o.Month}
}

// Summary says what was written.
type Summary struct {
	// Index is the page to open.
	Index string `json:"index"`
	// Window says which runs the report covers, in words.
	Window  string  `json:"window"`
	Runs    int64   `json:"runs"`
	CostUSD float64 `json:"cost_usd"`
	// RunsWithoutCost counts the runs whose cost is unknown, and so is not in CostUSD.
	RunsWithoutCost int64 `json:"runs_without_cost"`
	// RunsOutside counts the lake's runs that the window leaves out; with Where, those that pass it.
	RunsOutside int64 `json:"runs_outside"`
	// MayLeaveOutMore tells that Where was tried only on the months that have a statement, which are not all.
	MayLeaveOutMore bool `json:"may_leave_out_more,omitempty"`
	Pages           int  `json:"pages"`
	// Warnings has a line for each owner, label or rule in the config that matches no run.
	Warnings string `json:"warnings,omitempty"`
}

// Write replaces the last report in the same place, or puts one run's page beside it. It deletes
// no file that a report did not write, and the same lake gives the same bytes.
func Write(ctx context.Context, options Options) (Summary, error) {
	settings, err := config.Load(options.Config)
	if err != nil {
		return Summary{}, err
	}
	source := queries.Options{
		Lake: options.Lake, Config: options.Config, KeepsResults: options.KeepsResults, SharesResults: options.Run == "",
	}
	source.Version, err = queries.NewestVersion(ctx, source)
	if err != nil {
		return Summary{}, err
	}
	var site pages.Site
	if options.Run != "" {
		site, err = pages.OneRun(ctx, source, settings, options.Run)
	} else {
		site, err = pages.Fleet(ctx, source, settings, options.window(), options.Where)
	}
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{
		Window: site.Window, Runs: site.Runs, CostUSD: site.CostUSD, RunsWithoutCost: site.RunsWithoutCost,
		RunsOutside: site.RunsOutside, MayLeaveOutMore: site.MayLeaveOutMore, Pages: site.Pages,
		Warnings: site.Warnings,
	}
	switch page := site.Files[publish.Index]; {
	case options.Run == "":
		summary.Index, err = publish.Folder(ctx, cmp.Or(options.Out, DefaultOut), options.Lake, site.Files)
	case options.Out == "" || publish.IsPage(options.Out):
		summary.Index = cmp.Or(options.Out, site.FileName)
		err = publish.Page(ctx, summary.Index, options.Lake, page)
	default:
		summary.Index, err = publish.Beside(ctx, options.Out, options.Lake, site.FileName, page)
	}
	return summary, err
}
