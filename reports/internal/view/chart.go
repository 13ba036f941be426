package view

import (
	"cmp"
	"slices"
	"time"
)

// Style is how a chart draws its values.
type Style string

// The styles.
const (
	// Bars are stacked.
	Bars Style = "bars"
	// Ranks are bars that lie down, for named things.
	Ranks Style = "ranks"
	Lines Style = "lines"
	// Steps are lines that hold each value until the next. The first is filled.
	Steps Style = "steps"
	// Heat is a grid of X against SplitBy, shaded by the first Y.
	Heat Style = "heat"
)

// Chart plots columns against X, which may be text, a number or a time.
type Chart struct {
	Title string
	Style Style
	Rows  Rows
	X     Column
	// Categories, if set, are all the values of X, so that those with no row keep their place.
	Categories []string
	// PointKey tells apart rows that have the same X, which are otherwise added up.
	PointKey string
	// Y has a series for each column, all in one unit.
	Y []Column
	// SplitBy instead makes a series of the first Y for each value of this column.
	SplitBy string
	// RankBy orders those series, if not the first Y, so that charts can agree on colours.
	RankBy string
	// Axis labels the values. The default is the label of the first Y.
	Axis string
	// IsLow draws it at two thirds of the usual height.
	IsLow bool
	// Band shades the range between two columns.
	Band [2]string
	// Marks are lines at values of X, and Levels at values of Y.
	Marks, Levels []Mark
	// Link is where a click on a row's point leads.
	Link func(Row) string
}

// Mark is a labelled line across a chart.
type Mark struct {
	At    any    `json:"at"`
	Label string `json:"label"`
}

func (c Chart) isEmpty() bool {
	return !slices.ContainsFunc(c.Y, func(column Column) bool { return c.Rows.Any(column.Key) })
}

// chartSpec is what charts.js draws. Each series has a value for each X.
type chartSpec struct {
	Style  Style    `json:"style"`
	XKind  string   `json:"xKind"`
	XLabel string   `json:"xLabel"`
	XUnit  string   `json:"xUnit"`
	YLabel string   `json:"yLabel"`
	YUnit  string   `json:"yUnit"`
	X      []any    `json:"x"`
	Series []series `json:"series"`
	Band   []series `json:"band,omitempty"`
	Links  []string `json:"links,omitempty"`
	Marks  []Mark   `json:"marks,omitempty"`
	Levels []Mark   `json:"levels,omitempty"`
}

type series struct {
	Name   string `json:"name"`
	Values []any  `json:"values"`
}

func (r *Renderer) chartSpec(chart Chart) chartSpec {
	spec := chartSpec{
		Style: chart.Style, XKind: "category", XLabel: chart.X.Label, XUnit: chart.X.unit,
		YLabel: cmp.Or(chart.Axis, chart.Y[0].Label), YUnit: chart.Y[0].unit, Levels: chart.Levels,
	}
	switch plain(chart.Rows[0].Value(chart.X.Key)).(type) {
	case time.Time:
		spec.XKind, spec.XLabel = "time", chart.X.Label+" ("+r.site.Zone.String()+")"
		if chart.X.unit == "date" {
			spec.XLabel = chart.X.Label + " (UTC)"
		}
	case float64:
		if chart.Style == Lines || chart.Style == Steps {
			spec.XKind = "value"
		}
	}
	pointKey := cmp.Or(chart.PointKey, chart.X.Key)
	keys, groups := chart.Categories, chart.Rows.By(pointKey)
	if keys == nil {
		keys = chart.Rows.Distinct(pointKey)
	}
	for _, key := range keys {
		var x any = key
		if spec.XKind != "category" {
			x = r.coordinate(groups[key].First().Value(chart.X.Key), chart.X.unit)
		}
		spec.X = append(spec.X, x)
		if chart.Link != nil {
			spec.Links = append(spec.Links, r.href(chart.Link(groups[key].First())))
		}
	}
	plot := func(name, column string, rows Rows) series {
		line, groups := series{name, make([]any, len(keys))}, rows.By(pointKey)
		for i, key := range keys {
			if groups[key].Any(column) {
				line.Values[i] = groups[key].Sum(column)
			}
		}
		return line
	}
	for _, part := range chart.parts() {
		spec.Series = append(spec.Series, plot(part.Label, part.Key, part.rows))
	}
	if chart.Band[0] != "" {
		spec.Band = []series{plot("", chart.Band[0], chart.Rows), plot("", chart.Band[1], chart.Rows)}
	}
	for _, mark := range chart.Marks {
		spec.Marks = append(spec.Marks, Mark{r.coordinate(mark.At, chart.X.unit), mark.Label})
	}
	return spec
}

// coordinate gives a time as the milliseconds at which a clock in UTC shows what
// the report's zone does, so that charts look the same in every browser.
func (r *Renderer) coordinate(value any, unit string) any {
	at, isTime := value.(time.Time)
	if !isTime {
		return plain(value)
	}
	if unit == "date" {
		return at.UnixMilli()
	}
	_, offset := at.In(r.site.Zone).Zone()
	return at.UnixMilli() + int64(offset)*1000
}

// Timeline draws spans of time in lanes. Its rows have the columns lane, label,
// status, started_at and ended_at.
type Timeline struct {
	Rows Rows
	Link func(Row) string
}

func (t Timeline) isEmpty() bool { return len(t.Rows) == 0 }

func (r *Renderer) timelineSpec(timeline Timeline) Row {
	spans := make(Rows, len(timeline.Rows))
	for i, row := range timeline.Rows {
		spans[i] = Row{
			"lane": row.Text("lane"), "label": row.Text("label"), "status": row.Text("status"),
			"href":  r.href(timeline.Link(row)),
			"start": r.coordinate(row.Value("started_at"), "at"), "end": r.coordinate(row.Value("ended_at"), "at"),
		}
	}
	return Row{"spans": spans, "xLabel": "Time (" + r.site.Zone.String() + ")"}
}

// Flame is a flame graph.
type Flame struct {
	Unit   string  `json:"unit"`
	Stacks []Stack `json:"stacks"`
}

// Stack is a call stack from its root, with what was sampled in it.
type Stack struct {
	Frames []string `json:"frames"`
	Value  float64  `json:"value"`
}

func (f Flame) isEmpty() bool { return len(f.Stacks) == 0 }
