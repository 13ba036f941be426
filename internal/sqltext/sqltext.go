// Package sqltext finds the statements, words and parameters of SQL. It is a
// convenience for input and guards nothing: DuckDB's parser says what a statement is.
package sqltext

import (
	"regexp"
	"strings"
)

// quoted matches a comment, string or quoted name, closed or not.
const quoted = `(?s)--[^\n]*|/\*.*?(?:\*/|$)|\b[eE]'(?:[^'\\]|\\.|'')*'?|'[^']*'?|"[^"]*"?|\$\$.*?(?:\$\$|$)`

var (
	// token matches what is quoted, a word, or else one character.
	token = regexp.MustCompile(quoted + `|\$?\w+|\S`)
	// quotedOrParameter has far fewer matches, which is what takes the time.
	quotedOrParameter = regexp.MustCompile(quoted + `|\$\w+`)
)

// Split returns the statements that a semicolon ends, without it, and the
// unfinished one after them. Those of only comments and space are left out.
func Split(text string) (statements []string, unfinished string) {
	start, hasCode := 0, false
	for _, span := range token.FindAllStringIndex(text, -1) {
		switch word := text[span[0]:span[1]]; {
		case word == ";":
			if hasCode {
				statements = append(statements, text[start:span[0]])
			}
			start, hasCode = span[1], false
		case !isComment(word):
			hasCode = true
		}
	}
	if hasCode {
		unfinished = text[start:]
	}
	return statements, unfinished
}

// Trim removes a byte order mark, and the semicolon and comments after a lone
// statement. A semicolon in a comment becomes a comma, so no position moves.
func Trim(text string) string {
	text = strings.TrimPrefix(text, "\uFEFF")
	if !strings.Contains(text, ";") {
		return text
	}
	text = token.ReplaceAllStringFunc(text, func(word string) string {
		if isComment(word) {
			return strings.ReplaceAll(word, ";", ",")
		}
		return word
	})
	if statements, unfinished := Split(text); len(statements) == 1 && unfinished == "" {
		return statements[0]
	}
	return text
}

func isComment(word string) bool {
	return strings.HasPrefix(word, "--") || strings.HasPrefix(word, "/*") && strings.HasSuffix(word, "*/")
}

// OneLine joins the lines of a statement, without the comments that would then swallow the rest.
func OneLine(text string) string {
	text = token.ReplaceAllStringFunc(text, func(word string) string {
		if strings.HasPrefix(word, "--") {
			return ""
		}
		return word
	})
	return lineBreak.ReplaceAllString(strings.TrimSpace(text), " ")
}

var lineBreak = regexp.MustCompile(`\s*\n\s*`)

// Substitute puts SQL in the place of each $name, outside strings and comments,
// and returns the names that it had no SQL for.
func Substitute(text string, literals map[string]string) (filled string, missing []string) {
	filled = quotedOrParameter.ReplaceAllStringFunc(text, func(word string) string {
		name, isParameter := strings.CutPrefix(word, "$")
		if !isParameter || name == "" || name[0] == '$' {
			return word
		}
		literal, isKnown := literals[name]
		if !isKnown {
			missing = append(missing, name)
			return word
		}
		return literal
	})
	return filled, missing
}
