package main

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/planning"
)

func init() { commands = append(commands, newCheckCommand) }

func newCheckCommand(shared *sharedFlags) *cobra.Command {
	var options planning.CheckOptions
	var output, metrics string
	command := &cobra.Command{
		Use:   "check",
		Short: "Evaluate the alerts, and send the new ones",
		Long: `Evaluates the alerts of the config or, if it has none, every kind that needs no
setting, and prints a digest. If $` + planning.DefaultWebhookEnv + ` holds a Slack or Google Chat
webhook, what has not been sent before is sent to it.

Exit codes: 4 an alert fired; else 1 if an alert or the delivery failed; else 0.`,
		Example: `  embers check
  embers check --now 2026-12-01T07:00:00Z --no-send
  embers check --metrics /var/lib/node_exporter/embers.prom`,
		Args: cobra.NoArgs,
	}
	format := addChoice(command, "format", "how to write the outcome", "markdown", "json", "prometheus")
	command.Flags().Var(timeFlag{&options.Now}, "now", "check as of this time, not by the clock")
	command.Flags().BoolVar(&options.NoSend, "no-send", false, "send nothing, and remember nothing")
	command.Flags().StringVar(&output, "output", "", "write to this file, not to standard output")
	command.Flags().StringVar(&metrics, "metrics", "", "also write Prometheus metrics to this file")
	command.RunE = func(command *cobra.Command, _ []string) error {
		options.Lake, options.Config, options.KeepsResults = shared.lake, shared.config, !shared.noCache
		options.WithMetrics = metrics != "" || format.value == "prometheus"
		if options.Now.IsZero() {
			options.Now = time.Now().Truncate(time.Second)
		}
		report, err := planning.Check(command.Context(), options)
		if err != nil {
			return err
		}
		write := map[string]func(io.Writer) error{
			"markdown":   report.WriteMarkdown,
			"json":       func(out io.Writer) error { return writeJSON(out, report) },
			"prometheus": report.WritePrometheus,
		}
		err = shared.writeResult(command, output, write[format.value])
		if err == nil && metrics != "" {
			err = shared.writeResult(command, metrics, report.WritePrometheus)
		}
		return cmp.Or(err, concludeCheck(command.ErrOrStderr(), report))
	}
	return command
}

func concludeCheck(errOut io.Writer, report *planning.CheckReport) error {
	if report.Delivery != nil {
		fmt.Fprintln(errOut, report.Delivery)
	}
	problems := report.Problems()
	for _, problem := range problems {
		fmt.Fprintln(errOut, "embers:", units.PrintableLines(problem.Error()))
	}
	switch {
	case report.HasFired():
		return exitCode(exitAlert)
	case problems != nil:
		return exitCode(exitFailed)
	}
	return nil
}
