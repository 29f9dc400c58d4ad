// A recording is a save, and the seals and hashes that followed. docs/saves.md has the layout.
#pragma once

#include "runtime/session/session.hpp"

#include <mutex>

namespace thorp {

/// The save that a recording begins with. Anything that is no recording is given back as it is.
[[nodiscard]] std::span<const uint8_t> starting_save_of(std::span<const uint8_t> bytes);

class Recorder final : public SealListener {
public:
    /// A recording that the game leaves untaken ends at this size.
    static constexpr size_t max_untaken_bytes = size_t{1} << 30U;

    /// With a `hash_interval` of 0, only `mark` records hashes.
    Recorder(const World& world, Time hash_interval);

    // For whoever holds the state.
    void on_seal(std::span<const uint8_t> seal) override;
    /// Between seals: makes all that has run so far ready to be taken.
    void flush(const World& world);
    void mark(const World& world);
    /// Drops what is untaken, and begins another recording.
    void restart(const World& world);
    /// For each zone of a packed town that the world takes, so that the recording needs no pack.
    void note_zone(const Town& town, const ZoneDetail& detail);

    /// For the game: what has been added since the last call. False if the recording has ended.
    [[nodiscard]] bool take(Bytes& bytes);

private:
    void write_seal();
    void write_frame(std::span<const uint8_t> contents);

    Time hash_interval_;
    Time next_hash_at_ = 0;
    Vector<std::pair<uint64_t, uint32_t>> zones_; // (fingerprint, zone) of those written.
    std::optional<Seal> open_;                    // Seals without commands only move its end.

    std::mutex mutex_;
    Bytes untaken_;
    bool has_ended_ = false;
};

class Player {
public:
    /// It copies the bytes. Throws InputError if they are no recording.
    explicit Player(std::span<const uint8_t> recording);

    /// Plays up to `until`, but not the commands at that time. Throws InputError if the recording
    /// is damaged, or a hash differs.
    void play(Replica& replica, Time until);
    /// Null unless what has been played so far holds that zone.
    [[nodiscard]] Shared<ZoneDetail> find_zone(const Town& town, uint32_t zone) const;

    [[nodiscard]] bool has_ended() const { return has_ended_; }
    /// Whether it ended in the middle of something, or without a last hash.
    [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

private:
    void check_hashes(BinaryReader& reader, const World& world);

    Bytes bytes_;
    std::span<const uint8_t> rest_;
    Vector<std::span<const uint8_t>> zone_frames_;
    Time sealed_until_ = 0;
    bool has_ended_ = false;
    bool is_cut_short_ = true;
};

} // namespace thorp
