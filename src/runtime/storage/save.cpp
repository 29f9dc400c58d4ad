#include "runtime/storage/save.hpp"

#include "base/hash.hpp"
#include "runtime/storage/compression.hpp"
#include "sim/content/town_source.hpp"

namespace thorp {

namespace {

constexpr std::array<uint8_t, 8> save_magic{'t', 'h', 'o', 'r', 'p', 's', 'a', 'v'};
constexpr size_t checksum_bytes = sizeof(uint64_t);
/// A save may not unpack to more than this many times its size, so a small file cannot claim much
/// memory. One that would is stored as it is.
constexpr size_t most_swelling = 200;

struct SaveHeading {
    uint32_t format = save_format;
    uint32_t simulation = simulation_version;
    uint64_t fingerprint = 0;
    Packing packing = Packing::none;
    uint32_t source_bytes = 0;
    int64_t body_bytes = 0;
};

void describe(Archive& archive, SaveHeading& heading) {
    archive.field("format", heading.format, {1, UINT32_MAX});
    require(heading.format <= save_format, "the save has format ", heading.format,
            ", from a newer thorp; this one reads up to ", save_format);
    archive.field("simulation", heading.simulation);
    archive.field("fingerprint", heading.fingerprint);
    archive.field("packing", heading.packing, Packing::zstd);
    archive.field("source_bytes", heading.source_bytes, {0, max_source_bytes});
    archive.field("body_bytes", heading.body_bytes, {heading.source_bytes, max_save_bytes});
}

} // namespace

Bytes pack_save(const Content& content, std::span<const uint8_t> state, Packing packing) {
    Bytes body = content.source;
    body.insert(body.end(), state.begin(), state.end());
    SaveHeading heading{.fingerprint = content.fingerprint,
                        .source_bytes = count_of(content.source),
                        .body_bytes = static_cast<int64_t>(body.size())};
    if (packing == Packing::zstd && can_compress()) {
        if (Bytes packed = compress(body); packed.size() * most_swelling >= body.size()) {
            body = std::move(packed);
            heading.packing = Packing::zstd;
        }
    }
    Bytes save(save_magic.begin(), save_magic.end());
    BinaryWriter writer(save);
    describe(writer, heading);
    save.insert(save.end(), body.begin(), body.end());
    uint64_t checksum = hash_bytes(save);
    writer.field("checksum", checksum);
    return save;
}

OpenSave::OpenSave(std::span<const uint8_t> save) {
    require(save.size() <= max_save_bytes, "the save is too large: the limit is ", max_save_bytes,
            " bytes");
    require(save.size() >= save_magic.size() &&
                std::equal(save_magic.begin(), save_magic.end(), save.begin()),
            "this is not a thorp save");
    require(save.size() >= save_magic.size() + checksum_bytes, "the save is cut short");
    const std::span<const uint8_t> covered = save.first(save.size() - checksum_bytes);
    uint64_t checksum = 0;
    BinaryReader(save.last(checksum_bytes)).field("checksum", checksum);
    // Every format ends so, which tells a newer save from a damaged one.
    require(checksum == hash_bytes(covered),
            "the save is damaged or cut short: its checksum does not match");

    BinaryReader reader(covered.subspan(save_magic.size()));
    SaveHeading heading;
    describe(reader, heading);
    const auto size = static_cast<size_t>(heading.body_bytes);
    require(heading.packing == Packing::none ? size == reader.rest().size()
                                             : size <= most_swelling * reader.rest().size(),
            "the save claims to hold ", size, " bytes, which is more than it can");
    body_ = heading.packing == Packing::zstd ? decompress(reader.rest(), size)
                                             : Bytes(reader.rest().begin(), reader.rest().end());
    format_ = heading.format;
    simulation_ = heading.simulation;
    fingerprint_ = heading.fingerprint;
    source_bytes_ = heading.source_bytes;
}

Content OpenSave::content() const { return compile_source(std::span(body_).first(source_bytes_)); }

void OpenSave::load_into(World& world) const {
    const std::span<const uint8_t> body = body_;
    BinaryReader reader(body.subspan(source_bytes_));
    reader.set_format(format_);
    read_state(world, reader);
}

} // namespace thorp
