package main

import (
	"errors"
	"io"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/embers/embers/internal/outfile"
	"github.com/embers/embers/internal/sqltext"
	"github.com/embers/embers/planning"
	"github.com/embers/embers/queries"
	"github.com/embers/embers/queries/adhoc"
)

func init() { commands = append(commands, newSQLCommand) }

type sqlFlags struct {
	*sharedFlags
	file, output, name string
	params             []string
	list               bool
	format             *choice
	since, until       time.Time
}

func newSQLCommand(shared *sharedFlags) *cobra.Command {
	flags := &sqlFlags{sharedFlags: shared}
	command := &cobra.Command{
		Use:   "sql [QUERY]",
		Short: "Ask the lake anything in SQL",
		Long: `Runs one DuckDB statement that only reads: from the argument, --file or
standard input, or a named query. With none, on a terminal, it opens a prompt,
where .tables and .describe say what there is.`,
		Example: `  embers sql "select cohort, sum(cost_usd) from runs group by 1" --since 28d
  embers sql --file question.sql --output answer.parquet
  embers sql --list
  embers sql --name team_spend --param month=2026-11 --format csv`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			// A closed pipe then ends in an error, and what was spilled is removed.
			signal.Ignore(syscall.SIGPIPE)
			err := flags.run(command, args)
			if errors.Is(err, syscall.EPIPE) {
				return nil
			}
			return err
		},
	}
	flags.format = addChoice(command, "format", "how to write the rows, unless --output's extension says",
		slices.Concat(adhoc.TextFormats, adhoc.BinaryFormats)...)
	command.Flags().StringVar(&flags.file, "file", "", "read the query from this file")
	command.Flags().StringVar(&flags.output, "output", "", "write to this file, not to standard output")
	command.Flags().Var(timeFlag{&flags.since}, "since",
		"keep to runs that started at or after this: 2026-12-01, or 28d ago")
	command.Flags().Var(timeFlag{&flags.until}, "until", "keep to runs that started before this")
	command.Flags().BoolVar(&flags.list, "list", false, "list the named queries")
	command.Flags().StringVar(&flags.name, "name", "", "run this named query")
	command.Flags().StringArrayVar(&flags.params, "param", nil,
		"KEY=VALUE for a named query, or for $KEY in your own; may be repeated")
	command.MarkFlagsMutuallyExclusive("file", "name", "list")
	return command
}

func (f *sqlFlags) run(command *cobra.Command, args []string) error {
	if err := f.settle(command, args); err != nil {
		return err
	}
	if f.list {
		return f.writeResult(command, f.output, f.writeList)
	}
	isPrompt := len(args) == 0 && f.file == "" && f.name == "" && adhoc.IsTerminal(command.InOrStdin())
	if isPrompt && (f.output != "" || f.params != nil || !adhoc.IsTerminal(command.OutOrStdout())) {
		return usagef("give a query, --file or --name")
	}
	var query adhoc.Query
	var err error
	if !isPrompt {
		query, err = f.query(command, args)
		if err != nil {
			return err
		}
	}
	options := f.queryOptions()
	options.Since, options.Until, options.IsAdHoc = f.since, f.until, true
	session, err := queries.Open(command.Context(), options)
	if err != nil {
		return err
	}
	defer session.Close()
	lake := adhoc.Lake{Session: session, Options: options, Arguments: planning.QueryArguments}
	if isPrompt {
		return adhoc.Prompt(command.Context(), command.OutOrStdout(), command.ErrOrStderr(), lake, f.format.value)
	}
	return f.writeResult(command, f.output, func(out io.Writer) error {
		return query.Print(command.Context(), out, lake, f.format.value)
	})
}

// settle chooses the format, and refuses flags that do not go together.
func (f *sqlFlags) settle(command *cobra.Command, args []string) error {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(f.output), "."))
	if !command.Flags().Changed("format") && slices.Contains(f.format.allowed, extension) {
		f.format.value = extension
	}
	switch {
	case len(args) > 0 && (f.file != "" || f.name != "" || f.list):
		return usagef("give only one of a query, --file, --name and --list")
	case !f.until.IsZero() && !f.since.Before(f.until):
		return usagef("--since must be before --until")
	case f.list && f.format.value != "table" && f.format.value != "json":
		return usagef("--list prints a table or json")
	case f.output == "" && slices.Contains(adhoc.BinaryFormats, f.format.value) &&
		adhoc.IsTerminal(command.OutOrStdout()):
		return usagef("%s is not for a terminal; add --output FILE", f.format.value)
	}
	return nil
}

func (f *sqlFlags) writeList(out io.Writer) error {
	if f.format.value == "json" {
		return writeJSON(out, adhoc.Questions)
	}
	return adhoc.List(out)
}

func (f *sqlFlags) query(command *cobra.Command, args []string) (query adhoc.Query, err error) {
	text := strings.Join(args, "")
	if f.file != "" && f.file != "-" {
		text, err = sqltext.ReadFile(f.file)
	} else if f.name == "" && (len(args) == 0 || text == "-") {
		text, err = sqltext.Read(command.InOrStdin())
	}
	if err != nil {
		return query, err
	}
	if f.name != "" {
		query, err = adhoc.Named(f.name, f.params)
	} else {
		query, err = adhoc.Typed(text, f.params)
	}
	if err != nil {
		return query, usageError{err}
	}
	return query, nil
}

// writeResult writes to the file at path, or else to standard output.
func (s *sharedFlags) writeResult(command *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(command.OutOrStdout())
	}
	outfile.ClearDrafts(filepath.Dir(path))
	return outfile.Write(path, s.lake, write)
}
