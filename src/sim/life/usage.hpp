#pragma once

#include "sim/life/life_parts.hpp"

namespace thorp {

/// A free slot of a thing, and the floor by it.
struct Seat {
    uint32_t thing = 0;
    uint32_t verb = 0;
    uint32_t slot = 0;
    Position position;
    float facing = 0;
};

/// A person's use of a thing: walking up to it, claiming it, and entering, holding and leaving its
/// slot. Functions that can fail give the reason, or else empty text.
class Usage {
public:
    explicit Usage(const LifeParts& life) : life_(life) {}

    [[nodiscard]] std::string_view why_not(uint32_t slot, uint32_t thing, uint32_t verb,
                                           bool approaches) const;
    [[nodiscard]] std::string_view begin(uint32_t slot, uint32_t thing, uint32_t verb, Time span);
    /// For someone who has walked up to it.
    [[nodiscard]] std::string_view claim(uint32_t slot);
    /// For someone with a body who has begun an activity. False if nothing there is of use to it.
    bool look_for_thing(uint32_t slot, uint32_t other_than = no_index);
    /// For someone who is about to get a body: where they would be by now, had they had one all
    /// along.
    [[nodiscard]] std::optional<Seat> seat_for(uint32_t slot) const;
    void put_in(uint32_t slot, const Seat& seat);
    /// For a walker who has come to a door that is shut.
    void open_on_the_way(uint32_t slot, uint32_t thing);

    [[nodiscard]] std::string_view take_verdict(const Things::Verdict& verdict);
    /// Moves on to the next phase, when their reminder rings.
    void go_on(uint32_t slot);
    /// Lets go at once.
    void drop(uint32_t slot);

    void add_to_role(uint32_t slot, Role& role) const;
    /// Refuses a state in which people and things disagree.
    void check() const;

private:
    /// The nearest with room that their activity has a use for; or `no_index`.
    [[nodiscard]] uint32_t find_thing(uint32_t slot, uint32_t other_than) const;
    [[nodiscard]] bool offers(uint32_t thing, std::string_view verb, uint32_t slot) const;
    [[nodiscard]] uint32_t count_coming_to(uint32_t thing, const Position& middle,
                                           float radius_m) const;
    void announce(uint32_t slot, uint32_t thing, uint32_t verb) const;
    [[nodiscard]] bool has_key(uint32_t slot, uint32_t thing) const;
    [[nodiscard]] Position approach_to(uint32_t slot, uint32_t thing) const;
    void enter_phase(uint32_t slot, UsePhase phase, Time reminder);

    LifeParts life_;
};

} // namespace thorp
