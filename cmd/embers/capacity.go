package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/embers/embers/planning"
)

func init() { commands = append(commands, newCapacityCommand) }

func newCapacityCommand(shared *sharedFlags) *cobra.Command {
	var options planning.CapacityOptions
	command := &cobra.Command{
		Use:   "capacity",
		Short: "Review peaks, and forecast when a quota or budget is reached",
		Long: `Review peaks, and forecast when a quota or budget is reached.

Prints concurrent peaks against the config's quotas, who makes them and which
start times to move; spend and peaks for 3, 6 and 12 months; and scenarios.
Peaks are of the 28 days that end with the newest run. Forecasts learn from up
to a year, and need 14 whole days.

In embers.yaml:
  quotas:  [{project: my-project, region: us-central1, vcpus: 200}]
  budgets: [{monthly_usd: 5000}]`,
		Example: `  embers capacity
  embers capacity --since 2026-10-01 --growth 30 --commit-hourly 4 --discount 20
  embers capacity --format json | jq .limits`,
		Args: cobra.NoArgs,
	}
	flags, scenarios := command.Flags(), &options.Scenarios
	flags.Var(timeFlag{&options.Since}, "since",
		"review the runs from this date, time or span back from the clock, or all")
	flags.Var(timeFlag{&options.Until}, "until",
		"review and forecast as of this date or time (default: the newest run)")
	flags.Var(numberFlag{&scenarios.GrowthPercent}, "growth", "scenario: data grows by this many percent (default 50)")
	flags.Var(numberFlag{&scenarios.TopFixes}, "fixes", "scenario: this many of the top fixes are applied (default 5)")
	flags.Var(numberFlag{&scenarios.CommitHourlyUSD}, "commit-hourly",
		"scenario: commit these dollars an hour (default: what saves most)")
	flags.Var(numberFlag{&scenarios.CommitMonthlyUSD}, "commit-monthly",
		"scenario: commit these dollars a month instead")
	flags.Var(numberFlag{&scenarios.DiscountPercent}, "discount",
		"scenario: the commitment's discount, in percent (default 20)")
	format := addChoice(command, "format", "how to print the review", "text", "json")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := scenarios.Check(); err != nil {
			return usageError{err}
		}
		lake := shared.queryOptions()
		lake.Since, lake.Until = options.Since, options.Until
		options.Options, options.HasSince = lake, flags.Changed("since")
		review, err := planning.Capacity(command.Context(), options)
		if err != nil {
			return err
		}
		if format.value == "json" {
			return writeJSON(command.OutOrStdout(), review)
		}
		return review.Print(command.OutOrStdout())
	}
	return command
}

// numberFlag stays nil unless it is given. A percent sign may follow the number.
type numberFlag struct{ number **float64 }

func (numberFlag) String() string { return "" }

func (numberFlag) Type() string { return "number" }

func (n numberFlag) Set(text string) error {
	number, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil {
		return errors.New("it must be a number, such as 20 or 2.5")
	}
	*n.number = &number
	return nil
}
