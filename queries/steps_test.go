package queries

import (
	"errors"
	"slices"
	"testing"
)

var chainAndLoner = steps{
	names:  []string{"loner", "first", "second", "third"},
	inputs: map[string][]string{"first": {"made_before"}, "second": {"first"}, "third": {"second"}},
}

func TestTheLongestChainOfStepsIsBegunFirst(t *testing.T) {
	var done []string
	err := chainAndLoner.run(1, func(name string) error {
		done = append(done, name)
		return nil
	})
	if err != nil || !slices.Equal(done, []string{"first", "second", "loner", "third"}) {
		t.Errorf("did %v: %v", done, err)
	}
}

func TestNoStepIsBegunAfterAnError(t *testing.T) {
	var done []string
	err := chainAndLoner.run(1, func(name string) error {
		done = append(done, name)
		return errKeeping
	})
	if !errors.Is(err, errKeeping) || !slices.Equal(done, []string{"first"}) {
		t.Errorf("did %v: %v", done, err)
	}
}
