// The town's files and packs.
#include "dictionaries.hpp"
#include "generated/own_methods.hpp"

namespace thorp::godot {
namespace {

Town town_of(const Call& call) {
    Town town;
    check(thorp_world_copy_town(call.world(), town.put()));
    return town;
}

thorp_status add_to_pack(void* files, thorp_text path, thorp_bytes contents) noexcept {
    try {
        static_cast<Variant*>(files)->set(view_of(path), packed_bytes(contents));
        return THORP_OK;
    } catch (const std::exception&) {
        return THORP_ERROR_OUT_OF_MEMORY;
    }
}

} // namespace

/// func get_facts() -> Dictionary
/// What the town's files say: its `name`, `day_seconds`, `start_hour` and the `hours` in its day;
/// the keys of its `zones`, `activities`, `animations`, `weekdays`, `seasons` and `variables`;
/// `activity_names`, `work_activities`, `variable_ranges` and `factions`; how many `people`,
/// `places`, `links`, `things`, `cast`, `polygons` and `islands` it has; `walkable_m2`; and
/// `clashes`, a sentence for each value that two files set. It never waits.
Variant get_facts(Call& call) {
    const Town town = town_of(call);
    thorp_text json{};
    check(thorp_town_facts(town.get(), &json));
    return from_json(call.running(), view_of(json));
}

/// func get_problems() -> Array
/// What cannot work in the town, such as a place that no way leads to, each as "file:line: cause"
/// or "node: cause".
/// The first call finds a route for every leg of every schedule.
Variant get_problems(Call& call) {
    Variant problems = Variant::empty(Type::array);
    for (const std::string& problem : call.running().loader.problems_of(town_of(call))) {
        problems.append(problem);
    }
    return problems;
}

/// func _get_warnings() -> Array
Variant get_warnings(Call& call) {
    Variant warnings = Variant::empty(Type::array);
    for (const std::string& warning : call.running().loader.warnings()) {
        warnings.append(warning);
    }
    return warnings;
}

/// func get_texts() -> String
/// Every text of the town that a player can read, as a gettext template for translators.
Variant get_texts(Call& call) {
    const Town town = town_of(call);
    thorp_text pot{};
    check(thorp_town_texts(town.get(), &pot));
    return view_of(pot);
}

/// func make_pack(files: Array = []) -> Dictionary
/// Bakes the town, with all that the scene gave it, into a pack that loads a zone at a time. It
/// returns the bytes of each file by its path; "town.pack" is the manifest. `files` are your own,
/// for [method read_zone_file], each as `{zone = key, name = key, contents = bytes}`. A town that
/// is already a pack is refused.
Variant make_pack(Call& call) {
    const std::vector<Variant> given = call[0].items();
    std::list<Variant> contents;
    std::vector<thorp_zone_file> files;
    for (const Variant& entry : given) {
        const Options file(entry, {"zone", "name", "contents"});
        const std::span<const uint8_t> bytes = contents.emplace_back(file.at("contents")).bytes();
        files.push_back({call.zone(file.at("zone")),
                         0,
                         call.text(file.at("name")),
                         {bytes.data(), bytes.size()}});
    }
    Variant pack = Variant::empty(Type::dictionary);
    thorp_bake_def def;
    thorp_bake_def_init(&def, sizeof def);
    point_at<thorp_zone_file>(files, def.files, def.file_count);
    def.write = add_to_pack;
    def.user = &pack;
    check(thorp_town_bake(town_of(call).get(), &def));
    return pack;
}

/// func read_zone_file(zone: String, name: String) -> PackedByteArray
/// One of your own files in a pack. It never waits: there is no answer until [signal zone_loaded]
/// has come for that zone, or if the pack has no such file.
Variant read_zone_file(Call& call) {
    Handle<thorp_open_file, thorp_open_file_close> file;
    thorp_bytes contents{};
    check(thorp_world_open_file(call.world(), call.zone(call[0]), call.text(call[1]), file.put(),
                                &contents));
    return packed_bytes(contents);
}

} // namespace thorp::godot
