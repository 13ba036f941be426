package jsonscan

import "bytes"

const (
	memoValues = 8
	// Shorter values are quicker to check again, and longer ones too expensive to keep.
	minMemoBytes, maxMemoBytes = 256, 1 << 20
)

// A Memo remembers objects and arrays that have been checked. Logs repeat large
// ones, and comparing bytes is many times quicker than checking them again.
type Memo struct {
	values [memoValues][]byte
	next   int
}

// Raw is [Cursor.Raw] for a value that may have been seen before.
func (m *Memo) Raw(c *Cursor) []byte {
	c.Peek()
	rest := c.Rest()
	for _, value := range m.values {
		if value != nil && bytes.HasPrefix(rest, value) {
			c.Advance(len(value))
			return rest[:len(value)]
		}
	}
	return m.Learn(c, c.Skip)
}

// Learn remembers the value that read walks over, and returns it.
func (m *Memo) Learn(c *Cursor, read func()) []byte {
	c.Peek()
	start := c.at
	read()
	value := c.data[start:c.at]
	isContainer := len(value) > 0 && (value[0] == '{' || value[0] == '[')
	if c.err == nil && isContainer && len(value) >= minMemoBytes && len(value) <= maxMemoBytes {
		m.values[m.next] = append(m.values[m.next][:0], value...)
		m.next = (m.next + 1) % memoValues
	}
	return value
}
