package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/embers/embers/internal/units"
)

// choice is a flag with a few allowed values, of which the first is the default.
type choice struct {
	value   string
	allowed []string
}

func addChoice(command *cobra.Command, name, usage string, allowed ...string) *choice {
	flag := &choice{allowed[0], allowed}
	command.Flags().Var(flag, name, usage+": "+strings.Join(allowed, ", "))
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
	return flag
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return "string" }

func (c *choice) Set(value string) error {
	if c.value = strings.ToLower(value); !slices.Contains(c.allowed, c.value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	return nil
}

// timeFlag is a date, a time in UTC, a span back from the clock, or "all". A span of a week or more counts from
// the start of the hour.
type timeFlag struct{ at *time.Time }

func (timeFlag) String() string { return "" }

func (timeFlag) Type() string { return "time" }

func (t timeFlag) Set(value string) (err error) {
	now := time.Now().UTC()
	// A window that moved with each second could never be answered from kept results.
	if span, _ := units.ParseSpan(value); span >= 7*24*time.Hour {
		now = now.Truncate(time.Hour)
	}
	if *t.at = (time.Time{}); value != "all" {
		*t.at, err = units.ParseTime(value, now)
	}
	return err
}
