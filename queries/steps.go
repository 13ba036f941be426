package queries

import (
	"fmt"
	"runtime"
	"slices"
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
func (s steps) run(atOnce int, do func(name string) error) (err error) {
	type outcome struct {
		name string
		err  error
	}
	outcomes, waiting, isPending := make(chan outcome), s.longestChainsFirst(), map[string]bool{}
	for _, name := range s.names {
		isPending[name] = true
	}
	isReady := func(name string) bool {
		return !slices.ContainsFunc(s.inputs[name], func(input string) bool { return isPending[input] })
	}
	for running := 0; running > 0 || len(waiting) > 0 && err == nil; {
		if next := slices.IndexFunc(waiting, isReady); next >= 0 && running < atOnce && err == nil {
			name := waiting[next]
			waiting = slices.Delete(waiting, next, next+1)
			running++
			go func() { outcomes <- outcome{name, do(name)} }()
			continue
		}
		ended := <-outcomes
		running--
		delete(isPending, ended.name)
		if ended.err != nil && err == nil {
			err = fmt.Errorf("compute %s: %w", ended.name, ended.err)
		}
	}
	return err
}

// longestChainsFirst orders the steps by how many must follow them in turn. The others can then fill
// the cores that such a chain leaves free.
func (s steps) longestChainsFirst() []string {
	followers := map[string]int{}
	for _, name := range slices.Backward(s.names) {
		for _, input := range s.inputs[name] {
			followers[input] = max(followers[input], followers[name]+1)
		}
	}
	return slices.SortedStableFunc(slices.Values(s.names), func(a, b string) int { return followers[b] - followers[a] })
}

// stepsAtOnce leaves a large query all the memory. It keeps all cores busy by itself.
func stepsAtOnce(rows int64) int {
	const manyRows = 20_000_000
	if rows > manyRows {
		return 1
	}
	return min(runtime.GOMAXPROCS(0), 4)
}
