package chargeback

import (
	"slices"
	"testing"
)

func TestJobsAddUpToTheirLine(t *testing.T) {
	jobs := []Job{{AmountUSD: new(1.15)}, {AmountUSD: new(0.006)}, {AmountUSD: new(0.007)}, {AmountUSD: new(-0.101)}, {}}
	roundTo(1.06, jobs)
	var got []float64
	for _, job := range jobs[:4] {
		got = append(got, *job.AmountUSD)
	}
	if want := []float64{1.15, 0, 0.01, -0.1}; !slices.Equal(got, want) || jobs[4].AmountUSD != nil {
		t.Errorf("got %v and %v, want %v and an unknown amount", got, jobs[4].AmountUSD, want)
	}
}
