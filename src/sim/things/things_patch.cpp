#include "sim/things/things.hpp"

namespace thorp {
namespace {

/// What play has made of a lock stands, unless the patch changes it. `before` may be null.
bool keeps_lock(const ThingSource* before, const ThingSource& after,
                const Translation& translation) {
    if (before == nullptr || !before->locked_to) {
        return !after.locked_to;
    }
    return after.locked_to && translation.are_same_keyholders(*before->locked_to, *after.locked_to);
}

} // namespace

void Things::take_over(const Things& old, const Translation& translation) {
    using Keyholders = std::optional<Vector<String>>;
    const auto keyholders_of = [&](uint32_t old_row) {
        const Vector<String>* names =
            old_row != no_index ? old.ground_.keyholders_of_door(old_row) : nullptr;
        return names != nullptr ? Keyholders(translation.keyholders(*names)) : std::nullopt;
    };
    Vector<Ground::LockedDoor> locked;
    const auto put = [&](Thing thing, uint32_t old_row, const Keyholders& keyholders) {
        if (old_row != no_index) {
            const uint32_t state = translation.state_after(
                thing.kind, old.kind_of(old_row).states[old[old_row].state].key);
            thing.state = state != no_index ? state : 0;
        }
        if (const uint32_t row = add(std::move(thing)); keyholders && things_[row].is_door()) {
            locked.push_back({door_of(row), *keyholders});
        }
    };

    for (uint32_t index = 0; index < content_.things.size(); ++index) {
        const ThingSource& source = content_.things[index];
        const uint32_t earlier = translation.things.earlier[index];
        const ThingSource* before =
            earlier != no_index ? &translation.before.things[earlier] : nullptr;
        const uint32_t old_row = old.find(before != nullptr ? before->key : source.key);
        if (before != nullptr && old_row == no_index) {
            continue; // One that the game removed stays removed.
        }
        put({source.key, source.kind, content_.level.position_of(source.location),
             direction_at(source.facing), source.half_span, source.labels},
            old_row,
            keeps_lock(before, source, translation) ? keyholders_of(old_row) : source.locked_to);
    }
    const KeyIndex written(keys_of(translation.before.things), "thing");
    for (uint32_t old_row = 0; old_row < old.row_count(); ++old_row) {
        const Thing& thing = old[old_row];
        if (thing.kind == no_index || written.find(thing.key) != no_index ||
            find(thing.key) != no_index) {
            continue;
        }
        if (translation.thing_kinds.drops(thing.kind) ||
            translation.zones.drops(thing.position.zone)) {
            translation.report.note("dropped", "thing", thing.key);
        } else {
            put({thing.key, translation.thing_kinds(thing.kind), translation(thing.position),
                 thing.facing, thing.half_span, thing.labels},
                old_row, keyholders_of(old_row));
        }
    }
    ground_.lock_doors(locked);
}

} // namespace thorp
