package logging

import (
	"bytes"
	"cmp"
	"net/url"
	"strings"

	"github.com/embers/embers/ingest/internal/dataproc"
	"github.com/embers/embers/ingest/internal/records"
	"github.com/embers/embers/schema"
)

// An origin is what a set of labels says of where an entry comes from.
type origin struct {
	resourceType                                               string
	labels                                                     map[string]string
	project, region, batch, session, cluster, job, node, runID string
}

type logName struct{ project, id string }

var nowhere = &origin{}

// readOrigin reads the next value, which is usually made of so many objects. Looking
// up the text as far as their end is quicker than checking it again.
func (d *decoder) readOrigin(known *memo[origin], objects int, decode func(json []byte) origin) *origin {
	rest, end := d.cursor.Rest(), 0
	for range objects {
		end += bytes.IndexByte(rest[end:], '}') + 1
	}
	if found := (*known)[string(rest[:end])]; found != nil {
		d.cursor.Advance(end)
		return found
	}
	json := d.cursor.Raw()
	if d.cursor.Err() != nil {
		return nowhere
	}
	return known.get(json, decode)
}

func (d *decoder) decodeResource(json []byte) origin {
	value := d.parse(json).Masked(d.file.Secrets)
	found := originOf(value.Get("labels").Map())
	found.resourceType = value.Get("type").Word()
	return found
}

func (d *decoder) decodeLabels(json []byte) origin {
	return originOf(d.parse(json).Masked(d.file.Secrets).Map())
}

// place fills in where the entry comes from: by its resource, else by its labels.
func (d *decoder) place(row *schema.LogEntry) {
	resource, own := d.resource, d.labelSet
	log := d.logs.get(d.logName, parseLogName)
	row.LogName, row.ResourceType, row.Labels, row.Node = log.id, resource.resourceType, own.labels, own.node
	row.Project, row.Region = cmp.Or(resource.project, log.project), resource.region
	row.BatchID, row.SessionID = cmp.Or(resource.batch, own.batch), cmp.Or(resource.session, own.session)
	row.ClusterName, row.JobID = cmp.Or(resource.cluster, own.cluster), cmp.Or(resource.job, own.job)
	row.PlatformRunID = cmp.Or(own.runID, resource.runID)
}

func originOf(labels map[string]string) origin {
	found := origin{labels: labels, runID: dataproc.RunIDAmong(labels)}
	short := map[string]string{}
	for key, value := range labels {
		// BigQuery writes dataproc.googleapis.com/batch_id with underscores only.
		folded := strings.ReplaceAll(string(records.AppendFolded(nil, key)), "/", "")
		if name, isDataproc := strings.CutPrefix(folded, "dataprocgoogleapiscom"); isDataproc || short[name] == "" {
			short[name] = value
		}
	}
	found.project, found.region = short["projectid"], cmp.Or(short["location"], short["region"])
	found.batch = short["batchid"]
	found.session = short["sessionid"]
	found.cluster = short["clustername"]
	found.job = short["jobid"]
	found.node = cmp.Or(short["resourcename"], short["computegoogleapiscomresourcename"])
	return found
}

func parseLogName(name []byte) logName {
	parent, id, isFull := strings.Cut(strings.TrimSpace(string(name)), "/logs/")
	if !isFull {
		parent, id = "", parent
	}
	if unescaped, err := url.PathUnescape(id); err == nil {
		id = unescaped
	}
	if project, isProject := strings.CutPrefix(parent, "projects/"); isProject {
		return logName{project, id}
	}
	return logName{id: id}
}

// severityOf takes a name, or the API's number for it.
func severityOf(written []byte) string {
	name := strings.ToUpper(strings.TrimSpace(string(written)))
	if len(name) == 3 && name[1:] == "00" && int(name[0]-'0') < len(schema.Severities) {
		return schema.Severities[name[0]-'0']
	}
	if name == "" || name == "0" {
		return schema.Severities[0]
	}
	return name
}
