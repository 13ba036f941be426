package view

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/embers/embers/internal/units"
)

//go:embed templates assets
var files embed.FS

// Signature is near the start of every page, and tells it from other people's files.
const Signature = `<meta name="generator" content="embers">`

// Site is what all pages of a report share.
type Site struct {
	Title string
	// Window says which runs the report covers.
	Window     string
	Zone       *time.Location
	Navigation []Link
	// IsOneFile puts styles and scripts into the page, and drops links to other files.
	IsOneFile bool
	// Server is an address that links may leave the report for, even without https.
	Server string
	// Scope is set on a server. It is the query, perhaps empty, that links to the fleet's pages pass on.
	Scope url.Values
}

// Renderer draws the pages of a site, one at a time.
type Renderer struct {
	site      Site
	templates *template.Template
	// root leads from the current page to the report's folder.
	root string
	// html is the current page so far. The functions that make most of it write here and return nothing, or their
	// text would be copied once for each block around it.
	html bytes.Buffer
}

// NewRenderer prepares the templates.
func NewRenderer(site Site) (*Renderer, error) {
	r := &Renderer{site: site}
	var err error
	r.templates, err = template.New("").Funcs(template.FuncMap{
		"draw": r.draw, "href": r.href, "format": r.format, "cells": r.cells, "headings": headings, "filled": filled,
		"chartSpec": r.chartSpec, "timelineSpec": r.timelineSpec, "graphSpec": r.graphSpec, "column": Col,
		"headCells": headCells,
		"count":     func(count int) string { return units.Count(int64(count)) },
		"factLink":  func(row Row, column Column) Link { return Link{r.format(row, column), column.href(row)} },
	}).ParseFS(files, "templates/*.html")
	return r, err
}

// RenderAll returns each page as HTML, and uses every core for it.
func RenderAll(site Site, pages []Page) ([][]byte, error) {
	drawn, workers := make([][]byte, len(pages)), min(runtime.GOMAXPROCS(0), len(pages))
	var group errgroup.Group
	for first := range workers {
		group.Go(func() error {
			renderer, err := NewRenderer(site)
			for i := first; i < len(pages) && err == nil; i += workers {
				drawn[i], err = renderer.Render(pages[i])
			}
			return err
		})
	}
	return drawn, group.Wait()
}

// Render returns a page as HTML.
func (r *Renderer) Render(page Page) ([]byte, error) {
	r.root = strings.Repeat("../", strings.Count(page.Path, "/"))
	page.Sections = slices.DeleteFunc(slices.Clone(page.Sections), func(s Section) bool {
		return s.Empty == "" && len(filled(s.Blocks)) == 0
	})
	data := struct {
		Page
		Site     Site
		Styles   template.CSS
		Scripts  template.JS
		Licences string
	}{Page: page, Site: r.site}
	if r.site.IsOneFile {
		assets := Assets()
		data.Styles, data.Licences = template.CSS(assets[stylesPath]), string(assets[licencesPath])
		data.Scripts = template.JS(slices.Concat(assets[librariesPath], assets[scriptsPath]))
	}
	r.html.Reset()
	if err := r.templates.ExecuteTemplate(&r.html, "page.html", data); err != nil {
		return nil, fmt.Errorf("draw %s: %w", page.Path, err)
	}
	return bytes.Clone(r.html.Bytes()), nil
}

func (r *Renderer) draw(blocks []Block) (string, error) {
	for _, block := range filled(blocks) {
		if err := r.templates.ExecuteTemplate(&r.html, reflect.TypeOf(block).Name(), block); err != nil {
			return "", err
		}
	}
	return "", nil
}

// href formats a link as seen from the current page. Only https and the server leave the report.
func (r *Renderer) href(link string) string {
	switch {
	case link == "" || strings.HasPrefix(link, "#") || strings.HasPrefix(link, "https://"):
		return link
	case r.site.Server != "" && strings.HasPrefix(link, r.site.Server):
		return link
	case r.site.IsOneFile || strings.Contains(link, ":"):
		return ""
	default:
		return r.root + r.site.inScope(link)
	}
}

const (
	stylesPath    = "assets/embers.css"
	scriptsPath   = "assets/embers.js"
	librariesPath = "assets/libraries.js"
	licencesPath  = "assets/LICENSES.txt"
)

// Assets returns the files that pages share, by path. Scripts are joined rather
// than imported, because browsers refuse modules from file://.
func Assets() map[string][]byte {
	return map[string][]byte{
		stylesPath:    joined("assets/styles/*.css"),
		scriptsPath:   joined("assets/scripts/*.js"),
		librariesPath: joined("assets/third_party/*.js"),
		licencesPath:  joined("assets/third_party/LICENSES.txt"),
	}
}

// joined has no errors to report: its patterns are constant and its files embedded.
func joined(pattern string) (all []byte) {
	paths, _ := fs.Glob(files, pattern)
	for _, path := range paths {
		content, _ := files.ReadFile(path)
		all = append(append(all, content...), '\n')
	}
	return all
}
