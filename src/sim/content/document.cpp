#include "sim/content/document.hpp"

#include "base/hash.hpp"

#include <bit>

namespace thorp {
namespace {

void expect(const Node& node, Node::Type type, std::string_view description) {
    if (node.type != type) {
        node.fail("'", node.key, "' must be ", description);
    }
}

} // namespace

KeyIndex::KeyIndex(Vector<std::string_view> keys, std::string_view what)
    : keys_(std::move(keys)), what_(what) {
    for (uint32_t row = 0; row < keys_.size(); ++row) {
        if (find(keys_[row]) == no_index) {
            index_.insert(hash_text(keys_[row]), row);
        }
    }
}

uint32_t KeyIndex::find(std::string_view key) const {
    return index_.find(hash_text(key), [&](uint32_t row) { return keys_[row] == key; });
}

uint32_t KeyIndex::look_up(const Node& node) const {
    const uint32_t row = find(node.as_text());
    return row != no_index ? row : node.as_one_of(keys_, what_);
}

void Node::allow_only(std::span<const std::string_view> known) const {
    for (const Node& child : as_table()) {
        if (std::find(known.begin(), known.end(), child.key) == known.end()) {
            child.fail("unknown key '", child.key, "'", suggestion(child.key, known));
        }
    }
}

const Node* Node::find(std::string_view name) const {
    for (const Node& child : as_table()) {
        if (child.key == name) {
            return &child;
        }
    }
    return nullptr;
}

const Node& Node::need(std::string_view name) const {
    const Node* child = find(name);
    if (child == nullptr) {
        fail("this '", key, "' needs '", name, "'");
    }
    return *child;
}

std::span<const Node> Node::as_table() const {
    expect(*this, Type::table, "a table");
    return children;
}

std::span<const Node> Node::as_list() const {
    expect(*this, Type::list, concat("a list here, such as ", key, " = [...] or [[", key, "]]"));
    return children;
}

const String& Node::as_text() const {
    expect(*this, Type::text, "text in quotes");
    return string;
}

const String& Node::as_key() const {
    if (!is_key(as_text())) {
        fail("'", key, "' must be 1 to ", max_key_bytes, " bytes, without control characters");
    }
    return string;
}

double Node::as_number(Range<double> range) const {
    expect(*this, Type::number, "a number");
    if (std::isnan(value) || value < range.low || value > range.high) {
        fail("'", key, "' is ", value, " but must be from ", static_cast<float>(range.low), " to ",
             static_cast<float>(range.high));
    }
    return value;
}

float Node::as_float(Range<float> range) const {
    // A limit such as 0.1 differs as a float, and must still be allowed.
    const bool inside = type == Type::number && std::abs(value) < far_away &&
                        static_cast<float>(value) >= range.low &&
                        static_cast<float>(value) <= range.high;
    return static_cast<float>(inside ? value : as_number({range.low, range.high}));
}

uint32_t Node::as_count(Range<uint32_t> range) const {
    expect(*this, Type::number, "a whole number");
    if (value != std::floor(value) || value < range.low || value > range.high) {
        fail("'", key, "' must be a whole number from ", range.low, " to ", range.high);
    }
    return static_cast<uint32_t>(value);
}

bool Node::as_boolean() const {
    expect(*this, Type::boolean, "true or false");
    return value != 0;
}

uint32_t Node::as_one_of(std::span<const std::string_view> names, std::string_view what) const {
    const String& name = as_text();
    uint32_t index = 0;
    blame([&] { index = index_of(name, names, what); });
    return index;
}

uint32_t index_of(std::string_view name, std::span<const std::string_view> names,
                  std::string_view what) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        refuse("unknown ", what, " '", name, "'", suggestion(name, names));
    }
    return static_cast<uint32_t>(found - names.begin());
}

std::span<const Node> Node::items(std::string_view name) const {
    const Node* child = find(name);
    return child != nullptr ? child->as_list() : std::span<const Node>();
}

uint64_t hash_node(const Node& node) {
    const std::string_view text = node.string;
    const bool is_early_time =
        text.size() == 5 && text[0] == '0' && text[2] == ':'; // "07:00" is "7:00".
    uint64_t hash =
        hash_combine(hash_text(node.key), hash_text(text.substr(is_early_time ? 1 : 0)));
    hash = hash_combine(hash, std::bit_cast<uint64_t>(node.value));
    for (const Node& child : node.children) {
        hash = hash_combine(hash, hash_node(child));
    }
    return hash;
}

} // namespace thorp
