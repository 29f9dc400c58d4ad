#pragma once

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/prefetch.hpp"
#include "base/text.hpp"
#include "sim/protocol/commands.hpp"

#include <array>

namespace thorp {

/// A person's latest changes, about a day of them. A walk and the activity at its end share eight
/// bytes.
class Timeline {
public:
    struct Entry {
        Time time = 0;                ///< On the calendar.
        uint32_t activity = no_index; ///< `no_index` for setting off.
        uint32_t place = no_index;
    };

    void add(const Entry& entry) {
        const Time steps = (entry.time - latest()) / life_step;
        const uint32_t added = this->added();
        set_mark(entry.time, added);
        Packed& last = entries_[(added + capacity - 1) % capacity];
        if (added > 0 && last.activity() == no_index && last.place() == entry.place &&
            entry.activity != no_index && steps > 0 && steps < longest_walk) {
            last = Packed::of(last.gap(), steps, entry);
            return;
        }
        entries_[added % capacity] = Packed::of(std::min(steps, longest_gap - 1), 0, entry);
        set_mark(entry.time, added + 1 < 2 * capacity ? added + 1 : capacity);
    }

    /// Fetches what `add` reads.
    void prefetch_end() const { prefetch_whole(*this); }

    /// Whether they began the activity after `from` and before `until`.
    [[nodiscard]] bool began_between(uint32_t activity, Time from, Time until) const {
        Time time = latest();
        for (uint32_t age = 1; age <= count() && time > from; ++age) {
            const Packed packed = entries_[(added() - age) % capacity];
            if (packed.activity() == activity && time < until) {
                return true;
            }
            time -= (packed.walk() + packed.gap()) * life_step;
        }
        return false;
    }

    /// Oldest first. A wait of more than nine simulated days counts as that long.
    [[nodiscard]] Vector<Entry> entries() const {
        Vector<Entry> all;
        Time time = latest();
        for (uint32_t age = 1; age <= count(); ++age) {
            const Packed packed = entries_[(added() - age) % capacity];
            all.push_back({time, packed.activity(), packed.place()});
            if (packed.walk() > 0) {
                time -= packed.walk() * life_step;
                all.push_back({time, no_index, packed.place()});
            }
            time -= packed.gap() * life_step;
        }
        std::reverse(all.begin(), all.end());
        return all;
    }

    friend void describe(Archive& archive, Timeline& timeline, size_t activities, size_t places) {
        uint32_t added = timeline.added();
        Time latest = timeline.latest();
        archive.field("added", added, {0, 2 * capacity - 1});
        archive.field("latest", latest, time_range);
        if (archive.is_reading()) {
            timeline.set_mark(latest, added);
        }
        size_t count = timeline.count();
        archive.begin_list("entries", count, capacity);
        require(count == timeline.count(), "a timeline is out of range");
        for (Packed& packed : std::span(timeline.entries_).first(count)) {
            archive.field({}, packed.bits);
            require(packed.activity() + 1 <= activities && packed.place() + 1 <= places,
                    "a timeline is out of range");
        }
        archive.end_list();
    }

private:
    static constexpr uint32_t capacity = 16;
    static constexpr Time longest_gap = Time{1} << 22U;
    static constexpr Time longest_walk = Time{1} << 12U;

    /// From the top: the steps since the entry before (22 bits) and of the walk (12), the place
    /// (23) and the activity (7). Adding 1 to those two turns `no_index` into 0.
    struct Packed {
        uint64_t bits = 0;

        static Packed of(Time gap, Time walk, const Entry& entry) {
            return {static_cast<uint64_t>(gap * longest_walk + walk) << 30U |
                    (entry.place + 1) << 7U | (entry.activity + 1)};
        }

        [[nodiscard]] Time gap() const { return static_cast<Time>(bits >> 30U) / longest_walk; }
        [[nodiscard]] Time walk() const { return static_cast<Time>(bits >> 30U) % longest_walk; }
        [[nodiscard]] uint32_t place() const {
            return static_cast<uint32_t>(bits >> 7U & 0x7FFFFFU) - 1;
        }
        [[nodiscard]] uint32_t activity() const { return static_cast<uint32_t>(bits & 0x7FU) - 1; }
    };

    [[nodiscard]] Time latest() const { return mark_ >> added_bits; }
    [[nodiscard]] uint32_t added() const { return static_cast<uint8_t>(mark_); }
    [[nodiscard]] uint32_t count() const { return std::min(added(), capacity); }
    void set_mark(Time latest, uint32_t added) { mark_ = (latest << added_bits) + added; }

    static constexpr int added_bits = 8;

    int64_t mark_ = 0; // The time of the latest entry, above a byte that counts them.
    std::array<Packed, capacity> entries_{};
};

} // namespace thorp
