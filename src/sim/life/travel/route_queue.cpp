#include "sim/life/travel/route_queue.hpp"

namespace thorp {

void RouteQueue::add_search(uint32_t slot, Search search) {
    if (!std::exchange(people_[slot].journey.queued[static_cast<size_t>(search)], true)) {
        waiting_for(search).push_back(slot);
    }
}

void RouteQueue::forget(uint32_t slot) {
    for (size_t queue = 0; queue < searches_.size(); ++queue) {
        if (std::exchange(people_[slot].journey.queued[queue], false)) {
            std::erase(searches_[queue], slot);
        }
    }
}

void RouteQueue::describe_state(Archive& archive) {
    const auto describe_slot = [&](uint32_t& slot) {
        archive.index({}, slot, people_.slot_count());
    };
    archive.list("urgent_routes", searches_[0], max_people, describe_slot);
    archive.list("ordinary_routes", searches_[1], max_people, describe_slot);
    if (archive.has_format(2)) {
        archive.list("setting_off", setting_off_, UINT32_MAX, describe_slot);
    }
}

void RouteQueue::reset_caches() {
    for (size_t queue = 0; queue < searches_.size(); ++queue) {
        for (const uint32_t slot : searches_[queue]) {
            people_[slot].journey.queued[queue] = false;
        }
        for (const uint32_t slot : searches_[queue]) {
            require(people_[slot].alive &&
                        !std::exchange(people_[slot].journey.queued[queue], true),
                    "the queue for routes is out of order");
        }
    }
}

} // namespace thorp
