// Package view is the vocabulary that pages are written in, and turns it into
// HTML. It knows nothing of Spark, and all text that it is given stays text.
package view

import "slices"

// Page is one HTML file.
type Page struct {
	// Path is relative to the report's folder, as are all links.
	Path  string
	Title string
	// Parent is the page above it in the navigation, if it has no entry of its own.
	Parent Link
	// Badge is a status beside the title.
	Badge string
	// Lead is a sentence below the title.
	Lead  string
	Links []Link
	// HasContents adds links to the sections, for a long page.
	HasContents bool
	Sections    []Section
}

// Link leads to a page of the report, to an #anchor or to an https address.
// With no Href it is plain text.
type Link struct{ Text, Href string }

// Section is a titled part of a page. Blocks with nothing to show are left out.
type Section struct {
	// ID is its anchor.
	ID    string
	Title string
	// Note says how to read it, or where its figures come from.
	Note string
	// Empty stands in if no block has anything to show, and says which input would
	// fill it. Without it, such a section is left out.
	Empty string
	// IsHalf lets it share a row with its neighbour on a wide screen.
	IsHalf bool
	// More leads to the rest of its subject.
	More   Link
	Blocks []Block
}

// Block is a piece of a section. Each kind is drawn by the template of its name.
type Block interface{ isEmpty() bool }

// Blocks lists blocks, to keep page code short.
func Blocks(blocks ...Block) []Block { return blocks }

func filled(blocks []Block) []Block {
	return slices.DeleteFunc(slices.Clone(blocks), func(block Block) bool { return block == nil || block.isEmpty() })
}

// Text is a paragraph.
type Text string

// Fix is a paragraph that says what to do.
type Fix string

// Notice is a paragraph that must not be missed.
type Notice string

// Code is text to copy.
type Code struct{ Title, Text string }

// Log is consecutive messages. Its rows have the columns logged_at, severity, message, and mark, which picks one out.
type Log struct{ Rows Rows }

// Figures are a row of headline numbers.
type Figures []Figure

// Figure is a headline number, with its basis and a link to its rows.
type Figure struct {
	Label, Value, Note, Href string
	// Delta is a movement beside the value. IsBad colours it as a warning.
	Delta string
	IsBad bool
}

// Facts are the known columns of one row, as a list of terms.
type Facts struct {
	Row     Row
	Columns []Column
}

// Cards are a list of findings, failures or the like.
type Cards []Card

// Card is a statement with an amount at stake.
type Card struct {
	// ID is its anchor.
	ID                 string
	Title              Link
	Badge              string
	Amount, AmountNote string
	Text               string
	// IsBrief sets Text in small type.
	IsBrief  bool
	Blocks   []Block
	Footnote string
	Links    []Link
}

// Fold hides detail until it is asked for, or linked to.
type Fold struct {
	ID, Title, Note, Badge string
	IsOpen                 bool
	Blocks                 []Block
}

// Grid sets blocks side by side where there is room.
type Grid []Block

func (t Text) isEmpty() bool    { return t == "" }
func (f Fix) isEmpty() bool     { return f == "" }
func (n Notice) isEmpty() bool  { return n == "" }
func (c Code) isEmpty() bool    { return c.Text == "" }
func (l Log) isEmpty() bool     { return len(l.Rows) == 0 }
func (f Figures) isEmpty() bool { return len(f) == 0 }
func (f Facts) isEmpty() bool   { return len(f.Row) == 0 }
func (c Cards) isEmpty() bool   { return len(c) == 0 }
func (f Fold) isEmpty() bool    { return len(filled(f.Blocks)) == 0 }
func (g Grid) isEmpty() bool    { return len(filled(g)) == 0 }
