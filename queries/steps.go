package queries

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
)

// steps are relations, each after its inputs.
type steps struct {
	names  []string
	inputs map[string][]string
	// goals are the steps that were asked for.
	goals []string
	// shortcuts has the steps that are first tried with fewer inputs, and those inputs.
	shortcuts map[string][]string
	// wide steps use all cores by themselves, so no other is begun while one runs.
	wide []string
}

func isNever(string) bool { return false }

// inOrder returns the named relations and all that they need, but for those that are done.
func inOrder(names []string, isDone func(string) bool, inputsOf func(string) ([]string, error)) (steps, error) {
	ordered := steps{inputs: map[string][]string{}, goals: names}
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

// errNoShortcut is how a step asks for the rest of its inputs.
var errNoShortcut = errors.New("the shortcut leads nowhere")

// run does steps side by side, since DuckDB plans a query on one core, and runs a small one there too.
// It leaves out those that only a shortcut's step would have read, and starts none after an error.
func (s steps) run(atOnce int, do func(name string, isShortcut bool) error) (err error) {
	type outcome struct {
		name string
		err  error
	}
	outcomes, waiting, left := make(chan outcome), s.longestChainsFirst(), s.begin()
	for running := 0; ; {
		if next := slices.IndexFunc(waiting, left.isReady); next >= 0 && running < atOnce && err == nil {
			name := waiting[next]
			_, isShortcut := left.shortcuts[name]
			waiting = slices.Delete(waiting, next, next+1)
			running += s.placesOf(name, atOnce)
			go func() { outcomes <- outcome{name, do(name, isShortcut)} }()
			continue
		}
		if running == 0 {
			return err
		}
		ended := <-outcomes
		running -= s.placesOf(ended.name, atOnce)
		switch {
		case errors.Is(ended.err, errNoShortcut):
			delete(left.shortcuts, ended.name)
			left.want(left.needs(ended.name))
			waiting = slices.Insert(waiting, 0, ended.name)
		case ended.err != nil && err == nil:
			err = fmt.Errorf("compute %s: %w", ended.name, ended.err)
		default:
			delete(left.isPending, ended.name)
		}
	}
}

func (s steps) placesOf(name string, atOnce int) int {
	if slices.Contains(s.wide, name) {
		return atOnce
	}
	return 1
}

// stepsLeft are those that have not ended. They lose a shortcut once it has led nowhere.
type stepsLeft struct {
	steps
	isPending, isWanted map[string]bool
}

func (s steps) begin() stepsLeft {
	left := stepsLeft{s, map[string]bool{}, map[string]bool{}}
	left.shortcuts = maps.Clone(s.shortcuts)
	for _, name := range s.names {
		left.isPending[name] = true
	}
	left.want(s.goals)
	return left
}

func (l stepsLeft) needs(name string) []string {
	if fewer, hasShortcut := l.shortcuts[name]; hasShortcut {
		return fewer
	}
	return l.inputs[name]
}

func (l stepsLeft) want(names []string) {
	for _, name := range names {
		if l.isPending[name] && !l.isWanted[name] {
			l.isWanted[name] = true
			l.want(l.needs(name))
		}
	}
}

func (l stepsLeft) isReady(name string) bool {
	return l.isWanted[name] && !slices.ContainsFunc(l.needs(name), func(input string) bool { return l.isPending[input] })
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
