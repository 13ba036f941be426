package queries

import (
	"embed"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/sqlfile"
	"github.com/embers/embers/queries/internal/catalog"
)

//go:embed rules
var ruleFiles embed.FS

// evidenceKinds are what the view missing_evidence can say that a run lacks.
var evidenceKinds = []string{"event_log", "executor_cores", "memory_peaks", "sql_plans", "stream_details"}

// rule is a .sql file whose parameters are its thresholds.
type rule struct {
	sqlfile.File
	isCustom bool
	// symptomOf names the rules that explain this one when they fire on the same stage.
	symptomOf []string
	// mutedWith names the rules whose mutes hide this one too.
	mutedWith []string
	// effects say how its fix changes a run, besides making it faster: reads_less or spreads_work.
	effects []string
	// needs names the kinds of evidence without which the rule cannot judge.
	needs []string
	// unit is run if it judges a run by that run's rows alone.
	unit string
	// emptyWithout names the sources without whose rows it has none.
	emptyWithout []string
	// overrides are the thresholds that the config sets.
	overrides map[string]string
}

// ruleSet is the rules in force.
type ruleSet []*rule

func loadRules(settings config.Config) (ruleSet, error) {
	var set ruleSet
	if err := set.add(sqlfile.MustLoad(ruleFiles, "rules"), false); err != nil {
		return nil, err
	}
	if dir := settings.RulesDir; dir != "" {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(settings.Dir, dir)
		}
		files, err := sqlfile.Load(os.DirFS(dir), ".")
		if err == nil {
			isInSubfolder := func(file sqlfile.File) bool { return strings.Contains(file.Path, "/") }
			err = set.add(slices.DeleteFunc(files, isInSubfolder), true)
		}
		if err != nil {
			return nil, fmt.Errorf("rules_dir %s: %w", dir, err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(settings.Thresholds)) {
		if err := set.override(name, settings.Thresholds[name]); err != nil {
			return nil, fmt.Errorf("thresholds: %w", err)
		}
	}
	return set, nil
}

func (s *ruleSet) add(files sqlfile.Folder, areCustom bool) error {
	for _, file := range files {
		if _, err := s.find(file.Name); err == nil {
			return fmt.Errorf("%s: there is already a rule named %s", file.Path, file.Name)
		}
		added := &rule{File: file, isCustom: areCustom, overrides: map[string]string{}}
		added.symptomOf, _ = added.CutMark("symptom of")
		added.mutedWith, _ = added.CutMark("muted with")
		added.effects, _ = added.CutMark("effect")
		added.needs, _ = added.CutMark("needs")
		// A user's rule can read any view, also one that is computed from its group.
		if unit, _ := catalog.CutUnit(&added.File); !areCustom {
			added.unit = unit
			added.emptyWithout, _ = added.CutMark(emptyMark)
		}
		*s = append(*s, added)
	}
	for _, rule := range *s {
		if err := s.check(rule); err != nil {
			return fmt.Errorf("%s: %w", rule.Path, err)
		}
	}
	return nil
}

var ruleName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

func (s *ruleSet) check(rule *rule) error {
	if !ruleName.MatchString(rule.Name) {
		return errors.New("a rule's name has only letters, digits and underscores, and starts with a letter")
	}
	for i, line := range rule.Header {
		if strings.HasPrefix(strings.TrimSpace(line), "$") {
			return fmt.Errorf(`line %d: a threshold is written "-- $name = NUMBER: what it means"`, i+1)
		}
	}
	if rule.SQL == "" {
		return errors.New("it has no select")
	}
	for _, cause := range rule.symptomOf {
		if _, err := s.find(cause); err != nil {
			return fmt.Errorf("symptom of: %w", err)
		}
	}
	for _, kind := range rule.needs {
		if !slices.Contains(evidenceKinds, kind) {
			return fmt.Errorf("needs: %q is none of %s", kind, strings.Join(evidenceKinds, ", "))
		}
	}
	return nil
}

// find returns the named rule, or an error that lists the names.
func (s *ruleSet) find(name string) (*rule, error) {
	var names []string
	for _, rule := range *s {
		if rule.Name == name {
			return rule, nil
		}
		names = append(names, rule.Name)
	}
	return nil, fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(names, ", "))
}

func (s *ruleSet) override(ruleName string, values map[string]float64) error {
	rule, err := s.find(ruleName)
	if err != nil {
		return err
	}
	var known []string
	for _, threshold := range rule.Parameters {
		known = append(known, threshold.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := values[name]
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s: unknown threshold %q; this rule has [%s]", ruleName, name, strings.Join(known, ", "))
		}
		if value < 0 || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%s: %s is %v, and must be a number from 0 up", ruleName, name, value)
		}
		rule.overrides[name] = strconv.FormatFloat(value, 'g', -1, 64)
	}
	return nil
}
