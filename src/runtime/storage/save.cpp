#include "runtime/storage/save.hpp"

namespace thorp {

namespace {

constexpr std::string_view save_magic = "thorpsav";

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

Bytes pack_save(const Town& town, std::span<const Shared<ZoneDetail>> awake,
                std::span<const uint8_t> state, Packing packing) {
    Bytes body = source_to_keep(town, awake);
    SaveHeading heading{.fingerprint = town.content.fingerprint, .source_bytes = count_of(body)};
    body.insert(body.end(), state.begin(), state.end());
    heading.body_bytes = static_cast<int64_t>(body.size());
    heading.packing = packing == Packing::zstd ? compress(body) : Packing::none;
    Bytes save(save_magic.begin(), save_magic.end());
    BinaryWriter writer(save);
    describe(writer, heading);
    save.insert(save.end(), body.begin(), body.end());
    append_checksum(save);
    return save;
}

OpenSave::OpenSave(std::span<const uint8_t> save) {
    require(save.size() <= max_save_bytes, "the save is too large: the limit is ", max_save_bytes,
            " bytes");
    BinaryReader reader(checked_contents(save, save_magic, "save"));
    SaveHeading heading;
    describe(reader, heading);
    body_ =
        decompress(reader.rest(), heading.packing, static_cast<size_t>(heading.body_bytes), "save");
    format_ = heading.format;
    simulation_ = heading.simulation;
    fingerprint_ = heading.fingerprint;
    source_bytes_ = heading.source_bytes;
}

Town OpenSave::town(PackSource files) const {
    return open_town(std::span(body_).first(source_bytes_), std::move(files));
}

void OpenSave::load_into(World& world) const {
    const std::span<const uint8_t> body = body_;
    BinaryReader reader(body.subspan(source_bytes_));
    reader.set_format(format_);
    read_state(world, reader);
}

} // namespace thorp
