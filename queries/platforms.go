package queries

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/internal/duck"
	"github.com/embers/embers/platforms"
	"github.com/embers/embers/queries/internal/catalog"
)

func init() { settingTables = append(settingTables, platformRelations) }

// platformRelations gives the platform files to SQL. Their patterns become constants in macros, which DuckDB
// compiles once; a join to a table of them would compile each for every log.
func platformRelations(settings config.Config) ([]catalog.Relation, error) {
	paths := slices.Clone(settings.Platforms)
	for i, path := range paths {
		if !filepath.IsAbs(path) {
			paths[i] = filepath.Join(settings.Dir, path)
		}
	}
	known, err := platforms.Load(paths...)
	if err != nil {
		return nil, err
	}
	prices, err := priceTables(settings, known)
	const doc = "One row per platform and range of its versions, as its file describes it."
	return slices.Concat(prices, traitMacros(known), factMacros(known), []catalog.Relation{
		catalog.Values("platform_versions", doc, known.Platforms), sizingTarget(""),
		recognitionMacro(known), versionMacro(known), propertyMacro(known),
	}), err
}

// traitMacros answer the commonest questions on a platform without a join.
func traitMacros(known platforms.Set) []catalog.Relation {
	sessions, locals, advice := "''", "''", "case when false then ''\n"
	for _, platform := range known.Platforms {
		name := duck.Quote(platform.Name)
		if platform.Version > 0 {
			continue
		}
		if platform.IsInteractive {
			sessions += ", " + name
		}
		if platform.IsLocal {
			locals += ", " + name
		}
		for _, topic := range slices.Sorted(maps.Keys(platform.Advice)) {
			advice += fmt.Sprintf("when topic = %s and platform = %s then %s\n",
				duck.Quote(topic), name, duck.Quote(platform.Advice[topic]))
		}
	}
	return []catalog.Relation{
		macro("is_session", "platform", "Whether its runs are interactive sessions.", "platform in ("+sessions+")"),
		macro("is_local_mode", "platform", "Whether its driver runs the tasks.", "platform in ("+locals+")"),
		macro("platform_advice", "platform, topic", "What its file says on a topic, or NULL.", advice+"end"),
	}
}

func macro(name, parameters, doc, body string) catalog.Relation {
	statement := fmt.Sprintf("create macro %s(%s) as %s", name, parameters, body)
	return catalog.Relation{Name: name, Kind: catalog.Macro, Doc: doc, SQL: statement, IsSource: true}
}

func recognitionMacro(known platforms.Set) catalog.Relation {
	body := "case\n"
	for _, file := range known.Files {
		body += fmt.Sprintf("when %s then %s\n", showsAny(file.Signs), duck.Quote(file.Name))
	}
	return macro("recognised_platform", "app, settings", "The platform whose signs an application shows.",
		body+"else "+duck.Quote(platforms.Unknown)+" end")
}

func versionMacro(known platforms.Set) catalog.Relation {
	body := "case\n"
	for _, name := range known.Names() {
		for _, version := range slices.Backward(known.VersionSigns[name]) {
			body += fmt.Sprintf("when platform = %s and (%s) then %d\n",
				duck.Quote(name), showsAny(version.Signs), version.From)
		}
	}
	return macro("apparent_version", "platform, app, settings", "The version whose signs it shows, or NULL.", body+"end")
}

func showsAny(signs []platforms.Sign) string {
	alternatives := []string{"false"}
	for _, sign := range signs {
		var conditions []string
		for _, subject := range slices.Sorted(maps.Keys(sign)) {
			text, pattern := "settings["+duck.Quote(subject)+"]", sign[subject].Source()
			switch subject {
			case "app_id", "app_name", "spark_version", "run_id":
				text = "app[" + duck.Quote(subject) + "]"
			case "keys":
				text, pattern = "array_to_string(map_keys(settings), chr(10))", "(?m)"+pattern
			}
			conditions = append(conditions, fmt.Sprintf("regexp_matches(coalesce(%s, ''), %s)", text, duck.Quote(pattern)))
		}
		if len(conditions) > 0 {
			alternatives = append(alternatives, strings.Join(conditions, " and "))
		}
	}
	return strings.Join(alternatives, " or ")
}

// factMacros has a macro such as fact_region for each fact that a built-in file names. One macro for all would have
// DuckDB plan every fact's patterns wherever one is asked for.
func factMacros(known platforms.Set) (macros []catalog.Relation) {
	facts := map[string]bool{}
	for _, file := range known.Files {
		for fact := range file.Facts {
			facts[fact] = facts[fact] || !file.IsOwn
		}
	}
	for fact, isBuiltIn := range facts {
		body := "case when false then ''\n"
		for _, platform := range known.Platforms {
			if sources := platform.Facts[fact]; platform.Version == 0 && len(sources) > 0 {
				body += fmt.Sprintf("when platform = %s then %s\n", duck.Quote(platform.Name), firstOf(sources))
			}
		}
		if isBuiltIn {
			macros = append(macros, macro("fact_"+fact, "platform, settings, run_name := null",
				"A fact of a run, from where its platform's file says to look. NULL if it is not there.", body+"end"))
		}
	}
	return macros
}

func firstOf(sources []platforms.Source) string {
	var values []string
	for _, source := range sources {
		value := "settings[" + duck.Quote(source.Key) + "]"
		if source.Key == "name" {
			value = "run_name"
		}
		pattern := duck.Quote(source.Pattern.Source())
		switch {
		case source.Value != "":
			value = fmt.Sprintf("if(regexp_matches(%s, %s), %s, null)", value, pattern, duck.Quote(source.Value))
		case source.Pattern.Regexp != nil:
			value = fmt.Sprintf("nullif(regexp_extract(%s, %s, 1), '')", value, pattern)
		}
		values = append(values, value)
	}
	return "coalesce(" + strings.Join(values, ", ") + ")"
}

func propertyMacro(known platforms.Set) catalog.Relation {
	var keys, patterns []string
	var signs []platforms.Sign
	for _, file := range known.Files {
		signs = append(signs, file.Signs...)
		for _, version := range file.Versions {
			signs = append(signs, version.Signs...)
		}
	}
	for _, sign := range signs {
		keys = slices.AppendSeq(keys, maps.Keys(sign))
		if sign["keys"].Regexp != nil {
			patterns = append(patterns, "(?:"+sign["keys"].Source()+")")
		}
	}
	for _, platform := range known.Platforms {
		keys = slices.AppendSeq(keys, maps.Values(platform.Properties))
		for _, source := range slices.Concat(slices.Collect(maps.Values(platform.Facts))...) {
			keys = append(keys, source.Key)
		}
	}
	for _, key := range keys {
		patterns = append(patterns, "^"+regexp.QuoteMeta(key)+"$")
	}
	slices.Sort(patterns)
	return macro("is_platform_property", "key", "Whether some platform's file names a property.",
		"regexp_matches(key, "+duck.Quote(strings.Join(slices.Compact(patterns), "|"))+")")
}

// SizeFor has the session's advice fitted to a platform or, for "", to each run's own.
func (s *Session) SizeFor(platform string) { s.define(sizingTarget(platform)) }

func sizingTarget(platform string) catalog.Relation {
	type target struct {
		Platform string `column:"target_platform" doc:"The platform. NULL for each run's own."`
	}
	return catalog.Values("sizing_target", "One row, with the platform that advice is fitted to.", []target{{platform}})
}
