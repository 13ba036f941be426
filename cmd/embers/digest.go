package main

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/planning"
)

func init() { commands = append(commands, newDigestCommand) }

func newDigestCommand(shared *sharedFlags) *cobra.Command {
	var options planning.DigestOptions
	command := &cobra.Command{
		Use:   "digest",
		Short: "Sum up an owner's week: cost, failures, fixes and savings",
		Long: `Sum up a week on one screen: its cost and why that moved, its failures, what to
fix first, and the savings that fixes have brought.

With --send, it sends each digest of the config whose latest week has not been sent.`,
		Example: `  embers digest --owner finance
  embers digest --project shop-prod --until 2026-12-21 --format html --output week.html
  embers digest --send`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.StringVar(&options.Owner, "owner", "", "only this owner's runs; * stands for anything")
	flags.StringVar(&options.Project, "project", "", "only this project's runs; * stands for anything")
	flags.Var(timeFlag{&options.Until}, "until",
		"the week's end (default: the end of the newest run's day); with --send, the clock")
	output := flags.String("output", "", "write to this file, not to standard output")
	mustSend := flags.Bool("send", false, "send the digests of the config that are due")
	format := addChoice(command, "format", "how to write the digest", "markdown", "html", "json")
	for _, name := range []string{"owner", "project", "output", "format"} {
		command.MarkFlagsMutuallyExclusive("send", name)
	}
	command.RunE = func(command *cobra.Command, _ []string) error {
		if *mustSend {
			_, err := sendDigests(command, shared, cmp.Or(options.Until, time.Now()))
			return err
		}
		options.Lake, options.Config, options.KeepsResults = shared.lake, shared.config, !shared.noCache
		week, err := planning.SumUpWeek(command.Context(), options)
		if err != nil {
			return err
		}
		return shared.writeResult(command, *output, map[string]func(io.Writer) error{
			"markdown": week.WriteMarkdown,
			"html":     week.WriteHTML,
			"json":     func(out io.Writer) error { return writeJSON(out, week) },
		}[format.value])
	}
	return command
}

// sendDigests shows a one-line summary on stderr.
func sendDigests(command *cobra.Command, shared *sharedFlags, now time.Time) (planning.DigestDelivery, error) {
	delivery, err := planning.SendDigests(command.Context(), shared.queryOptions(), now)
	if err != nil {
		return delivery, err
	}
	command.PrintErrln(delivery)
	if delivery.Error != "" {
		err = errors.New(units.PrintableLines(delivery.Error))
	}
	return delivery, err
}
