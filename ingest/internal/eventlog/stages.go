package eventlog

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/schema"
)

type stageKey struct{ id, attempt int64 }

// A stage is an open stage attempt. Its status is empty until it is submitted.
type stage struct {
	row schema.Stage
	stageSummary
	runningJobs, runningTasks int
}

// spareStages are closed ones, for their memory.
var spareStages = sync.Pool{New: func() any { return new(stage) }}

// stageInfo is the object that jobs and both stage events hold.
type stageInfo struct {
	id, attempt, tasks, submittedMS, endedMS schema.Int
	name, failureReason                      string
	hasFailed                                bool
	parentIDs                                []int64
	rdds                                     rawJSON
	accumulables                             []accumulable
}

func (i stageInfo) key() stageKey { return stageKey{i.id.Value, i.attempt.Value} }

func (a *application) readStageInfo(c *jsonscan.Cursor) (info stageInfo) {
	for key := range c.Object {
		switch string(key) {
		case "Stage ID":
			info.id = c.Int()
		case "Stage Attempt ID":
			info.attempt = c.Int()
		case "Stage Name":
			info.name = c.Text()
		case "Number of Tasks":
			info.tasks = c.Int()
		case "Parent IDs":
			info.parentIDs = c.Ints()
		case "Submission Time":
			info.submittedMS = c.Int()
		case "Completion Time":
			info.endedMS = c.Int()
		case "Failure Reason":
			info.hasFailed = c.Peek() == '"'
			info.failureReason = c.Text()
		case "RDD Info":
			info.rdds = a.reader.rdds.Raw(c)
		case "Accumulables":
			info.accumulables = readAccumulables(c)
		}
	}
	return info
}

// stage returns an open stage attempt, opening it if it is new, or nil if it is closed.
func (a *application) stage(key stageKey) *stage {
	if open := a.stages[key]; open != nil || a.closed[key] {
		return open
	}
	opened := spareStages.Get().(*stage)
	opened.row = schema.Stage{StageID: key.id, Attempt: key.attempt}
	// No job lists a retry by its attempt.
	for _, candidate := range a.jobs {
		isEarlier := !opened.row.JobID.Known || candidate.row.JobID < opened.row.JobID.Value
		if isEarlier && slices.Contains(candidate.row.StageIDs, key.id) {
			opened.assignTo(candidate)
		}
	}
	a.stages[key] = opened
	return opened
}

func (s *stage) assignTo(owner *job) {
	s.row.JobID, s.row.ExecutionID = schema.Known(owner.row.JobID), owner.row.ExecutionID
}

func (s *stage) noteLaunch(at time.Time) {
	s.row.Status = cmp.Or(s.row.Status, running)
	if !at.IsZero() && (s.row.FirstTaskAt.IsZero() || at.Before(s.row.FirstTaskAt)) {
		s.row.FirstTaskAt = at
	}
}

func (a *application) describeStage(s *stage, info stageInfo) {
	if s.row.Name == "" {
		s.row.Name = a.text(info.name, nameBytes)
	}
	s.row.PlannedTasks, s.row.ParentIDs = info.tasks.Value, info.parentIDs
	if !s.row.RDDID.Known {
		s.row.RDDID = firstRDDID(a.cursorAt(info.rdds))
	}
}

// firstRDDID reads no further than a stage's own RDD, which Spark lists before those that it is made from.
func firstRDDID(c *jsonscan.Cursor) (none schema.Int) {
	for range c.Array {
		for key := range c.Object {
			if string(key) == "RDD ID" {
				return c.Int()
			}
		}
	}
	return none
}

// readStageEvent applies what both stage events say. The stage is nil if it is closed.
func (a *application) readStageEvent(c *jsonscan.Cursor) (_ *stage, info stageInfo, _ error) {
	for key := range c.Object {
		switch string(key) {
		case "Stage Info":
			info = a.readStageInfo(c)
		case "Properties":
			a.reader.stageProperties.Raw(c)
		}
	}
	if err := require(c, info.id.Known, "Stage ID"); err != nil {
		return nil, info, err
	}
	s := a.stage(info.key())
	if s != nil {
		a.describeStage(s, info)
		s.row.SubmittedAt = cmp.Or(a.see(info.submittedMS), s.row.SubmittedAt)
		if s.row.RDDNames == nil {
			a.readRDDs(a.cursorAt(info.rdds), &s.row)
		}
	}
	return s, info, nil
}

func (a *application) readRDDs(c *jsonscan.Cursor, row *schema.Stage) {
	const maxNames = 64
	add := func(names []string, name []byte) []string {
		if len(name) == 0 || len(names) >= maxNames || among(names, name) != "" {
			return names
		}
		if text := a.text(a.intern(name), nameBytes); !slices.Contains(names, text) {
			return append(names, text)
		}
		return names
	}
	for range c.Array {
		var id schema.Int
		isCached := false
		for key := range c.Object {
			switch string(key) {
			case "RDD ID":
				id = c.Int()
			case "Storage Level":
				for key := range c.Object {
					if string(key) == "Use Memory" || string(key) == "Use Disk" {
						isCached = c.Bool().Value || isCached
					}
				}
			case "Name":
				row.RDDNames = add(row.RDDNames, c.Bytes())
			case "Scope": // JSON inside a string
				scope := a.cursorAt(c.Bytes())
				for key := range scope.Object {
					if string(key) == "name" {
						row.Operators = add(row.Operators, scope.Bytes())
					}
				}
			}
		}
		if isCached && id.Known {
			row.CachedRDDIDs = append(row.CachedRDDIDs, id.Value)
		}
	}
}

func (a *application) onStageSubmitted(c *jsonscan.Cursor) error {
	s, _, err := a.readStageEvent(c)
	if s != nil {
		s.row.Status = cmp.Or(s.row.Status, running)
	}
	return err
}

func (a *application) onStageCompleted(c *jsonscan.Cursor) error {
	s, info, err := a.readStageEvent(c)
	if s == nil {
		return err
	}
	s.row.EndedAt = a.see(info.endedMS)
	switch {
	case info.hasFailed:
		s.row.Status, s.row.FailureReason = failed, a.trace(info.failureReason, queryBytes)
	case info.submittedMS.Known:
		s.row.Status = complete
	default:
		s.row.Status = skipped
	}
	if owner := a.executionOf(s.row.ExecutionID); owner != nil {
		owner.metrics.addStage(info.accumulables, s.row.StageID)
	}
	a.closeStageIfDone(s)
	return nil
}

// closeStageIfDone waits for the tasks that outlive their stage.
func (a *application) closeStageIfDone(s *stage) {
	if s.runningTasks == 0 && s.row.Status != "" && s.row.Status != running {
		a.closeStage(s)
	}
}

// closeStage ends the use of the pointer.
func (a *application) closeStage(s *stage) {
	key := stageKey{s.row.StageID, s.row.Attempt}
	delete(a.stages, key)
	a.closed[key] = true
	s.row.AppKey = a.key()
	a.out.stages = append(a.out.stages, s.row)
	s.summarise(&a.out)
	a.addQuantiles(s)
	*s = stage{stageSummary: s.emptied()}
	spareStages.Put(s)
}

// closeStages leaves out the stages that were still waiting: no attempt was made.
func (a *application) closeStages() {
	for _, open := range a.stages {
		if open.row.Status != "" {
			a.closeStage(open)
		}
	}
}
