#include "world_node.hpp"

#include <algorithm>

namespace thorp::godot {

void Running::learn_keys() {
    Town town;
    check(thorp_world_copy_town(world.get(), town.put()));
    const auto keys_in = [&](int32_t list) {
        std::vector<std::string> keys;
        for (thorp_text key{};
             town.key(list, static_cast<uint32_t>(keys.size()), key) == THORP_OK;) {
            keys.emplace_back(view_of(key));
        }
        return keys;
    };
    zones = keys_in(THORP_KEYS_ZONES);
    activities = keys_in(THORP_KEYS_ACTIVITIES);
    animations = keys_in(THORP_KEYS_ANIMATIONS);
    goods = keys_in(THORP_KEYS_GOODS);
    statuses = keys_in(THORP_KEYS_STATUSES);
}

uint32_t Running::zone_number(const std::string& key) const {
    const auto found = key.empty() ? zones.begin() : std::find(zones.begin(), zones.end(), key);
    if (found == zones.end()) {
        throw Mistake("the town has no zone '" + key + "'");
    }
    return static_cast<uint32_t>(found - zones.begin());
}

} // namespace thorp::godot
