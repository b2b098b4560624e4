package source

import (
	"bufio"
	"bytes"
	"strings"
	"unicode"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// The format of a text is judged by this much of it.
const (
	SniffLines = 60
	SniffBytes = 1 << 20
)

// startsWith reports whether r begins with magic, in which ? is any byte. It
// waits for no byte that it does not need.
func startsWith(r *bufio.Reader, magic string) bool {
	for i := range len(magic) {
		if head, err := r.Peek(i + 1); err != nil || magic[i] != '?' && head[i] != magic[i] {
			return false
		}
	}
	return true
}

// ImageKind names the format of the image in r, or returns "".
func ImageKind(r *bufio.Reader) string {
	switch {
	case startsWith(r, "\x89PNG"):
		return "PNG"
	case startsWith(r, "\xff\xd8\xff"):
		return "JPEG"
	case startsWith(r, "BM???????????\x00"):
		return "BMP"
	case startsWith(r, "GIF87a"), startsWith(r, "GIF89a"):
		return "GIF"
	case startsWith(r, "II*\x00"), startsWith(r, "MM\x00*"):
		return "TIFF"
	case startsWith(r, "RIFF????WEBP"):
		return "WebP"
	case startsWith(r, "P?"):
		return netpbmKind(r)
	}
	return ""
}

func netpbmKind(r *bufio.Reader) string {
	if head, _ := r.Peek(2); head[1] < '1' || head[1] > '6' {
		return ""
	}
	// A title or a shelf may be called P2, but no size follows it.
	head, _ := r.Peek(32)
	rest := bytes.TrimSpace(head[2:])
	if len(rest) == 0 || !IsSpace(head[2]) && head[2] != '#' || rest[0] != '#' && !IsDigit(rest[0]) {
		return ""
	}
	return [3]string{"PBM", "PGM", "PPM"}[(head[1]-'1')%3]
}

// OpenText refuses the files that people hand over in place of text.
func OpenText(r *bufio.Reader) (*textfile.Scanner, error) {
	switch {
	case startsWith(r, "PK\x03\x04"), startsWith(r, "\xd0\xcf\x11\xe0"):
		return nil, fault.New("save it as CSV", "this is a workbook (.xlsx, .xls or .ods) or an archive, not text")
	case startsWith(r, "\x1f\x8b"):
		return nil, fault.New("unpack it with gunzip", "this file is compressed")
	case startsWith(r, "%PDF-"):
		return nil, fault.New("export the page as a PNG", "this is a PDF document")
	}
	return textfile.NewScanner(r), nil
}

// ROSKeys counts the keys of a ROS map in a line of YAML. The image counts
// double: it is proof enough, whereas a title may state a resolution.
func ROSKeys(line []byte) int {
	n := 0
	for i, key := range [...]string{"image", "resolution", "origin", "negate", "free_thresh", "occupied_thresh"} {
		_, rest, found := bytes.Cut(line, []byte(key))
		if found && line[0] != '#' && bytes.HasPrefix(bytes.TrimLeft(rest, `"' `), []byte{':'}) {
			n++
			if i == 0 && bytes.HasPrefix(line, []byte(key)) {
				n++
			}
		}
	}
	return n
}

// IsSpace reports whether c is ASCII white space.
func IsSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// IsMovingAI recognises the first line of a Moving AI map.
func IsMovingAI(line []byte) bool {
	if len(line) > 40 {
		return false
	}
	words := strings.Fields(strings.ToLower(string(line)))
	return len(words) == 2 && words[0] == "type" && strings.HasPrefix(words[1], "octile")
}

// IsScenario recognises a line of a .scen file: a bucket, a map and five or
// seven numbers.
func IsScenario(line string) bool {
	words := strings.Fields(line)
	return (len(words) == 7 || len(words) == 9) && strings.HasSuffix(words[1], ".map") && IsDigit(words[0][0])
}

// IsGap reports whether c may stand between the cells of a row.
func IsGap(c byte) bool { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|' }

// IsWordy reports whether c can be part of a word or a number.
func IsWordy(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// OpensROS reports whether line can be the first of a ROS map's YAML, below any title.
func OpensROS(line []byte) bool {
	key, _, found := bytes.Cut(bytes.TrimSpace(line), []byte{':'})
	return found && bytes.IndexByte(key, ' ') < 0 || ROSKeys(line) > 0 || bytes.HasPrefix(key, []byte{'{'})
}
