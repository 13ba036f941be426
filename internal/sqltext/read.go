package sqltext

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode takes SQL as editors save it: UTF-8 or, with a byte order mark, UTF-16.
func Decode(content []byte) string {
	// Every start decodes the program's own files, so plain text is spared the copies.
	if !utf8.Valid(content) || bytes.HasPrefix(content, []byte("\uFEFF")) {
		// The decoders replace what is invalid, and do not fail.
		content, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// Read is [Decode] for a stream.
func Read(source io.Reader) (string, error) {
	content, err := io.ReadAll(source)
	if err != nil {
		return "", fmt.Errorf("read the query: %w", err)
	}
	return Decode(content), nil
}

// ReadFile is [Read] for a file.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("read the query: %w", err)
	}
	defer file.Close()
	return Read(file)
}
