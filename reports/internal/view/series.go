package view

import (
	"cmp"
	"slices"
)

const (
	// maxSeries is how many colours can be told apart. Smaller series become otherSeries.
	maxSeries   = 6
	otherSeries = "other"
)

// part is the rows and the column of one series.
type part struct {
	Column
	rows Rows
}

func (c Chart) parts() (parts []part) {
	if c.SplitBy == "" {
		for _, column := range c.Y {
			if c.Rows.Any(column.Key) {
				parts = append(parts, part{column, c.Rows})
			}
		}
		return parts
	}
	key, groups := c.Y[0].Key, c.Rows.By(c.SplitBy)
	for _, name := range c.Rows.Distinct(c.SplitBy) {
		parts = append(parts, part{Col(key, cmp.Or(name, "unknown")), groups[name]})
	}
	if c.Style == Heat {
		return parts
	}
	named := c.coloured(parts)
	other := part{Column: Col(key, otherSeries)}
	for _, small := range parts {
		if !slices.ContainsFunc(named, small.is) {
			other.rows = append(other.rows, small.rows...)
		}
	}
	if len(other.rows) == 0 {
		return named
	}
	return append(named, other)
}

func (p part) is(other part) bool { return p.Label == other.Label }

// coloured returns the parts that get a colour, in the order of the colours. Those that
// would get one in a chart of RankBy get the same here.
func (c Chart) coloured(parts []part) []part {
	own := c.weightiest(parts, c.Y[0].Key)
	if c.RankBy == "" {
		return own
	}
	shared := c.weightiest(parts, c.RankBy)
	newcomers := slices.DeleteFunc(slices.Clone(own), func(p part) bool { return slices.ContainsFunc(shared, p.is) })
	for i := range shared {
		if len(newcomers) > 0 && !slices.ContainsFunc(own, shared[i].is) {
			shared[i], newcomers = newcomers[0], newcomers[1:]
		}
	}
	return shared
}

// weightiest picks in turn the parts with the largest sum and with the highest single value,
// so that a spike has a name. It returns them by their sums.
func (c Chart) weightiest(parts []part, column string) (chosen []part) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.Label == otherSeries })
	sums, peaks := map[string]float64{}, map[string]float64{}
	for _, p := range parts {
		sums[p.Label] = p.rows.Sum(column)
		for _, row := range p.rows {
			peaks[p.Label] = max(peaks[p.Label], row.Number(column))
		}
	}
	descending := func(sizes map[string]float64) func(a, b part) int {
		return func(a, b part) int { return cmp.Compare(sizes[b.Label], sizes[a.Label]) }
	}
	bySum := slices.SortedStableFunc(slices.Values(parts), descending(sums))
	byPeak := slices.SortedStableFunc(slices.Values(bySum), descending(peaks))
	for i := range parts {
		for _, p := range []part{bySum[i], byPeak[i]} {
			if len(chosen) < maxSeries && !slices.ContainsFunc(chosen, p.is) {
				chosen = append(chosen, p)
			}
		}
	}
	slices.SortStableFunc(chosen, descending(sums))
	return chosen
}
