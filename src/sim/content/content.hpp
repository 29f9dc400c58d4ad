#pragma once

#include "sim/content/belief_rules.hpp"
#include "sim/content/cast.hpp"
#include "sim/content/chronicle_rules.hpp"
#include "sim/content/growth_rules.hpp"
#include "sim/content/level_source.hpp"
#include "sim/content/line_rules.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/renames.hpp"
#include "sim/content/rules.hpp"

#include <optional>

namespace thorp {

constexpr uint32_t max_people = 1U << 22U;
constexpr uint32_t max_places = 1U << 22U;
constexpr uint32_t max_things = 1U << 18U;
constexpr size_t max_source_bytes = size_t{1} << 30U;
constexpr uint32_t max_cast = 1U << 17U;
constexpr uint32_t max_gathering_rules = 1024;
constexpr std::string_view generated_key_prefix = "citizen-";

/// A place that the town's files ask for.
struct PlaceSource {
    String key;
    String name{}; ///< For players. Empty for the one that its key suggests.
    uint32_t kind = no_index;
    Location location;
    ActivitySet offers = 0;
    Shared<Opening> open; ///< Null for that of its kind.
    uint32_t capacity = 0;
    float radius_m = 0;
    bool indoors = false;
    Outline building;     ///< Empty if it has none. The level has it as a wall, unless `is_plot`.
    bool is_plot = false; ///< The town may build on it, and pull down what stands there.
    bool begins_empty = false;
    bool is_private = false; ///< Only those who are written to live or work there.
    String owner;            ///< Of the cast, or empty.
    Shared<Shop> shop;       ///< Null for that of its kind.
    SystemSet systems;
    Shared<Labels> labels;
    String defined_at;
};

struct ThingSource {
    String key;
    uint32_t kind = 0;
    Location location; ///< For a door, the middle of its span.
    float facing = 0;
    Vec2 half_span;
    std::optional<Vector<String>> locked_to;
    Shared<Labels> labels;
    String defined_at;
};

/// A place with everything that its kind implies. `kind` may be `no_index`.
[[nodiscard]] PlaceSource place_of_kind(const Rules& rules, uint32_t kind);

/// Null if it is no shop.
[[nodiscard]] inline const Shop* shop_of(const Rules& rules, const PlaceSource& place) {
    return place.shop != nullptr || place.kind == no_index
               ? place.shop.get()
               : rules.place_kinds[place.kind].shop.get();
}

/// Everything that a town's files say, checked. It never changes.
struct Content {
    String name;
    std::optional<uint32_t> people; ///< To generate; if unsaid, as many as suit the floor.
    Calendar calendar;
    Rules rules;
    GrowthRules growth;
    BeliefRules beliefs;
    LineRules speech;
    Phrases phrases;
    ChronicleRules chronicle;
    LevelSource level;                   ///< Baking takes the geometry out of it.
    Vector<uint32_t> zones_with_streets; ///< Their places depend on their geometry.
    Vector<PlaceSource> places;
    Vector<ThingSource> things;
    VariableRules variables;
    SystemSet systems;
    Vector<CastMember> cast;
    Vector<GatheringRule> gatherings;
    Vector<PastIncident> incidents;
    Vector<std::pair<String, uint32_t>>
        awaited;               ///< (key, who in the cast has an opinion of it), sorted.
    Vector<String> game_names; ///< The tags and keys that only the game will give.
    bool has_shops = false;    ///< Or recipes.
    Renames renames;
    Vector<String> clashes;
    Bytes source;             ///< See town_source.hpp.
    String level_name;        ///< For messages about the level as a whole.
    uint64_t fingerprint = 0; ///< Of all that shapes a running town: not its name, nor `people`.
};

/// Layers `files` over the built-in rules, in order. They add to `level`, which may be empty.
[[nodiscard]] Content compile_content(std::span<const SourceFile> files, LevelSource level = {},
                                      std::string_view level_name = "the level");

/// Likewise, from documents of which the first is the built-in rules. If those are an earlier
/// release's, `todays_rules` supplies the settings that they lack.
[[nodiscard]] Content compile_documents(std::span<Node> documents, LevelSource level,
                                        std::string_view level_name,
                                        const Node* todays_rules = nullptr);

/// Tells `listener` of the keys at the top of a file, and of every table under those that the core
/// reads.
void describe_town_files(KeyListener& listener);

/// A file from towns/ that is compiled into the library: "rules", "starter", "schema" or a town's
/// name. Empty if unknown.
[[nodiscard]] SourceFile built_in_file(std::string_view name);

} // namespace thorp
