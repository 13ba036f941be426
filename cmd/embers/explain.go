package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/embers/embers/advice"
	"github.com/embers/embers/ingest"
	"github.com/embers/embers/internal/scratch"
)

func init() { commands = append(commands, newExplainCommand) }

func newExplainCommand(shared *sharedFlags) *cobra.Command {
	var from []string
	command := &cobra.Command{
		Use:   "explain [RUN]",
		Short: "Show one run's outcome, its cost, where its time went and what to do",
		Long: `Show one run's outcome, its cost, where its time went and what to do.

RUN is a run id, batch id, application id, a unique prefix of one, or a cohort for its
latest run. With --from the run is read from there, no lake is used, and RUN is needed
only to choose among several.`,
		Example: `  embers explain orders-enrich-20261201
  embers explain --from app-20261225171305-0002.zstd`,
		Args: cobra.MaximumNArgs(1),
	}
	command.Flags().StringArrayVar(&from, "from", nil,
		"a log that is in no lake: any source that ingest takes; may be repeated")
	format := addChoice(command, "format", "how to print the explanation", "text", "json")
	command.RunE = func(command *cobra.Command, args []string) error {
		run, flags := strings.Join(args, ""), *shared
		if run == "" && len(from) == 0 {
			return usagef("name a run, or a log with --from")
		}
		var summary ingest.Summary
		if len(from) > 0 {
			lake, err := scratch.Folder("", "explain")
			if err != nil {
				return err
			}
			defer func() { _ = lake.Close() }()
			flags.lake, flags.noCache = lake.Path, true
			summary, err = runIngest(command, &flags, ingest.Options{Sources: from})
			if err != nil {
				return err
			}
		}
		options := flags.queryOptions()
		options.IsThrowaway = len(from) > 0
		explanation, err := advice.Explain(command.Context(), options, run)
		if err == nil {
			err = printAdvice(command, format, explanation)
		}
		if err != nil {
			return err
		}
		return damageOf(summary)
	}
	return command
}
