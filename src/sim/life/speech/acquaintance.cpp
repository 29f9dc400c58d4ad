#include "sim/life/speech/acquaintance.hpp"

namespace thorp {
namespace {

/// From the edge of a place, within which people are at it, and near it.
constexpr float at_a_place_m = 3;
constexpr float near_a_place_m = 40;
/// Someone knows the habits of those of whom they think so much, either way.
constexpr float telling_opinion = 10;

struct Stay {
    uint32_t place = no_index;
    Time from = 0;
    Time until = 0;
};

Vector<Stay> stays_of(const Person& person, Time now) {
    const Vector<Timeline::Entry> entries = person.timeline.entries();
    Vector<Stay> stays;
    for (size_t index = 0; index < entries.size(); ++index) {
        if (entries[index].activity != no_index && entries[index].place != no_index) {
            stays.push_back({entries[index].place, entries[index].time,
                             index + 1 < entries.size() ? entries[index + 1].time : now});
        }
    }
    return stays;
}

} // namespace

bool Acquaintance::share_a_roof(uint32_t slot, uint32_t other) const {
    const Person& one = people_[slot];
    return (one.home != no_index && one.home == people_[other].home) ||
           (one.workplace != no_index && one.workplace == people_[other].workplace);
}

bool Acquaintance::knows(uint32_t slot, uint32_t other) const {
    const PersonTag tag = people_.tag_of(other);
    return opinions_.knows(slot, tag) || share_a_roof(slot, other) ||
           circumstances_.holds_office(tag) || opinions_.of(slot, other) != 0 ||
           glimpses_.find(people_.tag_of(slot), tag) != nullptr;
}

Acquaintance::Sighting Acquaintance::landmark_for(const Position& position, Time time) const {
    const uint32_t at = presence_.place_near(position, at_a_place_m);
    return {at != no_index ? at : presence_.place_near(position, near_a_place_m), at == no_index,
            time};
}

std::optional<Acquaintance::Sighting> Acquaintance::last_sighting(uint32_t slot,
                                                                  uint32_t other) const {
    std::optional<Sighting> last;
    if (const Glimpses::Glimpse* glimpse =
            glimpses_.find(people_.tag_of(slot), people_.tag_of(other))) {
        last = landmark_for(glimpse->position, glimpse->time);
    }
    const Vector<Stay> theirs =
        knows(slot, other) ? stays_of(people_[other], clock_.calendar_now()) : Vector<Stay>();
    for (const Stay& own : stays_of(people_[slot], clock_.calendar_now())) {
        for (const Stay& stay : theirs) {
            const Time parted = std::min(own.until, stay.until);
            if (own.place == stay.place && parted > std::max(own.from, stay.from) &&
                (!last || parted > last->time)) {
                last = Sighting{own.place, false, parted};
            }
        }
    }
    return last;
}

uint32_t Acquaintance::scheduled_place(const Person& person) const {
    const ScheduleEntry* latest = nullptr;
    for (const bool is_today : {false, true}) { // Yesterday's last holds until today's first.
        for (const ScheduleEntry& entry : content_.cast[person.cast].schedule) {
            latest = (!is_today || entry.from_hour <= clock_.hour()) && entry.is_sure() &&
                             circumstances_.holds(entry.when)
                         ? &entry
                         : latest;
        }
    }
    if (latest == nullptr) {
        return no_index;
    }
    return latest->spot && latest->place == no_index
               ? presence_.place_near(*latest->spot, near_a_place_m)
               : latest->place;
}

uint32_t Acquaintance::haunt_of(uint32_t slot, uint32_t other) const {
    const Person& person = people_[other];
    if (!share_a_roof(slot, other) && std::abs(opinions_.of(slot, other)) < telling_opinion &&
        !circumstances_.holds_office(person.tag)) {
        return no_index;
    }
    if (const uint32_t place = person.cast != no_index ? scheduled_place(person) : no_index;
        place != no_index) {
        return place;
    }
    const JobRule* job = person.job != no_index ? &content_.rules.jobs[person.job] : nullptr;
    return job != nullptr && job->shift.left_at(clock_.hour()) > 0 &&
                   circumstances_.holds(job->when)
               ? person.workplace
               : person.home;
}

bool Acquaintance::knows_of_going(uint32_t slot, const Departed& departed) const {
    const auto tells_of_it = [&](const Belief& belief) {
        const Incident* incident = incidents_.find(belief.incident);
        return incident != nullptr && incident->victim.tag == departed.tag &&
               content_.calendar.day_at(incident->time) >= departed.left_day;
    };
    const auto is_of_it = [&](const Memory& memory) {
        return memory.subject == departed.name.given &&
               memory.day() >= static_cast<int64_t>(departed.left_day);
    };
    return std::ranges::count(departed.kin, people_.tag_of(slot)) > 0 ||
           (departed.is_dead && (std::ranges::any_of(people_.knowledge(slot), tells_of_it) ||
                                 std::ranges::any_of(people_.memories(slot), is_of_it)));
}

} // namespace thorp
