#pragma once

#include "base/hash.hpp"
#include "base/maths.hpp"

namespace thorp {

/// What numbers are drawn for. The values are part of every town's history: never reuse one.
enum class Purpose : uint8_t {
    streets = 1,
    layout = 2,
    household = 3,
    character = 4,
    name = 5,
    job = 6,
    choice = 7,
    stay = 8,
    spot = 9,
    gait = 10,
    culture = 11,
    company = 12,
    pitch = 13,
    glance = 14,
    stance = 15,
    speech = 16,
    curiosity = 17,
    claim = 18,
    gathering = 19,
    friendship = 20,
    meeting = 21,
    reaction = 22,
    nature = 23,
    past = 24,
    fate = 25,
    witness = 26,
    habit = 27,
    courtship = 28,
    marriage = 29,
    temptation = 30,
    target = 31,
    deed = 32,
    effect = 33,
    status = 34,
    course = 35,
    onset = 36,
    lie = 37,
    loyalty = 38,
    forgetting = 39,
    suspicion = 40,
    line = 41,
    small_talk = 42,
};

/// A stream of numbers that follows from its key alone, so one draw never shifts another's.
class Random {
public:
    /// `subject` is who or what the numbers are about; `occasion` tells repeated draws apart.
    constexpr Random(uint64_t subject, Purpose purpose, uint64_t occasion = 0)
        : counter_(hash_combine(subject, occasion << 8U | static_cast<uint8_t>(purpose))) {}

    constexpr uint64_t bits() { return scramble(counter_ += golden_ratio_bits); }

    /// From 0 up to, but not including, `count`.
    constexpr uint32_t below(uint32_t count) {
        return static_cast<uint32_t>((bits() >> 32U) * count >> 32U);
    }

    /// From 0 up to, but not including, 1.
    constexpr float share() { return static_cast<float>(bits() >> 40U) * 0x1p-24F; }
    constexpr float between(float low, float high) { return mix(low, high, share()); }

    /// Until something that happens once in a unit of time, on average. It is above zero.
    constexpr float wait() { return std::max(0x1p-24F, -natural_log(1 - share())); }

    /// Bell-shaped, and never more than three deviations from the mean.
    constexpr float around(float mean, float deviation) {
        float sum = 0;
        for (int draw = 0; draw < 3; ++draw) {
            sum += between(-1, 1);
        }
        return mean + sum * deviation;
    }

    /// An index, drawn by `weight_of(item)`. It is the count if nothing has any weight.
    template <class Items, class Weight>
    uint32_t by_weight(const Items& items, const Weight& weight_of) {
        float total = 0;
        for (const auto& item : items) {
            total += weight_of(item);
        }
        float drawn = total * share();
        uint32_t index = 0;
        while (index < items.size() && (drawn -= weight_of(items[index])) >= 0) {
            ++index;
        }
        return index;
    }

    Vec2 direction() { return direction_at(between(-pi, pi)); }

    Vec2 in_disc(float radius) {
        const float reach = radius * std::sqrt(share());
        return direction() * reach;
    }

private:
    uint64_t counter_;
};

} // namespace thorp
