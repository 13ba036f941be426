package lake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	maxCommitTries = 100
	maxBackoff     = 2 * time.Second
	// keepFor is how long a command may go on using what the lake no longer needs.
	keepFor = 24 * time.Hour
)

// A change is what one commit does. Its added files are in staging.
type change struct {
	added, removed []File
	// drafts are the staged files that were made for this try alone.
	drafts []File
	// amend, if set, changes the fields that each manifest takes over from the one before.
	amend func(next *manifest)
}

// commit applies the change that plan works out for the newest snapshot. After
// losing the race for a manifest's number, it plans again.
func (l *Lake) commit(ctx context.Context, plan func(*Snapshot) (change, error)) (change, error) {
	backoff := 10 * time.Millisecond
	for range maxCommitTries {
		planned, isLost, err := l.tryCommit(ctx, plan)
		if !isLost {
			return planned, err
		}
		select {
		case <-ctx.Done():
			return change{}, ctx.Err()
		case <-time.After(rand.N(backoff)):
			backoff = min(2*backoff, maxBackoff)
		}
	}
	return change{}, fmt.Errorf("other writers kept the lake %s busy for %d tries", l.location, maxCommitTries)
}

// tryCommit returns the change whenever it may have been committed, even with
// an error, since its files must then stay.
func (l *Lake) tryCommit(ctx context.Context, plan func(*Snapshot) (change, error)) (_ change, isLost bool, _ error) {
	loadedAt := time.Now().Round(0) // the wall clock goes on while a machine sleeps
	snapshot, err := l.load(ctx)
	if err != nil {
		return change{}, false, err
	}
	if at := snapshot.latest.RedactedAt; !at.IsZero() && !at.Equal(*l.knownRedaction.Load()) {
		return change{}, false, errors.New("it was redacted while this command ran; run the command again")
	}
	// Settling before each commit means that only the newest can be unsettled.
	if err := l.settle(ctx, snapshot.Commits, snapshot.latest); err != nil {
		return change{}, false, err
	}
	planned, err := plan(snapshot)
	if err == nil {
		err = l.checkStaged(ctx, planned.added)
	}
	// After so long, the number may have been taken and its manifest cleared away.
	if isStale := time.Since(loadedAt) > keepFor/2; err != nil || isStale {
		l.discard(ctx, planned.drafts)
		// Another commit may have moved a file from under the plan.
		written, listErr := l.listManifests(ctx)
		return change{}, err == nil || listErr == nil && countCommits(written) > snapshot.Commits, err
	}
	l.discard(ctx, without(planned.drafts, planned.added))
	if len(planned.added)+len(planned.removed) == 0 && planned.amend == nil {
		return planned, false, nil
	}
	// From here on an interrupt would leave more to tidy than finishing does.
	ctx = context.WithoutCancel(ctx)
	next := snapshot.next(planned)
	isLost, err = l.claim(ctx, snapshot.Commits, next)
	if isLost {
		l.discard(ctx, planned.drafts)
		return change{}, true, nil
	}
	if err != nil {
		return planned, false, err
	}
	return planned, false, l.settle(ctx, snapshot.Commits+1, next)
}

// checkStaged waits until the files are durable. It keeps a writer that slept for a day
// from committing files that were cleared away meanwhile.
func (l *Lake) checkStaged(ctx context.Context, files []File) error {
	if err := l.awaitPublished(files); err != nil {
		return err
	}
	entries, err := l.store.list(ctx, stagingDir)
	if err != nil {
		return err
	}
	staged := map[string]bool{}
	for _, entry := range entries {
		staged[entry.name] = true
	}
	for _, file := range files {
		if !staged[file.stagedPath()] {
			return fmt.Errorf("%s was removed before its commit; run the command again", file.stagedPath())
		}
	}
	return nil
}

// next builds the manifest that would follow the snapshot.
func (s *Snapshot) next(change change) manifest {
	next := manifest{
		FormatVersion: FormatVersion, CommittedAt: time.Now().UTC(),
		lasting: s.latest.lasting, Added: change.added, Removed: change.removed,
	}
	if change.amend != nil {
		change.amend(&next)
	}
	if s.Commits%checkpointEvery == 0 {
		next.Kept = without(s.Files, change.removed)
	}
	return next
}

// claim writes a manifest if its number is free. With an error, nobody can say yet.
func (l *Lake) claim(ctx context.Context, number int64, commit manifest) (isLost bool, _ error) {
	text, err := commit.encode()
	if err != nil {
		return false, err
	}
	err = l.store.claim(ctx, manifestPath(number), text)
	if err == nil {
		return false, nil
	}
	// If the answer to a claim is lost, its retry finds the number taken by itself.
	stored, readErr := l.read(ctx, manifestPath(number))
	if readErr != nil {
		return false, err
	}
	return !bytes.Equal(stored, text), nil
}

// discard removes staged files that no manifest names. One that stays behind
// harms nobody, so failures are not reported.
func (l *Lake) discard(ctx context.Context, files []File) {
	_ = sideBySide(files, func(_ int, file File) error {
		return l.store.remove(context.WithoutCancel(ctx), file.stagedPath())
	})
}
