// Package format is what the readers of all input formats share: how a format
// is declared, where its rows go, and how it reports damage.
package format

import (
	"context"
	"io"
	"time"

	"github.com/embers/embers/ingest/internal/secrets"
	"github.com/embers/embers/internal/config"
)

// HeadBytes is how much of a file's start is shown to [Format.Recognise].
const HeadBytes = 64 << 10

// Skip is the reason that Read returns on finding that the file is of no use after all.
type Skip string

func (s Skip) Error() string { return string(s) }

// ErrOtherFormat skips a file that no reader knows.
const ErrOtherFormat = Skip("it is in no format that embers reads")

// Format is a kind of input that is one file to a read.
type Format struct {
	// Kind is stored in sources.kind.
	Kind string
	// Recognise tells the format from the file's path and its first bytes,
	// which are decompressed and in UTF-8.
	Recognise func(path string, head []byte) bool
	// Read passes the file's rows on. It reports a bad record to the file and
	// goes on; an error ends the file, and the rows so far are kept.
	Read func(ctx context.Context, file *File, out Output) error
}

// Output takes rows to the lake. It is safe for concurrent use.
type Output interface {
	// Add copies a slice of one table's rows, such as []schema.Job. It keeps
	// their maps and lists, which the caller must not change again.
	Add(rows any) error
}

// File is an input that is being read.
type File struct {
	// Reader gives the content, decompressed and in UTF-8.
	io.Reader
	*Problems
	Path       string
	ModifiedAt time.Time
	Limits     config.Limits
	// Secrets masks all free text before it is stored.
	Secrets *secrets.Masker
}
