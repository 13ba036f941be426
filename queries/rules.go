package queries

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/internal/sqltext"
	"github.com/embers/embers/queries/internal/catalog"
)

func init() { settingTables = append(settingTables, ruleRelations) }

func ruleRelations(settings config.Config) ([]catalog.Relation, error) {
	set, err := loadRules(settings)
	if err != nil {
		return nil, err
	}
	mutes, err := muteRelation(set, settings.Mutes)
	if err != nil {
		return nil, err
	}
	claims, err := claimRelations(set)
	return slices.Concat(claims, describeRules(set), []catalog.Relation{mutes}), err
}

// claimSQL gives a rule's rows the columns of claim_columns, and insists on three of them.
const claimSQL = `select
    run_id, app_key, stage_id::bigint as stage_id, stage_attempt::bigint as stage_attempt,
    execution_id::bigint as execution_id, node_id::bigint as node_id, operator, evidence, fix, fix_properties,
    need, process, has_run_out,
    saving_ms::double as saving_ms, saving_usd::double as saving_usd, saving_share::double as saving_share, is_serious
from (
    select * from claim_columns
    union all by name
    select * replace (run_id::varchar as run_id, evidence::varchar as evidence, fix::varchar as fix)
    from (
%s
    )
)`

// failuresBeforeSizing lets a user's rule read run_failures, whose advice itself depends on every rule.
const failuresBeforeSizing = "with run_failures as (select *, asked_properties as fix_properties from failure_proofs) "

// claimRelations makes a view of each rule, and one of them all.
func claimRelations(set ruleSet) ([]catalog.Relation, error) {
	var relations []catalog.Relation
	selects := map[bool][]string{}
	for _, rule := range set {
		query, err := rule.Fill(rule.overrides)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", rule.Path, err)
		}
		if rule.isCustom {
			query = failuresBeforeSizing + "select * from (\n" + sqltext.Trim(query) + "\n)"
		}
		name := "claims_of_" + rule.Name
		relations = append(relations, catalog.Relation{
			Name: name, SQL: fmt.Sprintf(claimSQL, query), Unit: rule.unit, IsCustom: rule.isCustom,
			Shortcut: shortcutOf(query, rule.emptyWithout, "from claim_columns"),
			Doc:      "One row per claim of the rule " + rule.Name + ", before it is weighed against others; see findings.",
		})
		isPerRun := rule.unit != ""
		selects[isPerRun] = append(selects[isPerRun], "select "+duck.Quote(rule.Name)+" as rule, * from "+name)
	}
	return append(relations, catalog.Relation{
		Name: "run_claims", SQL: strings.Join(selects[true], "\nunion all\n"), Unit: "run", Group: "claims",
		Doc:        "One row per claim of the rules that judge a run by itself.",
		ColumnDocs: map[string]string{"rule": "The rule's name."},
	}, catalog.Relation{
		Name: "claims", Kind: catalog.Lazy,
		SQL: "from run_claims\nunion all\n" + strings.Join(selects[false], "\nunion all\n"),
		Doc: "One row per claim of any rule. Claims overlap; findings do not.",
	}), nil
}

func describeRules(set ruleSet) []catalog.Relation {
	type ruleRow struct {
		Rule      string   `column:"rule" doc:"The rule's name."`
		Summary   string   `column:"summary" doc:"What it means."`
		IsCustom  bool     `column:"is_custom" doc:"It comes from rules_dir."`
		SymptomOf []string `column:"symptom_of" doc:"The rules that explain it when they fire on the same stage."`
		Needs     []string `column:"needs" doc:"The kinds of evidence without which it cannot judge."`
		ReadsLess bool     `column:"reads_less" doc:"Its fix makes the job read less."`
		Spreads   bool     `column:"spreads_work" doc:"Its fix spreads the same work over more tasks."`
	}
	type thresholdRow struct {
		Rule        string  `column:"rule" doc:"The rule's name."`
		Threshold   string  `column:"threshold" doc:"The threshold's name."`
		Value       float64 `column:"value" doc:"The value in force."`
		Default     float64 `column:"default_value" doc:"The value in the rule's file."`
		Description string  `column:"description" doc:"What it means."`
	}
	var ruleRows []ruleRow
	var thresholdRows []thresholdRow
	var lookup []string
	for _, rule := range set {
		summary := cmp.Or(rule.Prose(), rule.Name)
		ruleRows = append(ruleRows, ruleRow{
			rule.Name, summary, rule.isCustom, rule.symptomOf, rule.needs,
			slices.Contains(rule.effects, "reads_less"), slices.Contains(rule.effects, "spreads_work"),
		})
		for _, threshold := range rule.Parameters {
			// Filling in the rule has shown that both are numbers.
			initial, _ := strconv.ParseFloat(threshold.Default, 64)
			value, _ := strconv.ParseFloat(cmp.Or(rule.overrides[threshold.Name], threshold.Default), 64)
			row := thresholdRow{rule.Name, threshold.Name, value, initial, threshold.Description}
			thresholdRows = append(thresholdRows, row)
			lookup = append(lookup, fmt.Sprintf(`"%s.%s": "%v"`, rule.Name, threshold.Name, value))
		}
	}
	return []catalog.Relation{
		catalog.Values("rules", "One row per rule, built in or the user's own.", ruleRows).Promised(),
		catalog.Values("rule_thresholds", "One row per threshold of a rule.", thresholdRows).Promised(),
		macro("threshold", "rule_name, threshold_name", "The value in force of a rule's threshold.",
			"("+duck.Quote("{"+strings.Join(lookup, ", ")+"}")+" ->> ('/' || rule_name || '.' || threshold_name))::double"),
	}
}

func muteRelation(set ruleSet, mutes []config.Mute) (catalog.Relation, error) {
	type muteRow struct {
		Rule   string    `column:"rule" doc:"The muted rule."`
		Cohort string    `column:"cohort" doc:"The cohort that it is muted for. NULL for all."`
		RunID  string    `column:"run_id" doc:"The run that it is muted for. NULL for all."`
		Reason string    `column:"mute_reason" doc:"Why it is muted."`
		Until  time.Time `column:"muted_until" doc:"The last day, in UTC, on which the mute holds."`
	}
	var rows []muteRow
	for _, mute := range mutes {
		if _, err := set.find(mute.Rule); err != nil {
			return catalog.Relation{}, fmt.Errorf("mute: %w", err)
		}
		for _, rule := range set {
			if rule.Name == mute.Rule || slices.Contains(rule.mutedWith, mute.Rule) {
				rows = append(rows, muteRow{rule.Name, mute.Cohort, mute.RunID, mute.Reason, mute.Until.Time})
			}
		}
	}
	return catalog.Values("mutes", "One row per mute and rule that it hides, expired ones too.", rows), nil
}
