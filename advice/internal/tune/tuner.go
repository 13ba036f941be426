package tune

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/embers/embers/advice/internal/whatif"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/units"
	"github.com/embers/embers/queries"
)

// tuner builds advice step by step; each step may build on those before it.
type tuner struct {
	Advice
	job      job
	session  *queries.Session
	deadline time.Duration
	// nodes are by process, driver or executor; executors is the advised number.
	nodes     map[string]node
	executors int64
	// diskUSDPerHour is the price of the advised disks, by process.
	diskUSDPerHour map[string]float64
}

// Cohort advises on one cohort, from its runs in the session's window. With [Options.Form] it changes
// the platform that the session's other queries are sized for, until the next call.
func Cohort(ctx context.Context, session *queries.Session, cohort string, options Options) (Advice, error) {
	t, err := newTuner(ctx, session, cohort, options)
	if err != nil {
		return Advice{}, err
	}
	model, err := whatif.Load(ctx, session, t.BasisRunID)
	if err != nil && !errors.Is(err, whatif.ErrNoTasks) {
		return Advice{}, err
	}
	if err == nil {
		t.Basis = &model
	}
	isReplayable := err == nil && t.job.hasSucceeded() && model.IsReproduced()
	if err := t.sizeNodes(ctx); err != nil {
		return Advice{}, err
	}
	var fixes []whatif.Fix
	if isReplayable {
		fixes, err = model.Fixes(ctx, session)
		if err != nil {
			return Advice{}, err
		}
	}
	// The job is sized as it will be once it has the properties.
	withProperties := model.Fixed(slices.DeleteFunc(slices.Clone(fixes), needsCode))
	t.countExecutors(withProperties, isReplayable)
	if err := errors.Join(t.sizeDisks(ctx), t.applyFixes(ctx)); err != nil {
		return Advice{}, err
	}
	t.keepBelowCap()
	t.showAutotuning()
	t.keepOwnProperties()
	if isReplayable && !t.isMoved() {
		t.predict(model, withProperties)
		t.predictWithCode(model, fixes)
	}
	return t.Advice, nil
}

func newTuner(ctx context.Context, session *queries.Session, cohort string, options Options) (*tuner, error) {
	past, err := loadJob(ctx, session, cohort, options.Project)
	if err != nil {
		return nil, err
	}
	target, err := loadTarget(ctx, session, past.Platform, options.Form)
	if err != nil {
		return nil, err
	}
	t := &tuner{job: past, session: session, deadline: options.Deadline, Advice: Advice{
		Cohort: cohort, Project: past.Project, Platform: target.Name, target: target,
		BasisRunID: past.ReplayedRunID, BasisRuns: max(past.SampleRuns, 1), Growth: past.Growth,
		Settings: []Setting{}, Autotuned: []Setting{}, Notes: []string{}, OwnProperties: map[string]string{},
	}}
	if options.DueTime != "" {
		if err := t.aimAt(ctx, options.DueTime, cmp.Or(options.Zone, "UTC")); err != nil {
			return nil, err
		}
	}
	if t.deadline > 0 {
		t.DeadlineMS = new(t.deadline.Milliseconds())
	}
	if options.Project == "" && len(past.OtherProjects) > 0 {
		t.note("This is the job in %s. The cohort also runs in %s; choose with embers tune --project.",
			past.Project, strings.Join(past.OtherProjects, " and "))
	}
	if t.isMoved() {
		if target.Form == sparkSubmitForm {
			t.Platform = "spark"
		}
		t.note("This cohort runs on %s. The values are fitted to %s, where its time and cost are not predicted.",
			past.Platform, t.Platform)
		session.SizeFor(target.Name)
	} else {
		session.SizeFor("")
	}
	if !past.hasSucceeded() {
		t.note("No run of this cohort has succeeded. The values answer its failure; tune it again once it has.")
	}
	return t, nil
}

// aimAt takes the time from the job's usual start to a time of day for its deadline.
func (t *tuner) aimAt(ctx context.Context, dueTime, zone string) error {
	leads, err := duck.Collect[struct{ LeadMS int64 }](ctx, t.session, statements.SQL("usual_lead"),
		sql.Named("due_time", dueTime), sql.Named("zone", zone), sql.Named("job_key", t.job.JobKey))
	if err != nil {
		return err
	}
	t.deadline = max(time.Duration(leads[0].LeadMS)*time.Millisecond, time.Second)
	t.note("The job usually starts %s before %s %s, so that is its deadline.",
		units.Duration(t.deadline), dueTime, zone)
	return nil
}

func (t *tuner) isMoved() bool { return t.target.Name != t.job.Platform }

func (t *tuner) sizeNodes(ctx context.Context) error {
	nodes, err := duck.Collect[node](ctx, t.session, statements.SQL("nodes"),
		sql.Named("latest_id", t.job.LatestRunID), sql.Named("replayed_id", t.BasisRunID))
	if err != nil {
		return err
	}
	t.nodes = map[string]node{}
	for _, sized := range nodes {
		if t.isLeftToAutotuning("spark." + sized.Process + ".memory") {
			sized.NewTaskSlots, sized.NewUSDPerHour = sized.TaskSlots, sized.USDPerHour
		}
		if sized.IsShort {
			t.note("The %s needs more memory than any node that it can have. %s",
				sized.Process, cmp.Or(t.target.Advice["more_memory"], "It must hold less."))
		}
		t.nodes[sized.Process] = sized
	}
	if t.target.IsLocal || len(nodes) == 1 {
		t.nodes["executor"] = t.nodes["driver"]
	}
	if t.target.IsSizedByType && t.target.Keys["executor_shape"] == "" {
		t.note("The machine type sets memory and cores on this platform, so no values are given for them.")
	}
	sizes, err := duck.Collect[proposal](ctx, t.session, `select key, value, current_value, reason
		from advised_properties where run_id = $1 order by position`, t.job.LatestRunID)
	for _, size := range sizes {
		t.set(size)
	}
	return err
}

func (t *tuner) sizeDisks(ctx context.Context) error {
	disks, err := duck.Collect[proposal](ctx, t.session, "select * from advised_disks($1::varchar, $2::bigint)",
		t.job.LatestRunID, t.executors)
	t.diskUSDPerHour = map[string]float64{}
	for _, disk := range disks {
		t.set(disk)
		t.diskUSDPerHour[disk.Process] = disk.USDPerHour
	}
	if len(disks) == 0 && t.job.DiskFullOn != "" {
		t.note("A disk filled up on %s. Give the executors larger disks, or use more executors.", t.job.DiskFullOn)
	}
	return err
}

// applyFixes takes over the join settings, and others, that the diagnosis asks for.
func (t *tuner) applyFixes(ctx context.Context) error {
	fixes, err := duck.Collect[proposal](ctx, t.session, statements.SQL("fixes"),
		sql.Named("replayed_id", t.BasisRunID), sql.Named("failed_id", t.job.FailedRunID))
	var uncured []string
	for _, fix := range fixes {
		// The executors were counted for the allocation that the job has now.
		changesAllocation := !t.job.IsDynamic && strings.HasPrefix(fix.Key, "spark.dynamicAllocation.")
		if fix.Key == "" || changesAllocation {
			uncured = append(uncured, fix.Cause)
			continue
		}
		t.set(fix)
	}
	if len(uncured) > 0 {
		t.note("These values do not cure %s. See: embers explain %s",
			strings.Join(slices.Compact(uncured), " or "), t.BasisRunID)
	}
	return err
}

// set advises a value. Its current one is the latest run's property, else the one in effect.
func (t *tuner) set(advised proposal) {
	if t.isLeftToAutotuning(advised.Key) {
		return
	}
	current := cmp.Or(t.job.Properties[advised.Key], advised.CurrentValue)
	if advised.Value == advised.CurrentValue {
		current = advised.Value // the same, however the job wrote it
	}
	if advised.Value != current && slices.Contains(t.job.KeysInCode, advised.Key) {
		t.note("The job's code sets %s, which wins over a submitted value. Change it there.", advised.Key)
	}
	t.Settings = append(t.Settings, Setting{
		Key: advised.Key, Value: advised.Value, Current: current,
		IsChanged: advised.Value != current, Reason: advised.Reason,
	})
}

func (t *tuner) note(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	if !slices.Contains(t.Notes, note) {
		t.Notes = append(t.Notes, note)
	}
}

func divideUp(dividend, divisor int64) int64 { return (dividend + divisor - 1) / divisor }
