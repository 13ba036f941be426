package view

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
)

// Table shows rows that can be sorted, filtered and saved. A column that no row
// knows is left out. The filter also matches the rows' run_id, if they have one.
type Table struct {
	Title   string
	Rows    Rows
	Columns []Column
	// Shown is how many rows are seen before "Show all". The default is 12.
	Shown int
	// Total is how many rows there are, if Rows holds only the first.
	Total int
	// CSV names the file in csv/ that the rows are drawn from.
	CSV string
	// Pick names a column whose values are offered as a filter.
	Pick string
}

func (t Table) isEmpty() bool { return len(t.Rows) == 0 }

// Column is a column of a query with its label. The last word of its key is its unit.
type Column struct {
	Key, Label string

	unit, class, unitKey string
	hasBar, isBadge      bool
	link                 func(Row) string
}

// Col labels a column.
func Col(key, label string) Column { return Column{Key: key, Label: label, unit: unitOf(key)} }

// Link makes each value a link, wherever href returns one.
func (c Column) Link(href func(Row) string) Column { c.link = href; return c }

// Bar draws each value against the column's largest.
func (c Column) Bar() Column { c.hasBar = true; return c }

// Badge shows each value as a status.
func (c Column) Badge() Column { c.isBadge = true; return c }

// Prose lets long text wrap.
func (c Column) Prose() Column { c.class = "prose"; return c }

// Code lets long text wrap, in a fixed-width face with its line breaks.
func (c Column) Code() Column { c.class = "code"; return c }

// In overrides the unit. "clock" is the time of day, to the second.
func (c Column) In(unit string) Column { c.unit = unit; return c }

// InUnitOf takes each row's unit from another column.
func (c Column) InUnitOf(key string) Column { c.unitKey = key; return c }

func (c Column) href(row Row) string {
	if c.link == nil || !row.Has(c.Key) {
		return ""
	}
	return c.link(row)
}

type heading struct {
	Column
	IsNumber bool
	// HasBars moves the heading over the numbers, from over their bars.
	HasBars bool
	// isText columns are blank for NULL, which in them means none rather than unknown.
	isText  bool
	largest float64
}

func headings(table Table) []heading {
	var known []heading
	for _, column := range table.Columns {
		at := slices.IndexFunc(table.Rows, func(row Row) bool { return row.Has(column.Key) })
		if at < 0 {
			continue
		}
		_, isNumber := plain(table.Rows[at][column.Key]).(float64)
		head := heading{Column: column, IsNumber: isNumber && column.unit != "id"}
		_, head.isText = table.Rows[at][column.Key].(string)
		if column.hasBar {
			for _, row := range table.Rows {
				head.largest = max(head.largest, row.Number(column.Key))
			}
		}
		head.HasBars = head.largest > 0
		known = append(known, head)
	}
	return known
}

var escape = template.HTMLEscapeString

// headCells writes a table's head. Cells are most of a report, and a template takes ten times as long over them.
func headCells(heads []heading) template.HTML {
	var row strings.Builder
	for _, head := range heads {
		row.WriteString(`<th scope="col" data-key="` + escape(head.Key) + `"`)
		switch {
		case head.IsNumber && head.HasBars:
			row.WriteString(` class="number barred"`)
		case head.IsNumber:
			row.WriteString(` class="number"`)
		}
		row.WriteString(">" + escape(head.Label) + "</th>")
	}
	return template.HTML(row.String())
}

// cells writes a table's body.
func (r *Renderer) cells(table Table, heads []heading) string {
	body := &r.html
	_, hasRunIDs := table.Rows.First()["run_id"]
	hasRunIDs = hasRunIDs && len(table.Rows.Distinct("run_id")) > 1
	for _, row := range table.Rows {
		body.WriteString("<tr")
		if hasRunIDs {
			body.WriteString(` data-run="` + escape(row.Text("run_id")) + `"`)
		}
		body.WriteString(">")
		for _, head := range heads {
			r.writeCell(row, head)
		}
		body.WriteString("</tr>\n")
	}
	return ""
}

func (r *Renderer) writeCell(row Row, head heading) {
	body := &r.html
	text, value := r.format(row, head.Column), row.Text(head.Key)
	if value == "" && !row.Has(head.Key) {
		text = "–"
		if head.isText {
			text = ""
		}
	}
	body.WriteString("<td")
	if head.IsNumber {
		body.WriteString(` class="number"`)
	} else if head.class != "" {
		body.WriteString(` class="` + head.class + `"`)
	}
	if value != text {
		body.WriteString(` data-value="` + escape(value) + `"`)
	}
	content := escape(text)
	if head.isBadge && value != "" {
		content = `<span class="badge" data-kind="` + content + `">` + content + "</span>"
	}
	if href := r.href(head.href(row)); href != "" {
		content = `<a href="` + escape(href) + `">` + content + "</a>"
	}
	if head.HasBars {
		percent := 100 * max(row.Number(head.Key), 0) / head.largest
		content += fmt.Sprintf(`<span class="bar"><i style="width:%.0f%%"></i></span>`, percent)
	}
	body.WriteString(">" + content + "</td>")
}

func (r *Renderer) format(row Row, column Column) string {
	unit := column.unit
	if column.unitKey != "" {
		unit = row.Text(column.unitKey)
	}
	return format(row.Value(column.Key), unit, r.site.Zone)
}
