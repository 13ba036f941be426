package main

import (
	"cmp"
	"encoding/json"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/queries"
)

// commands has a constructor from each command's file.
var commands []func(*sharedFlags) *cobra.Command

// sharedFlags are the flags of every command.
type sharedFlags struct {
	lake, config string
	noCache      bool
	// isParsed is set once the command line has been accepted.
	isParsed bool
	notices  io.Writer
}

func (s *sharedFlags) queryOptions() queries.Options {
	return queries.Options{Lake: s.lake, Config: s.config, KeepsResults: !s.noCache, Notices: s.notices}
}

func newRootCommand() (*cobra.Command, *sharedFlags) {
	shared := &sharedFlags{}
	root := &cobra.Command{
		Use:   "embers",
		Short: "What a Spark fleet costs, and what to fix first",
		Long: `embers turns an archive of Spark logs into a Parquet lake, and the lake into
reports on what the fleet costs and what to fix first.

Exit codes: 0 done; 1 failed; 2 wrong usage; 3 done, but some source was damaged
or unreadable; 4 an alert fired; 130 interrupted.`,
		Example: `  embers run /data/spark-events
  embers sql "select cohort, sum(cost_usd) from runs group by 1"`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := cmp.Or(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
			shared.isParsed = err == nil
			shared.notices = command.ErrOrStderr()
			if unread := config.Unread(shared.config); unread != "" {
				command.PrintErrln("warning:", unread)
			}
			if !command.Flags().Changed("lake") {
				shared.lake = cmp.Or(os.Getenv("EMBERS_LAKE"), config.LakeIn(shared.config), shared.lake)
			}
			return err
		},
	}
	root.PersistentFlags().StringVar(&shared.lake, "lake", cmp.Or(os.Getenv("EMBERS_LAKE"), "lake"),
		"the lake: a folder or bucket URL ($EMBERS_LAKE, or lake in the config)")
	root.PersistentFlags().StringVar(&shared.config, "config", "", "the config file (default ./embers.yaml, if present)")
	root.PersistentFlags().BoolVar(&shared.noCache, "no-cache", false, "neither use nor keep results of other commands")
	for _, newCommand := range commands {
		root.AddCommand(newCommand(shared))
	}
	return root, shared
}

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
