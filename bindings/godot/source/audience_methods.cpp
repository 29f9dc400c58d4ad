// Replicating bodies yourself.
#include "dictionaries.hpp"
#include "generated/own_methods.hpp"
#include "generated/signals.hpp"

#include <algorithm>

namespace thorp::godot {
namespace {

thorp_person_id id_in(const Variant& event, const char* key) {
    return {static_cast<uint64_t>(event.at(key).whole())};
}

/// dictionary interest
Variant interest_dictionary(const thorp_interest& interest, std::span<const thorp_body> bodies) {
    std::vector<thorp_person_id> ids;
    for (const uint32_t index : std::span(interest.bodies, interest.body_count)) {
        ids.push_back(bodies[index].person);
    }
    return Variant::dictionary({
        /// PackedInt64Array: The ids of all who are in it, in order.
        {"bodies", packed_ids({ids.data(), size_of(ids), 0})},
        /// PackedInt64Array: Those who have come since the last call: spawn these.
        {"entered", packed_ids({interest.entered, interest.entered_count, 0})},
        /// PackedInt64Array: Those who have gone: free these.
        {"left", packed_ids({interest.left, interest.left_count, 0})},
    });
}

} // namespace

/// func update_audience(key: String, where: Variant, radius: float) -> Dictionary
/// For a server that replicates bodies itself, in place of a [ThorpSession]: picks those that one
/// client should be sent. A new `key` makes an audience, which lasts until the town stops. A body
/// that is in stays so until it is a tenth further off, so none flickers. It never waits.
/// keys interest
Variant update_audience(Call& call) {
    Running& running = call.running();
    const thorp_position centre = call.position(call[1]);
    const double radius = call[2].number();
    Running::Audience& audience = running.audiences[call[0].text()];
    if (audience.get() == nullptr) {
        check(thorp_audience_create(nullptr, audience.put()));
    }
    const std::span<const thorp_body> bodies = running.figures.bodies();
    thorp_interest interest{};
    check(thorp_audience_update(audience.get(), &centre, radius, bodies.data(), size_of(bodies),
                                sizeof(thorp_body), &interest));
    return interest_dictionary(interest, bodies);
}

/// func audience_hears(key: String, event: Dictionary) -> bool
/// Whether to pass an event on to that client: if it is about someone whom the audience has or has
/// just had, a thing within its radius, or the whole town.
Variant audience_hears(Call& call) {
    const auto& audiences = call.running().audiences;
    const auto audience = audiences.find(call[0].text());
    if (audience == audiences.end()) {
        throw NoAnswer("there is no audience with that key");
    }
    const Variant& given = call[1];
    const std::string kind = given.at("kind").text();
    const auto signal = std::find_if(all_signals.begin(), all_signals.end(),
                                     [&](const Signal& each) { return each.name == kind; });
    if (signal == all_signals.end()) {
        throw Mistake("'" + kind + "' is no kind of event");
    }
    thorp_event event{};
    event.kind = signal->event_kind;
    event.person = id_in(given, "person");
    event.other = id_in(given, "other");
    event.position = call.position(given);
    return thorp_audience_hears(audience->second.get(), &event) != 0;
}

/// func remove_audience(key: String) -> bool
/// Forgets an audience, as when its client leaves. False if there was none.
Variant remove_audience(Call& call) { return call.running().audiences.erase(call[0].text()) > 0; }

} // namespace thorp::godot
