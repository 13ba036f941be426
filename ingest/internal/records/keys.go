package records

// separator is what [folds] has for a byte that does not count in a key.
const separator = 0

// folds has each byte's small letter. It is looked up for every key of every record.
var folds = func() (table [256]byte) {
	for b := range table {
		table[b] = byte(b)
	}
	copy(table['A':], "abcdefghijklmnopqrstuvwxyz")
	table['_'], table['.'], table[' '], table['-'] = separator, separator, separator, separator
	return table
}()

// AppendFolded appends a key in small letters and without its separators, which
// makes logName, log_name and "Log Name" one.
func AppendFolded[Key string | []byte](folded []byte, key Key) []byte {
	length := len(folded)
	folded = append(folded, key...)
	for _, written := range folded[length:] {
		folded[length] = folds[written]
		if folds[written] != separator {
			length++
		}
	}
	return folded[:length]
}

// isSameKey compares as [AppendFolded] would, but stops at the first difference.
func isSameKey[Key string | []byte](key Key, name string) bool {
	for i, j := 0, 0; ; i, j = i+1, j+1 {
		for i < len(key) && folds[key[i]] == separator {
			i++
		}
		for j < len(name) && folds[name[j]] == separator {
			j++
		}
		if i == len(key) || j == len(name) {
			return i == len(key) && j == len(name)
		}
		if folds[key[i]] != folds[name[j]] {
			return false
		}
	}
}
