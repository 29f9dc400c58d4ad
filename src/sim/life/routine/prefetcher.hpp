#pragma once

#include "sim/content/content.hpp"
#include "sim/life/rules/choice.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// In a large town, most of a visit to someone is waiting for memory. This fetches what it will
/// read a few visits ahead; see `visit_with_hints`. Each hint reads only what the one before it has
/// fetched, and changes nothing.
class Prefetcher {
public:
    Prefetcher(const Content& content, const Places& places, const People& people,
               const Groups& groups)
        : content_(content), places_(places), people_(people), groups_(groups) {}

    /// Each calls `visit(index)` for the people in turn.
    template <class Visit>
    void for_waking(std::span<const uint32_t> slots, const Visit& visit) const {
        run(
            slots.size(), visit, [&](size_t index) { record(slots[index]); },
            [&](size_t index) { surroundings(slots[index]); },
            [&](size_t index) { signs_on_arrival(people_[slots[index]]); },
            [&](size_t index) { circles_on_arrival(people_[slots[index]]); });
    }
    template <class SlotAt, class Visit>
    void for_choosing(size_t count, const SlotAt& slot_at, const Visit& visit) const {
        run(
            count, visit, [&](size_t index) { record(slot_at(index)); },
            [&](size_t index) { options(slot_at(index)); });
    }
    template <class Visit>
    void for_leaving(std::span<const uint32_t> slots, const Visit& visit) const {
        run(
            slots.size(), visit,
            [&](size_t index) { groups_.prefetch_at(people_[slots[index]].present_at); },
            [&](size_t index) { company_of(people_[slots[index]]); });
    }
    template <class Visit>
    void for_committing(std::span<const uint32_t> slots, std::span<const Intent> intents,
                        const Visit& visit) const {
        run(
            slots.size(), visit, [&](size_t index) { place(intents[index].place); },
            [&](size_t index) {
                circles_at(intents[index].place == people_[slots[index]].present_at
                               ? intents[index].place
                               : no_index);
            });
    }
    template <class Visit>
    void for_reviewing(std::span<const uint32_t> slots, const Visit& visit) const {
        run(
            slots.size(), visit, [&](size_t index) { headings(slots[index]); },
            [&](size_t index) { lists(slots[index]); },
            [&](size_t index) { acquaintances(slots[index]); });
    }
    /// `slot_at` may give `no_index`.
    template <class SlotAt, class Visit>
    void for_meeting(size_t count, const SlotAt& slot_at, const Visit& visit) const {
        run(
            count, visit, [&](size_t index) { talkers(slot_at(index)); },
            [&](size_t index) { what_talkers_know(slot_at(index)); });
    }

private:
    /// A town of fewer lies in the processor's cache.
    static constexpr uint32_t fewest_people = 2000;

    template <class Visit, class... Hints>
    void run(size_t count, const Visit& visit, const Hints&... hints) const {
        if (people_.slot_count() >= fewest_people) {
            visit_with_hints(count, visit, hints...);
            return;
        }
        for (size_t index = 0; index < count; ++index) {
            visit(index);
        }
    }

    void record(uint32_t slot) const;
    void place(uint32_t place) const;
    void surroundings(uint32_t slot) const;
    void signs_on_arrival(const Person& person) const;
    void circles_on_arrival(const Person& person) const;
    void circles_at(uint32_t place) const;
    void options(uint32_t slot) const;
    void company_of(const Person& person) const;
    void headings(uint32_t slot) const;
    void lists(uint32_t slot) const;
    void acquaintances(uint32_t slot) const;
    [[nodiscard]] std::span<const uint32_t> circle_of(uint32_t slot) const;
    void talkers(uint32_t slot) const;
    void what_talkers_know(uint32_t slot) const;

    const Content& content_;
    const Places& places_;
    const People& people_;
    const Groups& groups_;
};

} // namespace thorp
