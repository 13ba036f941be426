package eventlog

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/embers/embers/ingest/internal/format"
	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/schema"
)

// application is what is known so far of one application attempt.
type application struct {
	reader *Reader
	file   *format.File
	out    outbox
	row    schema.App

	// properties are not masked until they are stored.
	properties      map[string]string
	taskCPUs        int64
	firstMS, lastMS int64
	busy            timeline

	profiles   map[int64]resourceProfile
	executors  map[string]*executor
	jobs       map[int64]*job
	stages     map[stageKey]*stage
	closed     map[stageKey]bool
	tasks      map[int64]runningTask
	executions map[int64]*execution
	batches    map[string]schema.StreamBatch
	// streamErrors has the streaming queries that failed and have not gone on, by id.
	streamErrors map[string]string
	// logsTaskStarts is false in a log that was told to leave those events out.
	logsTaskStarts bool
}

func newApplication(reader *Reader, file *format.File) *application {
	clear(reader.properties)
	return &application{
		reader:       reader,
		file:         file,
		taskCPUs:     1,
		out:          outbox{rowBuffers: &reader.rows},
		row:          schema.App{SparkVersion: reader.layout.SparkVersion},
		properties:   reader.properties,
		profiles:     map[int64]resourceProfile{},
		executors:    map[string]*executor{},
		jobs:         map[int64]*job{},
		stages:       map[stageKey]*stage{},
		closed:       map[stageKey]bool{},
		tasks:        map[int64]runningTask{},
		executions:   map[int64]*execution{},
		batches:      map[string]schema.StreamBatch{},
		streamErrors: map[string]string{},
	}
}

// key settles the application's identity when it is first needed. The master
// and the driver's host tell apart two serverless batches with one id.
func (a *application) key() string {
	if a.row.AppKey != "" {
		return a.row.AppKey
	}
	a.row.AppID = cmp.Or(a.row.AppID, a.properties["spark.app.id"], a.reader.layout.AppID)
	if a.row.StartedAt.IsZero() {
		a.row.StartedAt = time.UnixMilli(a.firstMS).UTC()
	}
	a.row.PlatformRunID = platformRunID(&a.row, a.properties)
	// Glue can log one run in two layouts, so its own id counts before Spark's.
	hash := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %q %q", cmp.Or(a.row.PlatformRunID, a.row.AppID), a.row.AttemptID,
		a.row.StartedAt.UnixMilli(), a.properties["spark.master"], a.properties["spark.driver.host"]))
	a.row.AppKey = fmt.Sprintf("%s-%x", a.row.StartedAt.Format(schema.AppKeyLayout), hash[:6])
	a.out.app = a.reader.newApp(a.row.AppKey)
	a.busy.originMS = a.row.StartedAt.UnixMilli()
	return a.row.AppKey
}

// see notes a time that an event gave, and returns it.
func (a *application) see(epochMS schema.Int) time.Time {
	if isInstant(epochMS.Value) {
		a.firstMS, a.lastMS = cmp.Or(a.firstMS, epochMS.Value), max(a.lastMS, epochMS.Value)
	}
	return instant(epochMS)
}

// text makes free text fit to store.
func (a *application) text(text string, limit int) string {
	// Masking sees past the cut, so that no secret is cut in half and missed.
	const overlap = 4 << 10
	return format.Clip(a.file.Secrets.Text(format.Clip(text, limit+overlap)), limit)
}

func (a *application) intern(word []byte) string {
	const maxWords, maxWordBytes = 1 << 14, 256
	known, ok := a.reader.words[string(word)]
	if !ok {
		if len(a.reader.words) >= maxWords {
			clear(a.reader.words)
		}
		// Mended here, so that two broken names of one map do not become twins in the lake.
		known = strings.ToValidUTF8(string(word), "\uFFFD")
		if len(known) <= maxWordBytes {
			a.reader.words[known] = known
		}
	}
	return known
}

func (a *application) onStart(c *jsonscan.Cursor) error {
	row := a.row
	var at schema.Int
	var hasTime bool
	for key := range c.Object {
		switch string(key) {
		case "App ID":
			row.AppID = c.Text()
		case "App Attempt ID":
			row.AttemptID = c.Text()
		case "App Name":
			row.AppName = a.text(c.Text(), nameBytes)
		case "User":
			row.UserName = a.text(c.Text(), nameBytes)
		case "Timestamp":
			at, hasTime = c.Int(), true
		}
	}
	if err := require(c, hasTime, "Timestamp"); err != nil {
		return err
	}
	if !isInstant(at.Value) {
		return errTimeOutOfRange
	}
	row.HasStart, row.StartedAt = true, a.see(at)
	a.row = row
	a.key()
	return nil
}

func (a *application) onEnd(c *jsonscan.Cursor) error {
	var at, exitCode schema.Int
	var hasTime bool
	for key := range c.Object {
		switch string(key) {
		case "Timestamp":
			at, hasTime = c.Int(), true
		case "ExitCode":
			exitCode = c.Int()
		}
	}
	if err := c.End(); err != nil {
		return err
	}
	if hasTime && !isInstant(at.Value) {
		a.file.Warn("at the application's end, " + errTimeOutOfRange.Error())
	}
	a.row.IsComplete, a.row.EndedAt, a.row.ExitCode = true, a.see(at), exitCode
	return nil
}

func (a *application) onEnvironment(c *jsonscan.Cursor) error {
	const usualProperties = 100
	pairs := make([][2]string, 0, usualProperties)
	var system, hadoop rawJSON
	for key := range c.Object {
		switch string(key) {
		case "Spark Properties":
			for name := range c.Object {
				pairs = append(pairs, [2]string{a.intern(name), a.intern(c.Bytes())})
			}
		case "System Properties":
			system = a.reader.environments.Raw(c)
		case "Hadoop Properties":
			hadoop = a.reader.environments.Raw(c)
		default:
			a.reader.environments.Raw(c)
		}
	}
	if err := c.End(); err != nil {
		return err
	}
	for _, pair := range pairs {
		a.properties[pair[0]] = pair[1]
	}
	a.noteEnvironment(system, hadoop)
	if cpus, err := strconv.ParseInt(a.properties["spark.task.cpus"], 10, 16); err == nil && cpus > 0 {
		a.taskCPUs = cpus
	}
	return nil
}

// finish closes whatever the log left open and passes the application on.
func (a *application) finish(ctx context.Context) error {
	hasWork := len(a.jobs)+len(a.stages)+len(a.executions)+len(a.batches) > 0
	if a.row.AppKey == "" && !hasWork {
		return a.out.err
	}
	a.reader.lastKey = a.key()
	a.closeTasks()
	a.closeStages()
	a.closeJobs()
	a.closeExecutions()
	a.closeStreams()
	a.closeTimeline()
	a.closeExecutors()
	for name, value := range a.properties {
		value = format.Clip(a.file.Secrets.Property(name, value), queryBytes)
		a.out.properties = append(a.out.properties, schema.Property{AppKey: a.key(), Key: name, Value: value})
	}
	a.row.AppID = cmp.Or(a.row.AppID, a.properties["spark.app.id"])
	a.row.AppName = cmp.Or(a.row.AppName, a.text(a.properties["spark.app.name"], nameBytes))
	a.row.LastEventAt = instant(schema.Known(a.lastMS))
	a.row.HasGaps = a.row.HasGaps || a.reader.layout.HasGaps || !a.row.HasStart
	return a.out.finish(ctx, a.row)
}
