package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"
)

// HistoryServer is Spark's, running on loopback.
type HistoryServer struct {
	URL string
	// Apps are those that it lists.
	Apps []App
	// Stop ends it.
	Stop func()
}

// App is an application as the History Server lists it.
type App struct {
	ID       string
	Attempts []struct{ AttemptID string }
}

// StartHistoryServer returns once the server lists count applications. It keeps only so many of them in memory.
func StartHistoryServer(sparkHome, logs string, count, retained int) (HistoryServer, error) {
	port, err := FreePort()
	if err != nil {
		return HistoryServer{}, err
	}
	jars, _ := filepath.Glob(filepath.Join(sparkHome, "jars", "spark-core_*"))
	scala := regexp.MustCompile(`spark-core_(\d+\.\d+)`).FindStringSubmatch(fmt.Sprint(jars))
	if scala == nil {
		return HistoryServer{}, fmt.Errorf("%q holds no Spark; set SPARK_HOME", sparkHome)
	}
	command := exec.Command(filepath.Join(sparkHome, "bin", "spark-class"),
		"org.apache.spark.deploy.history.HistoryServer")
	options := fmt.Sprintf("SPARK_HISTORY_OPTS=-Dspark.history.retainedApplications=%d "+
		"-Dspark.history.ui.port=%d -Dspark.history.fs.logDirectory=file://%s", retained, port, logs)
	command.Env = append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1",
		"SPARK_DAEMON_MEMORY=6g", "SPARK_SCALA_VERSION="+scala[1], options)
	server := HistoryServer{URL: fmt.Sprintf("http://127.0.0.1:%d", port)}
	server.Stop, err = Start(command, func() error {
		listed, err := Get(server.URL + "/api/v1/applications")
		if err := errors.Join(err, json.Unmarshal(listed, &server.Apps)); err != nil || len(server.Apps) < count {
			return errors.Join(errors.New("the History Server did not list the logs"), err)
		}
		return nil
	})
	return server, err
}

// Start runs a server, and waits until a check of it passes.
func Start(server *exec.Cmd, check func() error) (stop func(), _ error) {
	if err := server.Start(); err != nil {
		return nil, err
	}
	stop = func() { _, _ = server.Process.Kill(), server.Wait() }
	for due := time.Now().Add(5 * time.Minute); ; time.Sleep(200 * time.Millisecond) {
		switch err := check(); {
		case err == nil:
			return stop, nil
		case time.Now().After(due):
			stop()
			return nil, err
		}
	}
}

// FreePort finds one on loopback.
func FreePort() (int, error) {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return probe.Addr().(*net.TCPAddr).Port, probe.Close()
}

// Get follows redirects, and fails unless it ends with status 200.
func Get(url string) ([]byte, error) {
	response, err := http.Get(url)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	return io.ReadAll(response.Body)
}
