#include "runtime/session/recording.hpp"

#include "base/hash.hpp"
#include "sim/content/town_source.hpp"

namespace thorp {

namespace {

constexpr std::string_view recording_magic = "thorprec";
constexpr size_t frame_heading_bytes = 16;
constexpr size_t max_subsystems = 256;

enum class Frame : uint8_t { seal, hashes, zone };

bool is_recording(std::span<const uint8_t> bytes) { return begins_with(bytes, recording_magic); }

/// The zone's geometry follows it.
Bytes zone_heading(const Town& town, uint32_t zone) {
    Bytes heading{static_cast<uint8_t>(Frame::zone)};
    uint64_t fingerprint = town.content.fingerprint;
    BinaryWriter writer(heading);
    writer.field("fingerprint", fingerprint);
    writer.field("zone", zone);
    return heading;
}

/// A frame's length, and above that its complement: a damaged length must not pass for a cut.
uint64_t guarded_length(size_t size) {
    return uint64_t{~static_cast<uint32_t>(size)} << 32U | size;
}

/// Nothing if `rest` ends before a whole frame does. A crash may also leave zeros, or a last frame
/// that is half written.
std::optional<std::span<const uint8_t>> take_frame(std::span<const uint8_t>& rest) {
    if (rest.size() < frame_heading_bytes) {
        return std::nullopt;
    }
    uint64_t length = 0;
    uint64_t checksum = 0;
    BinaryReader reader(rest);
    reader.field("length", length);
    reader.field("checksum", checksum);
    const bool has_length = length == guarded_length(length & UINT32_MAX);
    const size_t size = has_length ? length & UINT32_MAX : 0;
    if (size > rest.size() - frame_heading_bytes) {
        return std::nullopt;
    }
    const std::span<const uint8_t> contents = rest.subspan(frame_heading_bytes, size);
    const std::span<const uint8_t> after = rest.subspan(frame_heading_bytes + size);
    if (!has_length || checksum != hash_bytes(contents)) {
        require(std::all_of(after.begin(), after.end(), [](uint8_t byte) { return byte == 0; }),
                "the recording is damaged: a checksum does not match");
        return std::nullopt;
    }
    rest = after;
    return contents;
}

std::span<const uint8_t> take_starting_save(std::span<const uint8_t>& rest) {
    require(is_recording(rest), "this is not a thorp recording");
    rest = rest.subspan(recording_magic.size());
    const std::optional<std::span<const uint8_t>> save = take_frame(rest);
    if (!save) {
        refuse("the recording is cut short before its start");
    }
    return *save;
}

} // namespace

std::span<const uint8_t> starting_save_of(std::span<const uint8_t> bytes) {
    return is_recording(bytes) ? take_starting_save(bytes) : bytes;
}

Recorder::Recorder(const World& world, Time hash_interval) : hash_interval_(hash_interval) {
    restart(world);
}

void Recorder::restart(const World& world) {
    const Bytes save = save_state(world);
    next_hash_at_ = world.clock().now() + hash_interval_;
    zones_.clear();
    open_.reset();
    {
        const std::scoped_lock lock(mutex_);
        untaken_.assign(recording_magic.begin(), recording_magic.end());
        has_ended_ = false;
    }
    write_frame(save);
}

void Recorder::write_frame(std::span<const uint8_t> contents) {
    uint64_t length = guarded_length(contents.size());
    uint64_t checksum = hash_bytes(contents);
    const std::scoped_lock lock(mutex_);
    has_ended_ = has_ended_ || untaken_.size() > max_untaken_bytes;
    if (!has_ended_) {
        BinaryWriter writer(untaken_);
        writer.field("length", length);
        writer.field("checksum", checksum);
        untaken_.insert(untaken_.end(), contents.begin(), contents.end());
    }
}

void Recorder::on_seal(std::span<const uint8_t> seal) {
    Seal parsed = parse_seal(seal);
    if (!extend_seal(open_, parsed)) {
        write_seal();
        open_ = std::move(parsed);
    }
}

void Recorder::write_seal() {
    if (open_) {
        Bytes frame{static_cast<uint8_t>(Frame::seal)};
        BinaryWriter writer(frame);
        describe(writer, *open_);
        write_frame(frame);
        open_.reset();
    }
}

void Recorder::flush(const World& world) {
    hash_interval_ > 0 && world.clock().now() >= next_hash_at_ ? mark(world) : write_seal();
}

void Recorder::mark(const World& world) {
    write_seal();
    next_hash_at_ = world.clock().now() + hash_interval_;
    Hashes hashes = hash_state(world);
    Bytes frame{static_cast<uint8_t>(Frame::hashes)};
    BinaryWriter writer(frame);
    writer.list("hashes", hashes.by_subsystem, max_subsystems,
                [&](auto& entry) { writer.field({}, entry.second); });
    write_frame(frame);
}

/// The seal that is running has yet to be written, so this comes before it.
void Recorder::note_zone(const Town& town, const ZoneDetail& detail) {
    const std::pair key(town.content.fingerprint, detail.zone);
    if (std::find(zones_.begin(), zones_.end(), key) == zones_.end()) {
        zones_.push_back(key);
        Bytes frame = zone_heading(town, detail.zone);
        const Bytes geometry = pack_geometry(detail.source);
        frame.insert(frame.end(), geometry.begin(), geometry.end());
        write_frame(frame);
    }
}

bool Recorder::take(Bytes& bytes) {
    bytes.clear();
    const std::scoped_lock lock(mutex_);
    std::swap(bytes, untaken_);
    return !has_ended_ || !bytes.empty();
}

Player::Player(std::span<const uint8_t> recording)
    : bytes_(recording.begin(), recording.end()), rest_(bytes_) {
    take_starting_save(rest_);
}

void Player::check_hashes(BinaryReader& reader, const World& world) {
    Vector<uint64_t> recorded;
    reader.list("hashes", recorded, max_subsystems,
                [&](uint64_t& hash) { reader.field({}, hash); });
    const Hashes hashes = hash_state(world);
    for (size_t index = 0; index < hashes.by_subsystem.size(); ++index) {
        require(index < recorded.size() && recorded[index] == hashes.by_subsystem[index].second,
                "the replay differs from its recording in '", hashes.by_subsystem[index].first,
                "', at ", world.clock().now(), " ms");
    }
    is_cut_short_ = !rest_.empty();
}

Shared<ZoneDetail> Player::find_zone(const Town& town, uint32_t zone) const {
    const Bytes heading = zone_heading(town, zone);
    for (const std::span<const uint8_t> frame : zone_frames_) {
        if (frame.size() >= heading.size() &&
            std::equal(heading.begin(), heading.end(), frame.begin())) {
            return bake_geometry(town, zone, frame.subspan(heading.size()));
        }
    }
    return nullptr;
}

void Player::play(Replica& replica, Time until) {
    while (!has_ended_ && replica.world().clock().now() < until) {
        if (replica.world().clock().now() < sealed_until_) {
            replica.run({std::min(until, sealed_until_), {}});
            continue;
        }
        const std::optional<std::span<const uint8_t>> frame = take_frame(rest_);
        has_ended_ = !frame;
        if (!frame) {
            return;
        }
        require(!frame->empty() && frame->front() <= static_cast<uint8_t>(Frame::zone),
                "the recording is from a newer thorp");
        if (frame->front() == static_cast<uint8_t>(Frame::zone)) {
            zone_frames_.push_back(*frame);
            continue;
        }
        if (frame->front() == static_cast<uint8_t>(Frame::hashes)) {
            BinaryReader reader(frame->subspan(1));
            check_hashes(reader, replica.world());
            continue;
        }
        Seal seal = parse_seal(frame->subspan(1));
        sealed_until_ = std::exchange(seal.end, std::min(until, seal.end));
        is_cut_short_ = true;
        replica.run(seal);
    }
}

} // namespace thorp
