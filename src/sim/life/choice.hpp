// What a person wants to do next. All of it only reads.
#pragma once

#include "sim/life/ceilings.hpp"
#include "sim/life/circumstances.hpp"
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
    too_dear,
    afraid,
    full,
    unreachable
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
    float plan = 0; ///< Above zero if this is what their appointment asks.

    float nature = 0; ///< From their age, traits, interests, tastes, skill and past.
    float cost = 0;
    float ties = 0; ///< A friend is there, or a rival.

    [[nodiscard]] float score() const {
        return need + appeal + travel + repeat + whim + company + plan + nature + cost + ties;
    }
};

class Chooser {
public:
    Chooser(const Content& content, const Terrain& terrain, const Places& places,
            const Circumstances& circumstances);

    /// Needs are a function of the time since the last choice, so nobody has to update them.
    [[nodiscard]] std::array<float, max_needs> needs_at(const Person& person, Time time) const;

    /// Weighs one activity in the person's last situation.
    [[nodiscard]] Option weigh(const Person& person, uint32_t activity) const;
    /// The best possible option. There always is one: the fallback.
    [[nodiscard]] Option choose(const Person& person) const {
        return choose(person, person.situation);
    }
    /// Likewise, as if they were in another situation.
    [[nodiscard]] Option choose(const Person& person, const Situation& situation) const;

    /// What they are invited to, unless they would rather do something else.
    [[nodiscard]] std::optional<Option> accept(const Person& person, const Situation& situation,
                                               uint32_t activity, uint32_t place) const;

    [[nodiscard]] bool is_feared(const Person& person, uint32_t place, Time time) const;

    /// When their activity will end, if they begin it at `now`.
    [[nodiscard]] Time end_of_stay(const Person& person, Time now) const;

private:
    class Choice;

    /// How much later than usual they keep house, because of their job.
    [[nodiscard]] float home_hours_of(const Person& person) const {
        return person.job != no_index ? rules_.jobs[person.job].sleep_shift_hours : 0;
    }
    /// The hours left of the time that suits an activity best; zero or less outside it.
    [[nodiscard]] float best_hours_left(const Person& person, uint32_t activity, float hour) const;

    const Rules& rules_;
    const Calendar& calendar_;
    const Terrain& terrain_;
    const Places& places_;
    const Circumstances& circumstances_;
    Ceilings ceilings_;
    ActivitySet outings_ = 0; // Those at which a friend may be met.
};

} // namespace thorp
