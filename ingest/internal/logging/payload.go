package logging

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/embers/embers/ingest/internal/dataproc"
	"github.com/embers/embers/ingest/internal/records"
	"github.com/embers/embers/ingest/internal/secrets"
	"github.com/embers/embers/schema"
)

// wordBytes is the longest field of a payload that is worth remembering.
const wordBytes = 128

func isPayload(foldedKey []byte) bool {
	return bytes.HasPrefix(foldedKey, []byte("jsonpayload")) || bytes.HasPrefix(foldedKey, []byte("protopayload"))
}

// scanPayload reads the usual payload: a flat object with a message and no secret,
// which is stored as it is written. It returns any other for [decoder.readPayload].
func (d *decoder) scanPayload(row *schema.LogEntry) (unusual []byte) {
	cursor, masker := &d.cursor, d.file.Secrets
	text, start := cursor.Rest(), cursor.Offset()
	var message []byte
	var messageEnd int
	var component, executor string
	isUsual := true
	for key := range cursor.Object {
		if next := cursor.Peek(); !isUsual || next == '{' || next == '[' || next == 'n' {
			isUsual = isUsual && next == 'n'
			continue
		}
		value := d.scalar()
		if string(key) == "message" {
			isUsual = message == nil
			message, messageEnd = value, cursor.Offset()-start-len(`"`)
			continue
		}
		isUsual = len(value) <= wordBytes
		if !isUsual {
			continue
		}
		word := *d.words.get(value, func(value []byte) string { return masker.Text(string(value)) })
		isSecret := *d.keys.get(key, func(key []byte) bool { return secrets.IsSecretName(string(key)) })
		isUsual = word == string(value) && !isSecret
		switch string(key) {
		case "component":
			component = word
		case "executor_id", "executorId":
			executor = word
		}
	}
	text = text[:cursor.Offset()-start]
	if !isUsual || len(message) == 0 || bytes.IndexByte(text, '\n') >= 0 {
		return text
	}
	payload := string(text)
	// A message with no escapes shares the payload's memory.
	shared := payload[max(messageEnd-len(message), 0):messageEnd]
	if shared != string(message) {
		shared = string(message)
	}
	if masker.Text(shared) != shared {
		return text
	}
	row.Message, row.Component, row.ExecutorID, row.Payload = shared, component, executor, payload
	return nil
}

func (d *decoder) readPayload(row *schema.LogEntry, json []byte) {
	payload := d.parse(json).Masked(d.file.Secrets)
	if payload.Text() == "" && !slices.ContainsFunc(payload.Members(), records.Value.Exists) {
		return
	}
	// Log Analytics puts the audit record one level down.
	if audit := payload.Get("auditLog"); audit.Exists() {
		payload = audit
	}
	row.Payload = string(payload.AppendJSON(nil))
	row.Component, row.ExecutorID = payload.Get("component").Word(), payload.Get("executor_id").Word()
	if payload.Has("methodName") {
		d.runs = append(d.runs, dataproc.ReadAudit(row, payload, d.parse(d.operation))...)
		return
	}
	row.Message = cmp.Or(payload.Get("message", "msg").Text(), row.Message, describeAutoscaler(payload), payload.Text())
}

// describeAutoscaler words an autoscaler's entry, which has no message.
func describeAutoscaler(payload records.Value) string {
	var clauses []string
	say := func(before string, value string) {
		if value != "" {
			clauses = append(clauses, before+value)
		}
	}
	say("state ", payload.Get("status.state").Word())
	say("", payload.Get("status.details").Word())
	say("error: ", payload.Get("status.error.message", "status.error").Word())
	inputs, outputs := payload.Get("recommendation.inputs"), payload.Get("recommendation.outputs")
	say("decision ", outputs.Get("decision").Word())
	say("workers now ", workersIn(inputs.Get("currentClusterSize")))
	say("recommended ", workersIn(outputs.Get("recommendedClusterSize")))
	say("limited by ", strings.Join(outputs.Get("constraintsReached").Texts(), ", "))
	say("", outputs.Get("additionalRecommendationDetails").Word())
	if clauses == nil {
		return ""
	}
	return "Autoscaler: " + strings.Join(clauses, "; ")
}

func workersIn(size records.Value) string {
	primary, secondary := size.Get("primaryWorkerCount").Word(), size.Get("secondaryWorkerCount").Word()
	if secondary == "" || secondary == "0" {
		return primary
	}
	return cmp.Or(primary, "0") + " and " + secondary + " secondary"
}
