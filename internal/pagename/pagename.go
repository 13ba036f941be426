// Package pagename names the report's pages, for the report and for the messages that link to it.
package pagename

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

var unsafeInNames = regexp.MustCompile(`[^a-z0-9]+`)

// Slug keeps only what is safe in a file's name or an anchor.
func Slug(name string) string { return unsafeInNames.ReplaceAllString(strings.ToLower(name), "-") }

// File is safe on any file system, and the same for an id in every report.
func File(name, id string) string {
	const maxLength = 48
	slug, hash := Slug(name), sha256.Sum256([]byte(id))
	slug = strings.TrimRight(slug[:min(len(slug), maxLength)], "-")
	return strings.TrimLeft(fmt.Sprintf("%s-%x.html", slug, hash[:5]), "-")
}

// Run is the path of a run's page.
func Run(name, runID string) string { return "runs/" + File(name, runID) }

// ServedRun is the address of a run's page on a server. Names go in the query, where no proxy rewrites them.
func ServedRun(runID string) string { return "run.html?id=" + url.QueryEscape(runID) }
