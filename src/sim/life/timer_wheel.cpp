#include "sim/life/timer_wheel.hpp"

#include <bit>

namespace thorp {
namespace {

constexpr uint32_t spoke_count = 16384; // Nearly an hour of simulation time.
constexpr uint32_t word_bits = 64;

uint32_t spoke_of(Time time) { return static_cast<uint32_t>(time / life_step % spoke_count); }
uint32_t lap_of(Time time) { return static_cast<uint32_t>(time / life_step / spoke_count); }

uint64_t bit_of(uint32_t spoke) { return uint64_t{1} << (spoke % word_bits); }

} // namespace

TimerWheel::TimerWheel() : heads_(spoke_count), occupied_(spoke_count / word_bits) {}

void TimerWheel::set(uint32_t person, Time time) {
    if (person >= cells_.size()) {
        cells_.resize(person + 1, no_index);
    }
    if (cells_[person] != no_index) {
        cancel(person);
    }
    if (time != never) {
        add(spoke_of(time), {person, lap_of(time)});
    }
}

void TimerWheel::add(uint32_t spoke, Alarm alarm) {
    Head& head = heads_[spoke];
    if (head.count == Page::capacity) {
        if (free_page_ == no_index) {
            grow_gently(pages_);
            pages_.emplace_back();
            free_page_ = count_of(pages_) - 1;
        }
        const uint32_t fresh = std::exchange(free_page_, pages_[free_page_].next);
        pages_[fresh].next = head.page;
        pages_[fresh].spoke = spoke;
        head = {fresh, 0};
        occupied_[spoke / word_bits] |= bit_of(spoke);
        ++count_;
    }
    cells_[alarm.person] = head.page * Page::capacity + head.count;
    pages_[head.page].alarms[head.count++] = alarm;
}

/// The spoke's last alarm fills the gap.
void TimerWheel::cancel(uint32_t person) {
    const uint32_t cell = cells_[person];
    Page& page = pages_[cell / Page::capacity];
    Head& head = heads_[page.spoke];
    const Alarm last = pages_[head.page].alarms[--head.count];
    page.alarms[cell % Page::capacity] = last;
    cells_[last.person] = cell;
    cells_[person] = no_index;
    if (head.count == 0) {
        close_page(page.spoke);
    }
}

void TimerWheel::close_page(uint32_t spoke) {
    const uint32_t page = heads_[spoke].page;
    heads_[spoke] = {std::exchange(pages_[page].next, std::exchange(free_page_, page))};
    --count_;
    if (heads_[spoke].page == no_index) {
        occupied_[spoke / word_bits] &= ~bit_of(spoke);
    }
}

void TimerWheel::take_due(Time now, Vector<uint32_t>& due) {
    const uint32_t spoke = spoke_of(now);
    later_.clear();
    for (; heads_[spoke].page != no_index; close_page(spoke)) {
        const Page& page = pages_[heads_[spoke].page];
        prefetch(page.next != no_index ? &pages_[page.next] : nullptr);
        for (uint32_t index = 0; index < heads_[spoke].count; ++index) {
            if (const Alarm alarm = page.alarms[index]; alarm.lap == lap_of(now)) {
                due.push_back(alarm.person);
                cells_[alarm.person] = no_index;
            } else {
                later_.push_back(alarm);
            }
        }
    }
    for (const Alarm alarm : later_) {
        add(spoke, alarm);
    }
}

Time TimerWheel::quiet_until(Time from) const {
    for (uint32_t ahead = 0; count_ > 0 && ahead < spoke_count + word_bits;) {
        const uint32_t spoke = (spoke_of(from) + ahead) % spoke_count;
        if (const uint64_t later = occupied_[spoke / word_bits] >> (spoke % word_bits);
            later != 0) {
            return from + (Time{ahead} + std::countr_zero(later)) * life_step;
        }
        ahead += word_bits - spoke % word_bits;
    }
    return never;
}

} // namespace thorp
