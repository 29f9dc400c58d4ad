#include "sim/content/thing_rules.hpp"

#include <algorithm>
#include <array>

namespace thorp {
namespace {

constexpr Range<float> seconds_range{0, 1e6F};

/// Lists are replaced whole, since their entries refer to each other.
template <class Entry, class Read>
void read_list(const Node& kind, std::string_view name, uint32_t most, Vector<Entry>& entries,
               const Read& read) {
    if (kind.find(name) == nullptr) {
        return;
    }
    entries.clear();
    for (const Node& node : kind.items(name)) {
        if (entries.size() == most) {
            node.fail("a kind of thing may have up to ", most, " ", name);
        }
        read(node, entries.emplace_back());
    }
}

void read_winners(const Node& verb, std::string_view name, Winners& winners) {
    constexpr std::array<std::string_view, 3> names{"all", "one", "none"};
    if (const Node* node = verb.find(name)) {
        winners = static_cast<Winners>(node->as_one_of(names, "outcome"));
    }
}

void read_verb(const Node& node, const ThingKindRule& kind, VerbRule& verb) {
    node.allow_only({"key", "from", "to", "seconds", "guard", "priority", "same_side",
                     "opposite_sides", "stumble", "occupies", "lease"});
    const String& key = node.need("key").as_key();
    if (kind.find_verb(key) != no_index) {
        node.fail("there is already a verb '", key, "'");
    }
    verb.key = key;
    verb.from_states = node.find("from") != nullptr ? 0 : UINT32_MAX;
    for (const Node& state : node.items("from")) {
        verb.from_states |= 1U << look_up(state, kind.states, "state");
    }
    if (const Node* state = node.find("to")) {
        verb.to_state = look_up(*state, kind.states, "state");
    }
    node.read("seconds", verb.seconds, seconds_range);
    node.read("guard", verb.guard_s, {0, 10});
    node.read("priority", verb.priority, {-1000, 1000});
    read_winners(node, "same_side", verb.same_side);
    read_winners(node, "opposite_sides", verb.opposite_sides);
    node.read("stumble", verb.stumble_chance, {0, 1});
    node.read("occupies", verb.occupies);
    node.read("lease", verb.lease_s, seconds_range);
    if (verb.occupies && kind.slots.empty()) {
        node.fail("'", key, "' occupies a slot, but '", kind.key, "' has no slots");
    }
}

void read_slot(const Node& node, Vector<String>& animations, SlotRule& slot) {
    node.allow_only({"ahead", "left", "facing", "animation", "enter", "leave"});
    node.read("ahead", slot.at.x, {-10, 10});
    node.read("left", slot.at.y, {-10, 10});
    node.read("facing", slot.facing, {-full_turn, full_turn});
    node.read("enter", slot.enter_s, seconds_range);
    node.read("leave", slot.leave_s, seconds_range);
    if (const Node* animation = node.find("animation")) {
        const auto known = std::find(animations.begin(), animations.end(), animation->as_key());
        slot.animation = static_cast<uint32_t>(known - animations.begin());
        if (known == animations.end()) {
            animations.push_back(animation->string);
        }
    }
}

void read_states(const Node& node, ThingKindRule& kind) {
    if (node.find("states") != nullptr && !kind.verbs.empty() && node.find("verbs") == nullptr) {
        node.fail("a kind of thing that is given new 'states' needs its 'verbs' again");
    }
    read_list(node, "states", max_thing_states, kind.states,
              [](const Node& entry, StateRule& state) {
                  entry.allow_only({"key", "blocks", "then", "after"});
                  state.key = entry.need("key").as_key();
                  entry.read("blocks", state.blocks);
                  entry.read("after", state.after_s, seconds_range);
              });
    for (size_t index = 0; index < node.items("states").size(); ++index) {
        if (const Node* then = node.items("states")[index].find("then")) {
            kind.states[index].then = look_up(*then, kind.states, "state");
        }
    }
    if (kind.states.empty()) {
        kind.states.push_back({"ready"});
    }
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

void read_thing_kind(const Node& node, Vector<String>& animations, ThingKindRule& kind) {
    node.allow_only({"key", "states", "slots", "verbs"});
    read_states(node, kind);
    read_list(node, "slots", max_thing_slots, kind.slots,
              [&](const Node& entry, SlotRule& slot) { read_slot(entry, animations, slot); });
    read_list(node, "verbs", max_thing_verbs, kind.verbs,
              [&](const Node& entry, VerbRule& verb) { read_verb(entry, kind, verb); });
}

} // namespace thorp
