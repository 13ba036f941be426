package pages

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/reports/internal/view"
	"github.com/embers/embers/reports/internal/window"
)

// scope is the part of the query that chooses runs.
func (q Request) scope() url.Values {
	scope := url.Values{}
	for _, name := range []string{"since", "until", "month", "owner"} {
		if value := strings.TrimSpace(q.Query.Get(name)); value != "" {
			scope.Set(name, value)
		}
	}
	return scope
}

func (q Request) window() window.Request {
	scope := q.scope()
	return window.Request{Since: scope.Get("since"), Until: scope.Get("until"), Month: scope.Get("month")}
}

func (q Request) openFleet(ctx context.Context) (*report, error) {
	asked, owner := q.window(), q.Query.Get("owner")
	if asked.Month != "" && asked.Since+asked.Until != "" {
		return nil, BadRequest{errors.New("a month is a window of its own; give it or the dates, not both")}
	}
	r, err := openFleet(ctx, q.Source, q.Settings, asked, when(owner != "", "owner = "+duck.Quote(owner)))
	if err == nil {
		r.request = &q
		r.survey()
	}
	return r, err
}

func (q Request) scopeForm(owners []string) view.Form {
	if owner := q.Query.Get("owner"); owner != "" && !slices.Contains(owners, owner) {
		owners = append(owners, owner)
	}
	form := view.Form{Button: "Show", Fields: []view.Field{
		q.field("since", "Since", "28d, 2026-11-01 or all"), q.field("until", "Before", "2026-12-01"),
		q.field("month", "Or month", "2026-11"), q.field("owner", "Owner", "", choices("all", owners...)...),
	}}
	if q.Query.Has("name") {
		form.Fields = append(form.Fields, q.field("name", "", ""))
	}
	return form
}

// answerInScope draws a page below the form that changes its window and owner.
func (r *report) answerInScope(page view.Page) ([]byte, error) {
	form := r.request.scopeForm(r.query("served/owners").Distinct("owner"))
	page.Sections = slices.Insert(page.Sections, 0, view.Section{ID: "scope", Blocks: view.Blocks(form)})
	return r.answer(page, r.fleetWindow())
}

func (q Request) topic(ctx context.Context) ([]byte, error) {
	q.Path = cmp.Or(q.Path, topics[0].path())
	at := slices.IndexFunc(topics, func(t topic) bool { return t.path() == q.Path })
	if at < 0 {
		return nil, noSuchPage
	}
	r, err := q.openFleet(ctx)
	if err != nil {
		return nil, err
	}
	defer r.close()
	r.lookBack()
	return r.answerInScope(topics[at].page(r))
}

func (q Request) cohort(ctx context.Context) ([]byte, error) {
	r, err := q.openFleet(ctx)
	if err != nil {
		return nil, err
	}
	defer r.close()
	name := q.Query.Get("name")
	r.pagedCohorts = map[string]string{name: cohortAddress(name)}
	pages := cohortPages(r)
	switch {
	case r.err != nil:
		return nil, r.err
	case len(pages) > 0:
		return r.answerInScope(pages[0])
	case q.window() == window.Request{} && r.runsOutside > 0:
		return nil, Moved(q.with("since", "all")) // it may have stopped before the default window
	default:
		return nil, NotFound(fmt.Sprintf("No run of a cohort %q is in the window: %s.", name, r.fleetWindow()))
	}
}

func (q Request) csvFile(ctx context.Context) ([]byte, error) {
	name, isCSV := strings.CutSuffix(q.Path, ".csv")
	if !isCSV {
		return nil, noSuchPage
	}
	r, err := q.openFleet(ctx)
	if err != nil {
		return nil, err
	}
	defer r.close()
	if slices.ContainsFunc(sqlFiles, func(file sqlfile.File) bool { return file.Path == name+".sql" }) {
		var file bytes.Buffer
		r.fail(r.writeCSV(&file, name))
		r.files[q.Path] = file.Bytes()
	}
	// The other files are made by the pages that show their rows.
	for _, topic := range slices.Backward(topics) {
		if r.files[q.Path] == nil {
			topic.page(r)
		}
	}
	return r.files[q.Path], cmp.Or(r.err, when[error](r.files[q.Path] == nil, noSuchPage))
}
