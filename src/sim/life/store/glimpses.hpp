#pragma once

#include "sim/content/translation.hpp"
#include "sim/life/store/character.hpp"

namespace thorp {

constexpr uint32_t max_glimpses = 2048;

/// The latest meetings that people's timelines do not show: in the street, and between those whom
/// the game leads.
class Glimpses {
public:
    struct Glimpse {
        std::array<PersonTag, 2> people{}; ///< In order.
        Position position{};
        Time time = 0; ///< On the calendar.
    };

    void note(PersonTag one, PersonTag other, const Position& position, Time time) {
        const Glimpse glimpse{{std::min(one, other), std::max(one, other)}, position, time};
        if (const auto same = std::ranges::find(all_, glimpse.people, &Glimpse::people);
            same != all_.end()) {
            *same = glimpse;
        } else if (all_.size() < max_glimpses) {
            all_.push_back(glimpse);
        } else {
            *std::ranges::min_element(all_, {}, &Glimpse::time) = glimpse;
        }
    }

    /// Null if there is none.
    [[nodiscard]] const Glimpse* find(PersonTag one, PersonTag other) const {
        const auto found = std::ranges::find(
            all_, std::array{std::min(one, other), std::max(one, other)}, &Glimpse::people);
        return found != all_.end() ? &*found : nullptr;
    }

    void describe_state(Archive& archive, uint32_t zones) {
        archive.list("glimpses", all_, max_glimpses, [&](Glimpse& glimpse) {
            archive.begin_record({});
            describe(archive, "one", glimpse.people[0]);
            describe(archive, "other", glimpse.people[1]);
            archive.record("position", glimpse.position, zones);
            archive.field("time", glimpse.time, time_range);
            archive.end_record();
        });
    }

    void take_over(const Glimpses& old, const Translation& translation) {
        for (const Glimpse& glimpse : old.all_) {
            if (!translation.zones.drops(glimpse.position.zone)) {
                all_.push_back({glimpse.people, translation(glimpse.position), glimpse.time});
            }
        }
    }

private:
    Vector<Glimpse> all_;
};

} // namespace thorp
