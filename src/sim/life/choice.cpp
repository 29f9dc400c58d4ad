#include "sim/life/choice.hpp"

#include "base/random.hpp"
#include "sim/life/nature.hpp"

namespace thorp {
namespace {

/// Nobody sets off for something that will end within this of their getting there.
constexpr float shortest_worthwhile_hours = 0.2F;
/// More than everything else in a score can come to.
constexpr float strict_appeal = 10000;
constexpr float least_appeal = 0.001F;
/// To meet an urgent need, an activity must take it away this many times as fast as it grows.
constexpr float least_urgent_relief = 3;

using Bounds = std::array<float, max_activities>; // By activity, and set only for some.

/// Of equals, the first. `among` is not empty.
uint32_t most_promising(const Bounds& most, ActivitySet among) {
    auto best = static_cast<uint32_t>(std::countr_zero(among));
    float highest = most[best];
    for_members(among, [&](uint32_t activity) {
        best = most[activity] > highest ? activity : best;
        highest = std::max(highest, most[activity]);
    });
    return best;
}

ActivitySet able_to_beat(const Bounds& most, ActivitySet among, float score) {
    ActivitySet able = 0;
    for_members(among, [&](uint32_t activity) {
        able |= static_cast<ActivitySet>(most[activity] > score) << activity;
    });
    return able;
}

} // namespace

Chooser::Chooser(const Content& content, const Terrain& terrain, const Places& places,
                 const Circumstances& circumstances)
    : rules_(content.rules), calendar_(content.calendar), terrain_(terrain), places_(places),
      circumstances_(circumstances), ceilings_(rules_) {
    for (uint32_t activity = 0; activity < rules_.activities.size(); ++activity) {
        if (const ActivityRule& rule = rules_.activities[activity];
            rule.talk_chance > 0 && rule.site != Site::work && rule.site != Site::home) {
            outings_ |= activity_bit(activity);
        }
    }
}

std::array<float, max_needs> Chooser::needs_at(const Person& person, Time time) const {
    if (!circumstances_.runs(System::needs, person)) {
        return {};
    }
    std::array<float, max_needs> needs = person.situation.needs;
    const float hours = calendar_.hours_in(time - person.situation.time);
    const bool active = person.activity != no_index && person.began_at <= time;
    const float active_hours =
        active ? calendar_.hours_in(time - std::max(person.began_at, person.situation.time)) : 0;
    for (size_t need = 0; need < rules_.needs.size(); ++need) {
        const float relief =
            active ? rules_.activities[person.activity].relief_per_hour[need] * active_hours : 0;
        const float on_arrival =
            saturate(needs[need] + (hours - active_hours) / rules_.needs[need].hours);
        needs[need] = saturate(on_arrival + active_hours / rules_.needs[need].hours - relief);
    }
    return needs;
}

bool Chooser::is_feared(const Person& person, uint32_t place, Time time) const {
    const Fear& fear = person.duties->fear;
    return time < fear.until && place != person.home &&
           terrain_.rough_distance(fear.position, places_[place].position) <= fear.radius_m;
}

float Chooser::best_hours_left(const Person& person, uint32_t activity, float hour) const {
    const ActivityRule& rule = rules_.activities[activity];
    const bool on_the_job = rule.site == Site::work && person.job != no_index;
    return (on_the_job ? rules_.jobs[person.job].shift : rule.best)
        .left_at(hour - person.clock_offset_hours -
                 (rule.site == Site::home ? home_hours_of(person) : 0));
}

/// One choice, and what all its options have in common.
class Chooser::Choice {
public:
    Choice(const Chooser& chooser, const Person& person, const Situation& situation)
        : Choice(chooser, person, situation, *situation.constraints) {}
    Choice(const Chooser& chooser, const Person& person, const Situation& situation,
           const Constraints& constraints)
        : chooser_(chooser), rules_(chooser.rules_), tuning_(rules_.tuning.choice), person_(person),
          situation_(situation), constraints_(constraints),
          dice_(Random(person.luck, Purpose::choice, situation.number).bits()),
          hour_(chooser.calendar_.hour_at(situation.time)),
          hours_per_metre_(tuning_.detour / person.speed_mps *
                           chooser.calendar_.hours_in(milliseconds_per_second)),
          neighbourhood_(chooser.places_.neighbourhood_of(situation.position)),
          pays_(chooser.circumstances_.runs(System::money, person)) {
        weigh_needs();
        for_influences(rules_.character, person.character,
                       [&](const Influence& influence, float degree) {
                           for (const auto& [activity, appeal] : influence.appeal) {
                               nature_[activity] += appeal * degree;
                           }
                           thrift_ *= influence.factor(Leaning::thrift, degree);
                       });
        const float taste = rules_.tuning.society.like_appeal;
        for_members(person.character.likes, [&](uint32_t activity) { nature_[activity] += taste; });
        for_members(person.character.dislikes,
                    [&](uint32_t activity) { nature_[activity] -= taste; });
    }

    /// All but other people's work.
    [[nodiscard]] ActivitySet candidates() const {
        ActivitySet set =
            ~ActivitySet{0} >> (max_activities - rules_.activities.size()) & ~rules_.work;
        set |= person_.job != no_index ? activity_bit(rules_.jobs[person_.job].activity) : 0;
        if (const Appointment* appointment = constraints_.appointment.get();
            appointment != nullptr && appointment->activity != no_index) {
            set |= activity_bit(appointment->activity);
        }
        return set | activity_bit(rules_.fallback_activity);
    }

    /// More than each candidate can score. It takes much less work than the scores.
    [[nodiscard]] Bounds bounds_of(ActivitySet candidates) const {
        constexpr float rounding = 0.001F;
        const float own_hour = hour_ - person_.clock_offset_hours;
        const float* best = chooser_.ceilings_.by_best_hours(own_hour);
        const float* open = chooser_.ceilings_.by_open_hours(hour_);
        const float ties =
            situation_.friend_at != no_index ? rules_.tuning.society.friend_appeal : 0;
        const bool is_plain =
            constraints_.appointment == nullptr && constraints_.urgent_need == no_index;
        const float extra = is_plain ? rounding : far_away;
        Bounds most;
        for_members(candidates, [&](uint32_t activity) {
            const bool is_out = (chooser_.outings_ & activity_bit(activity)) != 0;
            most[activity] = need_[activity] + nature_[activity] + whim_of(dice_for(activity)) +
                             std::min(best[activity], open[activity]) + (is_out ? ties : 0) + extra;
        });
        if (person_.job != no_index) {
            const uint32_t work = rules_.jobs[person_.job].activity;
            most[work] += std::min(0.0F, chooser_.ceilings_.at_work(person_.job, own_hour) -
                                             std::min(best[work], open[work]));
        }
        if (const float later = chooser_.home_hours_of(person_); later != 0) {
            const float* at_home = chooser_.ceilings_.by_best_hours(own_hour - later);
            for_members(candidates, [&](uint32_t activity) {
                if (rules_.activities[activity].site == Site::home) {
                    most[activity] += std::min(at_home[activity], open[activity]) -
                                      std::min(best[activity], open[activity]);
                }
            });
        }
        if (const uint32_t previous = situation_.previous_activity;
            previous != no_index && (candidates & activity_bit(previous)) != 0) {
            most[previous] -= tuning_.repeat_cost;
        }
        if (constraints_.invited_to != no_index) {
            most[constraints_.invited_to] = far_away;
        }
        return most;
    }

    [[nodiscard]] Option weigh(uint32_t activity) const {
        const ActivityRule& rule = rules_.activities[activity];
        const uint64_t dice = dice_for(activity);
        Option option{activity};
        option.need = need_[activity];
        option.repeat = activity == situation_.previous_activity ? -tuning_.repeat_cost : 0;
        option.whim = whim_of(dice);
        option.nature = nature_[activity];
        if (rule.skill != no_index) {
            option.nature += rules_.tuning.society.skill_appeal *
                             skill_level(rules_.character, person_.character, rule.skill);
        }

        find_occasion(dice, option);
        if (option.verdict == Verdict::possible) {
            weigh_journey(option);
        }
        if (option.verdict == Verdict::possible) {
            weigh_circumstances(option);
        }
        return option;
    }

private:
    /// In blocks of a fixed size, which the compiler turns into vectors.
    void weigh_needs() {
        constexpr size_t block = 8;
        for (size_t first = 0; first < rules_.activities.size(); first += block) {
            std::array<float, block> sums{};
            for (size_t need = 0; need < rules_.needs.size(); ++need) {
                const float urge = situation_.needs[need];
                const float pull = rules_.needs[need].weight * urge;
                for (size_t index = 0; index < block; ++index) {
                    const float relief = rules_.usual_relief[need][first + index];
                    sums[index] += pull * (relief < urge ? relief : urge);
                }
            }
            std::copy(sums.begin(), sums.end(), &need_[first]);
            std::fill_n(&nature_[first], block, 0.0F);
        }
    }

    [[nodiscard]] uint64_t dice_for(uint32_t activity) const {
        return scramble(dice_ + activity * golden_ratio_bits);
    }
    [[nodiscard]] float whim_of(uint64_t dice) const {
        return tuning_.whim * static_cast<float>(static_cast<int32_t>(dice >> 40U)) * 0x1p-24F;
    }

    [[nodiscard]] bool is_assured(const Option& option) const {
        return option.activity == rules_.fallback_activity || option.plan > 0;
    }

    [[nodiscard]] uint32_t place_for(uint32_t activity, uint64_t dice) const {
        const Site site = rules_.activities[activity].site;
        if (site != Site::place) {
            const uint32_t own = site == Site::home ? person_.home : person_.workplace;
            return site == Site::friends_home ? situation_.friends_home : own;
        }
        const Places::Nearest& nearest =
            chooser_.places_.nearest_offering(neighbourhood_, activity);
        const auto known = std::find(nearest.begin(), nearest.end(), no_index);
        if (std::find(nearest.begin(), known, situation_.friend_at) != known) {
            return situation_.friend_at;
        }
        // The nearer of two draws, so that near places are usual and far ones still happen.
        return nearest[std::min(dice & 0xFFFFU, dice >> 16U & 0xFFFFU) *
                           static_cast<uint64_t>(known - nearest.begin()) >>
                       16U];
    }

    /// Finds where they would do it, or why they would not: by their appointment, by an invitation,
    /// or by themselves.
    void find_occasion(uint64_t dice, Option& option) const {
        const ActivityRule& rule = rules_.activities[option.activity];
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
            option.place = place_for(option.activity, dice);
            option.verdict = option.place == no_index ? Verdict::no_place : Verdict::possible;
            if (option.place != no_index && option.activity == constraints_.invited_to &&
                (rule.site == Site::place || option.place == constraints_.invited_at)) {
                option.place = constraints_.invited_at;
                option.company = rules_.tuning.company.come_along_appeal;
            }
        }
    }

    void weigh_journey(Option& option) const {
        const ActivityRule& rule = rules_.activities[option.activity];
        const float metres =
            option.place != no_index
                ? chooser_.terrain_.rough_distance(situation_.position,
                                                   chooser_.places_.position_of(option.place))
                : 0;
        const float travel_hours = metres * hours_per_metre_;
        const bool at_best =
            chooser_.best_hours_left(person_, option.activity, hour_ + travel_hours) >
            shortest_worthwhile_hours;
        const bool open = rule.open.left_at(hour_ + travel_hours) > shortest_worthwhile_hours;
        if (!is_assured(option) && (!open || (rule.site == Site::work && !at_best))) {
            option.verdict = Verdict::closed;
        } else if (!is_assured(option) && 2 * travel_hours > situation_.hours_to_spare) {
            option.verdict = Verdict::no_time;
        }
        option.travel = -tuning_.travel_cost_per_hour * travel_hours;
        option.appeal = at_best ? rule.appeal : rule.off_hours_appeal;
        if (constraints_.urgent_need != no_index && option.activity != rules_.fallback_activity) {
            option.appeal = std::max(option.appeal, 0.0F); // Whatever the hour.
        }
    }

    void weigh_circumstances(Option& option) const {
        const ActivityRule& rule = rules_.activities[option.activity];
        const SocietyTuning& society = rules_.tuning.society;
        const bool is_out = option.place != no_index && option.place != person_.home;
        const float price = pays_ ? rule.price : 0;
        option.cost =
            price > 0 ? -society.price_cost * thrift_ * price / std::max(price, situation_.coins)
                      : 0;
        if (is_out && rule.talk_chance > 0 && rule.site != Site::work) {
            option.ties = (option.place == situation_.friend_at ? society.friend_appeal : 0) -
                          (option.place == situation_.rival_at ? society.rival_cost : 0);
        }

        const ActivitySet bit = activity_bit(option.activity);
        if (is_out && chooser_.is_feared(person_, option.place, situation_.time)) {
            option.verdict = Verdict::afraid;
        } else if (option.activity != rules_.fallback_activity &&
                   (constraints_.unreachable & bit) != 0) {
            option.verdict = Verdict::unreachable;
        } else if (is_assured(option)) {
            return;
        } else if (is_out && !rules_.character.ages[person_.character.age_stage].goes_out) {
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
    uint64_t dice_;
    float hour_;
    float hours_per_metre_;
    uint32_t neighbourhood_;
    bool pays_;
    float thrift_ = 1;
    // By activity, for as many as there are.
    std::array<float, max_activities> need_;
    std::array<float, max_activities> nature_;
};

Option Chooser::weigh(const Person& person, uint32_t activity) const {
    return Choice(*this, person, person.situation).weigh(activity);
}

Option Chooser::choose(const Person& person, const Situation& situation) const {
    const Choice choice(*this, person, situation);
    // Should even the fallback be out, because it was asked of them somewhere that they fear, they
    // do it where they stand.
    Option best{rules_.fallback_activity};
    float best_score = -far_away;
    // The most promising first, until none that is left can win.
    ActivitySet left = choice.candidates();
    const Bounds most = choice.bounds_of(left);
    while (left != 0) {
        const uint32_t next = most_promising(most, left);
        if (const Option option = choice.weigh(next);
            option.verdict == Verdict::possible && option.score() > best_score) {
            best = option;
            best_score = option.score();
        }
        left = able_to_beat(most, left & ~activity_bit(next), best_score);
    }
    return best;
}

std::optional<Option> Chooser::accept(const Person& person, const Situation& situation,
                                      uint32_t activity, uint32_t place) const {
    Constraints constraints = *situation.constraints;
    constraints.invited_to = activity;
    constraints.invited_at = place;
    const Choice choice(*this, person, situation, constraints);
    const Option invited = choice.weigh(activity);
    if (invited.verdict != Verdict::possible || invited.company == 0) {
        return std::nullopt;
    }
    const Bounds most = choice.bounds_of(choice.candidates());
    ActivitySet left =
        able_to_beat(most, choice.candidates() & ~activity_bit(invited.activity), invited.score());
    while (left != 0) {
        const uint32_t next = most_promising(most, left);
        if (const Option other = choice.weigh(next);
            other.verdict == Verdict::possible && other.score() > invited.score()) {
            return std::nullopt;
        }
        left &= ~activity_bit(next);
    }
    return invited;
}

Time Chooser::end_of_stay(const Person& person, Time now) const {
    const ActivityRule& rule = rules_.activities[person.activity];
    const float hour = calendar_.hour_at(now);
    Random random(person.luck, Purpose::stay, person.situation.number);
    float hours = random.between(rule.shortest_hours, rule.longest_hours);
    if (const float left = best_hours_left(person, person.activity, hour);
        left > 0 && left < far_away) {
        hours = rule.fills_best_hours ? left : std::min(hours, left);
    }
    // They drift off as closing time nears. Otherwise a whole town would choose in one tick.
    const float until_leaving =
        rule.open.left_at(hour) - shortest_worthwhile_hours * random.share();
    hours = std::min(hours, std::max(until_leaving, shortest_worthwhile_hours));
    return round_up(now + std::max(Time{1}, calendar_.span_of(hours)), life_step);
}

} // namespace thorp
