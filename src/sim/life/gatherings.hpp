#pragma once

#include "sim/life/life_parts.hpp"

namespace thorp {

constexpr uint32_t max_gatherings = 256;

/// A feast, a market day or a funeral that has been called, and has not ended.
struct Gathering {
    String key;
    uint32_t serial = 0; ///< Never 0.
    bool is_dated = false;
    bool has_begun = false;
    uint32_t place = 0;
    uint32_t activity = 0;
    Time begins = 0;
    Time ends = never;
    Vector<uint32_t> guests{};
    Vector<Spot> spots{}; ///< By guest. Those beyond them mingle.
    float cost_coins = 0; ///< To the treasury, for each guest.
    float cheer = 0;
};

/// Calls and ends gatherings. Someone is called to one at a time: the latest.
class Gatherings {
public:
    explicit Gatherings(const LifeParts& life)
        : life_(life), last_called_(life.content.gatherings.size(), -latest_time) {}

    [[nodiscard]] std::span<const Gathering> called() const { return called_; }
    /// Null if they are called to none.
    [[nodiscard]] const Gathering* find_for(const Person& person) const;

    // Each of these appends to `concerned` the people whose plans it may have changed.
    void gather(const Gather& command, Vector<uint32_t>& concerned);
    void dismiss(std::string_view key, Vector<uint32_t>& concerned);
    /// There must be room for it.
    void call(Gathering gathering, const Invitation& invitation, Vector<uint32_t>& concerned);
    [[nodiscard]] bool has_room() const { return called_.size() < max_gatherings; }
    /// Calls, begins and ends whatever is due.
    void step(Vector<uint32_t>& concerned);

    /// For when a variable or a place has changed.
    void look_again() { due_at_ = std::min(due_at_, life_.next_step()); }
    [[nodiscard]] Time quiet_until(Time from) const {
        return due_at_ == never ? never : round_up(std::max(from, due_at_), life_step);
    }

    void describe_state(Archive& archive, const PersonLimits& limits);
    void take_over(const Gatherings& old, const Translation& translation);

private:
    [[nodiscard]] bool is_at_night(const Gathering& gathering) const;
    /// Whether someone of their age is called to it without being named.
    [[nodiscard]] bool is_for(uint32_t slot, const Gathering& gathering, bool is_late) const;
    void begin(const Gathering& gathering);
    void end(size_t index, Vector<uint32_t>& concerned);
    [[nodiscard]] bool is_called_off(const Gathering& gathering) const;
    void follow_calendar(uint32_t rule, Vector<uint32_t>& concerned);

    LifeParts life_;
    Vector<Gathering> called_;
    Vector<Time> last_called_; // By rule: when the last that the calendar called was to begin.
    uint32_t serials_ = 0;
    Time due_at_ = 0;
};

} // namespace thorp
