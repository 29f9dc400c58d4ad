#include "sim/world/avatars.hpp"

namespace thorp {

void Avatars::handle(const Pose& command, Ticket /*ticket*/) {
    ground_.check_zone(command.position.zone);
    const uint32_t slot = people_.find(command.who);
    require(slot != no_index && people_[slot].is_avatar, "there is no avatar '", command.who.key,
            "' to pose");
    Person& person = people_[slot];
    if (person.detail == Detail::embodied) {
        if (crowd_.position_of(slot).zone == command.position.zone &&
            crowd_.pose(slot, command.position, direction_at(command.facing),
                        command.keep_on_floor)) {
            return;
        }
        detail_.hide(slot);
    }
    person.position = command.position;
    person.facing = command.facing;
    people_.note_moved(slot);
}

} // namespace thorp
