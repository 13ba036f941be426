package eventlog

import (
	"bytes"
	"regexp"
	"strings"
)

// clusterKeys are the System and Hadoop properties that say which cluster ran the application, and on what.
var clusterKeys = []string{
	"EMR_CLUSTER_ID", "EMR_STEP_ID", "EMR_RELEASE_LABEL", "fs.gs.project.id", "yarn.resourcemanager.hostname",
	"yarn.nodemanager.resource.cpu-vcores", "yarn.nodemanager.resource.memory-mb", "os.arch",
}

// launcherKeys are the job properties that say who asked for a job.
var launcherKeys = []string{
	"spark.databricks.job.id", "spark.databricks.job.runId", "spark.databricks.job.parentRunId",
	"spark.databricks.job.taskKey", "spark.databricks.notebook.path", "user",
}

// EMR keeps logs in folders that are named for what a log itself may not name.
var folderPatterns = map[string]*regexp.Regexp{
	"EMR_CLUSTER_ID":     regexp.MustCompile(`/(j-[0-9A-Z]{8,})/`),
	"EMR_APPLICATION_ID": regexp.MustCompile(`/applications/([0-9a-z]+)/jobs/`),
}

// noteEnvironment keeps what the System and Hadoop properties say of the cluster and the main file.
func (a *application) noteEnvironment(system, hadoop rawJSON) {
	for key, pattern := range folderPatterns {
		match := pattern.FindStringSubmatch(a.file.Path)
		if match != nil {
			a.noteFact(&a.row.Environment, key, match[1])
		}
	}
	a.noteCluster(&a.reader.system, system)
	// Off YARN, Hadoop's many properties are only its defaults.
	if strings.HasPrefix(a.properties["spark.master"], "yarn") {
		a.noteCluster(&a.reader.hadoop, hadoop)
	}
}

// clusterFacts are what a section of properties says. The logs of one cluster repeat it.
type clusterFacts struct {
	section rawJSON
	pairs   [][2]string
}

func (a *application) noteCluster(last *clusterFacts, section rawJSON) {
	if !bytes.Equal(section, last.section) {
		*last = clusterFacts{section: append(last.section[:0], section...)}
		c := a.cursorAt(section)
		for key := range c.Object {
			if string(key) == "sun.java.command" {
				last.pairs = append(last.pairs, [2]string{"main_file", mainScript(c.Text())})
			} else if name := among(clusterKeys, key); name != "" {
				last.pairs = append(last.pairs, [2]string{name, c.Text()})
			}
		}
	}
	for _, pair := range last.pairs {
		a.noteFact(&a.row.Environment, pair[0], pair[1])
	}
}

// among returns the name that equals the key, or "", without the copy that slices.Index would need.
func among(names []string, key []byte) string {
	for _, name := range names {
		if name == string(key) {
			return name
		}
	}
	return ""
}

func (a *application) noteFact(facts *map[string]string, name, value string) {
	if value == "" {
		return
	}
	if *facts == nil {
		*facts = map[string]string{}
	}
	(*facts)[name] = a.text(value, nameBytes)
}

// mainScript finds the Python file that a driver's command line runs. The rest of the line may hold secrets.
func mainScript(command string) string {
	previous := ""
	for word := range strings.FieldsSeq(command) {
		isOptionValue := strings.HasPrefix(previous, "--") && previous != "--primary-py-file"
		if strings.HasSuffix(word, ".py") && !isOptionValue && !strings.Contains(word, "=") {
			return word
		}
		previous = word
	}
	return ""
}
