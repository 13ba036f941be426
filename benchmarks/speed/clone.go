package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

var appID = regexp.MustCompile(`"App ID":"([^"]+)"`)

// cloneLogs writes each recording many times under new ids, at Spark's zstd level.
func cloneLogs(folder string, recordings []string, copies int) (files []string, jsonBytes int, _ error) {
	if err := os.Mkdir(folder, 0o777); err != nil {
		return nil, 0, err
	}
	for _, recording := range recordings {
		single, _ := filepath.Glob(filepath.Join("testdata/recorded", recording, "eventlog/*.zstd"))
		parts, _ := filepath.Glob(filepath.Join("testdata/recorded", recording, "eventlog/*/*.zstd"))
		log, err := exec.Command("zstd", slices.Concat([]string{"-dcq"}, single, parts)...).Output()
		id := appID.FindSubmatch(log)
		if err != nil || id == nil {
			return nil, 0, errors.Join(fmt.Errorf("%s cannot be read; run this from the project's root",
				recording), err)
		}
		for i := range copies {
			newID := fmt.Sprintf("%s-%d", id[1], i)
			files, jsonBytes = append(files, filepath.Join(folder, newID+".zstd")), jsonBytes+len(log)
			pack := exec.Command("zstd", "-1q", "--no-check", "-o", files[len(files)-1])
			pack.Stdin = bytes.NewReader(bytes.ReplaceAll(log, id[1], []byte(newID)))
			if err := pack.Run(); err != nil {
				return nil, 0, err
			}
		}
	}
	return files, jsonBytes, nil
}
