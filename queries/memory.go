package queries

import (
	"context"
	"runtime/debug"
	"sync/atomic"
)

// lastLarge is the session on a large window that last began a query.
var lastLarge atomic.Pointer[Session]

// takeMemory has the large session that worked before this one move its tables to disk, if it is idle. A report opens
// several windows in turn, and each may need the whole memory limit.
func (s *Session) takeMemory(ctx context.Context) {
	const manyRows = 5_000_000
	if s.boundRows() < manyRows {
		return
	}
	if last := lastLarge.Swap(s); last != nil && last != s && last.working.TryLock() {
		defer last.working.Unlock()
		last.db.Shrink(ctx)
		debug.FreeOSMemory()
	}
}
