package statement

import (
	"slices"
	"strings"
	"unicode"
)

// Skim finds what one of the project's own selects names, in a fiftieth of the time that [Parse] takes. It knows
// only their style, in which each table follows "from" or "join", and a test holds them to that.
func Skim(text string) Statement {
	var found Statement
	var ctes []string
	words := append(tokens(strings.ToLower(text)), "", "", "")
	for i, word := range words[:len(words)-3] {
		next := words[i+1:]
		switch {
		case next[0] == "(":
			found.Functions = append(found.Functions, word)
		case next[0] == "as" && (next[1] == "(" || next[1] == "materialized"):
			ctes = append(ctes, word)
		case word == "from" && i > 0 && words[i-1] == "distinct" && slices.Contains([]string{"is", "not"}, words[i-2]):
		case (word == "from" || word == "join") && next[1] != "(" && next[1] != "." && !slices.Contains(ctes, next[0]):
			found.Tables = append(found.Tables, next[0])
		}
	}
	return found
}

// tokens returns the words and marks of a text, without its comments and strings.
func tokens(text string) []string {
	all := make([]string, 0, len(text)/4)
	endsWord := func(letter rune) bool { return letter != '_' && !unicode.IsLetter(letter) && !unicode.IsDigit(letter) }
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		switch {
		case strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		case text[0] == '\'':
			_, text, _ = strings.Cut(text[1:], "'")
			all = append(all, "'")
		default:
			length := strings.IndexFunc(text, endsWord)
			if length < 0 {
				length = len(text)
			}
			length = max(length, 1)
			all, text = append(all, text[:length]), text[length:]
		}
	}
	return all
}
