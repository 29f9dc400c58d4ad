#include "sim/protocol/arguments.hpp"

namespace thorp {

void describe(Archive& archive, PersonRef& person) {
    archive.record("id", person.id);
    if (person.id.generation == 0) {
        archive.key("key", person.key);
    }
}

void describe_optional(Archive& archive, std::string_view name, PersonRef& person) {
    size_t count = person.is_given() ? 1 : 0;
    archive.begin_list(name, count, 1);
    if (count == 1) {
        archive.record({}, person);
    }
    archive.end_list();
}

void describe_optional(Archive& archive, std::string_view name, String& key) {
    archive.text(name, key, max_key_bytes);
    require(key.empty() || is_key(key), "'", name,
            "' must be UTF-8 text without control characters");
}

void check_length(std::string_view name, size_t length, Range<size_t> range) {
    require(length <= range.high, "too many in '", name, "': the limit is ", range.high);
    require(length >= range.low, "'", name, "' must have ", range.low, " to ", range.high,
            " items");
}

} // namespace thorp
