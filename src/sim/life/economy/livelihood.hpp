#pragma once

#include "base/small_list.hpp"
#include "sim/content/content.hpp"
#include "sim/life/economy/economy.hpp"
#include "sim/life/economy/estates.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// What an activity earns, costs and teaches. Every coin comes from an account and goes to one.
class Livelihood {
public:
    Livelihood(const Content& content, const Clock& clock, Places& places, People& people,
               const Announcer& announcer, const Circumstances& circumstances,
               const Opinions& opinions, Economy& economy, Estates& estates)
        : content_(content), clock_(clock), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), opinions_(opinions), economy_(economy), estates_(estates) {
    }

    /// What they could spend: their own but for what the old keep back, and their share of their
    /// household's.
    [[nodiscard]] Money means_of(const Person& person) const;

    void begin_activity(uint32_t slot);
    /// Call this once as any activity ends, however it does.
    void end_activity(uint32_t slot);
    /// The difference comes from, or goes to, the world outside.
    void set_money(Person& person, Money money);

    /// The shares of a day's goods that someone lacked, by their worth.
    struct Lack {
        float vital = 0;
        float other = 0;
    };
    /// Uses a day's goods, and provides for someone who is old.
    Lack live_a_day(uint32_t slot);
    /// For someone who has died, and has been moved out of their home.
    void bequeath(uint32_t slot);
    /// For a loaded state. Throws InputError if its accounts could overflow when they are paid into
    /// one.
    void check_accounts() const;
    /// Their own money, less what they keep back from all but vital goods.
    [[nodiscard]] Money spare_money(const Person& person) const;

private:
    [[nodiscard]] uint32_t skill_practised_by(const Person& person) const;
    using Heirs = SmallList<uint32_t, 8>;

    [[nodiscard]] Heirs children_of(const Person& parent) const;
    [[nodiscard]] bool is_retired(const Person& person) const;
    /// Pays as much of `amount` as they can spare.
    Money spend(Person& person, Money& to, Money amount);
    void make_up_nest_egg(Person& person);
    Lack use_a_days_goods(Person& person);
    void earn(Person& person, float skilled_hours);
    /// The vital ones, or the rest. Gives the share that they lacked.
    float use_goods(Person& person, bool are_vital);
    void fill_larder(Person& person);
    void fill_purse(Person& person);
    /// Gives how many of `units` they got.
    float buy(Person& person, uint32_t good, float units);
    float relieve(const Person& person, uint32_t good, float units);

    const Content& content_;
    const Clock& clock_;
    Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    const Opinions& opinions_;
    Economy& economy_;
    Estates& estates_;
};

} // namespace thorp
