#include "sim/world/state.hpp"

#include "base/hash.hpp"
#include "base/json_writer.hpp"
#include "sim/content/town_source.hpp"

namespace thorp {
namespace {

// The layout is in docs/saves.md.
constexpr std::array<uint8_t, 8> save_magic{'t', 'h', 'o', 'r', 'p', 's', 'a', 'v'};
constexpr uint32_t save_format = 1;
constexpr size_t checksum_bytes = sizeof(uint64_t);

struct SaveHeading {
    uint32_t format = save_format;
    uint32_t simulation = simulation_version;
    uint64_t town = 0;
    Bytes source{};
};

void describe(Archive& archive, SaveHeading& heading) {
    archive.field("format", heading.format);
    require(heading.format <= save_format, "the save has format ", heading.format,
            ", from a newer thorp; this one reads up to ", save_format);
    archive.field("simulation", heading.simulation);
    archive.field("town", heading.town);
    archive.blob("source", heading.source, size_t{1} << 31U);
}

void describe_all(Archive& archive, const World& world) {
    for (Subsystem* subsystem : world.subsystems()) {
        archive.begin_record(subsystem->name());
        subsystem->describe_state(archive);
        archive.end_record();
    }
}

/// What lies between the magic and the checksum.
std::span<const uint8_t> checked_contents(std::span<const uint8_t> save) {
    require(save.size() >= save_magic.size() &&
                std::equal(save_magic.begin(), save_magic.end(), save.begin()),
            "this is not a thorp save");
    require(save.size() >= save_magic.size() + checksum_bytes, "the save is cut short");
    uint64_t checksum = 0;
    BinaryReader(save.last(checksum_bytes)).field("checksum", checksum);
    const std::span<const uint8_t> covered = save.first(save.size() - checksum_bytes);
    require(checksum == hash_bytes(covered),
            "the save is damaged or cut short: its checksum does not match");
    return covered.subspan(save_magic.size());
}

} // namespace

Hashes hash_state(const World& world) {
    Hashes hashes;
    for (Subsystem* subsystem : world.subsystems()) {
        Hasher hasher;
        subsystem->describe_state(hasher);
        hashes.by_subsystem.emplace_back(subsystem->name(), hasher.finish());
        hashes.whole = hash_combine(hashes.whole, hashes.by_subsystem.back().second);
    }
    return hashes;
}

String dump_state(const World& world) {
    JsonWriter json;
    JsonArchive archive(json);
    json.begin_object();
    describe_all(archive, world);
    json.end_object();
    return json.take();
}

Bytes save_state(const World& world) {
    Bytes save(save_magic.begin(), save_magic.end());
    BinaryWriter writer(save);
    SaveHeading heading{.town = world.town().content.fingerprint,
                        .source = world.town().content.source};
    describe(writer, heading);
    describe_all(writer, world);
    uint64_t checksum = hash_bytes(save);
    writer.field("checksum", checksum);
    return save;
}

Content content_of_save(std::span<const uint8_t> save) {
    BinaryReader reader(checked_contents(save));
    SaveHeading heading;
    describe(reader, heading);
    return compile_source(heading.source);
}

void load_state(World& world, std::span<const uint8_t> save) {
    BinaryReader reader(checked_contents(save));
    SaveHeading heading;
    describe(reader, heading);
    require(heading.town == world.town().content.fingerprint,
            "the save was made with another level or other rules");
    describe_all(reader, world);
    require(reader.rest().empty(), "the save goes on past its end");
    world.reset_caches();
}

} // namespace thorp
