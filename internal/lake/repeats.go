package lake

import (
	"math"
	"slices"
	"sync"

	"github.com/embers/embers/internal/lake/internal/encode"
	"github.com/embers/embers/schema"
)

// generationRows fill 36 MiB, just short of where a map would double.
const generationRows = 1_750_000

// A repeatFilter drops the rows of one table that a commit has already, before they cost a file
// that would have to be rewritten. What it cannot decide, it leaves to the [replacement].
type repeatFilter struct {
	mutex sync.Mutex
	// When recent has generationRows keys, those of older are forgotten, all but their times.
	recent, older  generation
	generationRows int
	forgotten      []timeSpan
	// mayRepeat is set if two rows that passed may have the same key.
	mayRepeat bool
}

type generation struct {
	rankOfKey map[uint64]uint64
	times     timeSpan
}

type timeSpan struct{ first, last int64 }

func newGeneration() generation {
	return generation{map[uint64]uint64{}, timeSpan{math.MaxInt64, math.MinInt64}}
}

func newRepeatFilter() *repeatFilter {
	return &repeatFilter{recent: newGeneration(), older: newGeneration(), generationRows: generationRows}
}

// pass leaves out the rows that tie with an earlier one.
func (f *repeatFilter) pass(table *schema.Table, rows []encode.Row) []encode.Row {
	identities, passed := encode.Identify(table, rows), rows[:0]
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for i, identity := range identities {
		rank, isKnown := f.recent.rankOfKey[identity.Key]
		if !isKnown {
			rank, isKnown = f.older.rankOfKey[identity.Key]
		}
		if isKnown && rank == identity.Rank {
			continue
		}
		mayHold := func(times timeSpan) bool { return times.first <= identity.At && identity.At <= times.last }
		f.mayRepeat = f.mayRepeat || isKnown || slices.ContainsFunc(f.forgotten, mayHold)
		f.remember(identity)
		passed = append(passed, rows[i])
	}
	return passed
}

func (f *repeatFilter) remember(identity encode.Identity) {
	if len(f.recent.rankOfKey) >= f.generationRows {
		f.recent, f.older, f.forgotten = newGeneration(), f.recent, append(f.forgotten, f.older.times)
	}
	f.recent.rankOfKey[identity.Key] = identity.Rank
	f.recent.times = timeSpan{min(f.recent.times.first, identity.At), max(f.recent.times.last, identity.At)}
}
