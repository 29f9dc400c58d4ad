#include "runtime/storage/pack.hpp"

#include "base/binary_archive.hpp"
#include "runtime/storage/compression.hpp"
#include "sim/content/town_source.hpp"
#include "sim/nav/resting.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr std::string_view manifest_magic = "thorppak";
constexpr std::string_view ground_magic = "thorpzon";
constexpr std::string_view kept_magic = "thorpkep";

struct PackHeading {
    uint32_t format = pack_format;
    Packing packing = Packing::none;
    int64_t body_bytes = 0;
};

void describe(Archive& archive, PackHeading& heading) {
    archive.field("format", heading.format, {1, UINT32_MAX});
    require(heading.format <= pack_format, "the pack has format ", heading.format,
            ", from a newer thorp; this one reads up to ", pack_format);
    archive.field("packing", heading.packing, Packing::zstd);
    archive.field("body_bytes", heading.body_bytes, {0, max_packed_file_bytes});
}

Bytes wrap(std::string_view magic, Bytes body) {
    PackHeading heading{.body_bytes = static_cast<int64_t>(body.size())};
    heading.packing = compress(body);
    Bytes file(magic.begin(), magic.end());
    BinaryWriter writer(file);
    describe(writer, heading);
    file.insert(file.end(), body.begin(), body.end());
    append_checksum(file);
    return file;
}

Bytes unwrap(std::string_view magic, std::span<const uint8_t> file, std::string_view what) {
    BinaryReader reader(checked_contents(file, magic, what));
    PackHeading heading;
    describe(reader, heading);
    return decompress(reader.rest(), heading.packing, static_cast<size_t>(heading.body_bytes),
                      what);
}

void describe_file(Archive& archive, PackedFile& file) {
    archive.text("name", file.name, max_key_bytes);
    require(file.name.empty() || is_key(file.name),
            "a file's name must be UTF-8 text without control characters");
    for (uint8_t& byte : file.hash) {
        archive.field("sha256", byte);
    }
    archive.field("size", file.size, {0, max_packed_file_bytes});
}

void describe(Archive& archive, Survey& survey, uint32_t zone_count) {
    archive.field("walkable_m2", survey.walkable_m2, {0, far_away});
    archive.field("polygons", survey.polygon_count);
    archive.field("islands", survey.island_count);
    archive.list("largest_islands", survey.largest_islands, Survey::most_islands,
                 [&](Island& island) {
                     archive.field("area_m2", island.area_m2, {0, far_away});
                     archive.record("middle", island.middle, zone_count);
                 });
}

/// All of a manifest that follows the source. The content has been compiled from that.
struct Manifest {
    uint64_t fingerprint = 0;
    Vector<uint64_t> digests;
    Vector<PackedZone> zones;
    RestingTerrain resting;
    Survey survey;
};

void describe(Archive& archive, Manifest& manifest, const Content& content) {
    const uint32_t zone_count = count_of(content.level.zones());
    archive.field("fingerprint", manifest.fingerprint);
    archive.list("digests", manifest.digests, max_zones,
                 [&](uint64_t& digest) { archive.field({}, digest); });
    archive.list("zones", manifest.zones, max_zones, [&](PackedZone& zone) {
        archive.list("files", zone.files, max_files_per_zone + 1,
                     [&](PackedFile& file) { describe_file(archive, file); });
        archive.field("detail_bytes", zone.detail_bytes, {0, int64_t{1} << 40U});
        require(!zone.files.empty(), "a zone has no ground");
    });
    require(manifest.digests.size() == zone_count && manifest.zones.size() == zone_count,
            "the manifest's zones are not those of its town");
    describe_resting(archive, manifest.resting, content);
    describe(archive, manifest.survey, zone_count);
}

struct KeptSource {
    Bytes manifest;
    Vector<std::pair<uint32_t, Bytes>> geometries; ///< (zone, geometry)
};

void describe(Archive& archive, KeptSource& kept) {
    archive.blob("manifest", kept.manifest, max_packed_file_bytes);
    archive.list("zones", kept.geometries, max_zones, [&](std::pair<uint32_t, Bytes>& entry) {
        archive.index("zone", entry.first, max_zones);
        archive.blob("geometry", entry.second, max_packed_file_bytes);
    });
}

void check_zone_files(const Town& town, std::span<const ZoneFile> files) {
    Vector<std::pair<uint32_t, std::string_view>> names;
    for (const ZoneFile& file : files) {
        require(file.zone < town.zones.size(), "there is no zone ", file.zone);
        require(file.contents.size() <= max_packed_file_bytes, "'", file.name,
                "' is too large: the limit is ", max_packed_file_bytes, " bytes");
        names.emplace_back(file.zone, file.name);
    }
    std::sort(names.begin(), names.end());
    for (size_t index = 1; index < names.size(); ++index) {
        require(names[index] != names[index - 1], "a zone has two files '", names[index].second,
                "'");
        require(index < max_files_per_zone ||
                    names[index].first != names[index - max_files_per_zone].first,
                "a zone has too many files: the limit is ", max_files_per_zone);
    }
}

} // namespace

uint64_t PackedZone::resident_bytes() const {
    auto total = static_cast<uint64_t>(detail_bytes);
    for (const PackedFile& file : std::span(files).subspan(1)) {
        total += file.size;
    }
    return total;
}

void write_pack(const Town& town, std::span<const ZoneFile> files,
                FunctionRef<void(std::string_view, std::span<const uint8_t>)> write) {
    require(town.pack == nullptr, "the town is a pack already: bake it from its own files");
    check_zone_files(town, files);
    const auto store = [&](const String& name, std::span<const uint8_t> contents) {
        PackedFile file{name, sha256_of(contents), count_of(contents)};
        write(file.path(), contents);
        return file;
    };
    Manifest manifest{town.content.fingerprint, {}, {}, town.resting, town.survey};
    for (const Shared<ZoneDetail>& detail : town.zones) {
        manifest.digests.push_back(detail->source.digest);
        manifest.zones.push_back({{store({}, wrap(ground_magic, pack_geometry(detail->source)))},
                                  static_cast<int64_t>(detail->bytes())});
    }
    for (const ZoneFile& file : files) {
        manifest.zones[file.zone].files.push_back(store(file.name, file.contents));
    }
    Bytes body;
    BinaryWriter writer(body);
    Bytes source = source_without_geometry(town.content);
    writer.blob("source", source, max_source_bytes);
    describe(writer, manifest, town.content);
    write(manifest_path, wrap(manifest_magic, std::move(body)));
}

Bytes geometry_in(std::span<const uint8_t> file) { return unwrap(ground_magic, file, "zone"); }

Shared<ZoneDetail> bake_geometry(const Town& town, uint32_t zone,
                                 std::span<const uint8_t> geometry) {
    require(zone < town.zones.size(), "there is no zone ", zone);
    return share(bake_zone(town.content, town.resting, zone,
                           with_geometry(town.content.level.zones()[zone], geometry)));
}

Bytes source_to_keep(const Town& town, std::span<const Shared<ZoneDetail>> zones) {
    if (town.pack == nullptr) {
        return town.content.source;
    }
    KeptSource kept{town.content.source, {}};
    for (const Shared<ZoneDetail>& detail : zones) {
        kept.geometries.emplace_back(detail->zone, pack_geometry(detail->source));
    }
    Bytes bytes(kept_magic.begin(), kept_magic.end());
    BinaryWriter writer(bytes);
    describe(writer, kept);
    return bytes;
}

Town open_manifest(std::span<const uint8_t> manifest, PackSource files) {
    const Bytes body = unwrap(manifest_magic, manifest, "manifest");
    BinaryReader reader(body);
    Bytes source;
    reader.blob("source", source, max_source_bytes);
    Town town;
    town.content = compile_source(source);
    Manifest rest{0, {}, {}, {empty_terrain(town.content)}, {}};
    describe(reader, rest, town.content);
    require(reader.rest().empty(), "the manifest goes on past its end");
    for (uint32_t zone = 0; zone < rest.zones.size(); ++zone) {
        static_cast<void>(town.content.level.take_geometry(zone));
        town.content.level.set_digest(zone, rest.digests[zone]);
    }
    town.content.fingerprint = rest.fingerprint;
    town.content.source = Bytes(manifest.begin(), manifest.end());
    town.resting = std::move(rest.resting);
    town.survey = std::move(rest.survey);
    town.zones.resize(rest.zones.size());
    town.pack = share(Pack{std::move(rest.zones), std::move(files)});
    return town;
}

Town open_town(std::span<const uint8_t> source, PackSource files) {
    if (begins_with(source, manifest_magic)) {
        return open_manifest(source, std::move(files));
    }
    if (!begins_with(source, kept_magic)) {
        return Town(compile_source(source));
    }
    BinaryReader reader(source.subspan(kept_magic.size()));
    KeptSource kept;
    describe(reader, kept);
    Town town = open_manifest(kept.manifest, std::move(files));
    for (const auto& [zone, geometry] : kept.geometries) {
        require(zone < town.zones.size() && town.zones[zone] == nullptr,
                "the zones do not match the level");
        town.zones[zone] = bake_geometry(town, zone, geometry);
    }
    return town;
}

} // namespace thorp
