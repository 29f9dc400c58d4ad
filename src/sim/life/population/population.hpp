// Making people, and finding them homes and work.
#pragma once

#include "sim/content/content.hpp"
#include "sim/life/economy/economy.hpp"
#include "sim/life/economy/livelihood.hpp"
#include "sim/life/population/upbringing.hpp"
#include "sim/life/rules/matcher.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/row_lists.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

class Population {
public:
    Population(const Content& content, const Clock& clock, Ground& ground, Places& places,
               People& people, Opinions& opinions, Economy& economy, Livelihood& livelihood,
               const Upbringing& upbringing, const Matcher& matcher)
        : content_(content), clock_(clock), ground_(ground), places_(places), people_(people),
          opinions_(opinions), economy_(economy), livelihood_(livelihood), upbringing_(upbringing),
          matcher_(matcher) {}

    /// A grown person with the gait, habits, needs and nature that their key and the seed give
    /// them.
    [[nodiscard]] Person make_person(uint64_t seed, std::string_view key) const;
    /// Adds them, with the money that they bring.
    uint32_t add(Person person);

    /// Fills a new town. They wake, at home, over the first few minutes of its calendar.
    void generate(uint32_t count, uint64_t seed);
    /// Comes after `generate`, and takes no heed of room, so that a new character changes nobody.
    uint32_t add_written(uint32_t index, uint64_t seed);

    /// As `make_person`, with a key that nobody has had.
    [[nodiscard]] Person make_newcomer(uint64_t seed);

    /// For `job`, or with `no_index` to live in.
    [[nodiscard]] uint32_t room_for(uint32_t place, uint32_t job) const;
    [[nodiscard]] bool can_work(const Person& person) const {
        return content_.rules.character.ages[person.character.age_stage].works;
    }
    [[nodiscard]] bool can_take(const Person& person, uint32_t job) const {
        return can_work(person) &&
               matcher_.fits(content_.rules.jobs[job].actor, slot_of(person.tag));
    }
    /// By workplace. It is kept only in a town that has shops.
    [[nodiscard]] const RowLists& workers() const { return workers_; }
    /// For someone with no job: tries a few by their shares, at the nearest places.
    void find_work(Person& person);
    [[nodiscard]] std::span<const uint32_t> holders_by_job() const { return holders_; }
    void enrol(Person& person) const;

    /// In order of slot. `home` may be `no_index`, where nobody lives.
    [[nodiscard]] Housemates residents_of(uint32_t home) const { return residents_.of(home); }
    [[nodiscard]] const RowLists& residents() const { return residents_; }
    [[nodiscard]] bool has_small_children(uint32_t home) const {
        return home < small_children_.size() && small_children_[home] > 0;
    }
    /// Settles by their age whether they need minding. Written children do as they were written.
    void update_minding(Person& person);
    /// If nobody of that household is free to stay at home, one of them takes a job there. It gives
    /// who, or else `no_index`.
    uint32_t keep_someone_home(uint32_t child, FunctionRef<bool(const Person&)> may_change_jobs);
    /// The minors whose household has lost someone grown since the last call.
    [[nodiscard]] Vector<PersonTag> take_left_behind() { return std::exchange(left_behind_, {}); }
    [[nodiscard]] bool has_left_behind() const { return !left_behind_.empty(); }

    void describe_state(Archive& archive);
    void reset_caches();
    void take_over(const Population& old) {
        generated_ = old.generated_;
        left_behind_ = old.left_behind_;
    }

    // These two take no heed of room. Each argument may be `no_index`.
    void set_home(Person& person, uint32_t home);
    void set_job(Person& person, uint32_t job, uint32_t workplace);
    /// The place, or `no_index` if play has removed it.
    [[nodiscard]] uint32_t if_standing(uint32_t place) const {
        return place != no_index && !places_[place].is_removed ? place : no_index;
    }
    /// Their home if it suits, or else the nearest place that does; or `no_index`.
    [[nodiscard]] uint32_t usual_workplace(const Person& person, uint32_t job) const;

    void vacate(Person& person);
    /// Takes away their home or their work, if it was at this place and can be no longer.
    void evict(Person& person, uint32_t place, bool is_removed);

private:
    [[nodiscard]] Person make_plain_person(uint64_t seed, std::string_view key) const;
    void knock_on_doors(Person& person, Vector<uint32_t>& homes);
    void move_in(Person& person, uint32_t home);
    void move_out(uint32_t slot, uint32_t home);
    void employ(Person& person, uint32_t job, uint32_t workplace);
    void count_small_child(const Person& person, bool is_added);

    const Content& content_;
    const Clock& clock_;
    Ground& ground_;
    Places& places_;
    People& people_;
    Opinions& opinions_;
    Economy& economy_;
    Livelihood& livelihood_;
    const Upbringing& upbringing_;
    const Matcher& matcher_;

    uint32_t generated_ = 0;
    Vector<PersonTag> left_behind_;
    Vector<uint32_t> holders_ = Vector<uint32_t>(content_.rules.jobs.size());
    RowLists residents_;
    RowLists workers_;
    Vector<uint32_t> small_children_; // A cache, by home.
};

} // namespace thorp
