package places

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A member is one key of a mapping.
type member struct {
	key   string
	words []string // of the key
	at    *yaml.Node
	value *yaml.Node
	found
	used bool // as a place, or as a part of one
}

func (m *member) isScalar() bool { return m.value.Kind == yaml.ScalarNode }

// isSetting goes by the noun of the key: goal_tolerance and size_xy are settings, and
// speed_bump is none.
func (m *member) isSetting() bool {
	noun := len(m.words) - 1
	for noun > 0 && (len(m.words[noun]) == 1 || slices.Contains([]string{"xy", "xyz", "xs", "ys"}, m.words[noun])) {
		noun--
	}
	return noun >= 0 && slices.Contains(settingWords, m.words[noun])
}

func (m *member) isName() bool {
	return m.isScalar() && slices.Contains(nameKeys, strings.ToLower(m.key))
}

func isPositionKey(key string) bool { return slices.Contains(positionWords, strings.ToLower(key)) }

// membersOf lists the keys of a mapping, and then those that it takes from others with <<.
func membersOf(n *yaml.Node) (members []*member) {
	var merged []*yaml.Node
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		key, value := source.Child(n.Content[i]), source.Child(n.Content[i+1])
		switch {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		default:
			members = append(members, &member{key: key.Value, words: words(key.Value), at: n.Content[i], value: value})
		}
	}
	if merged == nil {
		return members
	}
	taken := map[string]bool{}
	for _, m := range members {
		taken[m.key] = true
	}
	for _, other := range merged {
		for _, m := range membersOf(source.Child(other)) {
			if !taken[m.key] {
				taken[m.key], members = true, append(members, m)
			}
		}
	}
	return members
}

func find(members []*member, keys ...string) *member {
	for _, key := range keys {
		if i := slices.IndexFunc(members, func(m *member) bool { return strings.EqualFold(m.key, key) }); i >= 0 {
			return members[i]
		}
	}
	return nil
}

// isRotation reports whether m is a quaternion or three of Euler's angles.
func (m *member) isRotation() bool {
	isQuaternion := source.Child(m.value, "w") != nil || m.value.Kind == yaml.SequenceNode && len(m.value.Content) == 4
	if m.isScalar() || !hasAny(m.words, rotationWords) || len(m.words) > 2 {
		return false
	}
	// Places may be lettered from a to z.
	return isQuaternion || m.words[0] != "q" && (m.value.Kind == yaml.MappingNode || len(m.value.Content) == 3)
}
