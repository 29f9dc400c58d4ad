#include "sim/content/content.hpp"

#include "base/hash.hpp"
#include "sim/content/common_keys.hpp"
#include "sim/content/layers.hpp"
#include "sim/content/level_reader.hpp"
#include "sim/content/stored_rules.hpp"
#include "sim/content/town_source.hpp"

namespace thorp {
namespace {

/// Keys are read in the order of what depends on what, but are listed for people in this one. A key
/// need not be here: any other comes last.
constexpr std::array<std::string_view, 68> listing_order{
    "name",       "people",    "day_seconds", "start",         "fallback",  "level",
    "zone",       "link",      "place",       "need",          "activity",  "place_kind",
    "job",        "area",      "names",       "walking",       "manners",   "company",
    "culture",    "thing",     "thing_kind",  "calendar",      "variables", "systems",
    "person",     "gathering", "detail",      "choice",        "budget",    "society",
    "upbringing", "trait",     "interest",    "age",           "ability",   "skill",
    "memory",     "reason",    "faction",     "incident_kind", "incident",  "pattern",
    "game_names", "deed",      "status",      "office",        "recipe",    "line",
    "question",   "phrases",   "speech",      "beliefs",       "chronicle", "entry_kind",
    "story",      "good",      "ship",        "faction_kind",  "planner",   "policy",
    "gateway",    "market",    "contentment", "fate",          "building",  "traffic",
    "map",        "map_object"};

void read_heading(TableReader& file, Content& content) {
    const auto leave_to_import = [&](const TableInfo& info) {
        return file.add(info.name, info.help).of(types::list_of(types::table_named(info.name)));
    };
    if (const Given map = leave_to_import(map_table); map && content.level.zones().empty()) {
        map->fail("thorp-import must read a [[map]], and only the town's own file may list one");
    }
    leave_to_import(map_object_table);
    file.add("name", "The town's name.").text(content.name);
    uint32_t people = 0;
    if (file.add("people", "How many people to generate, beside the written ones. Their keys are "
                           "`citizen-1` and so on.")
            .by_default("one for each 60 square metres of floor, up to 800")
            .count(people, {0, max_people})) {
        content.people = people;
    }
    read_systems(file, "Switches systems of life off for the whole town.", content.systems);
    Vector<String> names;
    file.add("game_names", "The tags, and the keys of people, that only the game will give, such "
                           "as `\"player\"`. `thorp check` then lets patterns name them.")
        .texts(names, max_named_patterns);
    content.game_names.insert(content.game_names.end(), names.begin(), names.end());
}

void move_to_origins(Content& content) {
    try {
        content.level.move_to_origins();
    } catch (const InputError& error) {
        refuse(content.level_name, ": ", std::string_view(error.what()));
    }
    for (PlaceSource& place : content.places) {
        for (Point& corner : place.building) {
            corner = corner - content.level.zones()[place.location.zone].origin;
        }
    }
}

void finish_property(Content& content) {
    const KeyIndex cast(keys_of(content.cast), "person");
    for (const PlaceSource& place : content.places) {
        if (!place.owner.empty() && cast.find(place.owner) == no_index) {
            refuse(place.defined_at, ": the owner of '", place.key, "' is '", place.owner,
                   "', who is no written person", suggestion(place.owner, keys_of(content.cast)));
        }
    }
    const auto is_shop = [](const auto& place) { return place.shop != nullptr; };
    content.has_shops = !content.rules.recipes.empty() ||
                        std::ranges::any_of(content.places, is_shop) ||
                        std::ranges::any_of(content.rules.place_kinds, is_shop);
}

/// Every key of town files is stated somewhere under this.
void read_town(const TownReader& town, Content& content) {
    town.each_file([&](TableReader& file) { read_heading(file, content); });
    content.calendar = read_calendar(town);
    content.variables = read_variables(town);
    content.rules = read_rules(town, {content.calendar, content.variables});
    read_growth_rules(town, content);
    read_level(town, content);
    if (town.is_reading()) {
        move_to_origins(content);
    }
    read_statuses(town, content);
    list_offices(town, content.rules);
    read_cast(town, content);
    read_offices(town, content);
    read_deeds(town, content);
    read_belief_rules(town, content.rules, content.beliefs);
    read_phrases(town, content.phrases);
    read_lines(town, content);
    read_chronicle_rules(town, content.chronicle);
    if (town.is_reading()) {
        compile_effects(town, content);
        compile_patterns(town, content);
        index_deeds(content.rules);
        index_lines(content);
        finish_property(content);
    }
}

void state_town_keys(TableReader& keys) {
    Content thrown_away;
    read_town(TownReader(keys), thrown_away);
}

Vector<std::string_view> town_keys() {
    Vector<std::string_view> names;
    TableReader lister(names);
    state_town_keys(lister);
    const auto rank = [](std::string_view name) {
        return std::pair(std::find(listing_order.begin(), listing_order.end(), name), name);
    };
    std::sort(names.begin(), names.end(),
              [&](std::string_view a, std::string_view b) { return rank(a) < rank(b); });
    return names;
}

Vector<uint64_t> wording_of(std::span<const Node> documents) {
    Vector<uint64_t> hashes;
    for (const Node& document : documents) {
        for (const Node& child : document.children) {
            if (child.key != "name" && child.key != "people") {
                hashes.push_back(hash_node(child));
            }
        }
    }
    return hashes;
}

} // namespace

PlaceSource place_of_kind(const Rules& rules, uint32_t kind) {
    constexpr float plain_radius_m = 1;
    const PlaceKindRule plain;
    const PlaceKindRule& rule = kind != no_index ? rules.place_kinds[kind] : plain;
    PlaceSource place;
    place.kind = kind;
    place.offers = rule.offers;
    place.capacity = rule.capacity;
    place.radius_m = kind != no_index ? rule.radius_m : plain_radius_m;
    place.indoors = rule.indoors;
    return place;
}

void describe_town_files(KeyListener& listener) {
    for (const std::string_view name : town_keys()) {
        listener.add_key(name);
    }
    TableReader keys(listener);
    state_town_keys(keys);
}

Content compile_content(std::span<const SourceFile> files, LevelSource level,
                        std::string_view level_name) {
    Vector<SourceFile> all{built_in_file("rules")};
    all.insert(all.end(), files.begin(), files.end());
    Vector<Node> documents;
    for (const SourceFile& file : all) {
        documents.push_back(parse_document(file));
    }
    const std::string_view name =
        level.zones().empty() && !files.empty() ? files.front().name : level_name;
    Bytes source = pack_source(all, level, name);
    Content content = compile_documents(documents, std::move(level), name);
    content.source = std::move(source);
    return content;
}

Content compile_documents(std::span<Node> documents, LevelSource level, std::string_view level_name,
                          const Node* todays_rules) {
    Content content;
    content.level_name = level_name;
    content.level = std::move(level);
    follow_renames(documents, content.level);
    content.clashes = find_clashes(documents);
    merge_layers(documents);
    // Before anything is added, so that an old save still fits its own files.
    const Vector<uint64_t> wording = wording_of(documents);
    content.renames = take_renames(documents, content.level);
    if (todays_rules != nullptr) {
        add_later_settings(documents, *todays_rules);
    }
    const Vector<std::string_view> known = town_keys();
    for (const Node& document : documents) {
        document.allow_only(known);
    }
    read_town(TownReader(documents), content);
    content.fingerprint = content.level.hash();
    for (const uint64_t part : wording) {
        content.fingerprint = hash_combine(content.fingerprint, part);
    }
    return content;
}

} // namespace thorp
