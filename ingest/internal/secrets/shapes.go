package secrets

import (
	"regexp"
	"strings"
	"sync"
)

// These secrets are known by their own shape, and need no name.

// matching finds the group named secret of a pattern that starts with its clue.
func matching(expression string) func(string, int) span {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^" + expression) })
	return func(text string, at int) span {
		pattern := compiled()
		match := pattern.FindStringSubmatchIndex(text[at:])
		if match == nil {
			return span{}
		}
		secret := secretOf(pattern, match)
		return span{at + secret.from, at + secret.to}
	}
}

func awsKeyID(text string, at int) span {
	end := skip(text, at, func(c byte) bool { return isUpper(c) || isDigit(c) })
	before := byteAt(text, at-1)
	if end-at != 20 || isLetter(before) || isDigit(before) || isLetter(byteAt(text, end)) {
		return span{}
	}
	return span{at, end}
}

// optionOf finds the password that follows an option of the command that is the clue.
func optionOf(option string) func(string, int) span {
	return matching(`\S+(?: +[^\s|;]+){0,16}? +` + option + `(?P<secret>[^\s"'\\]+)`)
}

// urlParameter finds the value of the clue, if that is a whole parameter of a URL.
func urlParameter(text string, at int) span {
	if isAmong(text[at], "?&") {
		at++
	}
	if !isAmong(byteAt(text, at-1), "?&") && !endsWith(text[:at], "&amp;", `\u0026`) {
		return span{}
	}
	return name{text: text, from: at}.unquoted(at + strings.IndexByte(text[at:], '=') + 1)
}

// encryptionCall reaches to the second argument of Spark's aes_encrypt or aes_decrypt, in SQL or in a plan.
var encryptionCall = regexp.MustCompile(
	`^(?i)aes_?(?:en|de)crypt[(,](?:[^(),]|\((?:[^()]|\([^()]*\))*\))+,\s*(?:(?:cast|lit|unhex|unbase64|f\.lit)\()*`)

func encryptionKey(text string, at int) span {
	call := encryptionCall.FindString(text[at:min(at+longestBracketed, len(text))])
	if call == "" {
		return span{}
	}
	from := at + len(call)
	if secret, isQuoted := quoted(text, from); isQuoted {
		return secret
	}
	// A plan does not quote its literals, but gives each column a number.
	to := skip(text, from, func(c byte) bool { return !isSpace(c) && !isAmong(c, ",()") })
	if !strings.Contains(call, "#") || strings.Contains(text[from:to], "#") || strings.HasPrefix(text[from:], Mask) {
		return span{}
	}
	return span{from, to}
}

// webUser is the user of a URL with no password, which on the web is a token.
var webUser = matching(`://(?P<secret>[\w.~%+=-]+)(?::|:x-oauth-basic)?@`)

// urlPassword finds that of scheme://user:password@host.
// People leave "@" in the user unescaped, and anything in the password.
func urlPassword(text string, at int) span {
	if endsWith(text[:at], "http", "https") {
		if token := webUser(text, at); token.to > 0 {
			return token
		}
	}
	colon := skip(text, at+len("://"), func(c byte) bool { return !isSpace(c) && !isQuote(c) && !isAmong(c, ":/?;,[") })
	if byteAt(text, colon) != ':' {
		return span{}
	}
	from, to := colon+1, 0
	for i := from; i < len(text) && !isSpace(text[i]) && text[i] != '"' && !strings.HasPrefix(text[i:], "://"); i++ {
		if text[i] == '@' {
			to = i
		} else if to > 0 && isAmong(text[i], "/?;,'") {
			break
		}
	}
	if to == 0 {
		return span{}
	}
	// An "@" may also be in the path or the parameters after a port, which a bucket does not have.
	password := text[from:to]
	digits := skip(password, 0, isDigit)
	isPort := digits > 0 && isAmong(byteAt(password, digits), "/?;,)]'") && strings.ContainsAny(password, "/?=:'")
	isQuery := strings.Contains(password, "?") && strings.Contains(password, "=")
	if (isPort || isQuery) && !endsWith(text[:at], "s3", "s3a", "s3n") {
		return span{}
	}
	return span{from, to}
}

// identifiedBy finds the password of SQL's IDENTIFIED [WITH plugin] BY.
func identifiedBy(text string, at int) span {
	nextWord := func(from int) int { return skip(text, skip(text, from, isInName), isSpace) }
	by := nextWord(at)
	if startsWith(text[by:], "with ") {
		by = nextWord(nextWord(by))
	}
	if !isOneOf(text[by:skip(text, by, isInName)], "by") {
		return span{}
	}
	from := nextWord(by)
	if secret, isQuoted := quoted(text, from); isQuoted {
		return secret
	}
	// Prose has these words too, but not in capitals or after CREATE USER.
	before := strings.ToLower(text[max(at-longestName, 0):at])
	isSQL := text[by] == 'B' || strings.Contains(before, "create user ") || strings.Contains(before, "alter user ")
	if !isSQL || startsWith(text[from:], "password ") {
		return span{}
	}
	return span{from, name{text: text, from: at}.bareEnd(from)}
}
