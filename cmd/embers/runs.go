package main

import (
	"errors"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/embers/embers/advice"
	"github.com/embers/embers/queries"
)

func init() { commands = append(commands, newRunsCommand) }

var statuses = []string{"succeeded", "failed", "cancelled", "running", "unknown"}

// runFlags choose runs.
type runFlags struct {
	filter advice.RunFilter
	window queries.Options
}

func addRunFlags(command *cobra.Command) *runFlags {
	chosen, flags := &runFlags{}, command.Flags()
	flags.StringSliceVar(&chosen.filter.Statuses, "status", nil, "only runs that are "+strings.Join(statuses, ", or "))
	flags.StringVar(&chosen.filter.Cohort, "cohort", "", "only this cohort's runs; * stands for anything")
	flags.StringVar(&chosen.filter.Owner, "owner", "", "only this owner's runs; * stands for anything")
	flags.StringVar(&chosen.filter.Project, "project", "", "only this project's runs; * stands for anything")
	flags.Var(timeFlag{&chosen.window.Since}, "since", "only runs that started at or after this: 2026-12-01, or 2d ago")
	flags.Var(timeFlag{&chosen.window.Until}, "until", "only runs that started before this")
	return chosen
}

// lake returns the lake with the window, or the mistake in the flags.
func (r *runFlags) lake(shared *sharedFlags) (queries.Options, error) {
	options := shared.queryOptions()
	options.Since, options.Until = r.window.Since, r.window.Until
	for _, status := range r.filter.Statuses {
		if !slices.Contains(statuses, status) {
			return options, usagef("--status %q must be one of %s", status, strings.Join(statuses, ", "))
		}
	}
	if !options.Until.IsZero() && !options.Since.Before(options.Until) {
		return options, usagef("--since must be before --until")
	}
	return options, nil
}

func newRunsCommand(shared *sharedFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "runs",
		Short: "List runs, newest first",
		Long: `List runs, newest first. The table shows the newest 50; json and csv have every
run, with all the columns of the view runs.`,
		Example: `  embers runs --status failed --since 12h
  embers runs --cohort 'daily-*' --project shop-prod --format json`,
		Args: cobra.NoArgs,
	}
	chosen := addRunFlags(command)
	limit := command.Flags().Uint16("limit", 50, "list at most this many, or with 0 all")
	format := addChoice(command, "format", "how to print the runs", "table", "json", "csv")
	command.RunE = func(command *cobra.Command, _ []string) error {
		lake, err := chosen.lake(shared)
		if err != nil {
			return err
		}
		if format.value != "table" && !command.Flags().Changed("limit") {
			*limit = 0
		}
		mayNarrow := format.value == "table" && *limit > 0 && !command.Flags().Changed("since") && lake.Until.IsZero()
		if mayNarrow {
			if lake.Since, err = queries.RecentStart(command.Context(), lake); err != nil {
				return err
			}
		}
		// A closed pipe then ends in an error, and what was spilled is removed.
		signal.Ignore(syscall.SIGPIPE)
		leftOut, err := advice.Runs(command.Context(), command.OutOrStdout(), lake,
			chosen.filter, int(*limit), format.value)
		if errors.Is(err, syscall.EPIPE) {
			return nil
		}
		if mayNarrow && !lake.Since.IsZero() {
			command.PrintErrf("The lake is large, so these are the newest runs since %s; --since reaches further back, "+
				"and --limit 0 lists them all.\n", lake.Since.Format(time.DateOnly))
		} else if leftOut > 0 {
			command.PrintErrf("%d older runs are left out; --limit 0 lists them all.\n", leftOut)
		}
		return err
	}
	return command
}
