package chargeback

import (
	"cmp"
	"math"
	"slices"
)

// Job is the part of a line that one cohort's runs make, or one cluster's idle time.
type Job struct {
	Month       string  `json:"-"`
	ChargedTo   *string `json:"-"`
	LineKind    string  `json:"-"`
	Cohort      *string `json:"cohort"`
	IdleCluster *string `json:"idle_cluster"`
	Runs        int64   `json:"runs"`
	// AmountUSD is nil if no run's cost is known.
	AmountUSD *float64 `json:"amount_usd"`
}

// lineKey tells a line from all others of its statements.
type lineKey struct{ month, kind, name string }

func (l Line) key() lineKey { return lineKey{l.Month, l.Kind, l.Name()} }

// itemise gives each line its jobs.
func itemise(lines []Line, jobs []Job) {
	byLine := map[lineKey][]Job{}
	for _, job := range jobs {
		key := Line{Month: job.Month, Kind: job.LineKind, ChargedTo: job.ChargedTo}.key()
		byLine[key] = append(byLine[key], job)
	}
	for i, line := range lines {
		lines[i].Jobs = append([]Job{}, byLine[line.key()]...)
		roundTo(line.AmountUSD, lines[i].Jobs)
	}
}

// roundTo rounds every job down, and gives the cents that the total then lacks to the largest remainders.
func roundTo(totalUSD float64, jobs []Job) {
	priced := slices.DeleteFunc(slices.Clone(jobs), func(job Job) bool { return job.AmountUSD == nil })
	floor := func(job Job) float64 { return math.Floor(*job.AmountUSD * 100) }
	remainder := func(job Job) float64 { return *job.AmountUSD*100 - floor(job) }
	slices.SortStableFunc(priced, func(a, b Job) int { return cmp.Compare(remainder(b), remainder(a)) })
	spareCents := math.Round(totalUSD * 100)
	for _, job := range priced {
		spareCents -= floor(job)
	}
	for turn, job := range priced {
		cents := floor(job)
		if float64(turn) < spareCents {
			cents++
		}
		*job.AmountUSD = cents / 100
	}
}
