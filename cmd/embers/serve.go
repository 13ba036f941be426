package main

import (
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/embers/embers/reports"
)

func init() { commands = append(commands, newServeCommand) }

func newServeCommand(shared *sharedFlags) *cobra.Command {
	var options reports.ServeOptions
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the report's pages for any run, in place of a History Server",
		Long: `Serves the report's pages for every run and cohort in the lake, with a search,
every stage's tasks and whole logs. New commits show with no restart.

It only reads, and has no login. Before you open it to a network, put it behind
a proxy that signs readers in.`,
		Example: `  embers serve
  embers serve --lake gs://acme-embers/lake --listen :8080 --allow-host embers.example.com`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	address := flags.String("listen", "127.0.0.1:8080", "the address to listen on; :PORT opens it to the network")
	flags.StringSliceVar(&options.Hosts, "allow-host", nil,
		"a name to answer to, besides localhost and that of server_url in the config")
	flags.IntVar(&options.Workers, "workers", reports.DefaultWorkers, "how many pages are made at once")
	flags.DurationVar(&options.Timeout, "timeout", reports.DefaultTimeout, "how long a page may take")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if options.Workers < 1 || options.Timeout <= 0 {
			return usagef("--workers and --timeout must be more than 0")
		}
		if _, _, err := net.SplitHostPort(*address); err != nil {
			return usagef("--listen: %q is no address; write it like 127.0.0.1:8080", *address)
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return fmt.Errorf("%w; choose another address with --listen", err)
		}
		options.Lake, options.Config, options.KeepsResults = shared.lake, shared.config, !shared.noCache
		options.Log = command.ErrOrStderr()
		return reports.Serve(command.Context(), listener, options)
	}
	return command
}
