// A kind of thing is a state machine, and using one is a claim on a transition.
#pragma once

#include "base/maths.hpp"
#include "sim/content/document.hpp"

namespace thorp {

constexpr uint32_t max_thing_states = 32; ///< So that a set of them is one word.
constexpr uint32_t max_thing_verbs = 32;
constexpr uint32_t max_thing_slots = 32;
constexpr uint32_t max_keyholders = 64;
/// How near someone must be to use a thing.
constexpr float thing_reach_m = 1.5F;
constexpr float longest_span_m = 30;

/// How many of those who claim the same verb at once succeed.
enum class Winners : uint8_t { all, one, none };

struct VerbRule {
    String key;
    uint32_t from_states = UINT32_MAX;
    uint32_t to_state = no_index; ///< `no_index` leaves the state as it is.
    float seconds = 0;
    float guard_s = 0.4F;
    float priority = 0; ///< Against a rival claim for another verb.
    Winners same_side = Winners::one;
    Winners opposite_sides = Winners::one;
    float stumble_chance = 0;
    bool occupies = false;
    float lease_s = 0; ///< 0 for no limit.
};

struct SlotRule {
    Vec2 at; ///< (ahead, to the left) of the thing.
    float facing = 0;
    uint32_t animation = no_index;
    float enter_s = 0;
    float leave_s = 0;
};

struct StateRule {
    String key;
    bool blocks = false;      ///< Nobody passes its span.
    uint32_t then = no_index; ///< The state that it falls into by itself,
    float after_s = 0;        ///< once nobody has used it for this long.
};

struct ThingKindRule {
    String key;
    Vector<StateRule> states; ///< It begins in the first.
    Vector<VerbRule> verbs;
    Vector<SlotRule> slots;

    /// `no_index` if it has none.
    [[nodiscard]] uint32_t find_verb(std::string_view verb) const;
    /// The first verb that makes way from a state that blocks; or `no_index`.
    [[nodiscard]] uint32_t verb_to_pass(uint32_t state) const;
};

struct Rules;

/// Also lists the animations that they name.
void read_thing_kinds(const TownReader& town, Rules& rules);

} // namespace thorp
