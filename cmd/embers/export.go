package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/queries"
)

func init() { commands = append(commands, newExportCommand) }

func newExportCommand(shared *sharedFlags) *cobra.Command {
	var output, root, parquet string
	var isWhole bool
	command := &cobra.Command{
		Use:   "export [VIEW...]",
		Short: "Write the views as a script for stock DuckDB, or results as Parquet",
		Long: `Writes a SQL script that makes the lake's tables, the prices and settings of the
config, and every view in stock DuckDB. With views named, it has only those and
what they need.

With --parquet, it writes the rows of runs, findings and charges instead, a file
for each day of the report's window, for Spark, BigQuery and dashboards to read.`,
		Example: `  embers export --output embers.sql && duckdb -init embers.sql
  embers export runs findings --root /mnt/copy-of-lake
  embers export --parquet gs://analytics/embers-results`,
		RunE: func(command *cobra.Command, views []string) error {
			switch {
			case parquet != "" && len(views) > 0:
				return usagef("--parquet takes no views; write one with: embers sql 'from VIEW' --output VIEW.parquet")
			case parquet != "":
				_, err := runExport(command, shared, parquet, isWhole)
				return err
			case isWhole:
				return usagef("--all goes with --parquet")
			}
			session, err := queries.Open(command.Context(), shared.queryOptions())
			if err != nil {
				return err
			}
			defer session.Close()
			return shared.writeResult(command, output, func(out io.Writer) error {
				return session.WriteScript(out, root, views...)
			})
		},
	}
	command.Flags().StringVar(&output, "output", "", "write to this file, not to standard output")
	command.Flags().StringVar(&root, "root", "", "where DuckDB will find the lake (default: where it is now)")
	command.Flags().StringVar(&parquet, "parquet", "", "write results as Parquet to this folder or bucket URL")
	command.Flags().BoolVar(&isWhole, "all", false, "with --parquet, write every day of the lake")
	command.MarkFlagsMutuallyExclusive("parquet", "output")
	command.MarkFlagsMutuallyExclusive("parquet", "root")
	return command
}

// runExport shows a one-line summary on stderr.
func runExport(command *cobra.Command, shared *sharedFlags, target string, isWhole bool) (queries.Exported, error) {
	open := queries.OpenLikeReport
	if isWhole {
		open = queries.Open
	}
	session, err := open(command.Context(), shared.queryOptions())
	if err != nil {
		return queries.Exported{}, err
	}
	defer session.Close()
	done, err := session.ExportParquet(command.Context(), target)
	if err == nil {
		days := units.Plural(int64(done.Days), "day")
		command.PrintErrf("Wrote runs, findings and charges of %s to %s.\n", days, target)
	}
	return done, err
}
