package queries

import (
	"bytes"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/queries/internal/catalog"
)

//go:embed failure_signatures.yaml
var builtInSignatures []byte

func init() { settingTables = append(settingTables, failureSignatures) }

type signatureRow struct {
	Position  int      `column:"position" doc:"Of the signatures that match one error, the first counts."`
	Signature string   `column:"signature" doc:"The signature's name."`
	Cause     string   `column:"failure_cause" doc:"The cause that it stands for."`
	IsCustom  bool     `column:"is_custom" doc:"It comes from the config."`
	Pattern   string   `column:"pattern" doc:"The regular expression that an error must match."`
	Process   string   `column:"process" doc:"driver or executor, if it holds only for errors of that process."`
	Detail    string   `column:"detail_pattern" doc:"A regular expression whose first group fills {detail}."`
	Fix       string   `column:"fix" doc:"What to do about it."`
	Keys      []string `column:"fix_keys" doc:"The Spark properties that the fix sets."`
	Values    []string `column:"fix_values" doc:"Their values."`
	Raise     string   `column:"raised_memory" doc:"heap or overhead, if the fix gives the process more of it."`
	Retry     *bool    `column:"can_retry_help" doc:"The same job may succeed if it runs again. NULL if unknown."`
	OwnFrame  bool     `column:"needs_own_frame" doc:"It holds only for an exception raised in the job's own code."`
	Frames    bool     `column:"reads_frames" doc:"Its pattern is tried on the stack frames too."`
}

// signature adds the keys that only the built-in signatures have.
type signature struct {
	config.FailureSignature `yaml:",inline"`
	AnyOf                   []string `yaml:"any_of"`
	NeedsOwnFrame           bool     `yaml:"needs_own_frame"`
	ReadsFrames             bool     `yaml:"reads_frames"`
}

// pattern leaves any_of as text, since to compile them all would slow every start. A test validates them.
func (s signature) pattern() string {
	if s.AnyOf == nil {
		return s.Pattern.Source()
	}
	return "(?:" + strings.Join(s.AnyOf, ")|(?:") + ")"
}

func readBuiltInSignatures() (all []signature, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(builtInSignatures))
	decoder.KnownFields(true)
	err = decoder.Decode(&all)
	return all, err
}

func failureSignatures(settings config.Config) ([]catalog.Relation, error) {
	builtIn, err := readBuiltInSignatures()
	if err != nil {
		return nil, fmt.Errorf("failure_signatures.yaml: %w", err)
	}
	var custom []signature
	for _, given := range settings.FailureSignatures {
		custom = append(custom, signature{FailureSignature: given, ReadsFrames: true})
	}
	var causes []string
	for _, signature := range builtIn {
		causes = append(causes, signature.Cause)
	}
	slices.Sort(causes)
	causes = slices.Compact(causes)
	var rows []signatureRow
	for i, signature := range slices.Concat(custom, builtIn) {
		if !slices.Contains(causes, signature.Cause) {
			return nil, fmt.Errorf("failure signature %s: unknown cause %q; the causes are %s",
				signature.Name, signature.Cause, strings.Join(causes, ", "))
		}
		row := signatureRow{
			Position: i + 1, Signature: signature.Name, Cause: signature.Cause,
			IsCustom: i < len(custom), Pattern: signature.pattern(),
			Process: signature.Process, Detail: signature.Detail.Source(), Fix: signature.Fix, Raise: signature.Raise,
			Retry: signature.Retry, OwnFrame: signature.NeedsOwnFrame, Frames: signature.ReadsFrames,
			Keys: slices.Sorted(maps.Keys(signature.FixProperties)),
		}
		for _, key := range row.Keys {
			row.Values = append(row.Values, signature.FixProperties[key])
		}
		rows = append(rows, row)
	}
	const doc = "One row per text by which a failure's cause is known, the config's first."
	return []catalog.Relation{catalog.Values("failure_signatures", doc, rows), firstSignatureMacro(rows)}, nil
}

// firstSignatureMacro writes the patterns as constants, which DuckDB compiles
// once. A join to the table would compile each of them for every error, and
// regexp_matches at every step of planning, even where nothing has failed.
func firstSignatureMacro(rows []signatureRow) catalog.Relation {
	var macro strings.Builder
	macro.WriteString("create macro first_signature(error_text, without_frames, error_process) as case\n")
	for _, row := range rows {
		text := "without_frames"
		if row.Frames {
			text = "error_text"
		}
		condition := "regexp_extract_all(" + text + ", " + duck.Quote(row.Pattern) + ") <> []"
		if row.Process != "" {
			condition += " and error_process = " + duck.Quote(row.Process)
		}
		if row.OwnFrame {
			condition += " and is_raised_by_job(error_text)"
		}
		fmt.Fprintf(&macro, "when %s then %d\n", condition, row.Position)
	}
	return catalog.Relation{
		Name: "first_signature", Kind: catalog.Macro, SQL: macro.String() + "end",
		Doc: "The position of the first failure signature that an error matches, or NULL.",
	}
}
