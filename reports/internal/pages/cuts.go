package pages

import (
	"fmt"
	"strings"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/view"
)

// someOf lists the first names, and counts the others.
func someOf(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(names[:limit], ", "), units.Count(int64(len(names)-limit)))
}

// onlyTheFirst follows a list, and says so if it was cut. rest tells where the others are.
func onlyTheFirst(shown, total int, rest string) view.Text {
	return view.Text(when(shown < total,
		fmt.Sprintf("These are the first %d of %s. %s", shown, units.Count(int64(total)), rest)))
}
