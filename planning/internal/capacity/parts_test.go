package capacity

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/embers/embers/internal/config"
)

func TestThePeakThatRemainsIsThatOfTheMovedRuns(t *testing.T) {
	type span struct {
		cohort            string
		start, end, vcpus int64
	}
	const minute, minutes = 60_000, 400
	random, moved := rand.New(rand.NewPCG(1, 2)), 0
	schedules := map[string]*schedule{"": {}}
	for _, cohort := range []string{"a", "b", "c", "d"} {
		schedules[cohort] = &schedule{cohort: cohort}
	}
	for range 100 {
		var spans []span
		var changes []change
		for range 12 {
			start := 1 + random.Int64N(100)
			one := span{
				[]string{"", "a", "b", "c", "d"}[random.IntN(5)], start, start + 1 + random.Int64N(60),
				4 * (1 + random.Int64N(5)),
			}
			spans = append(spans, one)
			changes = append(changes,
				change{schedules[one.cohort], one.start * minute, one.vcpus},
				change{schedules[one.cohort], one.end * minute, -one.vcpus})
		}
		slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.atMS, b.atMS) })
		delays := map[string]int64{}
		peak := func() int64 {
			levels := make([]int64, minutes)
			for _, one := range spans {
				for at := one.start; at < one.end; at++ {
					levels[at+delays[one.cohort]] += one.vcpus
				}
			}
			return slices.Max(levels)
		}
		first, moves := peak(), stagger(changes)
		for _, move := range moves {
			before := peak()
			delays[move.Cohort] += move.DelayMS / minute
			if moved++; move.Cohort == "" || move.PeakVCPUsBefore != before || move.PeakVCPUsAfter != peak() {
				t.Fatalf("%+v, but the peak goes from %d to %d", move, before, peak())
			}
		}
		if len(moves) > 0 && peak() >= first {
			t.Fatalf("%+v lower nothing", moves)
		}
	}
	if moved < 100 {
		t.Errorf("only %d moves", moved)
	}
}

func TestCommitments(t *testing.T) {
	steady := append([]float64{30}, slices.Repeat([]float64{10}, 729)...)
	for name, test := range map[string]struct {
		given  config.Scenarios
		hourly []float64
		want   float64
	}{
		"the best covers the steady part": {config.Scenarios{}, steady, -0.2 * 7300},
		"none pays for a nightly fleet":   {config.Scenarios{}, steady[:100], 0},
		"idle hours are paid for":         {config.Scenarios{CommitHourlyUSD: new(8.0)}, steady[:100], 8*730 - 1000},
		"a month's covers any hours": {
			config.Scenarios{CommitMonthlyUSD: new(500.0), DiscountPercent: new(50.0)}, steady[:100], 500 - 1000,
		},
		"a month's can be too large": {config.Scenarios{CommitMonthlyUSD: new(2000.0)}, steady[:100], 2000 - 1020},
	} {
		if got := commitmentScenario(test.given, test.hourly, 730); math.Abs(got.ChangeUSD-test.want) > 1e-6 {
			t.Errorf("%s: got %+v, want a change of %v", name, got, test.want)
		}
	}
}

func TestHistoryLeavesOutPartDaysAndStrayOldRuns(t *testing.T) {
	var values []dailyValue
	for _, day := range []int{-200, 0, 1, 3, 4} {
		values = append(values, dailyValue{Date: firstDay.AddDate(0, 0, day), Value: 7})
	}
	got := wholeDays(values, firstDay.AddDate(0, 0, 4))
	if !got.Start.Equal(firstDay.AddDate(0, 0, 1)) || !slices.Equal(got.Values, []float64{7, 0, 7}) {
		t.Errorf("got %v", got)
	}
	if idle := wholeDays(values, firstDay.AddDate(0, 0, 100)); len(idle.Values) > 0 {
		t.Errorf("%d days of history, all after the last run", len(idle.Values))
	}
	if made := newForecast("", Spend, got); made.Future != nil || made.Refusal == "" {
		t.Errorf("a forecast from three days: %+v", made)
	}
}
