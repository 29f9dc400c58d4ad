#include "sim/content/content.hpp"

#include "base/hash.hpp"
#include "sim/content/layers.hpp"
#include "sim/content/level_reader.hpp"
#include "sim/content/stored_rules.hpp"
#include "sim/content/town_source.hpp"

namespace thorp {
namespace {

void read_heading(const Node& document, Content& content) {
    document.allow_only(
        {"name",        "people",       "day_seconds", "start",         "fallback",  "level",
         "zone",        "link",         "place",       "need",          "activity",  "place_kind",
         "job",         "area",         "names",       "walking",       "manners",   "company",
         "culture",     "thing",        "thing_kind",  "calendar",      "variables", "systems",
         "person",      "gathering",    "detail",      "choice",        "budget",    "society",
         "upbringing",  "trait",        "interest",    "age",           "ability",   "skill",
         "memory",      "reason",       "faction",     "incident_kind", "incident",  "good",
         "ship",        "faction_kind", "planner",     "policy",        "gateway",   "market",
         "contentment", "fate",         "building",    "traffic",       "map",       "map_object"});
    if (const Node* map = document.find("map"); map != nullptr && content.level.zones().empty()) {
        map->fail("thorp-import must read a [[map]], and only the town's own file may list one");
    }
    if (const Node* name = document.find("name")) {
        content.name = name->as_key();
    }
    if (const Node* people = document.find("people")) {
        content.people = people->as_count({0, max_people});
    }
    read_systems(document, content.systems);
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
    for (const Node& document : documents) {
        read_heading(document, content);
    }
    content.calendar = read_calendar(documents);
    content.variables = read_variables(documents);
    content.rules = read_rules(documents);
    read_growth_rules(documents, content);
    read_level(documents, content);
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
    read_cast(documents, content);
    content.fingerprint = content.level.hash();
    for (const uint64_t part : wording) {
        content.fingerprint = hash_combine(content.fingerprint, part);
    }
    return content;
}

} // namespace thorp
