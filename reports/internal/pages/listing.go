package pages

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

// listedRows is how many rows of a listing make a page.
const listedRows = 100

// listing is the page of a query's rows that the request's sort, order and from ask for.
// The query's column place gives the usual order, and breaks ties. Links lead to the anchor.
func (r *report) listing(name, anchor string, columns []view.Column, args ...any) view.Listing {
	q := r.request
	list := view.Listing{Order: "ascending", SortedBy: q.Query.Get("sort"), SortLinks: map[string]string{}}
	order := "place"
	if list.SortedBy != "" {
		at := slices.IndexFunc(columns, func(column view.Column) bool { return column.Key == list.SortedBy })
		if at < 0 {
			r.fail(BadRequest{fmt.Errorf("sort: the table has no column %q", list.SortedBy)})
			return list
		}
		direction := "asc"
		if q.Query.Get("order") == "desc" {
			direction, list.Order = "desc", "descending"
		}
		order = fmt.Sprintf("%s %s nulls last, place", duck.Identifier(columns[at].Key), direction)
	}
	from := max(r.number("from"), 1)
	if r.err != nil {
		return list
	}
	const onePage = "select *, count(*) over () as row_count from (\n%s\n) order by %s limit %d offset %d"
	rows, err := r.run(fmt.Sprintf(onePage, r.statement(name), order, listedRows, from-1), args...)
	r.fail(err)
	if len(rows) == 0 {
		r.fail(when[error](from > 1, Moved(q.with("from", ""))))
		return list
	}
	list.Table = view.Table{Rows: rows, Columns: columns}
	for _, column := range columns {
		// The first click on a measure brings its largest values.
		_, isNumber := rows.With(column.Key).First().Value(column.Key).(float64)
		isDescending := isNumber
		if column.Key == list.SortedBy {
			isDescending = list.Order == "ascending"
		}
		list.SortLinks[column.Key] = q.with("sort", column.Key, "order", when(isDescending, "desc"), "from", "") +
			"#" + anchor
	}
	total, next := int64(rows.Total()), from+int64(len(rows))
	list.Tally = fmt.Sprintf("Rows %s to %s of %s", units.Count(from), units.Count(next-1), units.Count(total))
	turn := func(text string, exists bool, first int64) view.Link {
		return view.Link{Text: text, Href: when(exists, q.with("from", strconv.FormatInt(first, 10))+"#"+anchor)}
	}
	list.Pages = when(total > int64(len(rows)), []view.Link{
		turn("First", from > 1, 1), turn("Previous", from > 1, max(from-listedRows, 1)),
		turn("Next", next <= total, next), turn("Last", next <= total, (total-1)/listedRows*listedRows+1),
	})
	return list
}
