package eventlog

import (
	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/schema"
)

type job struct {
	row    schema.Job
	stages []stageKey
}

func (a *application) onJobStart(c *jsonscan.Cursor) error {
	row := schema.Job{Status: running}
	var id, at schema.Int
	infos := a.reader.stageInfos[:0]
	for key := range c.Object {
		switch string(key) {
		case "Job ID":
			id = c.Int()
		case "Submission Time":
			at = c.Int()
		case "Stage IDs":
			row.StageIDs = c.Ints()
		case "Stage Infos":
			for range c.Array {
				infos = append(infos, a.readStageInfo(c))
			}
		case "Properties": // each of its stages repeats them
			a.reader.stageProperties.Learn(c, func() { a.readJobProperties(c, &row) })
		}
	}
	a.reader.stageInfos = infos
	if err := require(c, id.Known, "Job ID"); err != nil || a.jobs[id.Value] != nil {
		return err
	}
	row.JobID, row.SubmittedAt = id.Value, a.see(at)
	started := &job{row: row}
	lastStageID := int64(-1)
	for _, info := range infos {
		if info.id.Value > lastStageID {
			lastStageID, started.row.Name = info.id.Value, a.text(info.name, nameBytes)
		}
		if listed := a.stage(info.key()); listed != nil {
			a.describeStage(listed, info)
			listed.runningJobs++
			started.stages = append(started.stages, info.key())
			if !listed.row.JobID.Known {
				listed.assignTo(started)
			}
		}
	}
	a.jobs[row.JobID] = started
	return nil
}

func (a *application) readJobProperties(c *jsonscan.Cursor, row *schema.Job) {
	for name := range c.Object {
		switch string(name) {
		case "spark.sql.execution.id":
			row.ExecutionID = c.Int()
		case "spark.app.id":
			if !a.row.HasStart { // the only place where a later Databricks part names its application
				a.properties["spark.app.id"] = c.Text()
			}
		case "spark.jobGroup.id":
			row.JobGroup = a.text(c.Text(), nameBytes)
		case "spark.job.description":
			row.Description = a.text(c.Text(), messageBytes)
		default:
			if fact := among(launcherKeys, name); fact != "" {
				a.noteFact(&row.Launcher, fact, c.Text())
			}
		}
	}
}

func (a *application) onJobEnd(c *jsonscan.Cursor) error {
	var id, at schema.Int
	var result, message []byte
	for key := range c.Object {
		switch string(key) {
		case "Job ID":
			id = c.Int()
		case "Completion Time":
			at = c.Int()
		case "Job Result":
			result, message = readJobResult(c)
		}
	}
	if err := require(c, id.Known, "Job ID"); err != nil {
		return err
	}
	endedAt, ended := a.see(at), a.jobs[id.Value]
	if ended == nil {
		return nil
	}
	ended.row.EndedAt, ended.row.Status = endedAt, succeeded
	if string(result) != "JobSucceeded" {
		ended.row.Status, ended.row.ErrorMessage = failed, a.trace(string(message), queryBytes)
	}
	if owner := a.executionOf(ended.row.ExecutionID); owner != nil && ended.row.Status == failed {
		owner.jobError, owner.hasFailedJob = ended.row.ErrorMessage, true
	}
	for _, key := range ended.stages {
		listed := a.stages[key]
		if listed == nil {
			continue
		}
		listed.runningJobs--
		if listed.runningJobs == 0 && listed.row.Status == "" {
			listed.row.Status = skipped
			a.closeStageIfDone(listed)
		}
	}
	a.closeJob(ended)
	return nil
}

func readJobResult(c *jsonscan.Cursor) (result, message []byte) {
	for key := range c.Object {
		switch string(key) {
		case "Result":
			result = c.Bytes()
		case "Exception":
			for key := range c.Object {
				if string(key) == "Message" {
					message = c.Bytes()
				}
			}
		}
	}
	return result, message
}

func (a *application) closeJob(ended *job) {
	delete(a.jobs, ended.row.JobID)
	ended.row.AppKey = a.key()
	a.out.jobs = append(a.out.jobs, ended.row)
}

func (a *application) closeJobs() {
	for _, open := range a.jobs {
		a.closeJob(open)
	}
}
