#include "runtime/session/session.hpp"

#include "base/sorted.hpp"
#include "sim/world/needed_zones.hpp"

namespace thorp {

bool extend_seal(std::optional<Seal>& open, const Seal& next) {
    if (open && next.commands.empty()) {
        open->end = std::max(open->end, next.end);
    }
    return open && next.commands.empty();
}

void drop_outdated_poses(Vector<Bytes>& commands) {
    // Sorted. Those with a later pose, and nothing but poses and observers in between.
    Vector<uint64_t> posed;
    for (size_t index = commands.size(); index-- > 0;) {
        Bytes& command = commands[index];
        if (const std::optional<Pose> pose = command_as<Pose>(command)) {
            const uint64_t who = pose->who.id.bits() ^ hash_text(pose->who.key);
            const auto place = std::lower_bound(posed.begin(), posed.end(), who);
            if (place != posed.end() && *place == who) {
                command.clear();
            } else {
                posed.insert(place, who);
            }
        } else if (heading_of_command(command).kind != Observe::kind) {
            posed.clear();
        }
    }
    std::erase_if(commands, [](const Bytes& command) { return command.empty(); });
}

/// So that a command has the same result in a zone that slept as in one that was awake. Each wakes
/// just before the first command that needs it.
void Session::wake_needed_zones() {
    Vector<std::pair<size_t, uint32_t>> needs; // (command, zone)
    Vector<uint32_t> zones;
    for (size_t index = 0; index < open_.commands.size(); ++index) {
        if (!open_.towns.empty() &&
            heading_of_command(open_.commands[index]).kind == Reload::kind) {
            break; // The zones after it have other numbers.
        }
        for (const uint32_t zone : zones_needed_by(world(), open_.commands[index])) {
            if (!world().ground().is_awake(zone) && !std::ranges::binary_search(zones, zone)) {
                insert_sorted(zones, zone);
                needs.emplace_back(index, zone);
            }
        }
    }
    if (!zones.empty() && keep_loaded_) {
        keep_loaded_(zones);
    }
    for (; !needs.empty(); needs.pop_back()) {
        const auto [index, zone] = needs.back();
        if (std::ranges::binary_search(zones, zone)) {
            open_.commands.insert(open_.commands.begin() + static_cast<ptrdiff_t>(index),
                                  command_bytes(SetZoneAwake{zone, true}));
        }
    }
}

void Session::seal(Time end) {
    wake_needed_zones();
    ++seal_count_;
    open_.end = end;
    sealed_.clear();
    BinaryWriter writer(sealed_);
    describe(writer, open_);
    open_.commands.clear();
    waiting_bytes_ = 0;
    open_.towns.clear();
    for (SealListener* listener : listeners_) {
        listener->on_seal(sealed_);
    }
    replica_.run(parse_seal(sealed_), towns_);
    towns_.clear();
}

} // namespace thorp
