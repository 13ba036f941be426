package tune

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/terminal"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/queries"
)

var errNoCohort = errors.New("no cohort is called")

// lookBack is how far before the lake's newest run a cohort that seldom runs is looked for.
const lookBack = 90 * 24 * time.Hour

// FromLake tunes the cohort that a user named. It goes by the report's window, else by the lake's last
// 90 days, else by all of it.
func FromLake(ctx context.Context, lake queries.Options, name string, options Options) (Advice, error) {
	inWindow := func(session *queries.Session, err error) (Advice, error) {
		if err != nil {
			return Advice{}, err
		}
		defer session.Close()
		return named(ctx, session, name, options)
	}
	advice, err := inWindow(queries.OpenLikeReport(ctx, lake))
	if !lacksRuns(err) && (err != nil || advice.BasisRuns > 1) {
		return advice, err
	}
	newest, err := queries.Newest(ctx, lake)
	if err != nil {
		return Advice{}, err
	}
	recent := lake
	recent.Since = newest.Add(-lookBack)
	advice, err = inWindow(queries.Open(ctx, recent))
	if lacksRuns(err) {
		return inWindow(queries.Open(ctx, lake))
	}
	return advice, err
}

func lacksRuns(err error) bool { return errors.Is(err, errNoCohort) || errors.Is(err, ErrNoBasis) }

func named(ctx context.Context, session *queries.Session, name string, options Options) (Advice, error) {
	fits, err := duck.Collect[struct{ Cohort, Project string }](ctx, session, statements.SQL("cohorts"),
		sql.Named("name", name))
	switch {
	case err != nil:
		return Advice{}, err
	case len(fits) == 0:
		return Advice{}, fmt.Errorf(`%w %q; list them with: embers sql "select distinct cohort from runs"`,
			errNoCohort, name)
	case len(fits) == 1:
		options.Project = cmp.Or(options.Project, fits[0].Project)
		return Cohort(ctx, session, fits[0].Cohort, options)
	}
	names := make([]string, len(fits))
	for i, fit := range fits {
		names[i] = units.Printable(fit.Cohort)
	}
	return Advice{}, fmt.Errorf("%q fits %d cohorts; name one of: %s",
		name, len(fits), terminal.Clip(strings.Join(names, ", "), 200))
}
