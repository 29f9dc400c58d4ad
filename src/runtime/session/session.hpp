#pragma once

#include "runtime/session/replica.hpp"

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

/// The host's end of the log. Single player is a session of one: the host's world gets nothing but
/// the sealed bytes either, so whatever it can do, a follower can.
class Session {
public:
    explicit Session(Replica& replica) : replica_(replica) {}

    /// Null for none.
    void set_listener(SealListener* listener) { listener_ = listener; }

    void submit(std::span<const uint8_t> command) {
        open_.commands.emplace_back(command.begin(), command.end());
    }
    /// For the next Reload that has been submitted without one.
    void submit_town(Shared<Town> town) {
        open_.towns.push_back(town->content.source);
        towns_.push_back(std::move(town));
    }
    [[nodiscard]] bool has_commands() const { return !open_.commands.empty(); }

    /// Seals what was submitted, and runs the world to `end`.
    void seal(Time end);

private:
    Replica& replica_;
    Vector<Shared<Town>> towns_;
    SealListener* listener_ = nullptr;
    Seal open_;
    Bytes sealed_;
};

} // namespace thorp
