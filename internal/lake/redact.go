package lake

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

// Masking is a set of secret patterns, as the lake applies it.
type Masking struct {
	// ID changes whenever the patterns do.
	ID string
	// Text masks a text, which may be the value of a named setting.
	Text func(name, text string) string
	// JSON masks the strings in a JSON value. It returns its argument if that holds no secret.
	JSON func(json string) string
}

// Redaction counts what [Lake.Redact] did.
type Redaction struct {
	// MaskedRows has, by table, the rows that held a secret.
	MaskedRows map[string]int64 `json:"masked_rows"`
	// DeletedFiles are the old copies in the trash and in staging.
	DeletedFiles int64 `json:"deleted_files"`
	// QuarantinedFiles may still hold a secret. Only the user deletes them.
	QuarantinedFiles int64 `json:"quarantined_files"`
}

// IsMaskedWith reports whether the patterns with this id have been applied to every row.
func (s *Snapshot) IsMaskedWith(id string) bool { return s.Commits == 0 || s.latest.MaskingID == id }

// Redact masks the stored rows and deletes their old copies. It stops the writers
// that began before it, since their rows may be masked with other patterns.
func (l *Lake) Redact(ctx context.Context, masking Masking) (Redaction, error) {
	done := Redaction{MaskedRows: map[string]int64{}}
	if _, err := l.filledSnapshot(ctx); err != nil {
		return done, err
	}
	if err := l.redact(ctx, masking, &done); err != nil {
		return done, fmt.Errorf("redact the lake %s: %w", l.location, err)
	}
	return done, nil
}

func (l *Lake) redact(ctx context.Context, masking Masking, done *Redaction) error {
	// Listed before their writers are stopped, so that each is then either live or abandoned.
	staged, err := l.store.list(ctx, stagingDir)
	if err != nil {
		return err
	}
	if err := l.stopEarlierWriters(ctx); err != nil {
		return err
	}
	if err := l.maskFiles(ctx, masking, done); err != nil {
		return err
	}
	if err := l.maskAlertStates(ctx, masking); err != nil {
		return err
	}
	done.DeletedFiles, err = l.deleteOldCopies(ctx, staged)
	if err != nil {
		return err
	}
	quarantined, err := l.store.list(ctx, quarantineDir)
	if err != nil {
		return err
	}
	done.QuarantinedFiles = int64(len(quarantined))
	// Last, so that ingest goes on asking for a redaction that was interrupted.
	_, err = l.commit(ctx, func(*Snapshot) (change, error) {
		return change{amend: func(next *manifest) { next.MaskingID = masking.ID }}, nil
	})
	return err
}

func (l *Lake) stopEarlierWriters(ctx context.Context) error {
	now := time.Now().UTC()
	_, err := l.commit(ctx, func(*Snapshot) (change, error) {
		return change{amend: func(next *manifest) { next.RedactedAt = now }}, nil
	})
	l.knownRedaction.Store(&now)
	return err
}

// maskFiles commits until every live file is known to be clean, also those that others add meanwhile.
func (l *Lake) maskFiles(ctx context.Context, masking Masking, done *Redaction) error {
	rewriter, err := l.newRewriter(ctx)
	if err != nil {
		return err
	}
	defer rewriter.close()
	if err := rewriter.defineMask(ctx, masking); err != nil {
		return err
	}
	var clean []File
	for {
		var maskedRows map[string]int64
		var passed []File
		committed, err := l.commit(ctx, func(snapshot *Snapshot) (_ change, err error) {
			r := replacement{rewriter: rewriter}
			maskedRows = map[string]int64{}
			passed, err = r.maskSome(ctx, without(snapshot.Files, clean), maskedRows)
			return r.change, err
		})
		if err != nil || len(passed)+len(committed.added) == 0 {
			return err
		}
		clean = slices.Concat(clean, passed, committed.added)
		for table, rows := range maskedRows {
			done.MaskedRows[table] += rows
		}
	}
}

// maskSome plans one commit's worth of masked files, and returns the files that held no secret.
func (r *replacement) maskSome(ctx context.Context, files []File, maskedRows map[string]int64) ([]File, error) {
	var passed []File
	var rewrittenBytes int64
	for _, file := range files {
		if rewrittenBytes >= bytesPerCommit {
			break
		}
		rows, err := r.mask(ctx, file)
		if err != nil {
			return nil, err
		}
		if rows == 0 {
			passed = append(passed, file)
			continue
		}
		maskedRows[file.Table] += rows
		rewrittenBytes += file.Bytes
	}
	return passed, nil
}

// mask exchanges a file for a masked one if any row changes, and counts those rows.
func (r *replacement) mask(ctx context.Context, file File) (int64, error) {
	ctx, release := context.WithCancel(ctx) // lets a bucket's cache drop the file
	defer release()
	expressions, err := r.maskedColumns(ctx, file)
	if err != nil || len(expressions) == 0 {
		return 0, err
	}
	var changes, replacements []string
	for _, column := range slices.Sorted(maps.Keys(expressions)) {
		changes = append(changes, expressions[column]+" is distinct from "+column)
		replacements = append(replacements, expressions[column]+" as "+column)
	}
	rows, err := r.count(ctx, file, strings.Join(changes, " or "))
	if rows == 0 {
		return 0, err
	}
	r.removed = append(r.removed, file)
	if err := r.addRewritten(ctx, file, "* replace ("+strings.Join(replacements, ", ")+")", "true"); err != nil {
		return 0, err
	}
	return rows, r.lake.awaitPublished(r.added) // the upload ends with ctx
}

// deleteOldCopies empties the trash, the results and the cache, and deletes the staged files, all but what is live.
func (l *Lake) deleteOldCopies(ctx context.Context, staged []entry) (int64, error) {
	trashed, err := l.listAll(ctx, trashDir, resultsDir)
	if err != nil {
		return 0, err
	}
	snapshot, err := l.Snapshot(ctx)
	if err != nil {
		return 0, err
	}
	isLive := namesOf(snapshot.Files)
	old := slices.DeleteFunc(slices.Concat(trashed, staged), func(found entry) bool {
		return isLive[path.Base(found.name)]
	})
	err = sideBySide(old, func(_ int, found entry) error { return unlessAbsent(l.store.remove(ctx, found.name)) })
	if err != nil {
		return 0, err
	}
	return int64(len(old)), l.store.forgetCopies(isLive)
}
