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

} // namespace app
