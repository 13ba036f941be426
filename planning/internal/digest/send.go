package digest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/lake"
	"github.com/embers/embers/planning/internal/notify"
	"github.com/embers/embers/queries"
)

// stateName is no variable's name, so no webhook's memory has it.
const stateName = "weekly-digests"

// Delivery counts each digest once for each address and webhook.
type Delivery struct {
	Sent       int `json:"sent"`
	SentBefore int `json:"sent_before"`
	// Waiting are tried again by the next call.
	Waiting int    `json:"waiting"`
	Error   string `json:"error,omitempty"`
}

// String is a summary for people.
func (d Delivery) String() string {
	return fmt.Sprintf("Digests: %d sent, %d sent before, %d waiting.", d.Sent, d.SentBefore, d.Waiting)
}

type sender struct {
	Delivery
	lake     queries.Options
	settings config.Config
	// sentUntil has the end of the last week that each reader got of each digest.
	sentUntil map[string]time.Time
	weeks     map[time.Weekday]week
}

// SendDue sends before it records, so a crash between the two repeats a digest and loses none.
func SendDue(ctx context.Context, options queries.Options, now time.Time) (Delivery, error) {
	settings, err := config.Load(options.Config)
	if err != nil {
		return Delivery{}, err
	}
	if len(settings.Digests) == 0 {
		return Delivery{}, errors.New("the config has no digests to send")
	}
	store, err := lake.Open(ctx, options.Lake, settings.Engine)
	if err != nil {
		return Delivery{}, err
	}
	defer store.Close()
	s := &sender{lake: options, settings: settings, sentUntil: map[string]time.Time{}, weeks: map[time.Weekday]week{}}
	state, err := store.ReadAlertState(ctx, stateName)
	if err == nil && state != nil {
		err = json.Unmarshal(state, &s.sentUntil)
	}
	if err != nil {
		return Delivery{}, fmt.Errorf("read the lake's list of sent digests: %w", err)
	}
	problem := s.sendAll(ctx, now)
	if s.Sent > 0 {
		state, _ = json.Marshal(s.sentUntil) // times of our own making
		if err := store.WriteAlertState(context.WithoutCancel(ctx), stateName, state); err != nil {
			problem = errors.Join(problem, fmt.Errorf("digests may be sent again: %w", err))
		}
	}
	if problem != nil {
		s.Error = problem.Error()
	}
	return s.Delivery, ctx.Err()
}

func (s *sender) sendAll(ctx context.Context, now time.Time) error {
	zone, _ := s.settings.Report.Zone() // Load has checked it
	today := dayOf(now.In(zone))
	var problems []error
	for _, entry := range s.settings.Digests {
		until := today.AddDate(0, 0, -int(today.Weekday()-entry.Weekday()+7)%7)
		for _, address := range entry.To {
			problems = append(problems, s.sendOnce(ctx, entry, until, address, func(made Digest) error {
				letter, err := made.letter()
				if err != nil {
					return err
				}
				return notify.Mail(ctx, s.settings.Mail, address, letter)
			}))
		}
		if entry.WebhookEnv != "" {
			problems = append(problems, s.sendOnce(ctx, entry, until, entry.WebhookEnv, func(made Digest) error {
				for _, post := range made.posts() {
					if err := notify.Post(ctx, entry.WebhookEnv, post); err != nil {
						return err
					}
				}
				return nil
			}))
		}
	}
	for _, opened := range s.weeks {
		problems = append(problems, opened.session.Close())
	}
	return errors.Join(problems...)
}

func (s *sender) sendOnce(
	ctx context.Context, entry config.Digest, until time.Time, reader string, send func(Digest) error,
) error {
	key := fmt.Sprintf("%s/%s/%s/%s", entry.Owner, entry.Project, entry.Weekday(), reader)
	if !s.sentUntil[key].Before(until) {
		s.SentBefore++
		return nil
	}
	made, err := s.sumUp(ctx, entry, until)
	if made.IsEmpty {
		return nil
	}
	if err == nil {
		err = send(made)
	}
	if err != nil {
		s.Waiting++
		return err
	}
	s.Sent++
	s.sentUntil[key] = until
	return nil
}

func (s *sender) sumUp(ctx context.Context, entry config.Digest, until time.Time) (Digest, error) {
	if _, isOpen := s.weeks[until.Weekday()]; !isOpen {
		opened, err := openWeek(ctx, s.lake, until, s.settings)
		if err != nil {
			return Digest{}, err
		}
		s.weeks[until.Weekday()] = opened
	}
	return s.weeks[until.Weekday()].sumUp(ctx, entry.Owner, entry.Project)
}
