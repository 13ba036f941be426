package pages

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"strconv"
	"strings"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/queries"
	"github.com/embers/embers/reports/internal/view"
)

// Request asks a server for one page or CSV file. Nothing in it is taken as SQL.
type Request struct {
	Source   queries.Options
	Settings config.Config
	// Path has no slash at its start.
	Path  string
	Query url.Values
}

// BadRequest is a mistake in what a reader asked for.
type BadRequest struct{ error }

// NotFound says what the lake does not have.
type NotFound string

// Moved is the address at which to ask, relative to the site's root.
type Moved string

func (n NotFound) Error() string { return string(n) }

func (m Moved) Error() string { return "see " + string(m) }

const noSuchPage = NotFound("There is no page at this address.")

// Answer returns what a request asks for. The errors of this file tell what went otherwise.
func Answer(ctx context.Context, q Request) ([]byte, error) {
	folder, rest, _ := strings.Cut(q.Path, "/")
	switch folder {
	case "run.html":
		return q.aboutRun(ctx, q.Query.Get("id"), LookBack, nil)
	case "stages.html":
		return q.aboutRun(ctx, q.Query.Get("run"), 0, stagesPage)
	case "stage.html":
		return q.aboutRun(ctx, q.Query.Get("run"), 0, stagePage)
	case "logs.html":
		return q.aboutRun(ctx, q.Query.Get("run"), 0, logsPage)
	case "cohort.html":
		return q.cohort(ctx)
	case "search.html":
		return q.search(ctx)
	case "csv":
		return q.csvFile(ctx)
	case "runs":
		err := q.locate(ctx, rest, "")
		if _, isUnknown := errors.AsType[NotFound](err); isUnknown {
			err = Moved(searchAddress(rest))
		}
		return nil, err
	case "history":
		appID, below, _ := strings.Cut(rest, "/")
		return nil, q.locate(ctx, appID, below)
	default:
		return q.topic(ctx)
	}
}

// Prepare computes the views that the pages of recent runs share, by making the newest run's. It keeps no page.
func Prepare(ctx context.Context, q Request) error {
	r, err := q.openFleet(ctx)
	if err != nil {
		return err
	}
	newest := r.query("served/newest_run").First().Text("run_id")
	if err := errors.Join(r.err, r.close()); err != nil {
		return err
	}
	_, err = q.aboutRun(ctx, newest, LookBack, nil)
	return err
}

// Problem is the page that tells why a request got no other.
func Problem(q Request, title, reason string) ([]byte, error) {
	r, err := newReport(context.Background(), nil, q.Settings, "")
	if err != nil {
		return nil, err
	}
	page := view.Page{Title: title, Sections: []view.Section{{Blocks: view.Blocks(view.Notice(reason))}}}
	if len(q.scope()) > 0 {
		page.Sections[0].Blocks = append(page.Sections[0].Blocks, q.scopeForm(nil))
	}
	// The window may be what is wrong, so no link passes it on.
	r.request = &Request{Path: q.Path}
	return r.answer(page, "No page")
}

// answer draws the page that was asked for.
func (r *report) answer(page view.Page, covered string) ([]byte, error) {
	page.Path = r.request.Path
	r.pages = []view.Page{page}
	site, err := r.finish(r.frame(covered))
	return site.Files[page.Path], err
}

// with is the request's own address after some changes, given as names and values. An empty value is dropped.
func (q Request) with(changes ...string) string {
	query := url.Values{}
	maps.Copy(query, q.Query)
	for i := 0; i < len(changes); i += 2 {
		query.Set(changes[i], changes[i+1])
	}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return strings.TrimSuffix(q.Path+"?"+query.Encode(), "?")
}

// number reads a whole number from the query. One that is missing is 0.
func (r *report) number(name string) int64 {
	text := r.request.Query.Get(name)
	number, err := strconv.ParseUint(text, 10, 53)
	if text != "" && err != nil {
		r.fail(BadRequest{fmt.Errorf("%s: %q is no whole number", name, text)})
	}
	return int64(number)
}

// field is a part of a form that shows what the request has.
func (q Request) field(name, label, hint string, choices ...view.Choice) view.Field {
	return view.Field{Name: name, Label: label, Hint: hint, Value: q.Query.Get(name), Choices: choices}
}

// choices offers values, after an empty one that stands for all of them.
func choices(all string, values ...string) []view.Choice {
	offered := []view.Choice{{Text: all}}
	for _, value := range values {
		offered = append(offered, view.Choice{Value: value, Text: value})
	}
	return offered
}
