#include "runtime/session/session.hpp"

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

void Session::seal(Time end) {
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
