#pragma once

#include "sim/life/store/people.hpp"

namespace thorp {

/// Whether they need straight legs, since they are watched or bound for a very spot.
[[nodiscard]] inline bool wants_exact_route(const Person& person) {
    return person.detail != Detail::abstract || person.journey.errand != Errand::place ||
           person.journey.is_to_spot;
}

/// Those who wait for a route, oldest first. An entry lapses if its person stops planning.
class RouteQueue {
public:
    /// Those who are watched or ordered are searched for first.
    enum class Search : uint8_t { urgent, ordinary };

    explicit RouteQueue(People& people) : people_(people) {}

    void add(uint32_t slot) {
        wants_exact_route(people_[slot]) ? add_search(slot, Search::urgent)
                                         : setting_off_.push_back(slot);
    }
    void add_search(uint32_t slot, Search search);
    /// For someone who is about to be removed.
    void forget(uint32_t slot);

    /// Those for whom a trip may do, which takes no search.
    [[nodiscard]] Vector<uint32_t>& setting_off() { return setting_off_; }
    [[nodiscard]] Vector<uint32_t>& waiting_for(Search search) {
        return searches_[static_cast<size_t>(search)];
    }
    [[nodiscard]] size_t search_count() const { return searches_[0].size() + searches_[1].size(); }
    [[nodiscard]] bool empty() const { return setting_off_.empty() && search_count() == 0; }

    void describe_state(Archive& archive);
    void reset_caches();

private:
    People& people_;
    Vector<uint32_t> setting_off_;
    std::array<Vector<uint32_t>, 2> searches_;
};

} // namespace thorp
