package eventlog

import (
	"regexp"
)

// bareWrites are the commands whose line in the plan's tree does not say what they write to.
const bareWrites = `(?:SaveIntoDataSource|MergeInto|WriteIntoDelta|Update|Delete|\w+HoodieTable(?:AsSelect)?)` +
	`Command(?:Edge)?|ReplaceData|WriteDelta`

var (
	bareWriteRoot = regexp.MustCompile(`^\{\s*"nodeName":\s*"(?:Execute )?(?:` + bareWrites + `)"`)
	// From Spark 3.1 the text lists each operator's arguments below the tree. Before that, they are in it.
	listedArguments = regexp.MustCompile(
		`(?m)^\(\d+\) (?:Execute )?(?:` + bareWrites + `)\n(?:(?:Input|Output).*\n)*Arguments: (.+(?:\n.+)*)`)
	inlineArguments = regexp.MustCompile(`(?m)^[ +-]*(?:` + bareWrites + `) ([^(\n].*)`)
)

// writeArguments returns the arguments of such a command from the plan's text, which is otherwise not read.
func (a *application) writeArguments(event executionEvent) string {
	const rootNameBytes = 256 // a match costs by the length of its text
	if event.planText == nil || !bareWriteRoot.Match(event.plan[:min(rootNameBytes, len(event.plan))]) {
		return ""
	}
	text := a.cursorAt(event.planText).Text()
	for _, pattern := range []*regexp.Regexp{listedArguments, inlineArguments} {
		match := pattern.FindStringSubmatch(text)
		if match != nil {
			return a.text(match[1], operatorBytes)
		}
	}
	return ""
}
