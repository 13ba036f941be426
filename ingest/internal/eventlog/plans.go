package eventlog

import (
	"bytes"
	"slices"
	"strings"

	"github.com/embers/embers/ingest/internal/jsonscan"
	"github.com/embers/embers/schema"
)

const operatorBytes = 4 << 10

// planMetric ties an operator to an accumulator.
type planMetric struct {
	id         int64
	name, kind string
}

var metricUnits = map[string]string{"size": "bytes", "timing": "ms", "nsTiming": "ns"}

// A plan is an operator tree, flattened depth first.
type plan struct {
	nodes []schema.PlanNode
	// metrics has each node's part of allMetrics.
	metrics    [][]planMetric
	allMetrics []planMetric
	// counted has the accumulators that an earlier node owns.
	counted map[int64]bool
	// units lasts from plan to plan.
	units map[string]map[string]string
}

func (a *application) addPlan(of *execution) {
	c := a.cursorAt(of.plan)
	if c.Peek() != '{' {
		return
	}
	tree := &a.reader.plan
	tree.nodes, tree.metrics, tree.allMetrics = tree.nodes[:0], tree.metrics[:0], tree.allMetrics[:0]
	a.readOperator(c, tree, schema.PlanNode{AppKey: a.key(), ExecutionID: of.row.ExecutionID})
	counted := tree.counted
	clear(counted)
	for i := range tree.nodes {
		node, metrics := &tree.nodes[i], tree.metrics[i]
		node.IsReused = strings.HasPrefix(node.Name, "Reused") ||
			node.ParentID.Known && tree.nodes[node.ParentID.Value].IsReused ||
			len(metrics) > 0 && counted[metrics[0].id]
		reported := metrics[:0]
		for _, metric := range metrics {
			if !node.IsReused {
				counted[metric.id] = true
			}
			// An average is summed like any other accumulator, which means nothing.
			if _, ok := of.metrics[metric.id]; ok && metric.kind != "average" {
				reported = append(reported, metric)
			}
		}
		if len(reported) > 0 {
			node.Metrics, node.MetricUnits = make(map[string]int64, len(reported)), tree.unitsOf(reported)
		}
		for _, metric := range reported {
			addPlanMetric(node, metric, of.metrics[metric.id])
		}
	}
	a.out.planNodes = append(a.out.planNodes, tree.nodes...)
}

// unitsOf gives operators of one kind the same map, which takes more memory than a row does.
func (p *plan) unitsOf(metrics []planMetric) map[string]string {
	const maxKinds, notInText = 256, 0xff
	key := make([]byte, 0, 512)
	for _, metric := range metrics {
		key = append(append(key, metric.name...), notInText)
		key = append(append(key, metric.kind...), notInText)
	}
	units := p.units[string(key)]
	if units == nil {
		units = map[string]string{}
		for _, metric := range metrics {
			if unit, ok := metricUnits[metric.kind]; ok {
				units[metric.name] = unit
			}
		}
		if len(p.units) >= maxKinds {
			clear(p.units)
		}
		p.units[string(key)] = units
	}
	return units
}

func addPlanMetric(node *schema.PlanNode, metric planMetric, total accumulator) {
	node.Metrics[metric.name] = total.value
	if metric.name == "number of output rows" {
		node.OutputRows = schema.Known(total.value)
	}
	for _, stageID := range total.stageIDs {
		if at, found := slices.BinarySearch(node.StageIDs, stageID); !found {
			node.StageIDs = slices.Insert(node.StageIDs, at, stageID)
		}
	}
}

func (a *application) readOperator(c *jsonscan.Cursor, tree *plan, node schema.PlanNode) {
	node.NodeID = int64(len(tree.nodes))
	tree.nodes, tree.metrics = append(tree.nodes, node), append(tree.metrics, nil)
	for key := range c.Object {
		switch string(key) {
		case "nodeName":
			node.Name = a.text(a.intern(bytes.TrimSpace(c.Bytes())), nameBytes)
		case "simpleString":
			node.Description = a.text(c.Text(), operatorBytes)
		case "metadata":
			node.Metadata = a.readSettings(c, nil)
		case "metrics":
			first := len(tree.allMetrics)
			tree.allMetrics = a.appendPlanMetrics(tree.allMetrics, c)
			tree.metrics[node.NodeID] = tree.allMetrics[first:]
		case "children":
			for range c.Array {
				a.readOperator(c, tree, schema.PlanNode{
					AppKey:      node.AppKey,
					ExecutionID: node.ExecutionID,
					ParentID:    schema.Known(node.NodeID),
					Depth:       node.Depth + 1,
				})
			}
		}
	}
	tree.nodes[node.NodeID] = node
}

func (a *application) appendPlanMetrics(metrics []planMetric, c *jsonscan.Cursor) []planMetric {
	for range c.Array {
		var metric planMetric
		for key := range c.Object {
			switch string(key) {
			case "accumulatorId":
				metric.id = c.Int().Value
			case "name":
				metric.name = a.intern(c.Bytes())
			case "metricType":
				metric.kind = a.intern(c.Bytes())
			}
		}
		metrics = append(metrics, metric)
	}
	return metrics
}
