package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/embers/embers/ingest"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/queries"
)

func init() { commands = append(commands, newRedactCommand) }

func newRedactCommand(shared *sharedFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "redact",
		Short: "Apply today's secret patterns to the rows in the lake",
		Long: `Apply the built-in secret patterns, and those under secrets in the config, to the
stored rows and to alerts that wait to be sent. The sources are not needed.

The old copies in _trash, _staging and this machine's cache are deleted at once, so
this cannot be undone, and a command that is running on the lake may have to be run
again. A report keeps its old text until you write it again. So do results that were
exported as Parquet: delete their folder, and export them again with --all.`,
		Example: `  embers redact && embers report`,
		Args:    cobra.NoArgs,
	}
	format := addChoice(command, "format", "how to print the result", "text", "json")
	command.RunE = func(command *cobra.Command, _ []string) error {
		done, err := ingest.Redact(command.Context(), shared.lake, shared.config)
		err = errors.Join(err, queries.ForgetResults(shared.config))
		if err != nil {
			return err
		}
		if done.QuarantinedFiles > 0 {
			fmt.Fprintf(command.ErrOrStderr(), "warning: _quarantine holds %s, which redact cannot mask; delete it\n",
				units.Plural(done.QuarantinedFiles, "file"))
		}
		if format.value == "json" {
			return writeJSON(command.OutOrStdout(), done)
		}
		return writeRedaction(command.OutOrStdout(), done)
	}
	return command
}

func writeRedaction(out io.Writer, done ingest.Redaction) error {
	var rows int64
	for _, table := range slices.Sorted(maps.Keys(done.MaskedRows)) {
		fmt.Fprintf(out, "%s: %s\n", table, units.Plural(done.MaskedRows[table], "row"))
		rows += done.MaskedRows[table]
	}
	_, err := fmt.Fprintf(out, "Masked %s and deleted %s.\n",
		units.Plural(rows, "row"), units.Plural(done.DeletedFiles, "old file"))
	return err
}
