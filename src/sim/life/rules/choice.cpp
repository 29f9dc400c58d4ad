#include "sim/life/rules/choice.hpp"

#include "base/float4.hpp"
#include "sim/life/rules/nature.hpp"

namespace thorp {
namespace {

/// Nobody sets off for something that will end within this of their getting there.
constexpr float shortest_worthwhile_hours = 0.2F;
/// More than everything else in a score can come to.
constexpr float strict_appeal = 10000;
constexpr float least_appeal = 0.001F;
/// To meet an urgent need, an activity must take it away this many times as fast as it grows.
constexpr float least_urgent_relief = 3;

using ByActivity =
    std::array<float, max_activities>; // Set only for whole blocks of those that there are.

/// Odd numbers, two for each activity, that turn one draw into a whim for each.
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

/// A row with one value for one activity and another for all the rest, without a store to wait for.
class OneApart {
public:
    constexpr OneApart(float one, float rest) {
        values_.fill(rest);
        values_[max_activities] = one;
    }

    /// With `no_row` or more, none is apart.
    [[nodiscard]] constexpr const float* row_for(uint32_t activity) const {
        return &values_[max_activities - std::min(activity, max_activities)];
    }

private:
    std::array<float, size_t{2} * max_activities> values_{};
};
constexpr OneApart only_one(1, 0);
constexpr OneApart none_but_one(0, ScoreBounds::no_chance);

/// Activities in order of the most that each could score. Each bound has its activity in its lowest
/// bits, so that no two are equal and the greatest is found without a branch.
class Ranking {
public:
    explicit Ranking(uint32_t count) : count_(count) {}

    void set(uint32_t activity, float bound) {
        ranks_[activity] =
            std::bit_cast<float>((std::bit_cast<uint32_t>(bound) & ~activity_bits) | activity);
    }
    void set_block(uint32_t first, Float4 bounds) {
        bounds.numbered(first, activity_bits).store(&ranks_[first]);
    }

    /// The next activity, or `no_index` if none that is left could beat `score`.
    uint32_t next_above(float score) {
        Float4 low = -far_away;
        Float4 high = -far_away;
        for (size_t first = 0; first < count_; first += activity_block) {
            low = greater(low, Float4::load(&ranks_[first]).if_below(last_, -far_away));
            high = greater(high,
                           Float4::load(&ranks_[first + Float4::lanes]).if_below(last_, -far_away));
        }
        last_ = greater(low, high).greatest();
        return last_ > score ? std::bit_cast<uint32_t>(last_) & activity_bits : no_index;
    }

private:
    static constexpr uint32_t activity_bits = max_activities - 1;

    ByActivity ranks_;
    size_t count_;
    float last_ = far_away;
};

} // namespace

Chooser::Chooser(const Content& content, const Terrain& terrain, const Places& places,
                 const People& people, const Circumstances& circumstances)
    : rules_(content.rules), calendar_(content.calendar), terrain_(terrain), places_(places),
      people_(people), circumstances_(circumstances), bounds_(rules_),
      width_(padded_activity_count(rules_)),
      hours_per_second_of_way_(rules_.tuning.choice.detour *
                               calendar_.hours_in(milliseconds_per_second)) {
    for (size_t need = 0; need < rules_.needs.size(); ++need) {
        growth_per_hour_[need] = 1 / rules_.needs[need].hours;
    }
    for (uint32_t activity = 0; activity < rules_.activities.size(); ++activity) {
        const ActivityRule& rule = rules_.activities[activity];
        is_outing_[activity] =
            rule.talk_chance > 0 && rule.site != Site::work && rule.site != Site::home ? 1 : 0;
        const auto is_at = [&](Site site) {
            return rule.site == site && activity != rules_.fallback_activity ? 1.0F : 0.0F;
        };
        is_at_home_[activity] = is_at(Site::home);
        is_at_a_place_[activity] = is_at(Site::place);
        is_a_visit_[activity] = is_at(Site::friends_home);
    }
}

Needs Chooser::needs_at(const Person& person, Time time) const {
    if (!circumstances_.runs(System::needs, person)) {
        return {};
    }
    const float hours = calendar_.hours_in(time - person.situation.time);
    const bool active = person.activity != no_index && person.began_at <= time;
    const float active_hours =
        active ? calendar_.hours_in(time - std::max(person.began_at, person.situation.time)) : 0;
    const Needs& relief = rules_.activities[active ? person.activity : 0].relief_per_hour;
    Needs needs;
    for (size_t first = 0; first < max_needs; first += Float4::lanes) {
        const Float4 growth = Float4::load(&growth_per_hour_[first]);
        const Float4 on_arrival = lesser(
            Float4::load(&person.situation.needs[first]) + growth * (hours - active_hours), 1);
        lesser(greater(on_arrival + (growth - Float4::load(&relief[first])) * active_hours, 0), 1)
            .store(&needs[first]);
    }
    return needs;
}

float Chooser::best_hours_left(const Person& person, const ActivityRule& rule, float hour) const {
    const bool on_the_job = rule.site == Site::work && person.job != no_index;
    return (on_the_job ? rules_.jobs[person.job].shift : rule.best)
        .left_at(hour - person.clock_offset_hours -
                 (rule.site == Site::home ? home_hours_of(person) : 0));
}

/// One choice, and what all its options have in common.
class Chooser::Choice {
public:
    Choice(const Chooser& chooser, const Person& person, const Situation& situation)
        : chooser_(chooser), rules_(chooser.rules_), tuning_(rules_.tuning.choice), person_(person),
          situation_(situation), constraints_(*situation.constraints),
          appeals_(chooser.people_.appeals_of(slot_of(person.tag))), width_(chooser.width_),
          neighbourhood_(chooser.places_.neighbourhood_of(situation.position)),
          dice_(scramble(person.random_seed + situation.number * golden_ratio_bits)),
          hour_(chooser.calendar_.hour_at(situation.time)),
          hours_per_metre_(chooser.hours_per_second_of_way_ / person.speed_mps),
          home_hours_(person.home != no_index ? hours_to(chooser.places_[person.home].position)
                                              : 0) {
        weigh_needs();
        weigh_whims_and_nature();
    }

    /// More than each activity can score. It takes much less work than the scores.
    [[nodiscard]] Ranking rank() const {
        constexpr float rounding = 0.01F;
        const ScoreBounds& bounds = chooser_.bounds_;
        const float own_hour = hour_ - person_.clock_offset_hours;
        const float* best = bounds.by_best_hours(own_hour);
        const float* on_coming_home =
            bounds.on_arrival(own_hour - chooser_.home_hours_of(person_) + home_hours_);
        const float* open = bounds.by_open_hours(hour_);
        const float* any = bounds.at_any_hour();
        const float ties =
            situation_.friend_at != no_index ? rules_.tuning.society.friend_appeal : 0;
        const float way_home = tuning_.travel_cost_per_hour * home_hours_;
        const float visiting = situation_.is_friend_at_home ? 0 : ScoreBounds::no_chance;
        // No place is nearer to them than it is to their neighbourhood's middle, less their own way
        // there.
        const NearestPlaces& nearest = chooser_.places_.nearest();
        const float* metres = nearest.metres_to_offers(neighbourhood_);
        const float off_middle_m =
            distance(situation_.position.at, nearest.middle_of(neighbourhood_));
        const float cost_per_metre = tuning_.travel_cost_per_hour * hours_per_metre_;
        const bool works = person_.job != no_index;
        const float* is_work =
            none_but_one.row_for(works ? rules_.jobs[person_.job].activity : no_index);
        const float at_work = works ? bounds.at_work(person_.job, own_hour) : 0;
        const float* is_repeated = only_one.row_for(situation_.previous_activity);
        const float repeat_cost = tuning_.repeat_cost;
        Ranking ranking(width_);
        for (uint32_t first = 0; first < width_; first += Float4::lanes) {
            const auto row = [&](const float* values) { return Float4::load(values + first); };
            const Float4 at_home = row(chooser_.is_at_home_.data());
            const Float4 company = row(chooser_.is_outing_.data()) * ties +
                                   row(chooser_.is_a_visit_.data()) * visiting;
            const Float4 way_out =
                row(chooser_.is_at_a_place_.data()) * cost_per_metre * (row(metres) - off_middle_m);
            const Float4 hours = at_home * (row(on_coming_home) - way_home) +
                                 (1 - at_home) * lesser(row(best), row(any) - way_out);
            const Float4 most = greater(lesser(hours, row(open)) + company, row(is_work) + at_work);
            const Float4 own = row(need_.data()) + row(whim_.data()) + row(nature_.data());
            ranking.set_block(first, own + most + (rounding - row(is_repeated) * repeat_cost));
        }
        if (situation_.invited_to != no_row || situation_.constraints.is_edited()) {
            allow_for_others(ranking);
        }
        return ranking;
    }

    [[nodiscard]] Option weigh(uint32_t activity) const {
        const ActivityRule& rule = rules_.activities[activity];
        Option option{activity};
        option.need = need_[activity];
        option.repeat = activity == situation_.previous_activity ? -tuning_.repeat_cost : 0;
        option.whim = whim_[activity];
        option.nature = nature_[activity];
        if (rule.skill != no_index) {
            option.nature += rules_.tuning.society.skill_appeal *
                             skill_level(rules_.character, person_.character, rule.skill);
        }
        find_occasion(rule, option);
        if (option.verdict == Verdict::possible) {
            weigh_journey(rule, option);
        }
        if (option.verdict == Verdict::possible) {
            weigh_circumstances(rule, option);
        }
        return option;
    }

private:
    [[nodiscard]] float hours_to(const Position& goal) const {
        return chooser_.terrain_.rough_distance(situation_.position, goal) * hours_per_metre_;
    }

    void weigh_needs() {
        std::array<Float4, max_needs> urges;
        std::array<Float4, max_needs> pulls;
        const size_t count = rules_.needs.size();
        for (size_t need = 0; need < count; ++need) {
            urges[need] = situation_.needs[need];
            pulls[need] = rules_.needs[need].weight * situation_.needs[need];
        }
        for (size_t first = 0; first < width_; first += activity_block) {
            Float4 low = 0;
            Float4 high = 0;
            for (size_t need = 0; need < count; ++need) {
                const float* relief = &rules_.usual_relief[need][first];
                low = low + pulls[need] * lesser(Float4::load(relief), urges[need]);
                high =
                    high + pulls[need] * lesser(Float4::load(relief + Float4::lanes), urges[need]);
            }
            low.store(&need_[first]);
            high.store(&need_[first + Float4::lanes]);
        }
    }

    void weigh_whims_and_nature() {
        const auto low = static_cast<uint16_t>(dice_);
        const auto high = static_cast<uint16_t>(dice_ >> 16U);
        const float per_step = tuning_.whim * 0x1p-16F;
        for (size_t first = 0; first < width_; first += activity_block) {
            for (size_t lane = 0; lane < activity_block; ++lane) {
                const auto steps =
                    static_cast<uint16_t>(uint32_t{low} * whim_factors[0][first + lane] ^
                                          uint32_t{high} * whim_factors[1][first + lane]);
                whim_[first + lane] = per_step * static_cast<float>(steps);
                nature_[first + lane] =
                    static_cast<float>(appeals_[first + lane]) * (1 / appeal_steps_per_point);
            }
        }
    }

    /// An invitation, an appointment or an urgent need can lift an activity past its bound.
    void allow_for_others(Ranking& ranking) const {
        constexpr float beyond_any_score = 2 * strict_appeal;
        for (uint32_t activity = 0;
             constraints_.urgent_need != no_index && activity < rules_.activities.size();
             ++activity) {
            ranking.set(activity, beyond_any_score);
        }
        if (const Appointment* asked = constraints_.appointment.get();
            asked != nullptr && asked->activity != no_index) {
            ranking.set(asked->activity, 2 * beyond_any_score);
        }
        if (situation_.invited_to != no_row) {
            ranking.set(situation_.invited_to, beyond_any_score);
        }
    }

    [[nodiscard]] bool is_assured(const Option& option) const {
        return option.activity == rules_.fallback_activity || option.plan > 0;
    }

    [[nodiscard]] uint32_t place_for(uint32_t activity, Site site) const {
        if (site != Site::place) {
            const uint32_t own = site == Site::home ? person_.home : person_.workplace;
            const uint32_t friends = situation_.is_friend_at_home ? situation_.friend_at : no_index;
            return site == Site::friends_home ? friends : own;
        }
        const Places::Nearest& nearest =
            chooser_.places_.nearest_offering(neighbourhood_, activity);
        uint32_t known = 0;
        uint32_t with_friend = 0;
        for (const uint32_t place : nearest) {
            known += place != no_index ? 1 : 0;
            with_friend += place == situation_.friend_at ? 1 : 0;
        }
        // The nearer of two draws, so that near places are usual and far ones still happen.
        const uint64_t dice = scramble(dice_ + activity);
        const uint32_t drawn =
            nearest[std::min(dice & 0xFFFFU, dice >> 16U & 0xFFFFU) * known >> 16U];
        return with_friend > 0 && situation_.friend_at != no_index ? situation_.friend_at : drawn;
    }

    /// Finds where they would do it, or why they would not: by their appointment, by an invitation,
    /// or by themselves.
    void find_occasion(const ActivityRule& rule, Option& option) const {
        const Appointment* appointment = constraints_.appointment.get();
        const uint32_t need = constraints_.urgent_need;
        if (appointment != nullptr && appointment->activity == option.activity &&
            need == no_index && (constraints_.unreachable & activity_bit(option.activity)) == 0) {
            option.place = appointment->place;
            option.plan = appointment->is_strict ? strict_appeal
                                                 : std::max(least_appeal, tuning_.schedule_appeal);
        } else if (option.activity == rules_.fallback_activity) {
            return;
        } else if (need != no_index &&
                   rule.relief_per_hour[need] * rules_.needs[need].hours < least_urgent_relief) {
            option.verdict = Verdict::not_urgent;
        } else if (rule.site == Site::work &&
                   (person_.job == no_index ||
                    rules_.jobs[person_.job].activity != option.activity)) {
            option.verdict = Verdict::not_their_job;
        } else if (rule.site != Site::here) {
            option.place = place_for(option.activity, rule.site);
            option.verdict = option.place == no_index ? Verdict::no_place : Verdict::possible;
            if (option.activity == situation_.invited_to && option.place != no_index &&
                (rule.site == Site::place || option.place == situation_.invited_at)) {
                option.place = situation_.invited_at;
                option.company = rules_.tuning.company.come_along_appeal;
            }
        }
    }

    void weigh_journey(const ActivityRule& rule, Option& option) const {
        float travel_hours = option.place == person_.home ? home_hours_ : 0;
        if (option.place != no_index && option.place != person_.home) {
            travel_hours = hours_to(chooser_.places_.position_of(option.place));
        }
        const bool at_best = chooser_.best_hours_left(person_, rule, hour_ + travel_hours) >
                             shortest_worthwhile_hours;
        const bool open = rule.open.left_at(hour_ + travel_hours) > shortest_worthwhile_hours;
        if ((!open || (rule.site == Site::work && !at_best)) && !is_assured(option)) {
            option.verdict = Verdict::closed;
        } else if (2 * travel_hours > constraints_.hours_to_spare && !is_assured(option)) {
            option.verdict = Verdict::no_time;
        }
        option.travel = -tuning_.travel_cost_per_hour * travel_hours;
        option.appeal = at_best ? rule.appeal : rule.off_hours_appeal;
        if (constraints_.urgent_need != no_index && option.activity != rules_.fallback_activity) {
            option.appeal = std::max(option.appeal, 0.0F); // Whatever the hour.
        }
    }

    void weigh_circumstances(const ActivityRule& rule, Option& option) const {
        const SocietyTuning& society = rules_.tuning.society;
        const bool is_out = option.place != no_index && option.place != person_.home;
        const float price = chooser_.circumstances_.runs(System::money, person_) ? rule.price : 0;
        option.cost = price > 0 ? -society.price_cost * person_.leanings[Leaning::thrift] * price /
                                      std::max(price, situation_.coins)
                                : 0;
        if (is_out && rule.talk_chance > 0 && rule.site != Site::work) {
            option.ties = (option.place == situation_.friend_at ? society.friend_appeal : 0) -
                          (option.place == situation_.rival_at ? society.rival_cost : 0);
        }
        const ActivitySet bit = activity_bit(option.activity);
        if (person_.duties.is_edited() && is_out &&
            chooser_.is_feared(person_, option.place, situation_.time)) {
            option.verdict = Verdict::afraid;
        } else if ((constraints_.unreachable & bit) != 0 &&
                   option.activity != rules_.fallback_activity) {
            option.verdict = Verdict::unreachable;
        } else if (is_assured(option)) {
            return;
        } else if (!rules_.character.ages[person_.character.age_stage].goes_out && is_out) {
            option.verdict = Verdict::too_young;
        } else if (price > situation_.coins) {
            option.verdict = Verdict::too_dear;
        } else if ((situation_.full & bit) != 0) {
            option.verdict = Verdict::full;
        }
    }

    const Chooser& chooser_;
    const Rules& rules_;
    const ChoiceTuning& tuning_;
    const Person& person_;
    const Situation& situation_;
    const Constraints& constraints_;
    const Appeal* appeals_;
    uint32_t width_;
    uint32_t neighbourhood_;
    uint64_t dice_;
    float hour_;
    float hours_per_metre_;
    float home_hours_; // Of the way there.
    ByActivity need_;
    ByActivity whim_;
    ByActivity nature_;
};

Option Chooser::weigh(const Person& person, uint32_t activity) const {
    return Choice(*this, person, person.situation).weigh(activity);
}

Intent Chooser::choose(const Person& person, const Situation& situation) const {
    const Choice choice(*this, person, situation);
    // Should even the fallback be out, because it was asked of them somewhere that they fear, they
    // do it where they stand.
    Intent best{rules_.fallback_activity};
    float best_score = ScoreBounds::no_chance / 2;
    Ranking ranking = choice.rank();
    for (uint32_t next = ranking.next_above(best_score); next != no_index;
         next = ranking.next_above(best_score)) {
        if (const Option option = choice.weigh(next);
            option.verdict == Verdict::possible && option.score() > best_score) {
            best = {next, option.place, option.plan > 0};
            best_score = option.score();
        }
    }
    return best;
}

bool Chooser::accepts(const Person& person, const Situation& situation) const {
    const Choice choice(*this, person, situation);
    const Option invited = choice.weigh(situation.invited_to);
    if (invited.verdict != Verdict::possible || invited.company == 0) {
        return false;
    }
    const float score = invited.score();
    Ranking ranking = choice.rank();
    for (uint32_t next = ranking.next_above(score); next != no_index;
         next = ranking.next_above(score)) {
        if (next == invited.activity) {
            continue;
        }
        if (const Option other = choice.weigh(next);
            other.verdict == Verdict::possible && other.score() > score) {
            return false;
        }
    }
    return true;
}

Time Chooser::length_of_stay(const Person& person, float hour) const {
    const ActivityRule& rule = rules_.activities[person.activity];
    Random random(person.random_seed, Purpose::stay, person.situation.number);
    float hours = random.between(rule.shortest_hours, rule.longest_hours);
    if (const float left = best_hours_left(person, rule, hour); left > 0 && left < far_away) {
        hours = rule.fills_best_hours ? left : std::min(hours, left);
    }
    // They drift off as closing time nears. Otherwise a whole town would choose in one tick.
    const float until_leaving =
        rule.open.left_at(hour) - shortest_worthwhile_hours * random.share();
    return std::max(Time{1}, calendar_.span_of(std::min(
                                 hours, std::max(until_leaving, shortest_worthwhile_hours))));
}

} // namespace thorp
