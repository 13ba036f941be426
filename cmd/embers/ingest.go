package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/embers/embers/ingest"
	"github.com/embers/embers/internal/heap"
	"github.com/embers/embers/internal/progress"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/schema"
)

func init() { commands = append(commands, newIngestCommand) }

func newIngestCommand(shared *sharedFlags) *cobra.Command {
	var options ingest.Options
	var shard string
	command := &cobra.Command{
		Use:   "ingest SOURCE...",
		Short: "Read what is new or changed into the lake",
		Long: `Read what is new or changed into the lake.

A source is a file, folder, glob, zip, tar, bucket URL, or - for standard input.
Each file's kind and compression are told from its content. A damaged file is
named on stderr and in the table sources, the rest is kept, and the exit code is 3.

After an upgrade, the sources that an older reader stored are read again, newest
first, for up to reread_minutes (10) an ingest.`,
		Example: `  embers ingest /data/spark-events exports.zip
  embers ingest gs://logs/spark --lake gs://analytics/embers --since 7d`,
		Args: needsSources,
	}
	command.Flags().Var(timeFlag{&options.Since}, "since",
		"leave out files last changed before this date, time or span, such as 7d")
	command.Flags().StringVar(&shard, "shard", cloudRunShard(),
		"read share I of N, from 0, as I/N (default: Cloud Run's task index and count)")
	command.Flags().BoolVar(&options.Reread, "reread", false, "read every source again, with no time budget")
	addWorkersFlag(command, &options)
	format := addChoice(command, "format", "how to print the summary", "text", "json")
	command.RunE = func(command *cobra.Command, sources []string) (err error) {
		options.Shard, options.Shards, err = parseShard(shard)
		if err != nil {
			return err
		}
		options.Sources = sources
		summary, err := runIngest(command, shared, options)
		if err == nil && format.value == "json" {
			err = writeJSON(command.OutOrStdout(), summary)
		}
		if err != nil {
			return err
		}
		return damageOf(summary)
	}
	return command
}

func needsSources(_ *cobra.Command, sources []string) error {
	if len(sources) == 0 {
		return usagef("name at least one source: a log file, a folder or archive of logs, or a bucket URL")
	}
	return nil
}

func addWorkersFlag(command *cobra.Command, options *ingest.Options) {
	command.Flags().IntVar(&options.Workers, "workers", 0, "files to read at a time (default: one a core)")
}

func cloudRunShard() string {
	if count := os.Getenv("CLOUD_RUN_TASK_COUNT"); count != "" {
		return os.Getenv("CLOUD_RUN_TASK_INDEX") + "/" + count
	}
	return ""
}

func parseShard(text string) (shard, shards int, _ error) {
	if text == "" {
		return 0, 1, nil
	}
	index, count, _ := strings.Cut(text, "/")
	shard, indexErr := strconv.Atoi(index)
	shards, countErr := strconv.Atoi(count)
	if indexErr != nil || countErr != nil || shard < 0 || shard >= shards {
		return 0, 0, usagef("--shard %s must be I/N with I from 0 to N-1, such as 0/4", text)
	}
	return shard, shards, nil
}

// skippedShown keeps a folder of other files from flooding the terminal. The table sources has them all.
const skippedShown = 10

var statusLabels = map[string]string{
	schema.SourceRead: "warning", schema.SourcePartial: "damaged", schema.SourceFailed: "failed",
}

// runIngest shows progress, problems and a one-line summary on stderr.
func runIngest(command *cobra.Command, shared *sharedFlags, options ingest.Options) (ingest.Summary, error) {
	if options.Workers < 0 {
		return ingest.Summary{}, usagef("--workers must be 1 or more")
	}
	display := progress.New(command.ErrOrStderr())
	defer display.Clear()
	options.Lake, options.Config, options.Stdin = shared.lake, shared.config, command.InOrStdin()
	options.OnProgress = func(p ingest.Progress) { display.Update(p.Files, p.TotalFiles, p.Bytes, p.TotalBytes) }
	skipped := 0
	options.OnSource = func(source schema.Source) {
		label := statusLabels[source.Status]
		if source.Status == schema.SourceSkipped && source.Kind != schema.MarkerKind && skipped < skippedShown {
			label = "skipped"
			skipped++
		}
		if label != "" && source.Detail != "" {
			display.Println(units.Printable(fmt.Sprintf("%s: %s: %s", label, source.Path, source.Detail)))
		}
	}
	heap.ExpectIngest()
	summary, err := ingest.Run(command.Context(), options)
	if summary.NeedsRedaction {
		display.Println("warning: the secret patterns have changed; 'embers redact' applies them to the stored rows")
	}
	if err == nil {
		display.Println(describeIngest(summary, units.Duration(display.Elapsed())))
	}
	return summary, err
}

func describeIngest(summary ingest.Summary, elapsed string) string {
	line := fmt.Sprintf("Read %s (%s, %s) in %s", units.Plural(summary.Read+summary.Partial, "file"),
		units.Bytes(summary.Bytes), units.Plural(summary.Apps, "application"), elapsed)
	for _, part := range []struct {
		count int64
		label string
	}{
		{summary.Partial, "damaged"},
		{summary.Failed, "failed"},
		{summary.Unchanged, "unchanged"},
		{summary.Skipped, "skipped as no log"},
		{summary.Outdated, "remain to be read again (--reread does all now)"},
	} {
		if part.count > 0 {
			line += fmt.Sprintf("; %s %s", units.Count(part.count), part.label)
		}
	}
	return line + "."
}

func damageOf(summary ingest.Summary) error {
	if summary.Partial+summary.Failed > 0 {
		return exitCode(exitDamaged)
	}
	return nil
}
