// Making people, and finding them homes and work.
#pragma once

#include "sim/life/livelihood.hpp"
#include "sim/life/upbringing.hpp"
#include "sim/protocol/digests.hpp"

namespace thorp {

class Population {
public:
    Population(const LifeParts& life, Livelihood& livelihood)
        : life_(life), content_(life.content), places_(life.places), people_(life.people),
          livelihood_(livelihood), upbringing_(life) {}

    /// A grown person with the gait, habits, needs and nature that their key and the seed give
    /// them.
    [[nodiscard]] Person make_person(uint64_t seed, std::string_view key) const;
    /// Adds them, with the money that they bring.
    uint32_t add(Person person);

    /// Fills a new town. They wake, at home, over the first few minutes of its calendar.
    void generate(uint32_t count, uint64_t seed);
    /// Comes after `generate`, and takes no heed of room, so that a new character changes nobody.
    uint32_t add_written(uint32_t index, uint64_t seed);

    /// Those of the next slice of people after `cursor` who lack a home or work, and the room
    /// that there is near them.
    [[nodiscard]] HousingDigest take_digest(uint32_t& cursor) const;
    /// The town may have moved on since the digest: whatever no longer fits is passed over.
    void handle(const Settle& command, Ticket ticket);

    // These two take no heed of room. Each argument may be `no_index`.
    void set_home(Person& person, uint32_t home);
    void set_job(Person& person, uint32_t job, uint32_t workplace);
    /// Their home if it suits, or else the nearest place that does; or `no_index`.
    [[nodiscard]] uint32_t usual_workplace(const Person& person, uint32_t job) const;

    void vacate(Person& person);
    /// Takes away their home or their work, if it was at this place and can be no longer.
    void evict(Person& person, uint32_t place, bool is_removed);

private:
    [[nodiscard]] Person make_plain_person(uint64_t seed, std::string_view key) const;
    [[nodiscard]] uint32_t room_for(uint32_t place, uint32_t job) const;
    [[nodiscard]] bool can_work(const Person& person) const {
        return content_.rules.character.ages[person.character.age_stage].works;
    }
    void knock_on_doors(Person& person, Vector<uint32_t>& homes);
    void move_in(Person& person, uint32_t home);
    void employ(Person& person, uint32_t job, uint32_t workplace);
    void find_work(Person& person);
    void enrol(Person& person) const;
    void add_vacancies_near(const Position& position, HousingDigest& digest) const;

    LifeParts life_;
    const Content& content_;
    Places& places_;
    People& people_;
    Livelihood& livelihood_;
    Upbringing upbringing_;
};

} // namespace thorp
