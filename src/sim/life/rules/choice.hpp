#pragma once

// What a person wants to do next. All of it only reads.

#include "sim/life/rules/matcher.hpp"
#include "sim/life/rules/needs.hpp"
#include "sim/life/rules/score_bounds.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/people.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Why an activity is or is not an option.
enum class Verdict : uint8_t {
    possible,
    not_their_job,
    no_place,
    closed,
    not_urgent,
    no_time,
    too_young,
    too_soon,
    minding,
    unfit,
    confined,
    too_dear,
    afraid,
    full,
    unreachable,
    outscored, ///< Only within a choice: it was not worth weighing to the end.
};

struct Option {
    uint32_t activity = no_index;
    uint32_t place = no_index; ///< `no_index` for wherever they are.
    Verdict verdict = Verdict::possible;
    float need = 0;
    float appeal = 0;
    float travel = 0; ///< Zero or less, like `repeat`.
    float repeat = 0;
    float whim = 0;
    float company = 0;
    float plan = 0;   ///< Above zero if this is what their appointment asks.
    float nature = 0; ///< From their age, traits, interests, tastes, skill and past.
    float cost = 0;
    float ties = 0; ///< A friend is there, or a rival.

    [[nodiscard]] float score() const {
        return ((need + whim) + (nature + repeat)) + ((appeal + travel) + (cost + ties)) +
               (company + plan);
    }
};

/// What someone means to do next.
struct Intent {
    uint32_t activity = no_index;
    uint32_t place = no_index; ///< `no_index` for wherever they are.
    bool keeps_appointment = false;
};

class Chooser {
public:
    Chooser(const Content& content, const Terrain& terrain, const Places& places,
            const People& people, const Circumstances& circumstances, const Matcher& matcher);

    [[nodiscard]] Needs needs_at(const Person& person, Time time) const {
        return needs_of(tables_.content, tables_.circumstances, person, time);
    }
    /// Weighs one activity in the person's last situation.
    [[nodiscard]] Option weigh(const Person& person, uint32_t activity) const;
    /// The best possible option. There always is one: the fallback.
    [[nodiscard]] Intent choose(const Person& person) const {
        return choose(person, person.situation);
    }
    /// Likewise, as if they were in another situation.
    [[nodiscard]] Intent choose(const Person& person, const Situation& situation) const;
    /// Whether they would rather do what the situation invites them to than anything else.
    [[nodiscard]] bool accepts(const Person& person, const Situation& situation) const;

    [[nodiscard]] bool is_feared(const Person& person, uint32_t place, Time time) const;
    /// For how long their activity lasts, if they begin it at this calendar time.
    [[nodiscard]] Time length_of_stay(const Person& person, Time time) const;
    /// Whether their activity, its place or their job is not to be had just now.
    [[nodiscard]] bool is_shut_out(const Person& person, Time time) const;

    /// All that a choice goes by, beside the person and their situation.
    struct Tables {
        const Content& content;
        const Rules& rules;
        const Calendar& calendar;
        const Terrain& terrain;
        const Places& places;
        const People& people;
        const Circumstances& circumstances;
        const Matcher& matcher;
        ScoreBounds bounds;
        float hours_per_second_of_way; ///< Of a straight line, since ways bend.
    };

private:
    Tables tables_;
    Time leaving_interval_ = tables_.calendar.span_of(
        tables_.rules.tuning.company.set_off_every_minutes / minutes_per_hour);
};

} // namespace thorp
