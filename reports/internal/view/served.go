package view

import (
	"slices"
	"strings"
)

// IsServed tells that a server answers the site's forms.
func (s Site) IsServed() bool { return s.Scope != nil }

// unscoped begin the addresses that are the same in any window and for any owner.
var unscoped = []string{"assets/", "run.html", "stage.html", "stages.html", "logs.html", "search.html"}

// inScope has a link keep the reader's window and owner.
func (s Site) inScope(link string) string {
	isUnscoped := slices.ContainsFunc(unscoped, func(start string) bool { return strings.HasPrefix(link, start) })
	if len(s.Scope) == 0 || isUnscoped {
		return link
	}
	address, _, _ := strings.Cut(link, "#")
	separator := "?"
	if strings.Contains(address, "?") {
		separator = "&"
	}
	return address + separator + s.Scope.Encode() + link[len(address):]
}

// Form asks the server for the same page with other values.
type Form struct {
	Fields []Field
	Button string
	// Anchor is where on the page the reader arrives.
	Anchor string
}

// Field is a part of a page's query. With no Label it is passed on unseen, and with Choices it is a list.
type Field struct {
	Name, Label, Value, Hint string
	Choices                  []Choice
	// IsWide gives it the room that the others leave.
	IsWide bool
}

// Choice is a value of a field, and what people call it.
type Choice struct{ Value, Text string }

// Listing is some rows of a table that the server sorts and cuts into pages.
type Listing struct {
	Table Table
	// Tally says which rows these are.
	Tally string
	// SortedBy is a column's key. Order is ascending or descending.
	SortedBy, Order string
	// SortLinks lead to the rows in another order, by the key of the column.
	SortLinks map[string]string
	Pages     []Link
}

// Links is a line of links.
type Links []Link

func (f Form) isEmpty() bool    { return len(f.Fields) == 0 }
func (l Listing) isEmpty() bool { return l.Table.isEmpty() }
func (l Links) isEmpty() bool {
	return !slices.ContainsFunc(l, func(link Link) bool { return link.Href != "" })
}
