package queries

// Every test that keeps results goes through groups, in several segments that get merged.
func init() { fewestGroupedRows, batchUnits, maxThinSegments = 0, 120, 2 }

// KeptViews lists the views that are kept unit by unit.
func (s *Session) KeptViews() (names []string) {
	for _, name := range s.catalog.Names() {
		if s.catalog[name].Group != "" {
			names = append(names, name)
		}
	}
	return names
}

// Segments counts, for each segment of a group, the units that the session has taken from it.
func (s *Session) Segments(group string) map[string]int {
	used := map[string]int{}
	for _, found := range s.groups[group].segments {
		used[string(found.File)] = found.Used
	}
	return used
}
