#include "sim/content/content.hpp"

#include "base/hash.hpp"
#include "sim/content/level_reader.hpp"

namespace thorp {
namespace {

void read_heading(const Node& document, Content& content) {
    document.allow_only({"name",    "people", "day_seconds", "start",   "fallback", "level",
                         "zone",    "link",   "place",       "need",    "activity", "place_kind",
                         "job",     "area",   "names",       "walking", "manners",  "company",
                         "culture", "thing",  "thing_kind",  "detail",  "choice",   "budget"});
    if (const Node* name = document.find("name")) {
        content.name = name->as_key();
    }
    if (const Node* people = document.find("people")) {
        content.people = people->as_count({0, max_people});
    }
    if (const Node* day = document.find("day_seconds")) {
        content.calendar.day =
            nearest_whole(day->as_number({24, 864000}) * milliseconds_per_second);
    }
    if (const Node* start = document.find("start")) {
        content.calendar.start_hour = read_time_of_day(*start);
    }
}

uint64_t fingerprint_of(std::span<const Node> documents, const LevelSource& level) {
    uint64_t hash = level.hash();
    for (const Node& document : documents) {
        for (const Node& child : document.children) {
            if (child.key != "name" && child.key != "people") {
                hash = hash_combine(hash, hash_node(child));
            }
        }
    }
    return hash;
}

} // namespace

PlaceSource place_of_kind(const Rules& rules, uint32_t kind) {
    const PlaceKindRule plain;
    const PlaceKindRule& rule = kind != no_index ? rules.place_kinds[kind] : plain;
    PlaceSource place;
    place.kind = kind;
    place.offers = rule.offers;
    place.capacity = rule.capacity;
    place.radius_m = rule.radius_m;
    place.indoors = rule.indoors;
    return place;
}

Content compile_content(std::span<const SourceFile> files, LevelSource level,
                        std::string_view level_name) {
    Vector<Node> documents;
    documents.push_back(parse_document(built_in_file("rules")));
    for (const SourceFile& file : files) {
        documents.push_back(parse_document(file));
    }
    Content content;
    content.level_name = level.zones().empty() && !files.empty() ? files.front().name : level_name;
    content.level = std::move(level);
    for (const Node& document : documents) {
        read_heading(document, content);
    }
    content.rules = read_rules(documents);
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
    content.fingerprint = fingerprint_of(documents, content.level);
    return content;
}

} // namespace thorp
