package main

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/embers/embers/collect"
	"github.com/embers/embers/ingest"
	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/planning"
	"github.com/embers/embers/reports"
)

func init() { commands = append(commands, newNightlyCommand) }

// night has the settings that the steps share. Each step returns its summary, and its exit code as an error.
type night struct {
	command  *cobra.Command
	shared   *sharedFlags
	settings config.Config
	now      time.Time
	noSend   bool
}

func newNightlyCommand(shared *sharedFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "nightly",
		Short: "Collect, ingest, report, check and send the digests, as the config says",
		Long: `Collect, ingest, report, export, check and send the digests, as the config says.

A step that fails stops no other, and the next night makes up for it.
Exit codes: 1 a step failed; else 3 a part was not collected, or a source was
damaged; else 4 an alert fired; else 0.`,
		Example: `  embers nightly
  embers nightly --config /etc/embers/embers.yaml --alerts-ok`,
		Args: cobra.NoArgs,
	}
	n := &night{command: command, shared: shared}
	command.Flags().Var(timeFlag{&n.now}, "now", "run as of this time, not by the clock")
	command.Flags().BoolVar(&n.noSend, "no-send", false, "send no alert and no digest")
	alertsAreOK := command.Flags().Bool("alerts-ok", false, "exit with 0, not 4, if an alert fired")
	format := addChoice(command, "format", "how to print the outcome", "text", "json")
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		n.settings, err = config.Load(shared.config)
		if err != nil {
			return err
		}
		if n.settings.Collect.IsEmpty() && len(n.settings.Nightly.Sources) == 0 {
			return errors.New("the config has nothing under collect or nightly.sources; 'embers init' writes one")
		}
		n.now = cmp.Or(n.now, time.Now().Truncate(time.Second))
		summaries, codes := n.run()
		if format.value == "json" {
			err = writeJSON(command.OutOrStdout(), summaries)
		} else if alerts, ok := summaries["check"].(*planning.CheckReport); ok {
			err = alerts.WriteMarkdown(command.OutOrStdout())
		}
		if len(codes) > 0 && (slices.Min(codes) != exitAlert || !*alertsAreOK) {
			err = cmp.Or(err, error(slices.Min(codes)))
		}
		return cmp.Or(command.Context().Err(), err)
	}
	return command
}

func (n *night) run() (summaries map[string]any, codes []exitCode) {
	summaries = map[string]any{}
	for _, step := range []struct {
		name     string
		isWanted bool
		do       func() (any, error)
	}{
		{"collect", !n.settings.Collect.IsEmpty(), n.collect},
		{"ingest", true, n.ingest},
		{"report", true, n.report},
		{"export", n.settings.Nightly.Parquet != "", n.export},
		{"check", true, n.check},
		{"digests", len(n.settings.Digests) > 0 && !n.noSend, n.digests},
	} {
		if !step.isWanted || n.command.Context().Err() != nil {
			continue
		}
		summary, err := step.do()
		code, isDone := errors.AsType[exitCode](err)
		if err != nil && !isDone {
			summary, code = n.fail(step.name, err), exitFailed
		}
		summaries[step.name] = summary
		if code != exitDone {
			codes = append(codes, code)
		}
	}
	return summaries, codes
}

func (n *night) collect() (any, error) {
	summary, err := runCollect(n.command, n.shared, collect.Options{Now: n.now})
	return summary, cmp.Or(err, gapsOf(summary))
}

// ingest takes each source by itself, so that one which is not there or cannot be listed stops no other.
func (n *night) ingest() (any, error) {
	summaries, outcome := map[string]any{}, error(nil)
	written := []string{n.settings.Locate(n.settings.Nightly.Out)}
	if parquet := n.settings.Nightly.Parquet; parquet != "" {
		written = append(written, n.settings.Locate(parquet))
	}
	for _, source := range n.settings.NightlySources() {
		n.command.PrintErrln("Reading", source)
		summary, err := runIngest(n.command, n.shared, ingest.Options{
			Sources: []string{source}, AllowMissing: true, Exclude: written,
		})
		summaries[source], outcome = summary, cmp.Or(outcome, damageOf(summary))
		if err != nil {
			summaries[source], outcome = n.fail("ingest", err), exitCode(exitFailed)
		} else if summary.Read+summary.Partial+summary.Skipped+summary.Failed+summary.Unchanged+summary.Outdated == 0 {
			n.command.PrintErrf("warning: %s has no file yet\n", source)
		}
	}
	return summaries, outcome
}

// fail reports an error, and returns it in the place of a summary.
func (n *night) fail(step string, err error) any {
	n.command.PrintErrf("embers: %s: %v\n", step, err)
	return map[string]string{"error": err.Error()}
}

func (n *night) report() (any, error) {
	return runReport(n.command, n.shared, reports.Options{Out: n.settings.Locate(n.settings.Nightly.Out)})
}

func (n *night) export() (any, error) {
	return runExport(n.command, n.shared, n.settings.Locate(n.settings.Nightly.Parquet), false)
}

func (n *night) check() (any, error) {
	report, err := planning.Check(n.command.Context(), planning.CheckOptions{
		Lake: n.shared.lake, Config: n.shared.config, Now: n.now, NoSend: n.noSend,
		KeepsResults: !n.shared.noCache, SharesResults: true,
	})
	if err != nil {
		return nil, err
	}
	err = concludeCheck(n.command.ErrOrStderr(), report)
	if report.Problems() != nil { // an alert that fires must not hide that nobody was told
		err = exitCode(exitFailed)
	}
	return report, err
}

func (n *night) digests() (any, error) { return sendDigests(n.command, n.shared, n.now) }
