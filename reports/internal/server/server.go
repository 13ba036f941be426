// Package server answers HTTP requests with pages, each from one version of the lake.
package server

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/reports/internal/pages"
	"github.com/embers/embers/reports/internal/view"
)

// Styles may be inline, since bars and charts set their own sizes. Scripts may not.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; " +
	"connect-src blob:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

var contentTypes = map[string]string{
	".css": "text/css", ".js": "text/javascript", ".txt": "text/plain", ".csv": "text/csv",
}

// Handler is the whole site.
type Handler struct {
	shop   *Workshop
	hosts  []string
	log    *log.Logger
	assets map[string][]byte
}

// NewHandler answers to the names in hosts, besides localhost, that of server_url and any IP address.
func NewHandler(shop *Workshop, hosts []string, log *log.Logger) Handler {
	return Handler{shop, hosts, log, view.Assets()}
}

func (h Handler) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	header := response.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "private, no-cache")
	name, host := strings.TrimPrefix(request.URL.Path, "/"), (&url.URL{Host: request.Host}).Hostname()
	switch {
	case request.Method != http.MethodGet && request.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(response, "This server only reads.", http.StatusMethodNotAllowed)
	// A prober's Host is seldom the readers', and this tells it nothing of the lake.
	case name == "health" || name == "healthz":
		h.health(response, request)
	case name == "ready" && !h.shop.isWarm.Load():
		http.Error(response, "Starting.", http.StatusServiceUnavailable)
	case name == "ready":
		h.health(response, request)
	case !h.answersTo(host):
		refusal := fmt.Sprintf("This server does not answer to %q. Name it in server_url or --allow-host.", host)
		http.Error(response, refusal, http.StatusForbidden)
	case h.assets[name] != nil:
		send(response, request, h.assets[name])
	default:
		h.page(response, request, name)
	}
}

// answersTo keeps out a site that points its own name at this server, to read it through a visitor's browser.
// No site can do that with an IP address.
func (h Handler) answersTo(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	known := append([]string{"localhost"}, h.hosts...)
	if server, err := url.Parse(h.shop.lastSettings().ServerURL); err == nil && server.Host != "" {
		known = append(known, server.Hostname())
	}
	return slices.ContainsFunc(known, func(name string) bool { return strings.EqualFold(name, host) })
}

func (h Handler) health(response http.ResponseWriter, request *http.Request) {
	if _, err := h.shop.current(); err != nil {
		h.logFailure(request, err)
		http.Error(response, "The lake or the config cannot be read.", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(response, "ok")
}

func (h Handler) page(response http.ResponseWriter, request *http.Request, name string) {
	query := request.URL.Query()
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" }) // as forms send them
	made, err := page{}, errNoText
	if text, _ := url.QueryUnescape(query.Encode()); isText(name) && isText(text) {
		made, err = h.shop.get(request.Context(), name, query)
	}
	if made.commits > 0 {
		response.Header().Set("Embers-Lake-Version", strconv.FormatInt(made.commits, 10))
	}
	if moved, isMoved := errors.AsType[pages.Moved](err); isMoved {
		// Like all links it is relative, since a proxy may put the site below a path.
		response.Header().Set("Location", "./"+strings.Repeat("../", strings.Count(name, "/"))+string(moved))
		response.WriteHeader(http.StatusFound)
		return
	}
	if err == nil {
		send(response, request, made.content)
		return
	}
	status, reason := explain(err)
	switch {
	case request.Context().Err() != nil:
		return
	case status == http.StatusServiceUnavailable:
		response.Header().Set("Retry-After", "10")
		fallthrough
	case status == http.StatusInternalServerError:
		h.logFailure(request, err)
	}
	asked := pages.Request{Settings: h.shop.lastSettings(), Path: name, Query: query}
	problem, err := pages.Problem(asked, http.StatusText(status), reason)
	if err != nil {
		http.Error(response, reason, status)
		return
	}
	response.Header().Set("Content-Type", "text/html; charset=utf-8")
	response.WriteHeader(status)
	_, _ = response.Write(problem) // the reader may have left
}

var errNoText = errors.New("the address holds bytes that are no text")

func isText(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

func explain(err error) (status int, reason string) {
	_, isBad := errors.AsType[pages.BadRequest](err)
	_, isMissing := errors.AsType[pages.NotFound](err)
	switch {
	case isBad || errors.Is(err, errNoText):
		// The form's fields have the names of the report's flags.
		return http.StatusBadRequest, strings.ReplaceAll(" "+err.Error(), " --", " ")[1:]
	case isMissing:
		return http.StatusNotFound, err.Error()
	case errors.Is(err, errBusy):
		return http.StatusServiceUnavailable, "Too many pages are waiting to be made. Try again in a moment."
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusServiceUnavailable,
			"This page took longer than the server's --timeout allows. Try again, or choose a shorter window."
	default:
		return http.StatusInternalServerError, err.Error()
	}
}

func (h Handler) logFailure(request *http.Request, err error) {
	h.log.Print(units.Printable(fmt.Sprintf("%s: %v", request.RequestURI, err)))
}

// send spares a browser what it already has.
func send(response http.ResponseWriter, request *http.Request, content []byte) {
	kind := cmp.Or(contentTypes[path.Ext(request.URL.Path)], "text/html")
	response.Header().Set("Content-Type", kind+"; charset=utf-8")
	response.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sha256.Sum256(content)))
	http.ServeContent(response, request, "", time.Time{}, bytes.NewReader(content))
}
