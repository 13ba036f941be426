// Package ingest reads Spark's event logs and the cloud's exports into a lake.
// It stores facts and passes no judgement.
package ingest

import (
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/embers/embers/ingest/internal/source"
	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/schema"
)

const (
	// commitEvery bounds the work that an interrupted ingest loses.
	commitEvery = 5 * time.Minute
	noBudget    = time.Duration(math.MaxInt64)
)

// Options say what to read and where to put it.
type Options struct {
	// Sources are files, folders, archives, globs or bucket URLs. "-" is Stdin.
	Sources []string
	Stdin   io.Reader
	// AllowMissing passes over a source that does not exist, which is otherwise an error.
	AllowMissing bool
	// Lake is a folder or a bucket URL.
	Lake string
	// Config is the path of embers.yaml. If empty, that in the working folder is used, if any.
	Config string
	// Exclude names folders inside the sources that are not to be read. The lake never is.
	Exclude []string
	// Since, if set, leaves out the files that were last changed before it.
	Since time.Time
	// Reread reads every source, also those that the lake has as they are, however long that takes.
	Reread bool
	// Workers is the number of files read at a time. The default is one a core.
	Workers int
	// Shard, from 0, and Shards pick this ingest's share of the sources.
	Shard, Shards int

	// OnProgress, if set, is called a few times a second.
	OnProgress func(Progress)
	// OnSource, if set, is called with each file's row of sources.
	// The two callbacks are never called at the same time.
	OnSource func(schema.Source)
}

// Progress counts the files that are new or changed, and their stored bytes.
type Progress struct {
	Files, TotalFiles int64
	Bytes, TotalBytes int64
}

// Summary counts what an ingest did. The members of archives count as files.
type Summary struct {
	// Read, Partial, Skipped and Failed count files by their status.
	Read    int64 `json:"read"`
	Partial int64 `json:"partial"`
	Skipped int64 `json:"skipped"`
	Failed  int64 `json:"failed"`
	// Unchanged counts the files that the lake had already.
	Unchanged int64 `json:"unchanged"`
	// Outdated counts the files that an older reader stored, and that no time was left to read again.
	Outdated int64 `json:"outdated"`
	// Apps counts the application attempts read, copies too.
	Apps  int64 `json:"apps"`
	Bytes int64 `json:"bytes"`
	// NeedsRedaction is set if some stored rows were masked with other secret patterns than today's.
	NeedsRedaction bool `json:"needs_redaction"`
}

// Run reads what is new or changed, and then for a while what an older reader stored. A damaged
// source is no error: it is counted in the summary, and the rest is kept. After an error the lake is whole.
func Run(ctx context.Context, options Options) (Summary, error) {
	settings, err := config.Load(options.Config)
	if err != nil {
		return Summary{}, err
	}
	target, err := lake.Open(ctx, options.Lake, settings.Engine)
	if err != nil {
		return Summary{}, err
	}
	defer target.Close()
	finder := &source.Finder{Stdin: options.Stdin, Excluded: []string{target.Location()}}
	defer finder.Close()
	if err := find(ctx, finder, options); err != nil {
		return Summary{}, err
	}
	before, err := target.Snapshot(ctx)
	if err != nil {
		return Summary{}, err
	}
	known, err := before.KnownSources(ctx, finder.Paths())
	if err != nil {
		return Summary{}, err
	}
	if options.Workers <= 0 {
		options.Workers = runtime.GOMAXPROCS(0)
	}
	job := &job{
		limits: settings.Limits, abilities: abilitiesOf(settings.Limits), secrets: newMasker(settings.Secrets),
		known: known, mustReread: options.Reread, target: target, workers: options.Workers,
		tally: tally{options: &options},
	}
	changedUnits, outdatedUnits := job.triage(chosen(unitsOf(finder.Files()), options))
	slices.Reverse(outdatedUnits) // the newest history matters most
	units := slices.Concat(changedUnits, outdatedUnits)
	defer job.tally.watch(units)()
	defer source.OpenAhead(ctx, filesToOpen(units))()
	_, err = job.readFor(ctx, changedUnits, noBudget)
	if err == nil {
		budget := time.Duration(settings.RereadMinutes * float64(time.Minute))
		outdatedUnits, err = job.readFor(ctx, outdatedUnits, budget)
	}
	// By the lake as it was, so that a first ingest pays nothing; and by one shard, so that none works in vain.
	if err == nil && len(units) > 0 && options.Shard == 0 && before.IsCrowded() {
		_, err = target.CompactSome(ctx, before)
		if err != nil {
			err = fmt.Errorf("the sources are in the lake, but could not %w", err)
		}
	}
	summary := job.tally.result(outdatedUnits)
	summary.NeedsRedaction = !before.IsMaskedWith(job.secrets.ID())
	return summary, err
}

func find(ctx context.Context, finder *source.Finder, options Options) error {
	for _, folder := range options.Exclude {
		if err := finder.Exclude(folder); err != nil {
			return err
		}
	}
	for _, name := range options.Sources {
		if err := finder.Add(ctx, name); err != nil && (!options.AllowMissing || !source.IsAbsent(err)) {
			return err
		}
	}
	return nil
}
