#include "sim/life/store/timer_wheel.hpp"

#include <bit>

namespace thorp {

TimerWheel::TimerWheel(Time now)
    : heads_(spoke_count), occupied_(spoke_count / word_bits), unread_(now) {}

void TimerWheel::open_page(uint32_t spoke) {
    if (free_page_ == no_index) {
        grow_gently(pages_);
        pages_.emplace_back();
        free_page_ = count_of(pages_) - 1;
    }
    const uint32_t fresh = std::exchange(free_page_, pages_[free_page_].next);
    pages_[fresh].next = heads_[spoke].page;
    heads_[spoke] = {fresh, 0};
    occupied_[spoke / word_bits] |= uint64_t{1} << (spoke % word_bits);
    ++pages_in_use_;
}

void TimerWheel::take_spoke(uint32_t spoke, Vector<uint32_t>& people) {
    for (Head head = std::exchange(heads_[spoke], {}); head.page != no_index; --pages_in_use_) {
        Page& page = pages_[head.page];
        people.insert(people.end(), page.people.begin(), page.people.begin() + head.count);
        head = {std::exchange(page.next, std::exchange(free_page_, head.page))};
    }
    occupied_[spoke / word_bits] &= ~(uint64_t{1} << (spoke % word_bits));
}

void TimerWheel::take_until(Time now, Vector<uint32_t>& people) {
    for (Time time = quiet_until(); time <= now; time = quiet_until()) {
        take_spoke(spoke_of(time), people);
        unread_ = time + life_step;
    }
    unread_ = now + life_step;
}

Time TimerWheel::quiet_until() const {
    for (uint32_t ahead = 0; pages_in_use_ > 0;) {
        const uint32_t spoke = (spoke_of(unread_) + ahead) % spoke_count;
        if (const uint64_t later = occupied_[spoke / word_bits] >> (spoke % word_bits);
            later != 0) {
            return unread_ + (Time{ahead} + std::countr_zero(later)) * life_step;
        }
        ahead += word_bits - spoke % word_bits;
    }
    return never;
}

} // namespace thorp
