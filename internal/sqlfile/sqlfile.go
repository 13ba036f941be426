// Package sqlfile reads every kind of .sql file: views, macros, rules, alerts,
// named queries and the queries of commands and pages.
//
// A file opens with a comment, its header. That is prose, but for lines like these:
//
//	-- $days integer = 28: How many days to look back.   a [Parameter]
//	-- cost_usd: What the run cost.                      see [File.Describe]
//	-- needs: event_log, sql_plans                       see [File.CutMark]
//	-- lazy
//
// An indented line continues the parameter or column above it.
package sqlfile

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/embers/embers/internal/sqltext"
)

// File is one statement, with what its header says.
type File struct {
	// Name is the file's name in lower case, without its folder and extension.
	Name string `json:"name"`
	// Title is the header's first line, and Description the rest of its prose.
	Title       string      `json:"title"`
	Description string      `json:"description"`
	Parameters  []Parameter `json:"parameters"`
	SQL         string      `json:"sql"`
	// Path is its place in the folder that was loaded.
	Path string `json:"-"`
	// Header has the lines of the opening comment. One that declares a parameter is blank.
	Header []string `json:"-"`
}

func parse(filePath, text string) File {
	name := strings.TrimSuffix(strings.ToLower(path.Base(filePath)), ".sql")
	file := File{Name: name, Path: filePath, Parameters: []Parameter{}}
	text = strings.TrimSpace(text)
	continuation := "" // how a line that continues the last parameter begins
	for strings.HasPrefix(text, "--") {
		var line string
		line, text, _ = strings.Cut(text[len("--"):], "\n")
		parameter, isParameter := parseParameter(strings.TrimSpace(line))
		switch {
		case isParameter:
			file.Parameters = append(file.Parameters, parameter)
			line, continuation = "", line[:strings.Index(line, "$")]+" "
		case continuation != "" && strings.HasPrefix(line, continuation):
			last := &file.Parameters[len(file.Parameters)-1]
			last.Description, line = joined(last.Description, line), ""
		default:
			continuation = ""
		}
		file.Header = append(file.Header, line)
	}
	if len(file.Header) > 0 {
		file.Title, file.Description = joined(file.Header[0]), joined(file.Header[1:]...)
	}
	file.SQL = strings.TrimSuffix(strings.TrimSpace(text), ";")
	return file
}

func joined(lines ...string) string {
	return strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
}

// Prose returns the whole header as one paragraph.
func (f File) Prose() string { return joined(f.Header...) }

// CutMark takes the lines "label" and "label: a, b" out of the header, and returns their words.
func (f *File) CutMark(label string) (words []string, isFound bool) {
	f.Header = slices.Clone(f.Header)
	for i, line := range f.Header {
		if start, list, _ := strings.Cut(strings.TrimSpace(line), ":"); start == label {
			words = append(words, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
			f.Header[i], isFound = "", true
		}
	}
	return words, isFound
}

var columnLine = regexp.MustCompile(`^ ?([a-z_][a-z0-9_]*): (.+)$`)

// Describe reads the header of a view: what one row is, and then a line for each column.
func (f File) Describe() (row string, columns map[string]string) {
	columns = map[string]string{}
	column := ""
	for _, line := range f.Header {
		switch match := columnLine.FindStringSubmatch(line); {
		case match != nil && row != "":
			column = match[1]
			columns[column] = joined(match[2])
		case column == "":
			row = joined(row, line)
		case strings.HasPrefix(line, "  "):
			columns[column] = joined(columns[column], line)
		}
	}
	return row, columns
}

// Folder is some files, in the order of their paths.
type Folder []File

// Load reads the .sql files in and below a folder. It passes over hidden ones.
func Load(files fs.FS, dir string) (Folder, error) {
	var folder Folder
	err := fs.WalkDir(files, dir, func(filePath string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.EqualFold(path.Ext(filePath), ".sql") || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		content, err := fs.ReadFile(files, filePath)
		folder = append(folder, parse(strings.TrimPrefix(filePath, dir+"/"), sqltext.Decode(content)))
		return err
	})
	return folder, err
}

// MustLoad is [Load] for the program's own files.
func MustLoad(files embed.FS, dir string) Folder {
	folder, err := Load(files, dir)
	if err != nil {
		panic(err)
	}
	return folder
}

// SQL returns the statement of one of the program's own files, such as "cost/bills".
func (f Folder) SQL(name string) string {
	for _, file := range f {
		if file.Path == name+".sql" {
			return file.SQL
		}
	}
	panic("there is no " + name + ".sql")
}

// Find returns the file that a user named, or an error that lists the names. noun says what the files are.
func Find(files Folder, name, noun string) (File, error) {
	var names []string
	for _, file := range files {
		if file.Name == strings.ToLower(strings.ReplaceAll(name, "-", "_")) {
			return file, nil
		}
		names = append(names, file.Name)
	}
	return File{}, fmt.Errorf("there is no %s %q; there are %s", noun, name, strings.Join(names, ", "))
}
