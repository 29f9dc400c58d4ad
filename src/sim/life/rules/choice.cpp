#include "sim/life/rules/choice.hpp"

#include "sim/life/rules/nature.hpp"
#include "sim/life/rules/ranking.hpp"
#include "sim/life/rules/timetable.hpp"

namespace thorp {
namespace {

/// Nobody sets off for something that will end within this of their getting there.
constexpr float shortest_worthwhile_hours = 0.2F;
/// More than everything else in a score can come to.
constexpr float strict_appeal = 10000;
constexpr float least_appeal = 0.001F;
/// To meet an urgent need, an activity must take it away this many times as fast as it grows.
constexpr float least_urgent_relief = 3;
/// Nobody goes out for a shorter stay than this, or than the activity's shortest, before a meal.
constexpr float shortest_outing_hours = 0.5F;
/// A stay runs on to the end of its hours, or to a meal, rather than leave less than this.
constexpr float shortest_gap_hours = 0.5F;
/// People aim to come a little late to a meal or a shift: so it has surely begun, and they do not
/// all choose in one tick.
constexpr Range<float> lateness_hours{0.02F, 0.12F};
/// A household's own place is its nearest, or one that is up to this many times as far.
constexpr float furthest_habit = 1.6F;

using ByLane = std::array<float, max_activities>;

/// Odd numbers, two for each lane, that turn one draw into a whim for each.
constexpr auto whim_factors = [] {
    std::array<std::array<uint16_t, max_activities>, 2> factors{};
    uint64_t count = 0;
    for (auto& half : factors) {
        for (uint16_t& factor : half) {
            factor = static_cast<uint16_t>(scramble(++count) | 1U);
        }
    }
    return factors;
}();

/// A row that is 1 in one lane and 0 in the rest, with no store to wait for. `lane` may be
/// `no_index`.
const float* only_in(uint32_t lane) {
    static constexpr auto window = [] {
        std::array<float, size_t{2} * max_activities> values{};
        values[max_activities] = 1;
        return values;
    }();
    return &window[max_activities - std::min(lane, max_activities)];
}

Timetable timetable_of(const Chooser::Tables& tables, const Person& person, Time time) {
    return {tables.content, tables.places, tables.circumstances, person, time};
}

/// As they expect it to be.
float hours_between(const Chooser::Tables& tables, const Person& person, uint32_t from,
                    uint32_t to) {
    if (from == to || from == no_index || to == no_index) {
        return 0;
    }
    return tables.terrain.rough_distance(tables.places.position_of(from),
                                         tables.places.position_of(to)) *
           tables.hours_per_second_of_way / person.speed_mps;
}

/// Work gives way to a meal, whatever its appeal.
bool outranks(const ActivityRule& rule, float appeal) {
    return rule.site != Site::work && rule.appeal >= appeal;
}

/// How long they can stay before they must leave for a meal, or for work.
float hours_until_called(const Chooser::Tables& tables, const Timetable& timetable,
                         const Person& person, float lateness) {
    const ActivityRule& rule = tables.rules.activities[person.activity];
    if (rule.is_asleep || rule.is_shared) {
        return far_away;
    }
    float hours = far_away;
    if (const Timetable::Meal meal = timetable.next_meal(); !outranks(rule, meal.appeal)) {
        const float walk = hours_between(tables, person, person.place, meal.place);
        hours = std::max(meal.hour + lateness - timetable.hour() - walk, lateness);
    }
    const Timetable::Work work = timetable.work();
    if (const float wait = timetable.hours_to_shift();
        wait < far_away && rule.site != Site::work &&
        !outranks(rule, tables.rules.activities[work.activity].appeal)) {
        const float walk = hours_between(tables, person, person.place, work.place);
        hours = std::min(hours, std::max(wait + lateness - walk, shortest_worthwhile_hours));
    }
    return hours;
}

/// Those at one place who live on the same side of it have the same times for leaving, so that they
/// have company. Others have other times, so that neither a town nor a market empties all at once.
Time next_leaving_time(const Places& places, const Person& person, Time interval, Time from) {
    const Vec2 homewards = person.home != no_index ? places.position_of(person.home).at -
                                                         places.position_of(person.place).at
                                                   : Vec2{};
    const uint64_t side = (homewards.x > 0 ? 1U : 0U) + (homewards.y > 0 ? 2U : 0U);
    const auto phase = static_cast<Time>(scramble(uint64_t{person.place} << 2U | side) %
                                         static_cast<uint64_t>(interval));
    return round_up(from + phase, interval) - phase;
}

bool fears(const Chooser::Tables& tables, const Person& person, uint32_t place, Time time) {
    const Fear& fear = person.duties->fear;
    return time < fear.until && place != person.home &&
           tables.terrain.rough_distance(fear.position, tables.places[place].position) <=
               fear.radius_m;
}

/// One choice, and what all its options have in common.
class Choice {
public:
    Choice(const Chooser::Tables& tables, const Person& person, const Situation& situation)
        : tables_(tables), rules_(tables.rules), person_(person), situation_(situation),
          constraints_(*situation.constraints),
          appeals_(tables.people.appeals_of(slot_of(person.tag))),
          dice_(scramble(person.random_seed + situation.number * golden_ratio_bits)),
          neighbourhood_(tables.places.neighbourhood_of(situation.position)),
          timetable_(timetable_of(tables, person, situation.time)), hour_(timetable_.hour()),
          hours_per_metre_(tables.hours_per_second_of_way / person.speed_mps),
          hours_to_home_(person.home != no_index ? hours_to(tables.places[person.home].position)
                                                 : 0),
          meal_(timetable_.next_meal()) {
        weigh_needs();
    }

    /// It gives up, with the verdict `outscored`, if the walk would cost `slack` or more.
    [[nodiscard]] Option weigh(uint32_t activity, float slack = far_away) const {
        const ActivityRule& rule = rules_.activities[activity];
        Option option{activity};
        constraints_.is_confined ? confine(rule, option) : find_occasion(rule, option);
        if (rule.actor != no_index && option.verdict == Verdict::possible && !is_assured(option) &&
            !tables_.matcher.fits(rule.actor, slot_of(person_.tag))) {
            option.verdict = Verdict::unfit;
        }
        if (option.verdict == Verdict::possible) {
            weigh_journey(rule, slack, option);
        }
        if (option.verdict == Verdict::possible) {
            weigh_circumstances(rule, option);
            weigh_own_reasons(rule, option);
        }
        return option;
    }

    /// Calls `offer(option)` for every possible option but `weighed` that could beat `score`, which
    /// it may raise. Work and what is asked of them come first, and then the most promising.
    template <class Offer>
    void offer_those_above(const float& score, ActivitySet weighed, const Offer& offer) const {
        ByLane without_walk;
        Ranking ranking = rank(without_walk);
        for (ActivitySet unranked = unranked_activities() & ~weighed;; unranked &= unranked - 1) {
            const uint32_t lane = unranked != 0 ? 0 : ranking.next_above(score);
            if (lane == no_index) {
                return;
            }
            const uint32_t activity = unranked != 0
                                          ? static_cast<uint32_t>(std::countr_zero(unranked))
                                          : rules_.lanes.activity_in[lane];
            if ((std::exchange(weighed, weighed | activity_bit(activity)) &
                 activity_bit(activity)) != 0) {
                continue;
            }
            if (const Option option =
                    weigh(activity, unranked != 0 ? far_away : without_walk[lane] - score);
                option.verdict == Verdict::possible) {
                offer(option);
            }
        }
    }

private:
    [[nodiscard]] float hours_to(const Position& goal) const {
        return tables_.terrain.rough_distance(situation_.position, goal) * hours_per_metre_;
    }
    [[nodiscard]] float nature_in(size_t lane) const {
        return static_cast<float>(appeals_[lane]) * (1 / appeal_steps_per_point);
    }
    [[nodiscard]] float whim_in(size_t lane) const {
        const uint32_t low = static_cast<uint16_t>(dice_);
        const uint32_t high = static_cast<uint16_t>(dice_ >> 16U);
        return rules_.tuning.choice.whim * 0x1p-16F *
               static_cast<float>(static_cast<uint16_t>(low * whim_factors[0][lane] ^
                                                        high * whim_factors[1][lane]));
    }
    [[nodiscard]] float need_in(size_t lane) const {
        float sum = 0;
        for (size_t need = 0; need < rules_.needs.size(); ++need) {
            const float urge = situation_.needs[need];
            sum +=
                rules_.needs[need].weight * urge * std::min(rules_.usual_relief[need][lane], urge);
        }
        return sum;
    }

    /// `need_in` for whole blocks.
    void weigh_needs() {
        for (size_t first = 0; first < rules_.lanes.width; first += ActivityLanes::block) {
            Float4 low = 0;
            Float4 high = 0;
            const float* urge = situation_.needs.data();
            const ByLane* relief = rules_.usual_relief.data();
            for (const NeedRule& need : rules_.needs) {
                const Float4 pull = need.weight * *urge;
                low = low + pull * lesser(Float4::load(&(*relief)[first]), *urge);
                high = high + pull * lesser(Float4::load(&(*relief)[first + Float4::lanes]), *urge);
                ++urge;
                ++relief;
            }
            low.store(&need_[first]);
            high.store(&need_[first + Float4::lanes]);
        }
    }

    /// Those that no bound is known for: their work during its shift, their household's meals, an
    /// early night, and whatever is asked of them.
    [[nodiscard]] ActivitySet unranked_activities() const {
        if (constraints_.urgent_need != no_index || constraints_.is_confined) {
            return ~ActivitySet{0} >> (max_activities - rules_.activities.size());
        }
        ActivitySet set =
            rules_.shared_activities |
            (situation_.invited_to != no_row ? activity_bit(situation_.invited_to) : 0);
        if (const Appointment* asked = constraints_.appointment.get();
            asked != nullptr && asked->activity != no_index) {
            set |= activity_bit(asked->activity);
        }
        set |= timetable_.early_night_hours() > 0 ? rules_.nightly_activities : 0;
        if (const Timetable::Work work = timetable_.work(); work.activity != no_index) {
            const float hours = work.place == person_.home
                                    ? hours_to_home_
                                    : hours_to(tables_.places.position_of(work.place));
            set |= static_cast<ActivitySet>(timetable_.shift_left(hour_ + hours) > 0)
                   << work.activity;
        }
        return set;
    }

    /// By more than each of the rest can score. It takes much less work than the scores.
    /// `without_walk` gets the most that each could score before its walk is paid for.
    [[nodiscard]] Ranking rank(ByLane& without_walk) const {
        constexpr float rounding = 0.01F;
        using enum ScoreBounds::Friend;
        const ScoreBounds& bounds = tables_.bounds;
        const ChoiceTuning& tuning = rules_.tuning.choice;
        const float own_hour = hour_ - person_.clock_offset_hours;
        const float* going_out = bounds.on_going_out(own_hour);
        const float* coming_home =
            bounds.on_coming_home(own_hour - timetable_.home_hours() + hours_to_home_);
        const float* open = bounds.by_open_hours(hour_);
        const ScoreBounds::Friend friends_place = situation_.is_friend_at_home ? at_home : out;
        const float* company =
            bounds.with(situation_.friend_at != no_index ? friends_place : nowhere);
        const float* repeated = only_in(situation_.previous_activity != no_row
                                            ? rules_.lanes.lane_of[situation_.previous_activity]
                                            : no_index);
        // No place is nearer to them than it is to their neighbourhood's middle, less their own way
        // there.
        const NearestPlaces& nearest = tables_.places.nearest();
        const float* metres = nearest.metres_to_offers(neighbourhood_);
        const Float4 off_middle_m =
            distance(situation_.position.at, nearest.middle_of(neighbourhood_));
        const Float4 cost_per_metre = tuning.travel_cost_per_hour * hours_per_metre_;
        const Float4 way_home = tuning.travel_cost_per_hour * hours_to_home_;
        const Float4 repeat_cost = tuning.repeat_cost;
        const float* best = bounds.at_best();
        const uint32_t width = rules_.lanes.width;

        ByLane own;
        for (size_t first = 0; first < width; first += ActivityLanes::block) {
            for (size_t lane = 0; lane < ActivityLanes::block; ++lane) {
                own[first + lane] = need_[first + lane] + whim_in(first + lane) +
                                    nature_in(first + lane) + rounding;
            }
        }
        Ranking ranking(width);
        for (uint32_t first = 0; first < width; first += Float4::lanes) {
            const auto row = [&](const float* values) { return Float4::load(values + first); };
            const Float4 going =
                lesser(row(going_out), row(best) - cost_per_metre * (row(metres) - off_middle_m));
            const Float4 hours = lesser(greater(going, row(coming_home) - way_home), row(open));
            const Float4 rest = row(own.data()) + row(company) - row(repeated) * repeat_cost;
            (rest + row(best)).store(&without_walk[first]);
            ranking.set(first, rest + hours);
        }
        return ranking;
    }

    [[nodiscard]] bool is_assured(const Option& option) const {
        return option.activity == rules_.fallback_activity || option.plan > 0;
    }

    [[nodiscard]] uint32_t place_for(uint32_t activity, const ActivityRule& rule) const {
        switch (rule.site) {
        case Site::place:
            return open_place_for(activity, rule);
        case Site::work:
            return timetable_.work().place;
        case Site::friends_home:
            return situation_.is_friend_at_home ? situation_.friend_at : no_index;
        case Site::parents_work:
            return situation_.parent_at;
        default:
            return rule.is_shared && constraints_.urgent_need == no_index
                       ? timetable_.place_for(rule)
                       : person_.home;
        }
    }

    /// If the one that they would go to is shut, they think of the nearest that is not.
    [[nodiscard]] uint32_t open_place_for(uint32_t activity, const ActivityRule& rule) const {
        const uint64_t dice = scramble(dice_ + activity);
        const bool keeps_habit =
            static_cast<float>(dice >> 48U) * 0x1p-16F < rule.habit && person_.home != no_index;
        const uint32_t wanted =
            keeps_habit ? own_place_for(activity) : near_place_for(activity, dice);
        const auto is_open = [&](uint32_t place) {
            return place != no_index &&
                   (tables_.places.opening_of(place) == nullptr ||
                    timetable_.hours_left_at(place,
                                             hour_ + hours_to(tables_.places.position_of(place))) >
                        shortest_worthwhile_hours);
        };
        if (is_open(wanted)) {
            return wanted;
        }
        const Places::Nearest& nearest = tables_.places.nearest_offering(neighbourhood_, activity);
        const auto other = std::find_if(nearest.begin(), nearest.end(), is_open);
        return other != nearest.end() ? *other : wanted;
    }

    /// A household keeps to one tavern, and to one well.
    [[nodiscard]] uint32_t own_place_for(uint32_t activity) const {
        const Places& places = tables_.places;
        const Position& home = places.position_of(person_.home);
        std::pair best{far_away, no_index};
        for (const uint32_t place :
             places.nearest_offering(places.neighbourhood_of(home), activity)) {
            if (place != no_index) {
                const float fancy =
                    Random(person_.home, Purpose::habit, place + 1).between(1, furthest_habit);
                best = std::min(
                    best, {fancy * tables_.terrain.rough_distance(home, places.position_of(place)),
                           place});
            }
        }
        return best.second;
    }

    [[nodiscard]] uint32_t near_place_for(uint32_t activity, uint64_t dice) const {
        const Places::Nearest& nearest = tables_.places.nearest_offering(neighbourhood_, activity);
        uint32_t known = 0;
        uint32_t with_friend = 0;
        for (const uint32_t place : nearest) {
            known += place != no_index ? 1 : 0;
            with_friend += place == situation_.friend_at ? 1 : 0;
        }
        // The nearer of two draws, so that near places are usual and far ones still happen.
        const uint32_t drawn = nearest[static_cast<size_t>(
            std::min(dice & 0xFFFFU, dice >> 16U & 0xFFFFU) * known >> 16U)];
        return with_friend > 0 && situation_.friend_at != no_index ? situation_.friend_at : drawn;
    }

    /// They do there what they would do at home. If there is no way there, they do it where they
    /// stand.
    void confine(const ActivityRule& rule, Option& option) const {
        const bool is_homely = rule.site == Site::home || rule.site == Site::here ||
                               option.activity == rules_.fallback_activity;
        option.place = constraints_.unreachable == 0 ? constraints_.confined_to : no_index;
        option.verdict = is_homely ? Verdict::possible : Verdict::confined;
    }

    /// Finds where they would do it, or why they would not: by their appointment, by an invitation,
    /// or by themselves.
    void find_occasion(const ActivityRule& rule, Option& option) const {
        const Appointment* appointment = constraints_.appointment.get();
        const uint32_t need = constraints_.urgent_need;
        if (appointment != nullptr && appointment->activity == option.activity &&
            need == no_index && (constraints_.unreachable & activity_bit(option.activity)) == 0) {
            option.place = appointment->place;
            option.plan = appointment->is_strict
                              ? strict_appeal
                              : std::max(least_appeal, rules_.tuning.choice.schedule_appeal);
        } else if (rule.site == Site::here && situation_.place != no_index &&
                   timetable_.hours_left_at(situation_.place, timetable_.hour()) <
                       rule.longest_hours) {
            option.verdict = Verdict::closed; // They would be there after it has shut.
        } else if (option.activity == rules_.fallback_activity) {
            return;
        } else if (need != no_index &&
                   rule.relief_per_hour[need] * rules_.needs[need].hours < least_urgent_relief) {
            option.verdict = Verdict::not_urgent;
        } else if (rule.site == Site::work && timetable_.work().activity != option.activity) {
            const bool is_their_job =
                person_.job != no_index && rules_.jobs[person_.job].activity == option.activity;
            option.verdict = is_their_job ? Verdict::closed : Verdict::not_their_job;
        } else if (rule.site != Site::here) {
            option.place = place_for(option.activity, rule);
            option.verdict = option.place == no_index ? Verdict::no_place : Verdict::possible;
            if (option.activity == situation_.invited_to && option.place != no_index &&
                (rule.site == Site::place || option.place == situation_.invited_at)) {
                option.place = situation_.invited_at;
                option.company = rules_.tuning.company.come_along_appeal;
            }
        }
    }

    void weigh_own_reasons(const ActivityRule& rule, Option& option) const {
        const uint32_t lane = rules_.lanes.lane_of[option.activity];
        option.need = lane < rules_.lanes.width ? need_[lane] : need_in(lane);
        option.repeat =
            option.activity == situation_.previous_activity ? -rules_.tuning.choice.repeat_cost : 0;
        option.whim = whim_in(lane);
        option.nature = nature_in(lane);
        if (rule.skill != no_index) {
            option.nature += rules_.tuning.society.skill_appeal *
                             skill_level(rules_.character, person_.character, rule.skill);
        }
    }

    /// Somewhere other than where they are, their home and their work.
    [[nodiscard]] bool is_outing(uint32_t place) const {
        return place != no_index && place != person_.home && place != timetable_.work().place &&
               !is_at(place);
    }
    [[nodiscard]] bool is_at(uint32_t place) const { return place == situation_.place; }

    [[nodiscard]] bool is_too_late_for(const ActivityRule& rule, uint32_t place,
                                       float travel_hours) const {
        if (2 * travel_hours > constraints_.hours_to_spare) {
            return true;
        }
        if (place == no_index || place == meal_.place || is_at(place) || rule.is_asleep ||
            rule.is_shared || outranks(rule, meal_.appeal) ||
            constraints_.urgent_need != no_index) {
            return false;
        }
        return hour_ + travel_hours + std::min(rule.shortest_hours, shortest_outing_hours) +
                   hours_between(tables_, person_, place, meal_.place) >
               meal_.hour;
    }

    void weigh_journey(const ActivityRule& rule, float slack, Option& option) const {
        const ChoiceTuning& tuning = rules_.tuning.choice;
        float travel_hours = option.place == person_.home ? hours_to_home_ : 0;
        if (option.place != person_.home && option.place != no_index) {
            travel_hours = hours_to(tables_.places.position_of(option.place));
        }
        option.travel = -tuning.travel_cost_per_hour * travel_hours;
        if (is_outing(option.place)) {
            const float detour_hours = travel_hours +
                                       hours_between(tables_, person_, option.place, person_.home) -
                                       hours_to_home_;
            option.travel -= tuning.setting_off_cost +
                             tuning.detour_cost_per_hour * std::max(0.0F, detour_hours);
        }
        if (-option.travel >= slack) {
            option.verdict = Verdict::outscored;
            return;
        }
        const float arrival = hour_ + travel_hours;
        const bool at_best = timetable_.best_hours_left(rule, arrival) > shortest_worthwhile_hours;
        const float worthwhile_hours =
            is_outing(option.place)
                ? std::clamp(rule.shortest_hours, shortest_worthwhile_hours, shortest_outing_hours)
                : shortest_worthwhile_hours;
        const bool open =
            timetable_.open_hours_left(option.activity, option.place, arrival) > worthwhile_hours;
        if ((!open || (rule.site == Site::work && !at_best)) && !is_assured(option)) {
            option.verdict = Verdict::closed;
        } else if (!is_assured(option) && is_too_late_for(rule, option.place, travel_hours)) {
            option.verdict = Verdict::no_time;
        }
        option.appeal = (at_best ? rule.appeal : rule.off_hours_appeal) +
                        (timetable_.holds_at(rule.extra_when, arrival) ? rule.extra_appeal : 0);
        if (constraints_.urgent_need != no_index && option.activity != rules_.fallback_activity) {
            option.appeal = std::max(option.appeal, 0.0F); // Whatever the hour.
        }
    }

    [[nodiscard]] bool is_too_young_for(const ActivityRule& rule, bool is_out) const {
        const Character& character = person_.character;
        return (is_out &&
                (!rules_.character.ages[character.age_stage].goes_out || person_.needs_minding)) ||
               (rule.from_years > 0 && character.years(tables_.calendar) < rule.from_years);
    }

    [[nodiscard]] bool is_too_soon_for(const ActivityRule& rule, uint32_t activity) const {
        if (rule.again_after_hours == 0 ||
            !person_.timeline.began_between(
                activity, situation_.time - tables_.calendar.span_of(rule.again_after_hours),
                situation_.time)) {
            return false;
        }
        for (size_t need = 0; need < rules_.needs.size(); ++need) {
            if (situation_.needs[need] >= rules_.needs[need].urgent &&
                rule.relief_per_hour[need] * rules_.needs[need].hours >= least_urgent_relief) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool is_kept_from(const ActivityRule& rule, uint32_t place) const {
        const Charge charge = situation_.charge;
        if (charge == Charge::none || place == no_index || is_at(place)) {
            return false;
        }
        const bool is_for_children = rule.site == Site::place && !tables_.places[place].indoors;
        return charge == Charge::minded ||
               (place != person_.home && (charge != Charge::minding_walkers || !is_for_children));
    }

    void weigh_circumstances(const ActivityRule& rule, Option& option) const {
        const SocietyTuning& society = rules_.tuning.society;
        const bool is_out =
            option.place != person_.home && option.place != no_index && !constraints_.is_confined;
        const float price = tables_.circumstances.runs(System::money, person_) ? rule.price : 0;
        option.cost = price > 0 ? -society.price_cost * person_.leanings[Leaning::thrift] * price /
                                      std::max(price, situation_.coins)
                                : 0;
        if ((option.place == situation_.friend_at || option.place == situation_.rival_at) &&
            is_out && rule.talk_chance > 0 && rule.site != Site::work) {
            option.ties = (option.place == situation_.friend_at ? society.friend_appeal : 0) -
                          (option.place == situation_.rival_at ? society.rival_cost : 0);
        }
        const ActivitySet bit = activity_bit(option.activity);
        if (person_.duties.is_edited() && is_out &&
            fears(tables_, person_, option.place, situation_.time)) {
            option.verdict = Verdict::afraid;
        } else if ((constraints_.unreachable & bit) != 0 &&
                   option.activity != rules_.fallback_activity) {
            option.verdict = Verdict::unreachable;
        } else if (is_assured(option)) {
            return;
        } else if (is_too_young_for(rule, is_out)) {
            option.verdict = Verdict::too_young;
        } else if (is_too_soon_for(rule, option.activity)) {
            option.verdict = Verdict::too_soon;
        } else if (is_kept_from(rule, option.place)) {
            option.verdict = Verdict::minding;
        } else if (price > situation_.coins) {
            option.verdict = Verdict::too_dear;
        } else if ((situation_.full & bit) != 0) {
            option.verdict = Verdict::full;
        }
    }

    const Chooser::Tables& tables_;
    const Rules& rules_;
    const Person& person_;
    const Situation& situation_;
    const Constraints& constraints_;
    const Appeal* appeals_;
    uint64_t dice_;
    uint32_t neighbourhood_;
    Timetable timetable_;
    float hour_;
    float hours_per_metre_;
    float hours_to_home_;
    Timetable::Meal meal_;
    ByLane need_; // For the lanes that are ranked.
};

} // namespace

Chooser::Chooser(const Content& content, const Terrain& terrain, const Places& places,
                 const People& people, const Circumstances& circumstances, const Matcher& matcher)
    : tables_{content,
              content.rules,
              content.calendar,
              terrain,
              places,
              people,
              circumstances,
              matcher,
              ScoreBounds(content.rules),
              content.rules.tuning.choice.detour *
                  content.calendar.hours_in(milliseconds_per_second)} {}

bool Chooser::is_feared(const Person& person, uint32_t place, Time time) const {
    return fears(tables_, person, place, time);
}

Option Chooser::weigh(const Person& person, uint32_t activity) const {
    return Choice(tables_, person, person.situation).weigh(activity);
}

Intent Chooser::choose(const Person& person, const Situation& situation) const {
    // Should even the fallback be out, because it was asked of them somewhere that they fear, they
    // do it where they stand.
    Intent best{tables_.rules.fallback_activity};
    float best_score = ScoreBounds::no_chance / 2;
    Choice(tables_, person, situation).offer_those_above(best_score, 0, [&](const Option& option) {
        if (const float score = option.score(); score > best_score) {
            best = {option.activity, option.place, option.plan > 0};
            best_score = score;
        }
    });
    return best;
}

bool Chooser::accepts(const Person& person, const Situation& situation) const {
    const Choice choice(tables_, person, situation);
    const Option invited = choice.weigh(situation.invited_to);
    if (invited.verdict != Verdict::possible || invited.company == 0) {
        return false;
    }
    float score = invited.score();
    choice.offer_those_above(score, activity_bit(invited.activity), [&](const Option& other) {
        score = other.score() > score ? far_away : score;
    });
    return score < far_away;
}

bool Chooser::is_shut_out(const Person& person, Time time) const {
    const Timetable timetable = timetable_of(tables_, person, time);
    return person.activity != tables_.rules.fallback_activity &&
           timetable.open_hours_left(person.activity, person.place, timetable.hour()) <= 0;
}

Time Chooser::length_of_stay(const Person& person, Time time) const {
    const ActivityRule& rule = tables_.rules.activities[person.activity];
    const Timetable timetable = timetable_of(tables_, person, time);
    const float hour = timetable.hour();
    const bool waits_for_others = leaving_interval_ > 0 && person.place != no_index &&
                                  !rule.is_asleep && !person.keeps_appointment &&
                                  tables_.circumstances.runs(System::parties, person);
    const float longest_wait_hours =
        waits_for_others ? tables_.calendar.hours_in(leaving_interval_) : 0;
    Random random(person.random_seed, Purpose::stay, person.situation.number);
    float hours =
        random.between(rule.shortest_hours,
                       std::max(rule.shortest_hours, rule.longest_hours - longest_wait_hours));
    // Only work runs on past its longest.
    const float longest = rule.site == Site::work ? far_away : rule.longest_hours;
    const auto run_to = [&](float end) {
        hours = end < hours + shortest_gap_hours && end <= longest ? end : std::min(hours, end);
    };
    float left = rule.is_shared ? 0 : timetable.best_hours_left(rule, hour);
    left = left > 0 ? left : far_away;
    hours = rule.fills_best_hours && left < far_away ? left : hours;
    const float lateness = waits_for_others
                               ? lateness_hours.low
                               : random.between(lateness_hours.low, lateness_hours.high);
    run_to(std::min(left, hours_until_called(tables_, timetable, person, lateness)));

    const bool is_assured =
        person.keeps_appointment || person.activity == tables_.rules.fallback_activity;
    const float open = is_assured
                           ? std::max(rule.open.hours.left_at(hour), shortest_worthwhile_hours)
                           : timetable.open_hours_left(person.activity, person.place, hour);
    if (waits_for_others && hours < open) {
        const Time span = next_leaving_time(tables_.places, person, leaving_interval_,
                                            time + tables_.calendar.span_of(hours) + 1) -
                          time;
        if (tables_.calendar.hours_in(span) <= std::min(longest, open - lateness_hours.low)) {
            return span;
        }
    }
    // They drift off as closing time nears. Otherwise a whole town would choose in one tick.
    const float least = std::clamp(open, lateness_hours.low, shortest_worthwhile_hours);
    hours = std::min(hours, std::max(open - shortest_worthwhile_hours * random.share(), least));
    return std::max(Time{1}, tables_.calendar.span_of(hours));
}

} // namespace thorp
