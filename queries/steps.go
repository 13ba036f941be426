package queries

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// steps are relations, each after its inputs.
type steps struct {
	names  []string
	inputs map[string][]string
}

func isNever(string) bool { return false }

// inOrder returns the named relations and all that they need, but for those that are done.
func inOrder(names []string, isDone func(string) bool, inputsOf func(string) ([]string, error)) (steps, error) {
	ordered := steps{inputs: map[string][]string{}}
	var visit func(names, readers []string) error
	visit = func(names, readers []string) error {
		for _, name := range names {
			if at := slices.Index(readers, name); at >= 0 {
				return fmt.Errorf("%s reads itself, through %v", name, readers[at+1:])
			}
			if _, isVisited := ordered.inputs[name]; isVisited || isDone(name) {
				continue
			}
			inputs, err := inputsOf(name)
			if err != nil {
				return err
			}
			if err := visit(inputs, append(readers, name)); err != nil {
				return err
			}
			ordered.names, ordered.inputs[name] = append(ordered.names, name), inputs
		}
		return nil
	}
	err := visit(names, nil)
	return ordered, err
}

// run does steps side by side, since DuckDB plans a query on one core, and runs a small one there too.
// It starts none after an error.
func (s steps) run(atOnce int, do func(name string) error) error {
	group, failed := errgroup.WithContext(context.Background())
	seats, done := make(chan struct{}, atOnce), map[string]chan struct{}{}
	for _, name := range s.names {
		done[name] = make(chan struct{})
	}
	for _, name := range s.names {
		group.Go(func() error {
			for _, input := range s.inputs[name] {
				if done[input] != nil {
					select {
					case <-done[input]:
					case <-failed.Done():
					}
				}
			}
			seats <- struct{}{}
			defer func() { <-seats }()
			if failed.Err() != nil {
				return nil
			}
			if err := do(name); err != nil {
				return fmt.Errorf("compute %s: %w", name, err)
			}
			close(done[name])
			return nil
		})
	}
	return group.Wait()
}

// stepsAtOnce leaves a large query all the memory. It keeps all cores busy by itself.
func stepsAtOnce(rows int64) int {
	const manyRows = 20_000_000
	if rows > manyRows {
		return 1
	}
	return min(runtime.GOMAXPROCS(0), 4)
}
