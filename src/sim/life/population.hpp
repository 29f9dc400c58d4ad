// Making people, and finding them homes and work.
#pragma once

#include "sim/life/circumstances.hpp"
#include "sim/life/people.hpp"
#include "sim/protocol/digests.hpp"
#include "sim/things/places.hpp"

namespace thorp {

class Population {
public:
    Population(const Content& content, Places& places, People& people,
               const Circumstances& circumstances)
        : content_(content), places_(places), people_(people), circumstances_(circumstances) {}

    /// Someone with the gait, habits and needs that their key and the seed give them.
    [[nodiscard]] Person make_person(uint64_t seed, std::string_view key, Time now) const;

    /// Fills a new town. They wake, at home, over the first few minutes of its calendar.
    void generate(uint32_t count, uint64_t seed, const Terrain& terrain);

    /// Comes after `generate`, and takes no heed of room, so that a new character changes nobody.
    void add_cast(uint64_t seed, const Terrain& terrain);

    /// Those of the next slice of people after `cursor` who lack a home or work, and the room
    /// that there is near them.
    [[nodiscard]] HousingDigest take_digest(uint32_t& cursor) const;

    /// The town may have moved on since the digest: whatever no longer fits is passed over.
    void handle(const Settle& command, Ticket ticket);

    void vacate(const Person& person);
    /// Takes away their home or their work, if it was at this place and can be no longer.
    void evict(Person& person, uint32_t place, bool is_removed);

private:
    [[nodiscard]] uint32_t room_for(uint32_t place, uint32_t job) const;
    void move_in(Person& person, uint32_t home);
    void employ(Person& person, uint32_t job, uint32_t workplace);
    void find_work(Person& person);
    void add_vacancies_near(const Position& position, HousingDigest& digest) const;

    const Content& content_;
    Places& places_;
    People& people_;
    const Circumstances& circumstances_;
};

} // namespace thorp
