// Package heap suits Go's heap to commands that last a moment. Only the program imports it.
//
// It imports next to nothing, so that it is set up before most packages that fill the heap at the start.
package heap

import (
	"runtime"
	"runtime/debug"
)

const (
	// firstBytes lets most commands end with no collection at all.
	firstBytes = 64 << 20
	// An ingest keeps most of its first rows until they fill a file, so collecting
	// at every doubling on the way frees little and takes a sixth of a short run.
	firstIngestBytes = 256 << 20
)

var usualLimit, usualPercent = debug.SetMemoryLimit(-1), debug.SetGCPercent(-1)

func init() { putOffCollection(firstBytes) }

// ExpectIngest makes room for an ingest's first rows.
func ExpectIngest() { putOffCollection(firstIngestBytes) }

// putOffCollection lets the heap reach a size before it is next collected.
func putOffCollection(bytes int64) {
	// A limit and not a percentage, which would multiply whatever the program's start left on the heap.
	debug.SetMemoryLimit(min(usualLimit, bytes))
	debug.SetGCPercent(-1)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetGCPercent(usualPercent)
		debug.SetMemoryLimit(usualLimit)
	}, struct{}{})
}
