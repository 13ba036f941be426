package jsonscan

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/embers/embers/schema"
)

// Raw returns the next value as it is written. It shares the text's memory.
func (c *Cursor) Raw() []byte {
	c.Peek()
	start := c.at
	c.Skip()
	return c.data[start:c.at]
}

// Bytes returns the next string's content, or nil. It may share the text's memory.
func (c *Cursor) Bytes() []byte {
	if c.Peek() != '"' {
		c.Skip()
		return nil
	}
	start := c.at
	c.skipString()
	if c.err != nil {
		return nil
	}
	written := c.data[start+1 : c.at-1]
	if !c.mayBeEscaped || bytes.IndexByte(written, '\\') < 0 {
		return written
	}
	if content, isDone := unescapeShort(written); isDone {
		return content
	}
	var text string
	if json.Unmarshal(c.data[start:c.at], &text) != nil {
		c.at = start
		c.fail()
	}
	return []byte(text)
}

// unescapeShort undoes the escapes of one letter, which fill stack traces and
// JSON inside a string. It gives up at any other.
func unescapeShort(written []byte) (content []byte, isDone bool) {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	content = make([]byte, 0, len(written))
	for {
		plain, rest, isEscaped := bytes.Cut(written, []byte{'\\'})
		content = append(content, plain...)
		if !isEscaped {
			return content, true
		}
		at := strings.IndexByte(letters, rest[0])
		if at < 0 {
			return nil, false
		}
		content, written = append(content, meanings[at]), rest[1:]
	}
}

// Text returns the next string's content, or "".
func (c *Cursor) Text() string { return string(c.Bytes()) }

// Bool returns the next truth value.
func (c *Cursor) Bool() schema.Optional[bool] {
	first := c.Peek()
	c.Skip()
	return schema.Optional[bool]{Value: first == 't', Known: first == 't' || first == 'f'}
}

// Int returns the next whole number. It may be written in a string or, as other
// tools rewrite numbers, with a fraction or an exponent.
func (c *Cursor) Int() schema.Int {
	if value, length := PlainInt(c.Rest()); length > 0 {
		c.at += length
		return schema.Known(value)
	}
	return c.unusualInt()
}

// PlainInt reads the digits that text begins with, if they are a whole JSON
// number with something after it. Otherwise the length is 0.
func PlainInt(text []byte) (value int64, length int) {
	const safeDigits = 18
	for i, next := range text {
		if digit := next - '0'; digit <= 9 {
			value = value*10 + int64(digit)
		} else if next == '.' || next|0x20 == 'e' || i > safeDigits || i > 1 && text[0] == '0' {
			break
		} else {
			return value, i
		}
	}
	return 0, 0
}

func (c *Cursor) unusualInt() schema.Int {
	var number []byte
	if c.Peek() == '"' {
		number = c.Bytes()
	} else {
		number = c.Raw()
	}
	if len(number) == 0 || number[0] != '-' && number[0]-'0' > 9 {
		return schema.Int{}
	}
	if value, err := strconv.ParseInt(string(number), 10, 64); err == nil {
		return schema.Known(value)
	}
	if value, err := strconv.ParseFloat(string(number), 64); err == nil && math.Abs(value) < math.MaxInt64 {
		return schema.Known(int64(value))
	}
	return schema.Int{}
}

// Ints returns the whole numbers of the next array.
func (c *Cursor) Ints() []int64 {
	values := make([]int64, 0, 2)
	for range c.Array {
		if value := c.Int(); value.Known {
			values = append(values, value.Value)
		}
	}
	return values
}
