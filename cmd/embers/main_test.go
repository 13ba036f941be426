package main

import (
	"context"
	"errors"
	"flag"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/embers/embers/internal/laketest"
)

var update = flag.Bool("update", false, "rewrite the golden output")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"embers": main}) }

// TestScripts runs the program as testdata/script says. $DATA is the project's testdata.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("DATA", laketest.Testdata())
			env.Setenv("XDG_CACHE_HOME", t.TempDir())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "crowd": crowd},
	})
}

// exits is "exits CODE PROGRAM ARGS...", which wants that very exit code.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code, err := 0, script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	script.Check(err)
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// crowd is "crowd LAKE DATE", which makes the lake a large one.
func crowd(script *testscript.TestScript, _ bool, args []string) {
	at, err := time.Parse(time.DateOnly, args[1])
	script.Check(err)
	script.Check(laketest.Crowd(context.Background(), script.MkAbs(args[0]), at))
}

func TestOnlyALongSpanCountsFromTheStartOfTheHour(t *testing.T) {
	for span, length := range map[string]time.Duration{"90m": 90 * time.Minute, "6d": 144 * time.Hour, "1w": 168 * time.Hour} {
		var at time.Time
		earliest := time.Now().Add(-length)
		if err := (timeFlag{&at}).Set(span); err != nil {
			t.Fatal(err)
		}
		if span == "1w" {
			earliest = earliest.Truncate(time.Hour)
		}
		if at.Before(earliest) || time.Since(at) < length || span == "1w" && !at.Equal(at.Truncate(time.Hour)) {
			t.Errorf("%s ago is %v", span, at)
		}
	}
}
