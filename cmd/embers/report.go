package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports"
)

func init() { commands = append(commands, newReportCommand) }

func newReportCommand(shared *sharedFlags) *cobra.Command {
	var options reports.Options
	command := &cobra.Command{
		Use:   "report",
		Short: "Write the HTML report and its CSV files",
		Long: `Write the HTML report and its CSV files.

The pages need no server and no network. They cover the 28 days that end with the
lake's newest run, and replace the last report in the same place. Other files
there are left alone.`,
		Example: `  embers report --since all
  embers report --month 2026-11 --where "owner = 'ml'" --out gs://reports/ml
  embers report --run nightly-join-0412 --out incident.html`,
		Args: cobra.NoArgs,
	}
	format := addReportFlags(command, &options)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := options.Validate(); err != nil {
			return usageError{err}
		}
		summary, err := runReport(command, shared, options)
		if err == nil && format.value == "json" {
			err = writeJSON(command.OutOrStdout(), summary)
		}
		return err
	}
	return command
}

func addReportFlags(command *cobra.Command, options *reports.Options) (format *choice) {
	flags := command.Flags()
	flags.StringVar(&options.Out, "out", "",
		"the folder or bucket URL to write to (default ./report); with --run, also a FILE.html")
	flags.StringVar(&options.Since, "since", "",
		"the window's start: a date, a time, a span back from its end such as 7d, or all (default 28d)")
	flags.StringVar(&options.Until, "until", "",
		"leave out runs that started at or after this date or time (default: end at the newest run)")
	flags.StringVar(&options.Month, "month", "",
		"a calendar month as the window: 2026-11, or last or this by the clock")
	flags.StringVar(&options.Where, "where", "", "keep to the runs that pass this SQL condition on the view runs")
	flags.StringVar(&options.Run, "run", "", "write only this run's page, as one file (default ./NAME.html)")
	command.MarkFlagsMutuallyExclusive("run", "month", "since")
	command.MarkFlagsMutuallyExclusive("run", "month", "until")
	command.MarkFlagsMutuallyExclusive("run", "where")
	return addChoice(command, "format", "how to print the summary", "text", "json")
}

// runReport shows a one-line summary on stderr.
func runReport(command *cobra.Command, shared *sharedFlags, options reports.Options) (reports.Summary, error) {
	options.Lake, options.Config = shared.lake, shared.config
	options.KeepsResults = !shared.noCache
	summary, err := reports.Write(command.Context(), options)
	if err != nil {
		return summary, err
	}
	for warning := range strings.Lines(summary.Warnings) {
		fmt.Fprintln(command.ErrOrStderr(), "warning:", units.Printable(strings.TrimSpace(warning)))
	}
	cost := units.USD(summary.CostUSD)
	if summary.CostUSD == 0 && summary.RunsWithoutCost > 0 {
		cost = "cost unknown"
	}
	line := fmt.Sprintf("Wrote %s: %s, %s, %s.", summary.Index, units.Plural(summary.Runs, "run"), cost, summary.Window)
	if summary.RunsOutside > 0 {
		runs := units.Plural(summary.RunsOutside, "run")
		if summary.MayLeaveOutMore {
			runs = "at least " + runs
		}
		line += fmt.Sprintf(" The window leaves out %s; --since all takes in every run.", runs)
	}
	fmt.Fprintln(command.ErrOrStderr(), units.Printable(line))
	return summary, nil
}
