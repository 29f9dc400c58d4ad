#pragma once

#include "common/failure.hpp"

#include <vector>

namespace app {

/// One lane's events, taken a page at a time.
class EventStream {
public:
    EventStream(thorp::World& world, int32_t lane)
        : world_(world), lane_(lane), page_(events_per_page) {}

    /// Null when the lane is empty.
    const thorp_event* front() {
        if (next_ == count_) {
            check(world_.take_events(lane_, page_.data(), events_per_page, count_));
            next_ = 0;
        }
        return next_ < count_ ? &page_[next_] : nullptr;
    }

    void pop() { ++next_; }

private:
    static constexpr uint32_t events_per_page = 1024;

    thorp::World& world_;
    int32_t lane_;
    std::vector<thorp_event> page_;
    uint32_t count_ = 0;
    uint32_t next_ = 0;
};

/// Takes all the events of both lanes, and calls `visit(event)` in the order in which they
/// happened.
template <class Visit>
void for_events(EventStream& crucial, EventStream& background, const Visit& visit) {
    while (true) {
        const thorp_event* one = crucial.front();
        const thorp_event* other = background.front();
        if (one == nullptr && other == nullptr) {
            return;
        }
        const bool is_crucial_first =
            other == nullptr || (one != nullptr && one->sequence < other->sequence);
        visit(is_crucial_first ? *one : *other);
        (is_crucial_first ? crucial : background).pop();
    }
}

} // namespace app
