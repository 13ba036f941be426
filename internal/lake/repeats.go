package lake

import (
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
	// recent and older have the rank of each key. When recent has so many rows, older is forgotten.
	recent, older  map[uint64]uint64
	generationRows int
	// mayRepeat is set if two rows that passed may have the same key.
	mayRepeat bool
}

func newRepeatFilter() *repeatFilter {
	return &repeatFilter{recent: map[uint64]uint64{}, generationRows: generationRows}
}

// pass leaves out the rows that tie with an earlier one.
func (f *repeatFilter) pass(table *schema.Table, rows []encode.Row) []encode.Row {
	identities, passed := encode.Identify(table, rows), rows[:0]
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for i, identity := range identities {
		rank, isKnown := f.recent[identity.Key]
		if !isKnown {
			rank, isKnown = f.older[identity.Key]
		}
		if isKnown && rank == identity.Rank {
			continue
		}
		if len(f.recent) >= f.generationRows {
			f.mayRepeat = f.mayRepeat || f.older != nil
			f.recent, f.older = map[uint64]uint64{}, f.recent
		}
		f.mayRepeat = f.mayRepeat || isKnown
		f.recent[identity.Key], passed = identity.Rank, append(passed, rows[i])
	}
	return passed
}
