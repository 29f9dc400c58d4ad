// A manifest and its zones, unpacked: the town's source without the built-in rules, the rest of the
// manifest, and each zone's geometry. An input of one part is what a save keeps of a pack.
#include "fuzz/targets/field_alterer.hpp"
#include "fuzz/targets/parts.hpp"
#include "fuzz/targets/village.hpp"
#include "fuzz/targets/worlds.hpp"
#include "sim/content/town_source.hpp"
#include "sim/nav/resting.hpp"
#include "support/packed.hpp"

namespace thorp::fuzz {
namespace {

constexpr std::string_view manifest_start = "thorppak";
constexpr size_t first_geometry_part = 2;
constexpr uint64_t resting_field_names = 18;

/// How the source of a town with one file begins.
Bytes source_start() {
    const SourceFile rules = built_in_file("rules");
    Bytes start;
    BinaryWriter writer(start);
    uint32_t file_count = 2;
    writer.field("files", file_count);
    for (String text : {String(rules.name), String(rules.text)}) {
        writer.text({}, text, max_town_file_bytes);
    }
    return start;
}

Bytes manifest_of(std::string_view source_rest, std::string_view tables) {
    Bytes source = source_start();
    source.insert(source.end(), source_rest.begin(), source_rest.end());
    Bytes body;
    BinaryWriter(body).blob("source", source, max_source_bytes);
    body.insert(body.end(), tables.begin(), tables.end());
    Bytes file(manifest_start.begin(), manifest_start.end());
    BinaryWriter writer(file);
    for (uint32_t number : {pack_format, static_cast<uint32_t>(Packing::none), count_of(body)}) {
        writer.field({}, number);
    }
    file.insert(file.end(), body.begin(), body.end());
    append_checksum(file);
    return file;
}

/// As if the manifest had been written for this geometry, which anyone who alters a pack can do.
void add_geometry(Town& town, uint32_t zone, std::span<const uint8_t> geometry) {
    require(zone < town.zones.size(), "there is no zone ", zone);
    ZoneSource whole = town.content.level.zones()[zone];
    unpack_geometry(geometry, whole);
    town.content.level.set_digest(zone, digest_of(whole));
    town.zones[zone] = bake_geometry(town, zone, geometry);
}

Town open_parts(const std::vector<std::string_view>& parts) {
    if (parts.size() == 1) {
        return open_town(as_bytes(parts[0]));
    }
    Town town = open_manifest(manifest_of(parts[0], parts[1]), {});
    for (uint32_t zone = 0; first_geometry_part + zone < parts.size(); ++zone) {
        add_geometry(town, zone, as_bytes(parts[first_geometry_part + zone]));
    }
    return town;
}

std::string parts_for(const Town& town) {
    const testing::MemoryPack pack(town);
    BinaryReader file(checked_contents(pack.files.at("town.pack"), manifest_start, "manifest"));
    std::array<uint32_t, 3> heading{};
    for (uint32_t& number : heading) {
        file.field({}, number);
    }
    const Bytes body = decompress(file.rest(), static_cast<Packing>(heading[1]), heading[2], {});
    BinaryReader reader(body);
    Bytes source;
    reader.blob("source", source, max_source_bytes);
    std::string input = as_text(std::span(source).subspan(source_start().size()));
    add_part(input, as_text(reader.rest()));
    for (const Shared<ZoneDetail>& detail : town.zones) {
        add_part(input, as_text(pack_geometry(detail->source)));
    }
    return input;
}

/// With a level that a game has built, which a source holds in binary.
Town town_of_built_level() {
    LevelSource level;
    const uint32_t yard = level.add_zone("yard", 1);
    level.add_shape(yard, {ShapeKind::floor, testing::box_outline(0, 0, 36, 20), 0, {}});
    level.add_shape(yard, {ShapeKind::wall, testing::box_outline(14, 4, 18, 12), 0, {}});
    FloorPolygon ramp;
    for (const Point corner : testing::box_outline(0, 0, 20, 8)) {
        ramp.corners.push_back({corner, corner.x / 10});
    }
    const uint32_t loft = level.add_zone("loft", 1);
    level.add_polygon(loft, ramp);
    LinkSource ladder;
    ladder.key = "ladder";
    ladder.from = {yard, {to_point({30, 4}), 0}};
    ladder.to = {loft, {to_point({1, 4}), 0}};
    level.add_link(ladder);
    return Town(compile_content(std::array{SourceFile{"town.toml", "people = 4"}}, level));
}

struct SeedPack {
    std::string name;
    Shared<Town> town;
    std::string input = parts_for(*town);
};

std::vector<SeedPack> make_seed_packs() {
    ThreadContext context("baking", ContextKind::visiting);
    const ThreadContext::Scope scope(context);
    return {{"village", village_town()},
            {"rooms", testing::town_of(testing::row_of_rooms(3))},
            {"built", share(town_of_built_level())}};
}

} // namespace

Objection run_pack(std::string_view input) {
    return objection_to(
        [&] { try_town(make_small_town([&] { return open_parts(parts_of(input)); })); });
}

/// It starts again from a seed, since opening the input would take as long as trying it.
void alter_packed_field(std::string& input, uint64_t random_seed) {
    static const std::vector<SeedPack> packs = make_seed_packs();
    const SeedPack& pack = packs[random_seed % packs.size()];
    static_cast<void>(objection_to([&] {
        RestingTerrain resting = pack.town->resting;
        Bytes usual;
        BinaryWriter writer(usual);
        describe_resting(writer, resting, pack.town->content);
        Bytes altered;
        FieldAlterer alterer(altered, random_seed, resting_field_names);
        describe_resting(alterer, resting, pack.town->content);
        input = pack.input;
        input.replace(input.find(as_text(usual)), usual.size(), as_text(altered));
    }));
}

Inputs pack_seeds() {
    ThreadContext context("baking", ContextKind::visiting);
    const ThreadContext::Scope scope(context);
    Inputs seeds;
    for (const SeedPack& pack : make_seed_packs()) {
        seeds[pack.name] = pack.input;
    }
    testing::MemoryPack pack(*village_town());
    seeds["kept"] = as_text(source_to_keep(*pack.open(), village_town()->zones));
    return seeds;
}

} // namespace thorp::fuzz
