// Events.
#include "dictionaries.hpp"
#include "generated/own_methods.hpp"
#include "generated/signals.hpp"

#include <algorithm>

namespace thorp::godot {
namespace {

/// By kind. An event's kind is a bit of one word, so there are no more than this.
constexpr auto signal_names = [] {
    std::array<const char*, 64> names{};
    for (const Signal& signal : all_signals) {
        names.at(signal.event_kind) = signal.name;
    }
    return names;
}();

void take_lane(Running& running, int32_t lane, uint32_t most, Variant& taken) {
    std::array<thorp_event, 64> page{};
    uint32_t count = 0;
    do {
        check(running.world.take_events(lane, page.data(), std::min(most, size_of(page)), count));
        for (const thorp_event& event : std::span(page).first(count)) {
            if (event.kind == THORP_EVENT_RELOADED || event.kind == THORP_EVENT_RESYNCED) {
                running.learn_keys();
            }
            taken.append(event_dictionary(running, event, signal_names.at(event.kind)));
        }
        most -= count;
    } while (count == page.size() && most > 0);
}

} // namespace

/// func _take_events(most_in_background: int) -> Array
Variant take_events(Call& call) {
    Variant taken = Variant::empty(Type::array);
    const uint32_t most = count_of(call[0].whole());
    take_lane(call.running(), THORP_LANE_CRUCIAL, UINT32_MAX, taken);
    take_lane(call.running(), THORP_LANE_BACKGROUND, most, taken);
    return taken;
}

} // namespace thorp::godot
