#include "sim/life/timer_wheel.hpp"

#include <bit>

namespace thorp {
namespace {

constexpr uint32_t spoke_count = 16384; // Nearly an hour of simulation time.
constexpr uint32_t word_bits = 64;

uint32_t spoke_of(Time time) { return static_cast<uint32_t>(time / life_step % spoke_count); }
uint64_t bit_of(uint32_t spoke) { return uint64_t{1} << (spoke % word_bits); }

} // namespace

TimerWheel::TimerWheel() : heads_(spoke_count, no_index), occupied_(spoke_count / word_bits) {}

void TimerWheel::set(uint32_t person, Time time) {
    if (person >= alarms_.size()) {
        alarms_.resize(person + 1);
    }
    if (alarms_[person].time != never) {
        unlink(person);
    }
    if (time == never) {
        return;
    }
    const uint32_t spoke = spoke_of(time);
    alarms_[person] = {time, no_index, heads_[spoke]};
    if (heads_[spoke] != no_index) {
        alarms_[heads_[spoke]].previous = person;
    }
    heads_[spoke] = person;
    ++count_;
    occupied_[spoke / word_bits] |= bit_of(spoke);
}

void TimerWheel::unlink(uint32_t person) {
    const Alarm alarm = std::exchange(alarms_[person], {});
    --count_;
    const uint32_t spoke = spoke_of(alarm.time);
    (alarm.previous != no_index ? alarms_[alarm.previous].next : heads_[spoke]) = alarm.next;
    if (alarm.next != no_index) {
        alarms_[alarm.next].previous = alarm.previous;
    }
    if (heads_[spoke] == no_index) {
        occupied_[spoke / word_bits] &= ~bit_of(spoke);
    }
}

void TimerWheel::take_due(Time now, Vector<uint32_t>& due) {
    for (uint32_t person = heads_[spoke_of(now)]; person != no_index;) {
        const Alarm alarm = alarms_[person];
        if (alarm.time == now) {
            due.push_back(person);
            unlink(person);
        }
        person = alarm.next;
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
