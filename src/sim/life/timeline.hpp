#pragma once

#include "sim/protocol/commands.hpp"

namespace thorp {

/// A person's latest changes, about a day of them, in eight bytes each.
class Timeline {
public:
    struct Entry {
        Time time = 0;
        uint32_t activity = no_index; ///< `no_index` for setting off.
        uint32_t place = no_index;
    };

    void add(const Entry& entry) {
        // Adding 1 turns `no_index` into 0.
        entries_[added_ % capacity] = {static_cast<uint32_t>(entry.time / life_step),
                                       (entry.place + 1) << activity_bits | (entry.activity + 1)};
        added_ = added_ + 1 < 2 * capacity ? added_ + 1 : capacity;
    }

    [[nodiscard]] uint32_t count() const { return std::min(added_, capacity); }

    /// Oldest first. Only the low bits of a time are kept, so `now` supplies the rest.
    [[nodiscard]] Entry at(uint32_t index, Time now) const {
        const Packed packed = entries_[(added_ - count() + index) % capacity];
        const uint32_t steps_ago = static_cast<uint32_t>(now / life_step) - packed.step;
        return {now - steps_ago * life_step, packed.activity(), packed.place()};
    }

    friend void describe(Archive& archive, Timeline& timeline, size_t activities, size_t places) {
        archive.field("added", timeline.added_, {0, 2 * capacity - 1});
        for (uint32_t index = 0; index < timeline.count(); ++index) {
            Packed& packed = timeline.entries_[index];
            archive.begin_record(concat(index));
            archive.field("step", packed.step);
            archive.field("what", packed.what);
            archive.end_record();
            require(packed.activity() + 1 <= activities && packed.place() + 1 <= places,
                    "a timeline is out of range");
        }
    }

private:
    static constexpr uint32_t capacity = 32;
    static constexpr uint32_t activity_bits = 8;

    struct Packed {
        uint32_t step = 0;
        uint32_t what = 0;

        [[nodiscard]] uint32_t activity() const { return (what & ((1U << activity_bits) - 1)) - 1; }
        [[nodiscard]] uint32_t place() const { return (what >> activity_bits) - 1; }
    };

    uint32_t added_ = 0;
    std::array<Packed, capacity> entries_{};
};

} // namespace thorp
