#include "sim/content/thing_rules.hpp"

#include "sim/content/common_keys.hpp"

#include <algorithm>
#include <array>

namespace thorp {
namespace {

constexpr Range<float> seconds_range{0, 1e6F};

constexpr std::string_view kind_of_thing = "a kind of thing";

constexpr TableInfo thing_kind_table{
    "thing_kind",
    "A kind of object that people use, such as a door, a bed or a lever. It is a state machine: "
    "verbs take it from state to state, and slots are where its users sit, lie or stand.",
    layered};
constexpr TableInfo state_table{"state", "One state that a kind of thing can be in.",
                                TableInfo::Kind::keyed};
constexpr TableInfo slot_table{"slot", "Where one user of a thing sits, lies or stands."};
constexpr TableInfo verb_table{"verb", "Something that can be done to a kind of thing.",
                               TableInfo::Kind::keyed};

void read_rivalry(TableReader& keys, VerbRule& verb) {
    static constexpr std::array<std::string_view, 3> winners{"all", "one", "none"};
    keys.add("guard", "Claims that come within this time of the first are rivals, whoever came "
                      "first. It is rounded up to 200 ms.")
        .number(verb.guard_s, {0, 10}, "seconds");
    keys.add("priority", "Of rival claims for different verbs, the highest priority wins and the "
                         "others are refused.")
        .number(verb.priority, {-1000, 1000});
    keys.add("same_side",
             "How many rivals for this verb succeed, if they stand on one side of the thing.")
        .choice(verb.same_side, winners, "outcome");
    keys.add("opposite_sides",
             "How many rivals for this verb succeed, if they stand on opposite sides.")
        .choice(verb.opposite_sides, winners, "outcome");
    keys.add("stumble", "The chance that a loser stumbles, instead of being refused.")
        .number(verb.stumble_chance, {0, 1});
}

void read_verb(TableReader& keys, const ThingKindRule& kind, VerbRule& verb) {
    if (keys.add_own_key().text(verb.key) && kind.find_verb(verb.key) != no_index) {
        keys.node()->fail("there is already a verb '", verb.key, "'");
    }
    const Given from = keys.add("from", "The states in which it can be done.")
                           .by_default("any")
                           .of(types::list_of(types::key_of("state")));
    verb.from_states = from ? 0 : UINT32_MAX;
    for (const Node& state : from.items()) {
        verb.from_states |= 1U << look_up(state, kind.states, "state");
    }
    keys.add("to", "The state that it leads to.")
        .by_default("no change")
        .row(verb.to_state, kind.states, "state");
    keys.add("seconds", "How long it takes.").number(verb.seconds, seconds_range, "seconds");
    read_rivalry(keys, verb);
    keys.add("occupies", "Whoever does it takes one of the thing's slots.").flag(verb.occupies);
    keys.add("lease", "The longest that they may keep the slot. 0 is no limit.")
        .number(verb.lease_s, seconds_range, "seconds");
    if (verb.occupies && kind.slots.empty()) {
        keys.node()->fail("'", verb.key, "' occupies a slot, but '", kind.key, "' has no slots");
    }
}

void read_slot(TableReader& keys, Vector<String>& animations, SlotRule& slot) {
    keys.add("ahead", "How far it is in front of the thing's position.")
        .number(slot.at.x, {-10, 10}, "metres");
    keys.add("left", "How far it is to the left of the thing's position.")
        .number(slot.at.y, {-10, 10}, "metres");
    keys.add("facing", "How far its user is turned from the way that the thing faces.")
        .number(slot.facing, {-full_turn, full_turn}, "radians");
    read_animation(keys.add("animation", "A tag for the game's animator, such as `\"sit\"`."),
                   animations, slot.animation);
    keys.add("enter", "How long it takes to get in.")
        .number(slot.enter_s, seconds_range, "seconds");
    keys.add("leave", "How long it takes to get out.")
        .number(slot.leave_s, seconds_range, "seconds");
}

void read_states(KeyReader key, Vector<StateRule>& states) {
    Vector<std::pair<size_t, const Node*>> successors; // These may name states that follow.
    read_list(
        key, state_table, kind_of_thing, max_thing_states, states,
        [&](TableReader& keys, StateRule& state) {
            keys.add_own_key().text(state.key);
            keys.add("blocks",
                     "Nobody passes the thing's span. Walkers claim the first verb that ends this.")
                .flag(state.blocks);
            if (const Given then =
                    keys.add("then",
                             "The state that the thing falls into by itself, `after` a time.")
                        .of(types::key_of("state"))) {
                successors.emplace_back(states.size(), &*then);
            }
            keys.add("after",
                     "How long nobody must have used the thing, before it falls into `then`.")
                .number(state.after_s, seconds_range, "seconds");
        });
    for (const auto& [state, then] : successors) {
        states[state].then = look_up(*then, states, "state");
    }
    if (states.empty()) {
        states.push_back({"ready"});
    }
}

/// Its lists are replaced whole, since their entries refer to each other.
void read_thing_kind(TableReader& keys, Vector<String>& animations, ThingKindRule& kind) {
    KeyReader states =
        keys.add("states", "The states that it can be in. A thing begins in the first. A file that "
                           "gives new states must give the verbs again.");
    const KeyReader slots = keys.add("slots", "Where its users sit, lie or stand.");
    const KeyReader verbs = keys.add("verbs", "What can be done to it.");
    if (states.is_given() && !kind.verbs.empty() && !verbs.is_given()) {
        keys.node()->fail("a kind of thing that is given new 'states' needs its 'verbs' again");
    }
    read_states(states.by_default("one state, `ready`"), kind.states);
    read_list(slots, slot_table, kind_of_thing, max_thing_slots, kind.slots,
              [&](TableReader& entry, SlotRule& slot) { read_slot(entry, animations, slot); });
    read_list(verbs, verb_table, kind_of_thing, max_thing_verbs, kind.verbs,
              [&](TableReader& entry, VerbRule& verb) { read_verb(entry, kind, verb); });
}

} // namespace

uint32_t ThingKindRule::find_verb(std::string_view verb) const {
    const auto found = std::find_if(verbs.begin(), verbs.end(),
                                    [&](const VerbRule& rule) { return rule.key == verb; });
    return found != verbs.end() ? static_cast<uint32_t>(found - verbs.begin()) : no_index;
}

uint32_t ThingKindRule::verb_to_pass(uint32_t state) const {
    const auto found = std::find_if(verbs.begin(), verbs.end(), [&](const VerbRule& rule) {
        return (rule.from_states >> state & 1U) != 0 && rule.to_state != no_index &&
               !states[rule.to_state].blocks && !rule.occupies;
    });
    return found != verbs.end() ? static_cast<uint32_t>(found - verbs.begin()) : no_index;
}

void read_thing_kinds(const TownReader& town, Rules& rules) {
    town.entries(thing_kind_table, rules.thing_kinds, max_rule_entries,
                 [&](TableReader& keys, ThingKindRule& kind) {
                     read_thing_kind(keys, rules.animations, kind);
                 });
}

} // namespace thorp
