#pragma once

#include "runtime/session/replica.hpp"

#include <functional>

namespace thorp {

/// Is shown each seal, in its binary form, before the host's own world runs it.
class SealListener {
public:
    SealListener() = default;
    virtual ~SealListener() = default;
    SealListener(const SealListener&) = delete;
    SealListener& operator=(const SealListener&) = delete;

    virtual void on_seal(std::span<const uint8_t> seal) = 0;
};

/// If `next` has no commands, this moves the end of `open` to its end and is true.
[[nodiscard]] bool extend_seal(std::optional<Seal>& open, const Seal& next);

/// Of the poses for one body that come in a row, only the last need cross a network.
void drop_outdated_poses(Vector<Bytes>& commands);

/// The host's end of the log. Single player is a session of one: the host's world gets nothing but
/// the sealed bytes either, so whatever it can do, a follower can.
class Session {
public:
    /// Takes from a list of zones those whose ground is not in memory. It may wait for them.
    using ZoneFilter = std::function<void(Vector<uint32_t>& zones)>;

    explicit Session(Replica& replica, ZoneFilter keep_loaded = {})
        : replica_(replica), keep_loaded_(std::move(keep_loaded)) {}

    /// Null adds none.
    void add_listener(SealListener* listener) {
        if (listener != nullptr) {
            listeners_.push_back(listener);
        }
    }

    [[nodiscard]] const World& world() const { return replica_.world(); }
    void set_filter(Replica::Filter filter) { replica_.set_filter(std::move(filter)); }
    void drop_outdated_poses() { thorp::drop_outdated_poses(open_.commands); }

    void submit(std::span<const uint8_t> command) {
        open_.commands.emplace_back(command.begin(), command.end());
        waiting_bytes_ += command.size() + sizeof(Bytes);
    }
    /// For the next Reload that has been submitted without one.
    void submit_town(Shared<Town> town) {
        open_.towns.push_back(town->content.source);
        towns_.push_back(std::move(town));
    }
    [[nodiscard]] bool has_commands() const { return !open_.commands.empty(); }

    /// Whether so much waits to be sealed that no more should be submitted.
    [[nodiscard]] bool is_full() const { return waiting_bytes_ >= most_waiting_bytes; }

    /// Seals what was submitted, and runs the world to `end`.
    void seal(Time end);
    [[nodiscard]] uint64_t seal_count() const { return seal_count_; }

private:
    static constexpr size_t most_waiting_bytes = size_t{256} << 20U;

    void wake_needed_zones();

    Replica& replica_;
    ZoneFilter keep_loaded_;
    Vector<Shared<Town>> towns_;
    Vector<SealListener*> listeners_;
    Seal open_;
    size_t waiting_bytes_ = 0;
    Bytes sealed_;
    uint64_t seal_count_ = 0;
};

} // namespace thorp
