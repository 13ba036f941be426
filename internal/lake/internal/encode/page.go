package encode

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const (
	// A column's texts are taken not to repeat if this many in a row are new, or
	// its dictionary grows past the size.
	maxNewTextsInARow  = 512
	maxDictionaryBytes = 4 << 20
	// Bounds longer than this would only bloat the footer.
	maxBoundBytes = 256
)

// newCompressor has a small window, since the usual one fills 8 MiB for each file under way.
func newCompressor() *zstd.Encoder {
	compressor, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20),
		zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithZeroFrames(true)) // the options are valid
	return compressor
}

// A pager turns vectors into column chunks of one page each, reusing its buffers.
type pager struct {
	fetcher
	compressor                *zstd.Encoder
	page, encoded, compressed []byte
	dictionary                []string
	positions                 map[string]int32
	indexes                   []int32
	err                       error
}

// appendChunk appends the column's pages to out, which begins at offset in the file.
func (p *pager) appendChunk(
	out []byte, offset int64, leaf parquet.LeafColumn, v *vector,
) ([]byte, format.ColumnMetaData) {
	chunk := format.ColumnMetaData{
		Type:         *leaf.Node.Type().PhysicalType(),
		PathInSchema: leaf.Path,
		Codec:        format.Zstd,
		NumValues:    int64(len(v.definitions)),
		Encoding:     []format.Encoding{format.Plain, format.RLE},
		Statistics:   format.Statistics{NullCount: int64(len(v.definitions) - len(v.numbers) - len(v.texts))},
	}
	hasDictionary := len(v.texts) > 0 && p.buildDictionary(v.texts)
	if hasDictionary {
		p.page = p.page[:0]
		p.appendTexts(p.dictionary, &chunk.Statistics)
		chunk.DictionaryPageOffset = offset + int64(len(out))
		out = p.appendPage(out, &chunk, format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(
			format.DictionaryPageHeader{NumValues: int32(len(p.dictionary)), Encoding: format.Plain})})
	}
	p.page = p.page[:0]
	p.appendLevels(v.repetitions, leaf.MaxRepetitionLevel)
	p.appendLevels(v.definitions, leaf.MaxDefinitionLevel)
	encoding := format.Plain
	switch {
	case hasDictionary:
		encoding = format.RLEDictionary
		p.appendEncoded(parquet.RLEDictionary.EncodeInt32(p.encoded, p.indexes))
	case len(v.texts) > 0:
		p.appendTexts(v.texts, &chunk.Statistics)
	case len(v.numbers) > 0:
		encoding = p.appendNumbers(v.numbers, &chunk)
	}
	if encoding != format.Plain {
		chunk.Encoding = append(chunk.Encoding, encoding)
	}
	chunk.DataPageOffset = offset + int64(len(out))
	header := format.DataPageHeader{
		NumValues:               int32(chunk.NumValues),
		Encoding:                encoding,
		DefinitionLevelEncoding: format.RLE,
		RepetitionLevelEncoding: format.RLE,
	}
	out = p.appendPage(out, &chunk, format.PageHeader{Type: format.DataPage, DataPageHeader: thrift.New(header)})
	return out, chunk
}

func (p *pager) appendPage(out []byte, chunk *format.ColumnMetaData, header format.PageHeader) []byte {
	p.compressed = p.compressor.EncodeAll(p.page, p.compressed[:0])
	header.UncompressedPageSize, header.CompressedPageSize = int32(len(p.page)), int32(len(p.compressed))
	head, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	p.err = errors.Join(p.err, err)
	chunk.TotalUncompressedSize += int64(len(head) + len(p.page))
	chunk.TotalCompressedSize += int64(len(head) + len(p.compressed))
	return append(append(out, head...), p.compressed...)
}

func (p *pager) appendEncoded(encoded []byte, err error) {
	p.page, p.encoded, p.err = append(p.page, encoded...), encoded, errors.Join(p.err, err)
}

func (p *pager) appendLevels(levels []byte, highest int) {
	if highest > 0 {
		encoded, err := (&rle.Encoding{BitWidth: bits.Len(uint(highest))}).EncodeLevels(p.encoded, levels)
		p.page = binary.LittleEndian.AppendUint32(p.page, uint32(len(encoded)))
		p.appendEncoded(encoded, err)
	}
}

func (p *pager) appendNumbers(numbers []int64, chunk *format.ColumnMetaData) format.Encoding {
	switch chunk.Type {
	case format.Boolean:
		for eight := range slices.Chunk(numbers, 8) {
			var packed byte
			for i, truth := range eight {
				packed |= byte(truth) << i
			}
			p.page = append(p.page, packed)
		}
	case format.Double:
		for _, number := range numbers {
			p.page = binary.LittleEndian.AppendUint64(p.page, uint64(number))
		}
	default:
		least, greatest := numbers[0], numbers[0]
		for _, number := range numbers {
			least, greatest = min(least, number), max(greatest, number)
		}
		chunk.Statistics.MinValue = binary.LittleEndian.AppendUint64(nil, uint64(least))
		chunk.Statistics.MaxValue = binary.LittleEndian.AppendUint64(nil, uint64(greatest))
		p.appendEncoded(parquet.DeltaBinaryPacked.EncodeInt64(p.encoded, numbers))
		return format.DeltaBinaryPacked
	}
	return format.Plain
}

// validText mends invalid UTF-8, which would make DuckDB refuse the whole file.
func validText(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

func (p *pager) appendTexts(texts []string, bounds *format.Statistics) {
	var least, greatest string
	for i, text := range texts {
		if i%blockRows == 0 {
			p.fetchTexts(texts[i:min(i+blockRows, len(texts))])
		}
		text = validText(text)
		if i == 0 || text < least {
			least = text
		}
		greatest = max(greatest, text)
		p.page = append(binary.LittleEndian.AppendUint32(p.page, uint32(len(text))), text...)
	}
	if least != "" && max(len(least), len(greatest)) <= maxBoundBytes {
		bounds.MinValue, bounds.MaxValue = []byte(least), []byte(greatest)
	}
}

// buildDictionary reports whether the texts repeat enough to be worth one.
func (p *pager) buildDictionary(texts []string) bool {
	if p.positions == nil {
		p.positions = map[string]int32{}
	}
	defer clear(p.positions)
	clear(p.dictionary)
	p.dictionary, p.indexes = p.dictionary[:0], p.indexes[:0]
	position, bytes, newInARow := int32(0), 0, 0
	for i, text := range texts {
		if i == 0 || text != texts[i-1] {
			var isKnown bool
			position, isKnown = p.positions[text]
			if isKnown {
				newInARow = 0
			} else {
				bytes, newInARow = bytes+len(text), newInARow+1
				if bytes > maxDictionaryBytes || newInARow > maxNewTextsInARow {
					return false
				}
				position = int32(len(p.dictionary))
				p.positions[text], p.dictionary = position, append(p.dictionary, text)
			}
		} else {
			newInARow = 0
		}
		p.indexes = append(p.indexes, position)
	}
	return true
}
