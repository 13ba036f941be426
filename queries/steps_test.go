package queries

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

var chainAndLoner = steps{
	names:  []string{"loner", "first", "second", "third"},
	inputs: map[string][]string{"first": {"made_before"}, "second": {"first"}, "third": {"second"}},
	goals:  []string{"loner", "third"},
}

func TestTheLongestChainOfStepsIsBegunFirst(t *testing.T) {
	var done []string
	err := chainAndLoner.run(1, func(name string, _ bool) error {
		done = append(done, name)
		return nil
	})
	if err != nil || !slices.Equal(done, []string{"first", "second", "loner", "third"}) {
		t.Errorf("did %v: %v", done, err)
	}
}

func TestNoStepIsBegunAfterAnError(t *testing.T) {
	var done []string
	err := chainAndLoner.run(1, func(name string, _ bool) error {
		done = append(done, name)
		return errKeeping
	})
	if !errors.Is(err, errKeeping) || !slices.Equal(done, []string{"first"}) {
		t.Errorf("did %v: %v", done, err)
	}
}

func TestAShortcutSparesTheStepsBehindItUnlessItLeadsNowhere(t *testing.T) {
	plan := chainAndLoner
	plan.goals, plan.shortcuts = []string{"third"}, map[string][]string{"third": {"loner"}}
	for answer, want := range map[error][]string{
		nil:           {"loner", "third by shortcut"},
		errNoShortcut: {"loner", "third by shortcut", "first", "second", "third"},
	} {
		var done []string
		err := plan.run(2, func(name string, isShortcut bool) error {
			if isShortcut {
				done = append(done, name+" by shortcut")
				return answer
			}
			done = append(done, name)
			return nil
		})
		if err != nil || !slices.Equal(done, want) {
			t.Errorf("did %v, want %v: %v", done, want, err)
		}
	}
}

func TestNoStepIsBegunWhileAWideOneRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan := steps{names: []string{"wide", "other"}, goals: []string{"wide", "other"}, wide: []string{"wide"}}
		start := time.Now()
		err := plan.run(2, func(string, bool) error {
			time.Sleep(time.Hour)
			return nil
		})
		if took := time.Since(start); err != nil || took != 2*time.Hour {
			t.Errorf("two steps of an hour took %v: %v", took, err)
		}
	})
}
