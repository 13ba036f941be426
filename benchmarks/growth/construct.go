package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/schema"
)

const stagesPerRun, executorsPerRun, tasksPerStage = 4, 2, 200

// lastDay is that of testdata/fleet, which stands for the night that is ingested on top.
var lastDay = time.Date(2026, 12, 20, 0, 0, 0, 0, time.UTC)

func runID(daysAgo, job int) string {
	hash := rand.New(rand.NewPCG(uint64(daysAgo), uint64(job))).Uint64()
	return fmt.Sprintf("%08x-0000-4000-8000-%012x", hash>>32, hash&(1<<48-1))
}

// construct commits the last year night by night, and what is older a month at a time.
func construct(ctx context.Context, location string, days, perDay int) error {
	target, err := lake.Open(ctx, location, config.Engine{})
	if err != nil {
		return err
	}
	defer target.Close()
	writer := target.NewWriter()
	for daysAgo := days - 1; daysAgo >= 0; daysAgo-- {
		for job := range perDay {
			if err := addRun(ctx, writer, daysAgo, job); err != nil {
				return err
			}
		}
		if daysAgo <= nightlyCommits || daysAgo%30 == 0 {
			if err := commitAsIngestDoes(ctx, target, writer); err != nil {
				return err
			}
			writer = target.NewWriter()
		}
	}
	return nil
}

func commitAsIngestDoes(ctx context.Context, target *lake.Lake, writer *lake.Writer) error {
	before, err := target.Snapshot(ctx)
	if err == nil {
		err = writer.Commit(ctx)
	}
	if err == nil && before.IsCrowded() {
		_, err = target.CompactSome(ctx, before)
	}
	return err
}

// addRun adds a daily Dataproc batch with its record, its source and its summaries, but no tasks.
func addRun(ctx context.Context, writer *lake.Writer, daysAgo, job int) error {
	random, id := rand.New(rand.NewPCG(uint64(job), uint64(daysAgo))), runID(daysAgo, job)
	start := lastDay.AddDate(0, 0, -daysAgo).Add(time.Duration(job*7919%80_000) * time.Second)
	stageMS := int64(60_000+job%40*10_000) * (95 + random.Int64N(10)) / 100
	end := start.Add(stagesPerRun * time.Duration(stageMS) * time.Millisecond)
	key, name := start.Format(schema.AppKeyLayout)+"-"+id[24:], fmt.Sprintf("job%d-%s", job, start.Format("20060102"))

	var jobs []schema.Job
	var stages []schema.Stage
	var quantiles []schema.StageQuantile
	for i := range int64(stagesPerRun) {
		from, taskMS := start.Add(time.Duration(i*stageMS)*time.Millisecond), stageMS*executorsPerRun*4*9/10
		to := from.Add(time.Duration(stageMS) * time.Millisecond)
		metrics := schema.Metrics{
			RunMS:      schema.Known(taskMS),
			GCMS:       schema.Known(taskMS / int64(4+job%50)),
			InputBytes: schema.Known(stageMS << 16),
		}
		jobs = append(jobs, schema.Job{
			AppKey: key, JobID: i, Status: "succeeded", StageIDs: []int64{i}, SubmittedAt: from, EndedAt: to,
		})
		stages = append(stages, schema.Stage{
			AppKey:       key,
			StageID:      i,
			Status:       "complete",
			Name:         "save",
			JobID:        schema.Known(i),
			PlannedTasks: tasksPerStage,
			SubmittedAt:  from,
			FirstTaskAt:  from,
			EndedAt:      to,
			TaskTotals:   schema.TaskTotals{SucceededTasks: tasksPerStage, TaskMS: taskMS, Metrics: metrics},
		})
		for _, quantile := range []float64{0, 0.05, 0.25, 0.5, 0.75, 0.95, 1} {
			quantiles = append(quantiles, schema.StageQuantile{
				AppKey:     key,
				StageID:    i,
				Quantile:   quantile,
				DurationMS: int64(float64(taskMS/tasksPerStage) * (0.5 + quantile)),
			})
		}
	}
	executors := []schema.Executor{{AppKey: key, ExecutorID: "driver", AddedAt: start}}
	for i := range executorsPerRun {
		executors = append(executors, schema.Executor{
			AppKey: key, ExecutorID: fmt.Sprint(i), Cores: schema.Known[int64](4), AddedAt: start,
		})
	}
	var properties []schema.Property
	for name, value := range map[string]string{
		"spark.master": "dataproc", "spark.executor.cores": "4", "spark.executor.memory": "9600m",
	} {
		properties = append(properties, schema.Property{AppKey: key, Key: name, Value: value})
	}
	app := writer.NewApp(key)
	return errors.Join(
		app.Add(ctx, jobs), app.Add(ctx, stages), app.Add(ctx, quantiles),
		app.Add(ctx, executors), app.Add(ctx, properties),
		app.Finish(ctx, schema.App{
			AppKey: key, AppID: "batch-" + id, PlatformRunID: id, AppName: name, SparkVersion: "4.0.1",
			StartedAt: start, EndedAt: end, LastEventAt: end, IsComplete: true, HasStart: true,
		}),
		writer.Add(ctx, []schema.PlatformRun{{
			RecordID:      id,
			Origin:        "record",
			Platform:      "dataproc_batch",
			PlatformRunID: id,
			Name:          name,
			Project:       "example",
			Region:        "us-central1",
			Labels:        map[string]string{"team": fmt.Sprint("team", job%12)},
			State:         "SUCCEEDED",
			IsFinal:       true,
			CreatedAt:     start,
			RunningAt:     start,
			EndedAt:       end,
			HasUsage:      true,
			DCUHours:      schema.Known(end.Sub(start).Hours() * 11.7),
		}}),
		writer.Add(ctx, []schema.Source{{
			Path:        "gs://example-logs/" + id + "/spark-job-history/app.zstd",
			Kind:        "event_log",
			Status:      schema.SourceRead,
			IngestedAt:  end,
			Fingerprint: id[:8],
			AppKey:      key,
		}}))
}
