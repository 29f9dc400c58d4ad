#pragma once

#include "base/archive.hpp"
#include "sim/content/document.hpp"

#include <algorithm>

namespace thorp {

constexpr uint32_t max_tags = 32;

/// What a game attaches to a person, a place or a thing. Most have none, and so a null pointer.
struct Labels {
    Vector<String> tags;
    int64_t number = 0;
};

inline void describe_keys(Archive& archive, std::string_view name, Vector<String>& keys,
                          size_t most) {
    archive.list(name, keys, most, [&](String& key) { archive.key({}, key); });
}

inline void describe(Archive& archive, Labels& labels) {
    describe_keys(archive, "tags", labels.tags, max_tags);
    archive.field("number", labels.number);
}

inline bool has_tag(const Shared<Labels>& labels, std::string_view tag) {
    return labels != nullptr &&
           std::find(labels->tags.begin(), labels->tags.end(), tag) != labels->tags.end();
}

inline int64_t number_of(const Shared<Labels>& labels) {
    return labels != nullptr ? labels->number : 0;
}

} // namespace thorp
