// Events, as dictionaries. Each one's `kind` is the name of its signal in town.gd.
#include "call.hpp"

#include <algorithm>

namespace thorp::godot {
namespace {

const char* signal_for(int32_t kind) {
    switch (kind) {
        // clang-format off
    case THORP_EVENT_PERSON_ADDED: return "person_added";
    case THORP_EVENT_PERSON_REMOVED: return "person_removed";
    case THORP_EVENT_SHOWN: return "body_shown";
    case THORP_EVENT_HIDDEN: return "body_hidden";
    case THORP_EVENT_ORDER_DONE: return "order_done";
    case THORP_EVENT_ORDER_FAILED: return "order_failed";
    case THORP_EVENT_COMMAND_FAILED: return "command_failed";
    case THORP_EVENT_ACTIVITY: return "activity_began";
    case THORP_EVENT_LOG: return "logged";
    case THORP_EVENT_REMARK: return "remarked";
    case THORP_EVENT_HELD: return "held";
    case THORP_EVENT_RELEASED: return "released";
    case THORP_EVENT_KNOCKED_OUT: return "knocked_out";
    case THORP_EVENT_REVIVED: return "revived";
    case THORP_EVENT_DIED: return "died";
    case THORP_EVENT_WARPED: return "warped";
    case THORP_EVENT_CLAIMED: return "claimed";
    case THORP_EVENT_USED: return "used";
    case THORP_EVENT_THING_CHANGED: return "thing_changed";
    case THORP_EVENT_QUESTION: return "asked";
    case THORP_EVENT_GATHERING_BEGAN: return "gathering_began";
    case THORP_EVENT_GATHERING_ENDED: return "gathering_ended";
    case THORP_EVENT_LEARNED: return "learned";
    case THORP_EVENT_GOSSIP: return "gossiped";
    case THORP_EVENT_REACTED: return "reacted";
    case THORP_EVENT_CHANGED: return "fact_changed";
    case THORP_EVENT_BUILT: return "built";
    case THORP_EVENT_BUILDING_CHANGED: return "building_changed";
    case THORP_EVENT_MILESTONE: return "milestone";
    case THORP_EVENT_SHIP: return "ship_docked";
    case THORP_EVENT_DECIDED: return "decided";
    case THORP_EVENT_PLANNER_FAILED: return "planner_failed";
    case THORP_EVENT_RELOADED: return "reloaded";
    case THORP_EVENT_ZONE_LOADED: return "zone_loaded";
    case THORP_EVENT_ZONE_UNLOADED: return "zone_unloaded";
    case THORP_EVENT_ZONE_FAILED: return "zone_failed";
    case THORP_EVENT_PLAYER_JOINED: return "player_joined";
    case THORP_EVENT_PLAYER_LEFT: return "player_left";
    case THORP_EVENT_CLAIM_HEARD: return "claim_heard";
    case THORP_EVENT_DIVERGED: return "diverged";
    case THORP_EVENT_RESYNCED: return "resynced";
    case THORP_EVENT_SESSION_CHANGED: return "session_changed";
    case THORP_EVENT_DOING: return "doing_changed";
    default: return nullptr;
        // clang-format on
    }
}

Variant dictionary_of(const Running& running, const thorp_event& event) {
    return Variant::dictionary(
        {{"kind", signal_for(event.kind)},
         {"seconds", static_cast<double>(event.time_milliseconds) / 1000},
         {"ticket", event.ticket},
         {"person", event.person.bits},
         {"key", view_of(event.person_key)},
         {"number", event.person_number},
         {"other", event.other.bits},
         {"other_key", view_of(event.other_key)},
         {"text", view_of(event.text)},
         {"subject", view_of(event.subject)},
         {"value", event.value},
         {"question", event.question},
         {"place", event.place == THORP_NO_INDEX ? -1 : int64_t{event.place}},
         {"at", running.space.vector_of(event.position.at)},
         {"zone", key_of(running.zones, event.position.zone)}});
}

void take_lane(Running& running, int32_t lane, uint32_t most, Variant& taken) {
    std::array<thorp_event, 64> page{};
    uint32_t count = 0;
    do {
        check(running.world.take_events(lane, page.data(), std::min(most, size_of(page)), count));
        for (const thorp_event& event : std::span(page).first(count)) {
            if (event.kind == THORP_EVENT_RELOADED || event.kind == THORP_EVENT_RESYNCED) {
                running.learn_keys();
            }
            if (signal_for(event.kind) != nullptr) {
                taken.append(dictionary_of(running, event));
            }
        }
        most -= count;
    } while (count == page.size() && most > 0);
}

Variant take_events(Call& call) {
    Variant taken = Variant::empty(Type::array);
    const uint32_t most = count_of(call[0].whole());
    take_lane(call.running(), THORP_LANE_CRUCIAL, UINT32_MAX, taken);
    take_lane(call.running(), THORP_LANE_BACKGROUND, most, taken);
    return taken;
}

} // namespace

Methods event_methods() {
    return {{"_take_events", Type::array, {{"most_in_background", Type::whole}}, take_events}};
}

} // namespace thorp::godot
