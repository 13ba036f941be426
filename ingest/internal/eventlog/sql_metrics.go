package eventlog

import (
	"bytes"
	"slices"

	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/schema"
)

// usualAccumulators is room for those of a query with a few stages.
const usualAccumulators = 100

// sqlMetrics are an execution's accumulators, by id.
type sqlMetrics map[int64]accumulator

type accumulator struct {
	value    int64
	stageIDs []int64
}

// An accumulable is an accumulator's value as a stage ends.
type accumulable struct{ id, value int64 }

func readAccumulables(c *jsonscan.Cursor) (accumulables []accumulable) {
	for range c.Array {
		var id, value schema.Int
		isTaskMetric := false
		for key := range c.Object {
			switch string(key) {
			case "ID":
				id = c.Int()
			case "Name":
				isTaskMetric = bytes.HasPrefix(c.Bytes(), []byte("internal.metrics."))
			case "Value":
				value = c.Int()
			}
		}
		// Sizes and timings are negative until they are set.
		if id.Known && value.Known && value.Value >= 0 && !isTaskMetric {
			accumulables = append(accumulables, accumulable{id.Value, value.Value})
		}
	}
	return accumulables
}

// addStage takes a finished stage's accumulables. Each value is the driver's
// running total over all stages, so the greatest is the final one, and the
// tasks' own shares need never be read.
func (m sqlMetrics) addStage(accumulables []accumulable, stageID int64) {
	onlyThis := []int64{stageID}
	for _, reported := range accumulables {
		total := m[reported.id]
		total.value = max(total.value, reported.value)
		if total.stageIDs == nil {
			total.stageIDs = onlyThis
		} else if !slices.Contains(total.stageIDs, stageID) {
			total.stageIDs = append(total.stageIDs, stageID)
		}
		m[reported.id] = total
	}
}

// readDriver takes pairs of an id and its value.
func (m sqlMetrics) readDriver(c *jsonscan.Cursor) {
	for range c.Array {
		if pair := c.Ints(); len(pair) == 2 && pair[1] >= 0 {
			m[pair[0]] = accumulator{max(m[pair[0]].value, pair[1]), m[pair[0]].stageIDs}
		}
	}
}
