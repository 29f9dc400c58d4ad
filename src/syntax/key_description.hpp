// How the core and thorp-import say what a key of a town file is, at the place where they read it.
// tools/town-reference listens, and writes the schema and the reference page.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

namespace thorp {

/// What a value may be. It borrows the types that it is made of.
struct ValueType {
    enum class Kind : uint8_t { boolean, number, whole, text, list, pair, map, table, either };
    /// A limit as far out as this is no limit.
    static constexpr double unbounded = 1e30;

    Kind kind = Kind::text;
    /// Of a number; or of the length of a text or a list.
    double low = -unbounded;
    double high = unbounded;
    std::string_view unit{};
    std::span<const std::string_view> choices{};
    std::string_view pattern{}; ///< A regular expression that a text matches.
    /// Which table it is; or whose key a text names, or the keys of a map do.
    std::string_view table{};
    const ValueType* item = nullptr;   ///< Of a list or a map; the first of a pair or of either.
    const ValueType* second = nullptr; ///< Of a pair or of either.
    /// A type that many keys share has a name, under which it is explained once.
    std::string_view name{};
    std::string_view help{};

    [[nodiscard]] constexpr ValueType named(std::string_view word, std::string_view meaning) const {
        ValueType copy = *this;
        copy.name = word;
        copy.help = meaning;
        return copy;
    }
};

namespace types {

using Kind = ValueType::Kind;

constexpr ValueType boolean{Kind::boolean};
constexpr ValueType text{Kind::text};
constexpr ValueType key = ValueType{Kind::text, 1, 128}.named(
    "short_text", "A key, or a name for players: 1 to 128 bytes, with no control characters.");

constexpr ValueType number(double low, double high, std::string_view unit = {}) {
    return {Kind::number, low, high, unit};
}
constexpr ValueType whole(double low, double high, std::string_view unit = {}) {
    return {Kind::whole, low, high, unit};
}
constexpr ValueType matching(std::string_view pattern) {
    return {.kind = Kind::text, .pattern = pattern};
}
/// `choices` must last as long as the program.
constexpr ValueType one_of(std::span<const std::string_view> choices) {
    return {.kind = Kind::text, .choices = choices};
}
constexpr ValueType key_of(std::string_view table) {
    ValueType type = key;
    type.table = table;
    return type;
}
constexpr ValueType list_of(const ValueType& item, double fewest = 0,
                            double most = ValueType::unbounded) {
    return {.kind = Kind::list, .low = fewest, .high = most, .item = &item};
}
constexpr ValueType pair_of(const ValueType& first, const ValueType& second) {
    return {.kind = Kind::pair, .item = &first, .second = &second};
}
/// Such as `{ food = 2 }`, whose keys are those of the entries of `table`; or are any, without one.
constexpr ValueType map_of(std::string_view table, const ValueType& item) {
    return {.kind = Kind::map, .table = table, .item = &item};
}
constexpr ValueType table_named(std::string_view name) {
    return {.kind = Kind::table, .table = name};
}
constexpr ValueType either(const ValueType& first, const ValueType& second) {
    return {.kind = Kind::either, .item = &first, .second = &second};
}

} // namespace types

struct TableInfo {
    enum class Kind : uint8_t {
        plain,
        keyed,   ///< It takes `was`.
        layered, ///< It takes `was` and `remove`, and a later file need give only what changes.
    };

    std::string_view name; ///< Its heading on the reference page.
    std::string_view help;
    Kind kind = Kind::plain;
    std::string_view schema_name{}; ///< Its name under `$defs`, if that is another.
    const ValueType* others =
        nullptr; ///< Of keys that it does not name. Null if those are refused.
};

struct KeyInfo {
    std::string_view name;
    std::string_view help;
    bool is_needed = false;
    /// What the reader's variable held before the key was read.
    std::variant<std::monostate, bool, double, std::string_view> usual{};
    std::string_view otherwise{}; ///< The default in words, where it is no one value.
};

class KeyListener {
public:
    KeyListener() = default;
    KeyListener(const KeyListener&) = delete;
    KeyListener& operator=(const KeyListener&) = delete;
    virtual ~KeyListener() = default;

    /// Tables nest. Keys belong to the innermost one that is open.
    virtual void begin_table(const TableInfo& table) = 0;
    virtual void end_table() = 0;
    /// Keys are listed in the order in which they are added, and described in any.
    virtual void add_key(std::string_view name) = 0;
    virtual void describe_key(const KeyInfo& key, const ValueType& type) = 0;
};

// The core allows these two, and thorp-import reads them.
constexpr TableInfo map_table{
    "map", "A level file from Tiled, LDtk or a 3D editor, which becomes a zone. thorp-import reads "
           "it. Only the town's own file may list maps: a mod may not."};
constexpr TableInfo map_object_table{
    "map_object",
    "What the objects of one type in the maps become. It needs a `place`, a `thing`, "
    "a `door` or a `warp`. An object's name becomes its key, or else `zone/id` does."};

} // namespace thorp
