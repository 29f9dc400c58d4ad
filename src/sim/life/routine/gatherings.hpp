#pragma once

#include "sim/content/content.hpp"
#include "sim/life/economy/economy.hpp"
#include "sim/life/rules/keys.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/people.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

constexpr uint32_t max_gatherings = 256;

/// A feast, a market day or a funeral that has been called, and has not ended. Its times are on the
/// calendar.
struct Gathering {
    String key;
    uint32_t serial = 0; ///< Never 0.
    bool is_dated = false;
    bool has_begun = false;
    bool is_outside = false; ///< Its guests stand round the place, and do not go in.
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
    Gatherings(const Content& content, const Clock& clock, const Ground& ground,
               const Places& places, People& people, const Announcer& announcer,
               const Circumstances& circumstances, const Keys& keys, Economy& economy)
        : content_(content), clock_(clock), ground_(ground), places_(places), people_(people),
          announcer_(announcer), circumstances_(circumstances), keys_(keys), economy_(economy) {}

    [[nodiscard]] std::span<const Gathering> called() const { return called_; }
    /// Null if they are called to none.
    [[nodiscard]] const Gathering* find_for(const Person& person) const;

    // Each of these appends to `concerned` the people whose plans it may have changed.
    void gather(const Gather& command, Vector<uint32_t>& concerned);
    void dismiss(std::string_view key, Vector<uint32_t>& concerned);
    /// There must be room for it.
    void call(Gathering gathering, const Invitation& invitation, Vector<uint32_t>& concerned);
    /// Adds those of these guests who can come to the gathering with its key, which is called if
    /// need be.
    void invite(const Gathering& gathering, std::span<const uint32_t> guests,
                Vector<uint32_t>& concerned);
    [[nodiscard]] bool has_room() const { return called_.size() < max_gatherings; }
    /// Calls, begins and ends whatever is due.
    void step(Vector<uint32_t>& concerned);

    void list_guests(Vector<uint32_t>& concerned) const {
        for (const Gathering& gathering : called_) {
            concerned.insert(concerned.end(), gathering.guests.begin(), gathering.guests.end());
        }
    }

    /// For when a variable or a place has changed.
    void look_again() { due_at_ = std::min(due_at_, clock_.calendar_now()); }
    [[nodiscard]] Time quiet_until() const { return clock_.when_calendar_reaches(due_at_); }

    void describe_state(Archive& archive, const PersonLimits& limits);
    void take_over(const Gatherings& old, const Translation& translation);

private:
    [[nodiscard]] bool is_at_night(const Gathering& gathering) const;
    /// Whether someone of their age is called to it without being named.
    [[nodiscard]] bool is_for(uint32_t slot, const Gathering& gathering, bool is_late) const;
    [[nodiscard]] Vector<uint32_t> find_guests(const Gathering& gathering,
                                               const Invitation& invitation) const;
    void begin(const Gathering& gathering);
    void end(size_t index, Vector<uint32_t>& concerned);
    [[nodiscard]] bool is_called_off(const Gathering& gathering) const;
    void follow_calendar(uint32_t rule, Vector<uint32_t>& concerned);

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    const Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    const Keys& keys_;
    Economy& economy_;
    Vector<Gathering> called_;
    Vector<Time> last_called_ =
        Vector<Time>(content_.gatherings.size(),
                     -latest_time); // By rule: when the last that the calendar called was to begin.
    uint32_t serials_ = 0;
    Time due_at_ = 0;
};

} // namespace thorp
